import type { ExplainedSentence, Span } from 'treeling';

/** A word of a translation, with the spans of the source line that it came from. */
interface Word extends Span {
  sources: Span[];
}

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

export const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;
export const slice = (text: string, span: Span) => text.slice(span.start, span.end);

/** The words and symbols of a text, without its spaces and punctuation. */
export function wordsOf(text: string): Span[] {
  return Array.from(segmenter.segment(text))
    .filter(({ segment }) => /[^\s\p{P}]/u.test(segment))
    .map(({ index, segment }) => ({ start: index, end: index + segment.length }));
}

/** For each word of `text`, the index of the same word in `best`, or -1. No index is given twice. */
export function match(text: string, best: string): number[] {
  const lower = (whole: string) => wordsOf(whole).map((span) => slice(whole, span).toLowerCase());
  const free = lower(best);
  return lower(text).map((word) => {
    const index = free.indexOf(word);
    if (index >= 0) free[index] = '';
    return index;
  });
}

/**
 * The words of `text`, which is `best` or an alternative to it. Only the best translation has an
 * alignment, so an alternative's new words take the links of the words that it dropped.
 */
export function align(sentence: ExplainedSentence, best: string, text: string): Word[] {
  const offset = sentence.target.start;
  const links = wordsOf(best).map(({ start, end }) =>
    sentence.alignment
      .filter(({ target }) => overlap(target, { start: offset + start, end: offset + end }))
      .map(({ source }) => source),
  );
  const matches = match(text, best);
  const dropped = links.filter((_, index) => !matches.includes(index)).flat();
  return wordsOf(text).map((span, index) => ({ ...span, sources: links[matches[index] ?? -1] ?? dropped }));
}

/** `text` as nodes, with each of the ordered spans wrapped by `wrap`. */
export function wrapped<S extends Span>(
  text: string,
  spans: S[],
  wrap: (text: string, span: S) => Node,
): DocumentFragment {
  const nodes = new DocumentFragment();
  let done = 0;
  for (const span of spans) {
    nodes.append(text.slice(done, span.start), wrap(slice(text, span), span));
    done = span.end;
  }
  nodes.append(text.slice(done));
  return nodes;
}

import type { Explanation, Span } from 'treeling';
import { create } from './dom.js';
import { align, overlap, slice, wordsOf, wrapped } from './words.js';

/** One sentence's translations, best first, and the one on show. */
export interface Alternatives {
  texts: string[];
  shown: string;
  choose(text: string): void;
}

/** A word on either side. It has counterparts wherever its `sources` overlap theirs. */
interface Token {
  sources: Span[];
  alternatives?: Alternatives;
}

/** The translation that the user prefers for each source sentence. */
export type Choices = Map<string, string>;

// `explain` takes 256 KiB, and a character has up to three bytes.
const MAX_EXPLAINED = 80_000;

/** A line of the text: its invisible copy under the text box, and its translation. */
export class Line {
  readonly mirror = create('div');
  readonly output = create('div');
  readonly #tokens = new WeakMap<Element, Token>();
  source = '';
  state: 'waiting' | 'translated' | 'explained' = 'waiting';

  get explainable(): boolean {
    return this.source.length <= MAX_EXPLAINED;
  }

  /** The old translation stays until the new one comes, so that typing does not flicker. */
  edit(source: string): void {
    this.source = source;
    this.mirror.textContent = source;
    this.state = 'waiting';
    if (source.trim()) return;
    this.output.textContent = source;
    this.state = 'explained';
  }

  showTranslation(text: string): void {
    this.output.textContent = text;
    this.state = 'translated';
  }

  showExplanation({ translation, sentences }: Explanation, choices: Choices): void {
    const targets = sentences.map((sentence) => ({ ...sentence.target, sentence }));
    const output = wrapped(translation, targets, (best, { sentence }) => {
      const source = slice(this.source, sentence.source);
      const view = create('span', { className: 'sentence' });
      const show = (shown: string) => {
        const texts = [...new Set([best, ...sentence.alternatives.map(({ text }) => text), shown])];
        const choose = (text: string) => {
          choices.set(source, text);
          show(text);
          view.querySelector<HTMLElement>('.word')?.focus();
        };
        view.classList.toggle('chosen', shown !== best);
        view.replaceChildren(
          wrapped(shown, align(sentence, best, shown), (text, { sources }) =>
            this.#word(text, { sources, alternatives: { texts, shown, choose } }),
          ),
        );
      };
      show(choices.get(source) ?? best);
      return view;
    });
    this.output.replaceChildren(output);
    this.mirror.replaceChildren(
      wrapped(this.source, wordsOf(this.source), (text, span) => this.#word(text, { sources: [span] })),
    );
    this.state = 'explained';
  }

  /** The source word that a caret at this offset touches. */
  wordAt(offset: number): Element | undefined {
    return this.#words(this.mirror, [{ start: offset - 1, end: offset + 1 }])[0];
  }

  counterparts(word: Element): Element[] {
    if (this.state !== 'explained') return [];
    const otherSide = this.mirror.contains(word) ? this.output : this.mirror;
    return this.#words(otherSide, this.#tokens.get(word)?.sources ?? []);
  }

  alternatives(word: Element): Alternatives | undefined {
    return this.#tokens.get(word)?.alternatives;
  }

  #words(side: Element, spans: Span[]): Element[] {
    return Array.from(side.querySelectorAll('.word')).filter((word) =>
      this.#tokens.get(word)?.sources.some((source) => spans.some((span) => overlap(span, source))),
    );
  }

  #word(text: string, token: Token): Element {
    const button = token.alternatives && { role: 'button', ariaHasPopup: 'menu', tabIndex: -1 };
    const word = create('span', { className: 'word', ...button }, text);
    this.#tokens.set(word, token);
    return word;
  }
}

import type { Translator } from 'treeling';
import { type Choices, Line } from './line.js';

// Characters translated in one call: few enough that an edit is never kept waiting.
const BATCH = 2000;

/** The text and its translation, line by line, so that an edit costs only the lines that it touches. */
export class Sheet {
  lines: Line[] = [];
  readonly #mirror: HTMLElement;
  readonly #output: HTMLElement;
  #choices: Choices = new Map();
  #glossary = '';

  constructor(mirror: HTMLElement, output: HTMLElement) {
    this.#mirror = mirror;
    this.#output = output;
  }

  get translation(): string {
    return this.lines.map((line) => line.output.textContent).join('\n');
  }

  get waiting(): Line[] {
    return this.lines.filter((line) => line.state === 'waiting');
  }

  edit(text: string): void {
    const sources = text.split('\n');
    const old = this.lines;
    const shared = Math.min(old.length, sources.length);
    let head = 0;
    while (head < shared && old[head]?.source === sources[head]) head++;
    let tail = 0;
    while (head + tail < shared && old.at(-1 - tail)?.source === sources.at(-1 - tail)) tail++;

    const spare = old.slice(head, old.length - tail);
    const after = old.slice(old.length - tail);
    const changed = sources.slice(head, sources.length - tail).map((source, index) => {
      const line = spare[index] ?? this.#insertBefore(after[0]);
      line.edit(source);
      return line;
    });
    for (const line of spare.slice(changed.length)) {
      line.mirror.remove();
      line.output.remove();
    }
    this.lines = old.slice(0, head).concat(changed, after);
  }

  /** Marks every line for a new translation. The user's choices go, as they may break the glossary. */
  restart(glossary: string): void {
    this.#glossary = glossary;
    this.#choices = new Map();
    for (const line of this.lines) line.edit(line.source);
  }

  /** Translates the first waiting lines. A long text is explained only where the user points. */
  async advance(translator: Translator): Promise<void> {
    const { waiting } = this;
    const batch: Line[] = [];
    let size = 0;
    for (const line of waiting) {
      batch.push(line);
      size += line.source.length;
      if (size > BATCH) break;
    }
    const chosen = [...this.#choices.keys()];
    await Promise.all(
      batch.map(async (line) => {
        const hasChoice = line.explainable && chosen.some((sentence) => line.source.includes(sentence));
        if (size <= BATCH || hasChoice) return this.explain(line, translator);
        const unchanged = this.#watch(line);
        const text = await translator.translate(line.source, { glossary: this.#glossary });
        if (unchanged()) line.showTranslation(text);
      }),
    );
  }

  async explain(line: Line, translator: Translator): Promise<void> {
    const unchanged = this.#watch(line);
    const explanation = await translator.explain(line.source, { glossary: this.#glossary });
    if (unchanged()) line.showExplanation(explanation, this.#choices);
  }

  /** Tells later whether an answer about this line is still wanted. */
  #watch(line: Line): () => boolean {
    const { source } = line;
    const choices = this.#choices;
    return () => line.source === source && line.state !== 'explained' && this.#choices === choices;
  }

  #insertBefore(next: Line | undefined): Line {
    const line = new Line();
    this.#mirror.insertBefore(line.mirror, next?.mirror ?? null);
    this.#output.insertBefore(line.output, next?.output ?? null);
    return line;
  }
}

import type { Passage } from './passage.js';
import { distanceOf } from './rules.js';

/** Characters in a batch: few enough that a scroll, a change or an abort is soon obeyed. */
const BATCH = 2000;
/** With two batches under way, the worker has the next at hand while the page is busy drawing. */
const IN_FLIGHT = 2;
/** Characters of sources and answers that are remembered. */
const MEMORY = 2e6;

export interface Client {
  translate(sources: string[]): Promise<string[]>;
  /** Hands over passages with their answers, which are missing after a failure. */
  deliver(answers: [Passage, string | undefined][]): void;
  fail(error: unknown): void;
}

/** Gets passages translated: the nearest to the screen first, and each distinct text once. */
export class Queue {
  readonly #client: Client;
  readonly #answers = new Map<string, string>();
  readonly #sent = new Map<string, Passage[]>();
  #waiting: Passage[] = [];
  #watchers: { passages: Set<Passage>; done: () => void }[] = [];
  #remembered = 0;
  #batches = 0;

  constructor(client: Client) {
    this.#client = client;
  }

  known(source: string): string | undefined {
    return this.#answers.get(source);
  }

  add(passage: Passage): void {
    (this.#sent.get(passage.source) ?? this.#waiting).push(passage);
  }

  /** To be called when the screen shows another part of the page. */
  remeasure(): void {
    for (const passage of this.#waiting) passage.distance = undefined;
  }

  /** Resolves when all that is here now has been delivered or has ended. */
  drained(): Promise<void> {
    return new Promise((done) => {
      this.#watchers.push({ passages: new Set([this.#waiting, ...this.#sent.values()].flat()), done });
      this.send();
    });
  }

  send(): void {
    while (this.#batches < IN_FLIGHT && this.#waiting.length) {
      const sources = this.#nextBatch();
      if (sources.length) this.#request(sources);
    }
    this.#watchers = this.#watchers.filter(({ passages, done }) => {
      for (const passage of passages) {
        if (passage.live && !passage.answered) return true;
        passages.delete(passage);
      }
      return done();
    });
  }

  #nextBatch(): string[] {
    const waiting = this.#waiting.filter((passage) => passage.live);
    if (waiting.reduce((sum, { source }) => sum + source.length, 0) > BATCH) {
      for (const passage of waiting) passage.distance ??= distanceOf(passage.element);
      waiting.sort((a, b) => (a.distance as number) - (b.distance as number));
    }
    const sources: string[] = [];
    let size = 0;
    // A text that is under way takes all its twins along, so none of them waits for a known answer.
    this.#waiting = waiting.filter((passage) => {
      const { source } = passage;
      if (size < BATCH && !this.#sent.has(source)) {
        this.#sent.set(source, []);
        sources.push(source);
        size += source.length;
      }
      return !this.#sent.get(source)?.push(passage);
    });
    return sources;
  }

  async #request(sources: string[]): Promise<void> {
    this.#batches++;
    let answers: string[] = [];
    try {
      answers = await this.#client.translate(sources);
    } catch (error) {
      this.#client.fail(error);
    }
    this.#batches--;
    const results = sources.flatMap((source, index) => {
      const answer = answers[index];
      const passages = this.#sent.get(source) ?? [];
      this.#sent.delete(source);
      if (answer !== undefined) this.#remember(source, answer);
      return passages.map((passage): [Passage, string | undefined] => [passage, answer]);
    });
    for (const [passage] of results) passage.answered = true;
    this.#client.deliver(results);
    this.send();
  }

  #remember(source: string, answer: string): void {
    this.#answers.set(source, answer);
    this.#remembered += source.length + answer.length;
    for (const [source, answer] of this.#answers) {
      if (this.#remembered <= MEMORY) break;
      this.#answers.delete(source);
      this.#remembered -= source.length + answer.length;
    }
  }
}

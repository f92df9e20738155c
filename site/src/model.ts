import { type Quality, Translator } from 'treeling';
import { type Pair, tagOf } from './languages.js';
import { recall, remember } from './storage.js';

/** One pair's translator, downloaded when it is first needed. */
export class Model {
  readonly #pair: Pair;
  readonly #quality: Quality;
  readonly #onProgress: (fraction: number) => void;
  readonly #closed = new AbortController();
  #translator?: Promise<Translator>;

  constructor(pair: Pair, quality: Quality, onProgress: (fraction: number) => void) {
    this.#pair = pair;
    this.#quality = quality;
    this.#onProgress = onProgress;
  }

  get #key(): string {
    return `used ${tagOf(this.#pair)} ${this.#quality}`;
  }

  get usedBefore(): boolean {
    return recall(this.#key) !== '';
  }

  /** After a failure, the next call tries again. */
  open(): Promise<Translator> {
    this.#translator ??= this.#create().catch((error) => {
      this.#translator = undefined;
      throw error;
    });
    return this.#translator;
  }

  /** Stops the download, or frees the model. */
  close(): void {
    this.#closed.abort();
  }

  async #create(): Promise<Translator> {
    const translator = await Translator.create({
      sourceLanguage: this.#pair.from,
      targetLanguage: this.#pair.to,
      quality: this.#quality,
      signal: this.#closed.signal,
      monitor: (monitor) =>
        monitor.addEventListener('downloadprogress', ({ loaded }) => this.#onProgress(loaded)),
    });
    remember(this.#key, 'yes');
    return translator;
  }
}

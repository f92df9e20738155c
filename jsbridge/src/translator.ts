import { connect, resolve } from '#host';
import type { Engine } from './engine.js';

/** Names a shipped model by its languages, or any model by the address of its folder. */
export type CreateOptions = (
  | { sourceLanguage: string; targetLanguage: string; modelUrl?: string | URL }
  | { sourceLanguage?: string; targetLanguage?: string; modelUrl: string | URL }
) & {
  /** Aborts the creation, or destroys the translator later. */
  signal?: AbortSignal;
};

export interface TranslateOptions {
  signal?: AbortSignal;
}

/** Translates text from one language to another, on this device. */
export class Translator {
  readonly #engine: Engine = connect();
  readonly #destroyed = new AbortController();
  readonly #pending = new Set<(reason: unknown) => void>();
  #languages = { from: '', to: '' };

  private constructor() {}

  /** Loads the module and a model. Errors name the file and the cause. */
  static async create(options: CreateOptions): Promise<Translator> {
    const from = language(options?.sourceLanguage);
    const to = language(options?.targetLanguage);
    const model = options?.modelUrl ? folder(resolve(options.modelUrl)) : shippedModel(from, to);
    const { signal } = options;
    signal?.throwIfAborted();

    const self = new Translator();
    signal?.addEventListener('abort', () => self.#end(signal.reason), { signal: self.#destroyed.signal });
    try {
      const module = new URL('./treeling.wasm.gz', import.meta.url).href;
      const found = await self.#run(() => self.#engine.open({ module, model }));
      if ((from && from !== language(found.from)) || (to && to !== language(found.to))) {
        throw new DOMException(
          `${model}: the model translates ${found.from} to ${found.to}`,
          'NotSupportedError',
        );
      }
      self.#languages = found;
      return self;
    } catch (error) {
      self.#end(error);
      throw error;
    }
  }

  get sourceLanguage(): string {
    return this.#languages.from;
  }

  get targetLanguage(): string {
    return this.#languages.to;
  }

  /** Translates any amount of text, keeping its line breaks. */
  async translate(input: string, options?: TranslateOptions): Promise<string> {
    const [output] = await this.#run(() => this.#engine.translate([String(input)]), options?.signal);
    return output as string;
  }

  /** Frees the model. Pending and later calls reject with an AbortError. */
  destroy(): void {
    this.#end(new DOMException('The translator has been destroyed', 'AbortError'));
  }

  #end(reason: unknown): void {
    this.#destroyed.abort(reason);
    for (const reject of this.#pending) reject(reason);
    this.#engine.close();
  }

  /** Settles as `work` does, unless the signal or the end of this translator comes first. */
  #run<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    this.#destroyed.signal.throwIfAborted();
    signal?.throwIfAborted();
    let reject: (reason: unknown) => void;
    const abort = () => reject(signal?.reason);
    return new Promise<T>((fulfil, fail) => {
      reject = fail;
      this.#pending.add(reject);
      signal?.addEventListener('abort', abort);
      work().then(fulfil, fail);
    }).finally(() => {
      this.#pending.delete(reject);
      signal?.removeEventListener('abort', abort);
    });
  }
}

/** The language of a tag, without its region or script. A malformed tag is a RangeError. */
function language(tag: string | undefined): string | undefined {
  return tag === undefined ? undefined : new Intl.Locale(tag).language;
}

function shippedModel(from: string | undefined, to: string | undefined): string {
  if (!from || !to)
    throw new TypeError('Translator.create needs sourceLanguage and targetLanguage, or modelUrl');
  if (!SHIPPED_PAIRS.includes(`${from}-${to}`)) {
    const message = `No model translates ${from} to ${to} (there are: ${SHIPPED_PAIRS.join(', ')})`;
    throw new DOMException(message, 'NotSupportedError');
  }
  return new URL(`models/${from}-${to}/`, import.meta.url).href;
}

/** The folder of a model, from its address with or without a final slash, or that of its manifest. */
function folder(url: URL): string {
  url.pathname = url.pathname.replace(/(\/model\.json|\/)?$/, '/');
  return url.href;
}

import { resolve } from '#host';
import type { Progress } from './engine.js';
import type { Explanation } from './explanation.js';
import { type Glossary, glossaryRequest, NO_GLOSSARY } from './glossary.js';
import { admit, batches, EXPLAIN_QUOTA, INPUT_QUOTA, pieces } from './input.js';
import type { Quality } from './manifest.js';
import {
  type Availability,
  availability,
  type CallOptions,
  Session,
  type SessionOptions,
} from './session.js';
import { canonical, fits } from './tags.js';

export interface Languages {
  sourceLanguage: string;
  targetLanguage: string;
}

/** Names a shipped model by its languages, or any model by the address of its folder. */
export type CreateOptions = SessionOptions & { glossary?: Glossary; quality?: Quality } & (
    | (Languages & { modelUrl?: string | URL })
    | (Partial<Languages> & { modelUrl: string | URL })
  );

export interface TranslateOptions extends CallOptions {
  format?: 'text' | 'html';
  /** Stands in for the translator's own glossary. */
  glossary?: Glossary;
}

export interface ExplainOptions extends Omit<TranslateOptions, 'format'> {
  /** How many translations of each sentence to list at most: 5 unless given. */
  alternatives?: number;
}

type Tags = [from: string, to: string];

/** Translates text from one language to another, on this device. It has the shape of the web's Translator. */
export class Translator {
  readonly #session: Session;
  #tags: Tags = ['', ''];
  #glossary = NO_GLOSSARY;
  /** Between two tags of one language there is no model, and text stays as it is. */
  #echoes = false;

  private constructor(session: Session) {
    if (!(session instanceof Session)) throw new TypeError('Illegal constructor: use Translator.create');
    this.#session = session;
  }

  static async availability(options: Languages): Promise<Availability> {
    const tags = required(options);
    const pair = shippedPair(tags);
    if (pair) return availability(pair);
    return fits(...tags) ? 'available' : 'unavailable';
  }

  /** Loads the module and a model. Errors name the file and the cause. */
  static async create(options: CreateOptions): Promise<Translator> {
    options?.signal?.throwIfAborted();
    const self = new Translator(new Session(qualityOf(options)));
    const load = options?.modelUrl
      ? self.#custom(options, options.modelUrl)
      : self.#shipped(required(options));
    const glossary = self.#glossaryOf(options);
    self.#glossary = glossary;
    await self.#session.create(options, async (progress) => {
      await load(progress);
      // A bad glossary should fail here, and not at the first translation.
      if (glossary !== NO_GLOSSARY) await self.#translate([], 'text', glossary);
    });
    return self;
  }

  get sourceLanguage(): string {
    return this.#tags[0];
  }

  get targetLanguage(): string {
    return this.#tags[1];
  }

  /** The most that `measureInputUsage` may give for one text. */
  get inputQuota(): number {
    return INPUT_QUOTA;
  }

  /** A text's length in UTF-16 code units. */
  measureInputUsage(input: string, options?: CallOptions): Promise<number> {
    return this.#session.run(() => `${input}`.length, options?.signal);
  }

  /** Translates text, keeping its line breaks, or HTML, keeping its markup. */
  async translate(input: string, options?: TranslateOptions): Promise<string> {
    return (await this.translateAll([input], options))[0] as string;
  }

  /** Translates each of many texts by itself, in fewer messages than `translate` would take. */
  translateAll(inputs: Iterable<string>, options?: TranslateOptions): Promise<string[]> {
    return this.#session.run(async () => {
      if (typeof inputs === 'string') throw new TypeError('translateAll takes a list of texts');
      const texts = Array.from(inputs, (input) => admit(input));
      const format = formatOf(options);
      const glossary = this.#glossaryOf(options);
      const outputs = texts.map(() => '');
      for (const batch of batches(texts, format)) {
        const parts = await this.#translate(batch.inputs, format, glossary, options?.signal);
        for (const [i, owner] of batch.owners.entries()) outputs[owner] += parts[i] as string;
      }
      return outputs;
    }, options?.signal);
  }

  /** Gives the translation a few lines at a time, as fast as they are read. */
  translateStreaming(input: string, options?: TranslateOptions): ReadableStream<string> {
    this.#session.check(options?.signal);
    const format = formatOf(options);
    const glossary = this.#glossaryOf(options);
    const stopped = new AbortController();
    let rest: Iterator<string>;
    let unwatch: () => void;
    const stop = (reason?: unknown) => {
      unwatch();
      stopped.abort(reason);
    };
    return new ReadableStream({
      start: (stream) => {
        unwatch = this.#session.watch((reason) => {
          stream.error(reason);
          stop(reason);
        }, options?.signal);
      },
      pull: async (stream) => {
        try {
          rest ??= pieces(admit(input), format);
          const { done, value } = rest.next();
          if (done) {
            stream.close();
            stop();
          } else stream.enqueue((await this.#translate([value], format, glossary, stopped.signal)).join(''));
        } catch (error) {
          stop();
          throw error;
        }
      },
      cancel: stop,
    });
  }

  /** Translates plain text, and shows for each sentence how: alternatives, alignment, derivation and scores. */
  explain(input: string, options?: ExplainOptions): Promise<Explanation> {
    return this.#session.run(async () => {
      const text = admit(input, EXPLAIN_QUOTA);
      const alternatives = options?.alternatives ?? 5;
      if (!Number.isInteger(alternatives) || alternatives < 1 || alternatives > 100) {
        throw new RangeError(`alternatives must be a whole number from 1 to 100, not ${alternatives}`);
      }
      if (this.#echoes) return { translation: text, sentences: [], weights: {} };
      const request = [`quality=${this.#session.quality}\nalternatives=${alternatives}`, text];
      const [json] = await this.#session.call('explain', request, options?.signal, this.#glossaryOf(options));
      return JSON.parse(json as string);
    }, options?.signal);
  }

  /** Frees the model. Pending and later calls reject with an AbortError. */
  destroy(): void {
    this.#session.end();
  }

  async #translate(texts: string[], format: string, glossary: string[], signal?: AbortSignal) {
    if (this.#echoes) return texts;
    return this.#session.call(
      'translate',
      [`quality=${this.#session.quality}\nformat=${format}`, ...texts],
      signal,
      glossary,
    );
  }

  #glossaryOf(options?: { glossary?: Glossary }): string[] {
    return options?.glossary == null ? this.#glossary : glossaryRequest(options.glossary);
  }

  #shipped(tags: Tags): (progress?: Progress) => Promise<void> {
    const pair = shippedPair(tags);
    const unsupported = (where: string) =>
      new DOMException(`No model translates ${tags.join(' to ')} (${where})`, 'NotSupportedError');
    this.#tags = (pair?.split('-') as Tags | undefined) ?? tags;
    this.#echoes = !pair;
    if (!pair && !fits(...tags)) throw unsupported(`there are: ${SHIPPED_PAIRS.join(', ')}`);
    return async (progress) => {
      if (!pair) return;
      await this.#session.openShipped(pair, progress).catch(async (error) => {
        const absent = error?.name === 'NetworkError' && (await availability(pair)) === 'unavailable';
        throw absent ? unsupported(`on this site; \`treeling init --pairs ${pair}\` adds it`) : error;
      });
    };
  }

  #custom({ sourceLanguage, targetLanguage }: Partial<Languages>, address: string | URL) {
    const wanted = [sourceLanguage, targetLanguage].map((tag) => (tag === undefined ? tag : canonical(tag)));
    // The address may be the folder's, with or without a final slash, or that of its manifest.
    const url = resolve(address);
    url.pathname = url.pathname.replace(/(\/model\.json|\/)?$/, '/');
    return async (progress?: Progress) => {
      const found = (await this.#session.open(url.href, progress)) as Tags;
      if (found.some((tag, i) => wanted[i] && !(tag && fits(tag, wanted[i])))) {
        throw new DOMException(`${url}: the model translates ${found.join(' to ')}`, 'NotSupportedError');
      }
      this.#tags = found;
    };
  }
}

function required(options?: Partial<Languages>): Tags {
  if (options?.sourceLanguage === undefined || options.targetLanguage === undefined) {
    throw new TypeError('sourceLanguage and targetLanguage are both required');
  }
  return [canonical(options.sourceLanguage), canonical(options.targetLanguage)];
}

function shippedPair(tags: Tags): string | undefined {
  return SHIPPED_PAIRS.find((pair) => pair.split('-').every((tag, i) => fits(tag, tags[i] as string)));
}

function qualityOf(options?: { quality?: Quality }): Quality {
  const quality = options?.quality ?? 'fast';
  if (quality === 'fast' || quality === 'best') return quality;
  throw new TypeError(`quality must be 'fast' or 'best', not '${quality}'`);
}

function formatOf(options?: TranslateOptions): string {
  const format = options?.format ?? 'text';
  if (format === 'text' || format === 'html') return format;
  throw new TypeError(`format must be 'text' or 'html', not '${format}'`);
}

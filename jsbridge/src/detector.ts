import { admit, INPUT_QUOTA } from './input.js';
import {
  type Availability,
  availability,
  type CallOptions,
  Session,
  type SessionOptions,
} from './session.js';
import { canonical, fits } from './tags.js';

export interface DetectorOptions {
  /** Languages that the detector must know. They do not sway it. */
  expectedInputLanguages?: readonly string[];
}

export interface Detection {
  detectedLanguage: string;
  confidence: number;
}

/** Tells which language a text is in, with the module alone. It has the shape of the web's LanguageDetector. */
export class LanguageDetector {
  readonly #session: Session;
  readonly #expected: readonly string[] | null;

  private constructor(session: Session, expected: string[]) {
    if (!(session instanceof Session))
      throw new TypeError('Illegal constructor: use LanguageDetector.create');
    this.#session = session;
    this.#expected = expected.length ? Object.freeze([...new Set(expected)]) : null;
  }

  static async availability(options?: DetectorOptions): Promise<Availability> {
    return expectedOf(options).every(known) ? availability() : 'unavailable';
  }

  static async create(options?: DetectorOptions & SessionOptions): Promise<LanguageDetector> {
    options?.signal?.throwIfAborted();
    const expected = expectedOf(options).map((tag) => {
      const found = known(tag);
      if (found) return found;
      const message = `The detector does not know ${tag} (there are: ${DETECTED_LANGUAGES.join(', ')})`;
      throw new DOMException(message, 'NotSupportedError');
    });
    const session = new Session();
    await session.create(options ?? {}, (progress) => session.openShipped(undefined, progress));
    return new LanguageDetector(session, expected);
  }

  /** The matched tags, or null if none were given. */
  get expectedInputLanguages(): readonly string[] | null {
    return this.#expected;
  }

  get inputQuota(): number {
    return INPUT_QUOTA;
  }

  measureInputUsage(input: string, options?: CallOptions): Promise<number> {
    return this.#session.run(() => `${input}`.length, options?.signal);
  }

  /** The likely languages, best first. The last is `und`, with the chance that it is none of them. */
  async detect(input: string, options?: CallOptions): Promise<Detection[]> {
    this.#session.check(options?.signal);
    const [json] = await this.#session.call('detect', ['', admit(input)], options?.signal);
    return JSON.parse(json as string);
  }

  destroy(): void {
    this.#session.end();
  }
}

const expectedOf = (options?: DetectorOptions) =>
  Array.from(options?.expectedInputLanguages ?? [], canonical);
const known = (tag: string) => DETECTED_LANGUAGES.find((language) => fits(language, tag));

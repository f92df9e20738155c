/** The variables of wrangler.toml. */
export interface Settings {
  ORIGIN: string;
  SOURCE_LANGUAGE: string;
  TARGET_LANGUAGES: string[];
}

/** Ends a request with one line for the visitor. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Maps between the origin's addresses and the proxy's, as seen from one request. */
export class Site {
  readonly source: string;
  readonly targets: string[];
  /** The language that the request's prefix asks for. */
  readonly language: string | undefined;
  readonly path: string;
  readonly original: URL;
  readonly #front: string;

  constructor({ ORIGIN, SOURCE_LANGUAGE, TARGET_LANGUAGES }: Settings, url: URL) {
    const origin = URL.parse(ORIGIN);
    if (!origin || !/^https?:$/.test(origin.protocol) || origin.href !== `${origin.origin}/`) {
      throw new Refusal(500, 'ORIGIN must be a scheme and a host alone, such as https://example.com');
    }
    if (!SOURCE_LANGUAGE || !Array.isArray(TARGET_LANGUAGES)) {
      throw new Refusal(
        500,
        'SOURCE_LANGUAGE must be a tag such as "es", and TARGET_LANGUAGES a list of tags',
      );
    }
    this.#front = url.origin;
    this.source = SOURCE_LANGUAGE;
    this.targets = TARGET_LANGUAGES;
    this.language = this.#languageOf(url);
    this.path = url.pathname.slice(this.language ? 1 + this.language.length : 0);
    // The path is assigned, never resolved, so nothing in it can be taken for a host.
    this.original = Object.assign(origin, { pathname: this.path, search: url.search });
  }

  /** Where a reference leads, if that is the origin or the proxy. */
  internal(reference: string, base = this.original) {
    const url = URL.parse(reference, base.href);
    const ours =
      url && /^https?:$/.test(url.protocol) && [this.original.origin, this.#front].includes(url.origin);
    return ours ? url : undefined;
  }

  /** The proxy's address for an internal one: by default in the language of this request. */
  address(url: URL, language = this.language) {
    const prefix = !language || language === this.source || this.#languageOf(url) ? '' : `/${language}`;
    return this.#front + prefix + url.pathname + url.search + url.hash;
  }

  #languageOf(url: URL) {
    return this.targets.find((tag) => tag === url.pathname.split('/')[1]);
  }
}

/** Ends a request with one line for the visitor. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Maps between the origin's addresses and the proxy's, as seen from one request. */
export class Site {
  #front;

  constructor({ ORIGIN, SOURCE_LANGUAGE, TARGET_LANGUAGES }, url) {
    const origin = URL.parse(ORIGIN);
    if (!/^https?:$/.test(origin?.protocol) || origin.href !== `${origin.origin}/`) {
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
  internal(reference, base = this.original) {
    const url = URL.parse(reference, base);
    const ours =
      url && /^https?:$/.test(url.protocol) && [this.original.origin, this.#front].includes(url.origin);
    return ours ? url : undefined;
  }

  /** The proxy's address for an internal one: by default in the language of this request. */
  address(url, language = this.language) {
    const prefix = !language || language === this.source || this.#languageOf(url) ? '' : `/${language}`;
    return this.#front + prefix + url.pathname + url.search + url.hash;
  }

  #languageOf(url) {
    return this.targets.find((tag) => tag === url.pathname.split('/')[1]);
  }
}

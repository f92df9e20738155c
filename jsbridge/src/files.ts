import { failure, otherVersion } from './errors.js';

/** What a file must be, once unpacked. */
export interface Digest {
  size: number;
  sha256: string;
}

/** Gets the file at a URL: `fetch`, or something that also reads from disk. */
export type Get = (url: URL, init: RequestInit) => Promise<Response>;

type Bytes = Uint8Array<ArrayBuffer>;

export const CACHE = 'treeling';
const MAX_MANIFEST_SIZE = 1 << 20;
/** How long a host may take over a file of which a copy is kept: a bad connection hangs more often than it fails. */
const PATIENCE_MS = 2000;

/** The host has no such file, so another name for it is worth trying. */
class Missing extends Error {}

/** Fetches the module and models, verifies them, and keeps them unpacked in the Cache API. */
export class Files {
  readonly #get: Get;
  readonly #progress: (bytes: number) => void;
  // Storage may be absent, forbidden or full; none of that stops a translation.
  readonly #cache = (async () => caches.open(CACHE))().catch(() => undefined);
  readonly #fetched = new Map<string, { bytes: Bytes; sha256: string }>();
  readonly #used = new Set<string>();

  /** `progress` is told of each further part of a verified file, in unpacked bytes. */
  constructor(get: Get, progress: (bytes: number) => void) {
    this.#get = get;
    this.#progress = progress;
  }

  /** The host's present copy of a small file, as `parse` reads it; the last good one if the host fails. */
  async latest<T>(url: URL, parse: (text: string) => T): Promise<T> {
    const read = (bytes: Bytes) => parse(new TextDecoder().decode(bytes));
    const kept = this.#kept(url).then((entry) => entry?.bytes);
    const stalled = kept.then(
      (bytes) =>
        new Promise<never>((_, reject) => bytes && setTimeout(reject, PATIENCE_MS, new Error('no answer'))),
    );
    try {
      const bytes = await Promise.race([this.#download(url, MAX_MANIFEST_SIZE), stalled]);
      const parsed = read(bytes);
      if (String(await kept) !== String(bytes)) this.#fetched.set(url.href, { bytes, sha256: '' });
      return parsed;
    } catch (error) {
      try {
        return read((await kept) ?? new Uint8Array());
      } catch {
        throw failure('NetworkError', url, error);
      }
    }
  }

  /**
   * The file with this digest: from the cache, or else from the first of `urls` that has it.
   * The error says whether it is just `missing`. With `trust`, an entry that was verified on its way into the cache
   * is not hashed again.
   */
  async verified(urls: [URL, ...URL[]], digest: Digest, trust = false): Promise<Bytes> {
    const kept = await this.#kept(urls[0]);
    if (kept?.sha256 === digest.sha256 && (trust || !(await mismatch(kept.bytes, digest)))) {
      this.#progress(digest.size);
      return kept.bytes;
    }

    const failures: { url: URL; error: unknown }[] = [];
    for (const url of urls) {
      try {
        const bytes = await this.#download(url, digest.size * 2, digest.size);
        const fault = await mismatch(bytes, digest);
        if (fault) throw new Error(fault);
        this.#fetched.set(urls[0].href, { bytes, sha256: digest.sha256 });
        return bytes;
      } catch (error) {
        failures.push({ url, error });
      }
    }
    const cause = failures.find(({ error }) => !(error instanceof Missing)) ?? failures[0];
    const missing = cause?.error instanceof Missing;
    throw Object.assign(failure('NetworkError', cause?.url ?? urls[0], cause?.error), { missing });
  }

  /**
   * Stores what was fetched, and drops what an earlier model left in `folder`. It is for when the files
   * are known to work together, so that an update that fails leaves the old model whole.
   */
  async keep(folder?: string): Promise<void> {
    const cache = await this.#cache;
    if (!cache || !this.#fetched.size) return;
    try {
      for (const { url } of await cache.keys()) {
        if (new URL('.', url).href === folder && !this.#used.has(url)) await cache.delete(url);
      }
      await Promise.all(
        Array.from(this.#fetched, ([url, { bytes, sha256 }]) =>
          cache.put(url, new Response(bytes, { headers: { ETag: sha256 } })),
        ),
      );
    } catch {
      // The next visit fetches them again.
    }
  }

  /** A file of at most `limit` bytes, unpacked. Its progress is reported as parts of `size`. */
  async #download(url: URL, limit: number, size = 0): Promise<Bytes> {
    // An HTTP cache must not pair one release's manifest with another's blobs.
    const response = await this.#get(url, { cache: 'no-cache' });
    const { ok, status, body, headers } = response;
    if (!ok || !body) {
      await body?.cancel();
      throw new Missing(status === 404 ? 'not found' : `HTTP status ${status}`);
    }
    const length = (!headers.has('Content-Encoding') && Number(headers.get('Content-Length'))) || limit / 2;
    // Gzip adds a few bytes to data that it cannot shrink.
    const bytes = await collect(body, limit + 1024, (part) => this.#progress((part / length) * size));
    // A host that sends .gz files with Content-Encoding has had them unpacked by now.
    if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
    return collect(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')), limit).catch(
      (cause) => {
        throw new Error('cut short or corrupt', { cause });
      },
    );
  }

  async #kept(url: URL) {
    this.#used.add(url.href);
    try {
      const response = await (await this.#cache)?.match(url);
      if (!response) return undefined;
      return { bytes: new Uint8Array(await response.arrayBuffer()), sha256: response.headers.get('ETag') };
    } catch {
      return undefined;
    }
  }
}

async function collect(stream: ReadableStream<Bytes>, limit: number, received?: (bytes: number) => void) {
  const chunks: Bytes[] = [];
  const reader = stream.getReader();
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > limit) {
      await reader.cancel();
      throw new Error('larger than it should be');
    }
    chunks.push(next.value);
    received?.(next.value.length);
  }
  const bytes = new Uint8Array(size);
  for (const chunk of chunks.reverse()) {
    size -= chunk.length;
    bytes.set(chunk, size);
  }
  return bytes;
}

async function mismatch(bytes: Bytes, { size, sha256 }: Digest): Promise<string | undefined> {
  // The module ends in a custom section that names its version.
  const version = /treeling (\S+\+\w{8})$/.exec(String.fromCharCode(...bytes.subarray(-64)))?.[1];
  if (version && version !== VERSION) return otherVersion(version, VERSION);
  if (bytes.length !== size) return `cut short or replaced: ${bytes.length} bytes instead of ${size}`;
  // Pages on plain HTTP have no digests; gzip and the blobs still carry checksums of their own.
  if (!crypto.subtle) return undefined;
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  const hex = Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex === sha256 ? undefined : 'corrupt: wrong SHA-256 checksum';
}

import { describe, failure } from './errors.js';
import { Files, type Get } from './files.js';
import { type Call, Instance } from './instance.js';
import { BEST_BLOB, type Listed, listBlobs, type Quality } from './manifest.js';

/** The absolute URLs of the module and of a model's folder. Detection needs no model. */
export interface Sources {
  module: string;
  model?: string;
  quality?: Quality;
}

/** Is told roughly what fraction of the files has arrived. */
export type Progress = (fraction: number) => void;

/** The place where the module runs, be it this thread or a worker. It serves one call at a time. */
export interface Engine {
  /** Resolves to the model's source and target language. */
  open(sources: Sources, progress?: Progress): Promise<string[]>;
  call(name: Call, request: string[]): Promise<string[]>;
  close(): void;
}

interface Running {
  module: WebAssembly.Module;
  instance: Instance;
}

/** Runs the module on the calling thread. */
export class LocalEngine implements Engine {
  readonly #get: Get;
  readonly #closed = new AbortController();
  /** The calls that bring a new instance to the state of this one, after a trap. */
  readonly #setUp = new Map<Call, string[]>();
  #running?: Running;
  #model?: string;
  /** The blobs that wait for the first explanation. */
  #explaining: Listed = [];

  constructor(get: Get) {
    this.#get = get;
  }

  async open({ module, model, quality }: Sources, progress?: Progress) {
    let loaded = 0;
    // A model's size is unknown until its manifest has come.
    let total = model ? Number.POSITIVE_INFINITY : MODULE_DIGEST.size;
    const files = this.#files((bytes) => {
      loaded += bytes;
      progress?.(loaded / total);
    });
    const starting = this.start(files, module);
    const load = async (trustCache: boolean) => {
      if (!model) return [];
      const [blobs, explaining] = await files.latest(new URL('model.json', model), (text) =>
        listBlobs(text, quality),
      );
      this.#model = model;
      this.#explaining = explaining;
      if (quality === 'best' && !blobs.some(([name]) => name === BEST_BLOB)) {
        const remedy = '`treeling init` and `treeling train` add it with --quality best';
        throw failure('NotSupportedError', model, `no ${BEST_BLOB} for the quality best; ${remedy}`);
      }
      total = blobs.reduce((sum, [, { size }]) => sum + size, MODULE_DIGEST.size);
      return Promise.all(
        blobs.map(
          async ([name, digest]) =>
            [name, await files.verified(urls(name, model), digest, trustCache)] as const,
        ),
      );
    };
    const attempt = async (trustCache: boolean) => {
      const [running, blobs] = await Promise.all([starting, load(trustCache)]);
      this.#closed.signal.throwIfAborted();
      this.#running = running;
      if (!model) return [];
      try {
        for (const [name, bytes] of blobs) running.instance.supply(name, bytes);
        this.#setUp.set('open', []);
        return running.instance.call('open', []);
      } catch (error) {
        throw failure('OperationError', model, error);
      }
    };
    // The module checks each blob's own checksum, so the cache is hashed only if it complains.
    const languages = await attempt(true).catch(async (error: DOMException) => {
      if (error.name !== 'OperationError' || (await starting).instance.trapped) throw error;
      return attempt(false);
    });
    await files.keep(model);
    return languages;
  }

  async call(name: Call, request: string[]) {
    const running = this.#running;
    const blobs = name === 'explain' && this.#explaining.length ? await this.#fetchExplaining() : [];
    try {
      if (!running) throw new Error('the module is not running');
      if (running.instance.trapped) await this.#restart(running);
      if (blobs.length) {
        for (const [blob, bytes] of blobs) running.instance.supply(blob, bytes);
        for (const step of this.#setUp) running.instance.call(...step);
        this.#explaining = this.#explaining.filter(([blob]) => !blobs.some(([had]) => had === blob));
      }
      const reply = running.instance.call(name, request);
      if (name === 'glossary') this.#setUp.set(name, request);
      return reply;
    } catch (error) {
      const refused = name === 'glossary' && !running?.instance.trapped;
      throw new DOMException(describe(error), refused ? 'SyntaxError' : 'UnknownError');
    }
  }

  close() {
    this.#closed.abort();
    this.#running = undefined;
  }

  /** Fetches the module, compiles it and starts it. */
  protected async start(files: Files, url: string): Promise<Running> {
    const bytes = await files.verified([new URL(url)], MODULE_DIGEST);
    try {
      const module = await WebAssembly.compile(bytes);
      return { module, instance: await Instance.start(module) };
    } catch (error) {
      // Browsers name no remedy, or the far wider 'unsafe-eval'.
      const forbidden = /CSP|Content.Security.Policy/i.test(describe(error));
      const remedy = "the Content Security Policy forbids WebAssembly; add 'wasm-unsafe-eval' to script-src";
      throw failure('OperationError', url, forbidden ? remedy : error);
    }
  }

  #files(progress: (bytes: number) => void) {
    return new Files((url, init) => this.#get(url, { ...init, signal: this.#closed.signal }), progress);
  }

  /** A site may leave these blobs out: its explanations then say less. */
  async #fetchExplaining() {
    const files = this.#files(() => {});
    const found: [string, Uint8Array][] = [];
    for (const [name, digest] of this.#explaining) {
      try {
        found.push([name, await files.verified(urls(name, this.#model), digest)]);
      } catch (error) {
        if (!(error as { missing?: boolean }).missing) throw error;
      }
    }
    await files.keep();
    return found;
  }

  async #restart(running: Running) {
    const heir = await Instance.start(running.module);
    running.instance.handOver(heir);
    for (const [name, request] of this.#setUp) heir.call(name, request);
    running.instance = heir;
  }
}

/** A site has .gz copies; a folder that `treeling train` wrote has the blobs as they are. */
const urls = (blob: string, model?: string): [URL, URL] => [
  new URL(`${blob}.gz`, model),
  new URL(blob, model),
];

import { describe, failure } from './errors.js';
import { Files, type Get } from './files.js';
import { Instance } from './instance.js';
import { requiredBlobs } from './manifest.js';

/** The absolute URLs of the module and of a model's folder. */
export interface Sources {
  module: string;
  model: string;
}

export interface Languages {
  from: string;
  to: string;
}

/** What a Translator asks of the place where the module runs, be it this thread or a worker. */
export interface Engine {
  open(sources: Sources): Promise<Languages>;
  translate(texts: string[]): Promise<string[]>;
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
  #running?: Running;

  constructor(get: Get) {
    this.#get = get;
  }

  async open(sources: Sources) {
    const files = new Files((url, init) => this.#get(url, { ...init, signal: this.#closed.signal }));
    const starting = start(files, sources.module);
    const attempt = async (trustCache: boolean) => {
      const [running, blobs] = await Promise.all([starting, load(files, sources.model, trustCache)]);
      this.#closed.signal.throwIfAborted();
      try {
        for (const [name, bytes] of blobs) running.instance.supply(name, bytes);
        const [from = '', to = ''] = running.instance.call('open', []);
        this.#running = running;
        return { from, to };
      } catch (error) {
        throw failure('OperationError', sources.model, error);
      }
    };
    // The module checks each blob's own checksum, so the cache is hashed only if it complains.
    return attempt(true).catch(async (error: DOMException) => {
      if (error.name !== 'OperationError' || (await starting).instance.trapped) throw error;
      return attempt(false);
    });
  }

  async translate(texts: string[]) {
    try {
      const running = this.#running;
      if (!running) throw new Error('no model is open');
      if (running.instance.trapped) await restart(running);
      return running.instance.call('translate', ['', ...texts]);
    } catch (error) {
      throw new DOMException(describe(error), 'UnknownError');
    }
  }

  close() {
    this.#closed.abort();
    this.#running = undefined;
  }
}

async function start(files: Files, url: string) {
  const bytes = await files.verified([new URL(url)], MODULE_DIGEST);
  try {
    const module = await WebAssembly.compile(bytes);
    return { module, instance: await Instance.start(module) };
  } catch (error) {
    throw failure('OperationError', url, error);
  }
}

async function load(files: Files, folder: string, trustCache: boolean) {
  const blobs = await files.latest(new URL('model.json', folder), requiredBlobs);
  return Promise.all(
    blobs.map(async ([name, digest]) => {
      // A site has .gz copies; a folder that `treeling train` wrote has the blobs as they are.
      const bytes = await files.verified(
        [new URL(`${name}.gz`, folder), new URL(name, folder)],
        digest,
        trustCache,
      );
      return [name, bytes] as const;
    }),
  );
}

async function restart(running: Running) {
  const heir = await Instance.start(running.module);
  if (!running.instance.trapped) return; // another call was quicker
  running.instance.handOver(heir);
  heir.call('open', []);
  running.instance = heir;
}

import type { Engine, Progress, Sources } from './engine.js';
import { failure } from './errors.js';
import { CACHE } from './files.js';
import type { Call } from './instance.js';
import type { Reply, Request } from './worker.js';

const beside = (name: string) => new URL(name, import.meta.url);

/** Makes a model's address absolute, as a link on the page would be. */
export function resolve(address: string | URL): URL {
  return new URL(address, globalThis.document?.baseURI ?? location.href);
}

/** Whether a shipped model, or else the module alone, is in the cache, only on the site, or not even there. */
export async function stock(pair?: string): Promise<'available' | 'downloadable' | 'unavailable'> {
  const file = beside(pair ? `models/${pair}/model.json` : 'treeling.wasm.gz');
  if (await globalThis.caches?.match(file, { cacheName: CACHE }).catch(() => {})) return 'available';
  try {
    if (pair && !(await (await fetch(beside('pairs.json'))).json()).includes(pair)) return 'unavailable';
  } catch {
    // Without the list, only loading the model can tell.
  }
  return 'downloadable';
}

export function connect(): Engine {
  return new WorkerEngine();
}

/** Runs the module in a worker of its own, so that the page never waits for it. */
class WorkerEngine implements Engine {
  #worker?: Worker;

  async open(sources: Sources, progress?: Progress) {
    try {
      // Bundlers look for exactly this expression.
      this.#worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    } catch (error) {
      throw failure('NetworkError', beside('worker.js'), error);
    }
    return this.#ask({ open: sources, version: VERSION }, progress);
  }

  call(call: Call, request: string[]) {
    return this.#ask({ call, request });
  }

  close() {
    this.#worker?.terminate();
  }

  #ask(request: Request, progress?: Progress): Promise<string[]> {
    const worker = this.#worker as Worker;
    return new Promise((fulfil, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('progress' in data) progress?.(data.progress);
        else if ('result' in data) fulfil(data.result);
        else reject(new DOMException(data.error.message, data.error.name));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        const cause = event.message ?? 'the worker is missing, blocked, or not served as JavaScript';
        reject(failure('NetworkError', beside('worker.js'), cause));
      };
      worker.postMessage(request);
    });
  }
}

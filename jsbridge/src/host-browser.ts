import type { Engine, Languages, Sources } from './engine.js';
import { failure } from './errors.js';
import type { Reply, Request } from './worker.js';

/** Makes a model's address absolute, as a link on the page would be. */
export function resolve(address: string | URL): URL {
  return new URL(address, globalThis.document?.baseURI ?? location.href);
}

export function connect(): Engine {
  return new WorkerEngine();
}

/** Runs the module in a worker of its own, so that the page never waits for it. */
class WorkerEngine implements Engine {
  // Bundlers look for exactly this expression.
  readonly #worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  readonly #waiting = new Map<number, (reply: Omit<Reply, 'id'>) => void>();
  #nextId = 0;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#waiting.get(data.id)?.(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const url = new URL('worker.js', import.meta.url);
      const error = failure('NetworkError', url, event.message ?? 'the worker is missing or blocked');
      for (const settle of this.#waiting.values()) settle({ error });
    };
  }

  open(sources: Sources) {
    return this.#ask<Languages>({ open: sources });
  }

  translate(texts: string[]) {
    return this.#ask<string[]>({ translate: texts });
  }

  close() {
    this.#worker.terminate();
    this.#waiting.clear();
  }

  #ask<T>(request: Request): Promise<T> {
    const id = this.#nextId++;
    this.#worker.postMessage({ id, ...request });
    return new Promise((fulfil, reject) => {
      this.#waiting.set(id, ({ result, error }) => {
        this.#waiting.delete(id);
        if (error) reject(new DOMException(error.message, error.name));
        else fulfil(result as T);
      });
    });
  }
}

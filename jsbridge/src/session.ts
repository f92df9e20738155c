import { connect, stock } from '#host';
import type { Engine, Progress, Sources } from './engine.js';
import { NO_GLOSSARY } from './glossary.js';
import { PIECE } from './input.js';
import type { Call } from './instance.js';
import type { Quality } from './manifest.js';
import { type MonitorCallback, monitored } from './monitor.js';

export type Availability = 'unavailable' | 'downloadable' | 'downloading' | 'available';

export interface CallOptions {
  signal?: AbortSignal;
}

export interface SessionOptions {
  /** Aborts the creation, or destroys the object later. */
  signal?: AbortSignal;
  /** Is given the target of `downloadprogress` events. */
  monitor?: MonitorCallback;
}

/** When a larger request is aborted, a new engine is ready sooner than the old one would be. */
const WORTH_A_RESTART = 16 * PIECE;

/** The shipped models that this page has loaded, and is loading. The module alone is `undefined`. */
const loaded = new Set<string | undefined>();
const loading = new Map<Session, string | undefined>();

export async function availability(pair?: string): Promise<Availability> {
  if (loaded.has(pair)) return 'available';
  const found = await stock(pair);
  if (found !== 'downloadable') return found;
  if (loaded.has(pair)) return 'available';
  return [...loading.values()].includes(pair) ? 'downloading' : found;
}

/** What a Translator and a LanguageDetector share: an engine, turns at it, and an end. */
export class Session {
  readonly #ended = new AbortController();
  readonly #watchers = new Set<(reason: unknown) => void>();
  #sources?: Sources;
  #engine?: Engine;
  #glossary = NO_GLOSSARY;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly quality?: Quality) {}

  /** Runs `load` as the web's `create` does. If that fails, the session ends. */
  async create({ signal, monitor }: SessionOptions, load: (progress?: Progress) => Promise<unknown>) {
    const ended = this.#ended.signal;
    const unwatch = this.watch((reason) => {
      unwatch();
      this.end(reason);
    }, signal);
    try {
      await this.run(() => (monitor === undefined ? load() : monitored(monitor, ended, load)));
    } catch (error) {
      this.end(error);
      throw error;
    } finally {
      loading.delete(this);
    }
  }

  /** Loads the module and a shipped model, or the module alone. */
  async openShipped(pair: string | undefined, progress?: Progress): Promise<void> {
    this.check();
    loading.set(this, pair);
    await this.open(pair && new URL(`models/${pair}/`, import.meta.url).href, progress);
    loaded.add(pair).add(undefined);
  }

  /** Loads the module and the model in a folder, and resolves to that model's languages. */
  open(model: string | undefined, progress?: Progress): Promise<string[]> {
    this.check();
    this.#sources = {
      module: new URL('./treeling.wasm.gz', import.meta.url).href,
      model,
      quality: this.quality,
    };
    this.#engine = connect();
    this.#glossary = NO_GLOSSARY;
    return this.#engine.open(this.#sources, progress);
  }

  /** Calls the module, once all earlier calls are done. One that is aborted by then is never sent. */
  call(name: Call, request: string[], signal?: AbortSignal, glossary = NO_GLOSSARY): Promise<string[]> {
    return this.run(() => {
      const turn = this.#queue.then(() => this.#serve(name, request, signal, glossary));
      this.#queue = turn.catch(() => {});
      return turn;
    }, signal);
  }

  /** Settles as `work` does, unless the signal or the end of this session comes first. */
  async run<T>(work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    this.check(signal);
    let unwatch!: () => void;
    const stopped = new Promise<never>((_, reject) => {
      unwatch = this.watch(reject, signal);
    });
    const result = await Promise.race([stopped, (async () => work())()]).finally(unwatch);
    this.check(signal); // even work that took no time can be aborted until it is reported
    return result;
  }

  /** Tells `stop` of the signal's abort or this session's end, until the function that it returns is called. */
  watch(stop: (reason: unknown) => void, signal?: AbortSignal): () => void {
    const abort = () => stop(signal?.reason);
    this.#watchers.add(stop);
    signal?.addEventListener('abort', abort);
    return () => {
      this.#watchers.delete(stop);
      signal?.removeEventListener('abort', abort);
    };
  }

  check(signal?: AbortSignal): void {
    this.#ended.signal.throwIfAborted();
    signal?.throwIfAborted();
  }

  end(reason: unknown = new DOMException('The object has been destroyed', 'AbortError')): void {
    this.#ended.abort(reason);
    for (const stop of this.#watchers) stop(reason);
    this.#close();
  }

  async #serve(name: Call, request: string[], signal: AbortSignal | undefined, glossary: string[]) {
    this.check(signal);
    if (!this.#engine) {
      await this.open(this.#sources?.model).catch((error) => {
        this.#close();
        throw error;
      });
    }
    const engine = this.#engine as Engine;
    const held = this.#glossary;
    if (held !== glossary && (held.length !== glossary.length || held.some((s, i) => s !== glossary[i]))) {
      await engine.call('glossary', glossary);
    }
    this.#glossary = glossary;
    this.check(signal);
    if (!request.some((text) => text.length > WORTH_A_RESTART)) return engine.call(name, request);
    return this.run(() => engine.call(name, request), signal).catch((error) => {
      if (signal?.aborted) this.#close();
      throw error;
    });
  }

  #close(): void {
    this.#engine?.close();
    this.#engine = undefined;
  }
}

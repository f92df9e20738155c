import { env } from 'cloudflare:workers';
import { type Engine, LocalEngine } from './engine.js';
import { Instance } from './instance.js';
import module from './treeling.wasm';

const ASSETS = new URL('/', import.meta.url);

/** Makes a model's address absolute. A path leads into the worker's static assets. */
export function resolve(address: string | URL): URL {
  return new URL(address, ASSETS);
}

/** The worker carries the module, and those models that are among its assets. */
export async function stock(pair?: string): Promise<'available' | 'downloadable' | 'unavailable'> {
  // Without the binding, loading the model says what is missing.
  if (!pair || !env.ASSETS) return 'available';
  const { ok } = await env.ASSETS.fetch(new URL(`models/${pair}/model.json`, import.meta.url), {
    method: 'HEAD',
  });
  return ok ? 'available' : 'unavailable';
}

export function connect(): Engine {
  return new PrecompiledEngine(async (url) => {
    if (url.origin !== ASSETS.origin) return fetch(url);
    if (!env.ASSETS) throw new Error('the worker has no assets binding named ASSETS');
    return env.ASSETS.fetch(url);
  });
}

/** workerd compiles WebAssembly when a worker is uploaded, and never from bytes. */
class PrecompiledEngine extends LocalEngine {
  protected override async start() {
    return { module, instance: await Instance.start(module) };
  }
}

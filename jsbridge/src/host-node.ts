import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { type Engine, LocalEngine } from './engine.js';
import type { Call } from './instance.js';

/** Makes a model's address absolute. What is not a URL is a path. */
export function resolve(address: string | URL): URL {
  return /^(https?|file):/i.test(String(address)) ? new URL(address) : pathToFileURL(String(address));
}

/** The package carries the module and every shipped model. */
export async function stock(_pair?: string): Promise<'available' | 'downloadable' | 'unavailable'> {
  return 'available';
}

/** Runs the module in this process, holding nothing that would keep the process alive. */
export function connect(): Engine {
  return new PoliteEngine(async (url, init) => {
    if (url.protocol !== 'file:') return fetch(url, init);
    try {
      return new Response(await readFile(url));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return new Response(null, { status: 404 });
      throw error;
    }
  });
}

/** Lets timers and I/O run between calls, so that a long text can be aborted and a server still answers. */
class PoliteEngine extends LocalEngine {
  override async call(name: Call, request: string[]) {
    await setImmediate();
    return super.call(name, request);
  }
}

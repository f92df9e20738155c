import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { type Engine, LocalEngine } from './engine.js';

/** Makes a model's address absolute. What is not a URL is a path. */
export function resolve(address: string | URL): URL {
  return /^(https?|file):/i.test(String(address)) ? new URL(address) : pathToFileURL(String(address));
}

/** Runs the module in this process, holding nothing that would keep the process alive. */
export function connect(): Engine {
  return new LocalEngine(async (url, init) => {
    if (url.protocol !== 'file:') return fetch(url, init);
    try {
      return new Response(await readFile(url));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return new Response(null, { status: 404 });
      throw error;
    }
  });
}

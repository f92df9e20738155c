// Drives treeling.wasm on a page's own thread, for what the bridge does not expose: `decode` and memory.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { blankPage } from '../support/browser.js';
import { neededBlobs, path } from '../support/project.js';
import { serve } from '../support/server.js';

/** Opens a model. `call` gives the seconds that a call took, its reply, and the memory after it. */
export async function openInChromium(browser, folder) {
  const entryPoints = [path('jsbridge/src/instance.ts')];
  const script = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles[0].text;
  const host = await serve();
  host.alter = (name, file) => {
    if (name === 'instance.js') file.body = script;
    if (name === 'raw.wasm') file.body = readFileSync(path('jsbridge/dist/treeling.wasm'));
    if (name.endsWith('.bin')) file.body = readFileSync(join(folder, name));
  };
  const page = await blankPage(browser, host);
  await page.evaluate(async (blobs) => {
    const { Instance } = await import('./instance.js');
    const bytes = async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer());
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => {
      const started = await instantiate(...args);
      globalThis.memory = started.exports.memory;
      return started;
    };
    globalThis.instance = await Instance.start(await WebAssembly.compile(await bytes('raw.wasm')));
    for (const name of blobs) globalThis.instance.supply(name, await bytes(name));
    globalThis.instance.call('open', []);
  }, neededBlobs(folder));
  host.close();
  const call = (name, request) =>
    page.evaluate(
      ([name, request]) => {
        const start = performance.now();
        const reply = globalThis.instance.call(name, request);
        const seconds = (performance.now() - start) / 1000;
        return { seconds, reply, mib: globalThis.memory.buffer.byteLength / 2 ** 20 };
      },
      [name, request],
    );
  return { call, close: () => page.close() };
}

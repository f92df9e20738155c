// The built worker in workerd, with the settings of its wrangler.toml.
import { readFileSync } from 'node:fs';
import { Log, LogLevel, Miniflare } from 'miniflare';
import { path } from './project.js';

export const inFolder = (name) => path(`edge/worker/${name}`);
const config = readFileSync(inFolder('wrangler.toml'), 'utf8');
const setting = (name) => JSON.parse(new RegExp(`^${name} = (.+)$`, 'm').exec(config)[1]);
export const assetsFolder = inFolder(setting('directory'));

// Stands before the worker, to count its instances and their memory, and to make the next call trap.
const probe = `
import worker from './worker.js';
const { instantiate } = WebAssembly;
let instances = 0, memory, trap;
WebAssembly.instantiate = async (...args) => {
  const { exports } = await instantiate(...args);
  instances++;
  ({ memory } = exports);
  const serve = () => {
    // Go itself dies of a request that no memory could hold.
    if (trap) { trap = false; exports.request(0xfffffff0); }
    return exports.serve();
  };
  return { exports: { ...exports, serve } };
};
export default {
  fetch(request, env, context) {
    if (!request.url.includes('/probe')) return worker.fetch(request, env, context);
    trap = request.url.endsWith('?trap');
    return Response.json({ instances, bytes: memory?.buffer.byteLength });
  },
};`;

/** With `fetchAsset`, that function answers in place of the static assets. */
export async function startWorker({ fetchAsset, ...options } = {}) {
  const binding = setting('binding');
  const routerConfig = {
    has_user_worker: true,
    invoke_user_worker_ahead_of_assets: setting('run_worker_first'),
  };
  const miniflare = new Miniflare({
    cf: false,
    host: '127.0.0.1',
    log: new Log(LogLevel.NONE),
    handleRuntimeStdio: (...streams) => streams.map((stream) => stream.resume()),
    compatibilityDate: setting('compatibility_date'),
    modulesRoot: inFolder('dist'),
    modules: [
      { type: 'ESModule', path: inFolder('dist/probe.js'), contents: probe },
      { type: 'ESModule', path: inFolder(setting('main')) },
      { type: 'CompiledWasm', path: inFolder('dist/worker.wasm') },
    ],
    ...(fetchAsset
      ? { serviceBindings: { [binding]: fetchAsset } }
      : { assets: { directory: assetsFolder, binding, routerConfig } }),
    ...options,
  });
  const { origin: url } = await miniflare.ready;
  return {
    url,
    miniflare,
    close: () => miniflare.dispose(),
    probe: async (query = '') => (await fetch(`${url}/probe${query}`)).json(),
    async translate(pair, q, more) {
      const [source, target] = pair.split('-');
      const response = await fetch(`${url}/translate`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify({ q, source, target, ...more }),
      });
      return { status: response.status, ...(await response.json()) };
    },
  };
}

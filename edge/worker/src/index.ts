// The Cloudflare Worker. Global scope may not fetch or draw random numbers, so Go starts in the first request.
import type { Assets } from './assets.js';
import { type Context, Host } from './host.js';
import module from './worker.wasm';

const host = new Host(module);

export default {
  fetch: (request: Request, env: { ASSETS: Assets }, context: Context) =>
    host.fetch(request, env.ASSETS, context),
};

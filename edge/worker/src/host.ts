import { describe } from '../../../jsbridge/src/errors.js';
import { Api } from './api.js';
import { type Assets, pour } from './assets.js';

/** An isolate has 128 MB, and a module's memory never shrinks: one that has grown past this is replaced. */
const MEMORY_LIMIT = 100_000_000;
/** A load that takes longer has died with its request. */
const LOAD_MS = 20_000;
const POLL_MS = 5;

export interface Context {
  waitUntil(work: Promise<unknown>): void;
}

/** Keeps one `Api` between requests, and starts another when it is spent. */
export class Host {
  #api?: Api;
  #loading?: { since: number };

  constructor(private readonly module: WebAssembly.Module) {}

  async fetch(request: Request, assets: Assets, context: Context): Promise<Response> {
    try {
      return await this.#answer(request, assets, context);
    } catch (error) {
      console.error(describe(error));
      const headers = { 'Access-Control-Allow-Origin': '*' };
      return Response.json({ error: describe(error) }, { status: 500, headers });
    } finally {
      if (this.#api && (this.#api.spent || this.#api.bytes > MEMORY_LIMIT)) this.#api = undefined;
    }
  }

  // Go answers without waiting, so requests interleave only at the awaits here, and each looks at `api` again after one.
  async #answer(request: Request, assets: Assets, context: Context): Promise<Response> {
    let body: Uint8Array | undefined;
    for (;;) {
      const api = this.#api;
      if (!api || api.spent) {
        await this.#loadOrWait(context, async () => {
          this.#api = undefined;
          this.#api = await Api.start(this.module, assets);
        });
      } else if (!body) {
        body = await readBody(request, api.bodyLimit);
      } else {
        const answer = api.serve(request, body);
        if (typeof answer !== 'string') return answer;
        await this.#loadOrWait(context, () => api.load(answer, assets));
      }
    }
  }

  /** Runs `load`, or waits for the one under way. It polls, since a promise dies with the request that made it. */
  async #loadOrWait(context: Context, load: () => Promise<void>): Promise<void> {
    const running = this.#loading;
    if (running) {
      while (this.#loading === running) {
        if (this.#api?.spent || Date.now() - running.since > LOAD_MS) this.#api = this.#loading = undefined;
        else await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
      return;
    }
    const mine = { since: Date.now() };
    this.#loading = mine;
    const loaded = load().finally(() => {
      if (this.#loading === mine) this.#loading = undefined;
    });
    // Others wait for this load, so it goes on if its client hangs up.
    context.waitUntil(loaded.catch(() => {}));
    await loaded;
  }
}

/** Reads no more of a body than Go needs to refuse it: nothing if it is declared too large, else one byte too many. */
async function readBody(request: Request, limit: number): Promise<Uint8Array> {
  if (Number(request.headers.get('Content-Length')) > limit) return new Uint8Array();
  const parts: [Uint8Array, number][] = [];
  const size = await pour(request.body, limit + 1, 1 << 14, (part, offset) =>
    parts.push([part.slice(), offset]),
  );
  const body = new Uint8Array(Math.min(size, limit + 1));
  for (const [part, offset] of parts) body.set(part, offset);
  return body;
}

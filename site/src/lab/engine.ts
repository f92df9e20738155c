import { asset, script } from './assets.js';
import type { Files } from './lab.js';
import { Thread, type Watch } from './thread.js';

export type Question = { name: string; request: string; files: Files };
export type Result<T = unknown> = { json: T; files: Files };

const GZIP_MAGIC = 0x1f;

const workerScript = script('worker.js');
const compiled = asset('lab.wasm.gz', async (response) => {
  const file = await response.blob();
  // Some hosts declare a .gz file as encoded, and then the browser has opened it already.
  const zipped = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === GZIP_MAGIC;
  const bytes = zipped ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file;
  return WebAssembly.compileStreaming(
    new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } }),
  );
});

/** lab.wasm in a worker. The module is compiled once, so a restart costs little. */
export class Engine extends Thread<Question, Result> {
  constructor() {
    super(async () => {
      const [url, module] = await Promise.all([workerScript(), compiled()]);
      const worker = new Worker(url);
      worker.postMessage(module);
      return worker;
    });
  }

  /** Calls a handler of the Go package lab. */
  call<T, Progress = never>(
    name: string,
    request: unknown,
    { files = {}, ...watch }: Watch<Progress> & { files?: Files } = {},
  ): Promise<Result<T>> {
    return this.ask({ name, request: JSON.stringify(request ?? null), files }, watch) as Promise<Result<T>>;
  }
}

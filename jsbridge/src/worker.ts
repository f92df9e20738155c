import { LocalEngine, type Sources } from './engine.js';
import { failure, otherVersion } from './errors.js';
import type { Call } from './instance.js';

export type Request = { open: Sources; version: string } | { call: Call; request: string[] };
export type Reply =
  { progress: number } | { result: string[] } | { error: { name: string; message: string } };

const engine = new LocalEngine((url, init) => fetch(url, init));
const reply = (message: Reply) => postMessage(message);

function serve(data: Request) {
  if ('call' in data) return engine.call(data.call, data.request);
  if (data.version !== VERSION)
    throw failure('NetworkError', location.href, otherVersion(VERSION, data.version));
  return engine.open(data.open, (progress) => reply({ progress }));
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  try {
    reply({ result: await serve(data) });
  } catch (error) {
    const { name, message } = error as Error;
    reply({ error: { name, message } });
  }
});

import { LocalEngine, type Sources } from './engine.js';

export type Request = { open: Sources } | { translate: string[] };
export type Reply = { id: number; result?: unknown; error?: { name: string; message: string } };

const engine = new LocalEngine((url, init) => fetch(url, init));

addEventListener('message', async ({ data }: MessageEvent<Request & { id: number }>) => {
  const reply: Reply = { id: data.id };
  try {
    reply.result = await ('open' in data ? engine.open(data.open) : engine.translate(data.translate));
  } catch (error) {
    const { name, message } = error as Error;
    reply.error = { name, message };
  }
  postMessage(reply);
});

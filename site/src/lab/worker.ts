// Runs lab.wasm. The first message is the module, and each later one a call.
import { describe } from '../../../jsbridge/src/errors.js';
import { Instance } from '../../../jsbridge/src/instance.js';
import type { Question, Result } from './engine.js';
import type { Answer } from './thread.js';

const decoder = new TextDecoder();
const answer = (message: Answer<Result>, transfer: Transferable[] = []) => postMessage(message, { transfer });
let started: Promise<Instance<'call'>>;

async function serve({ name, request, files }: Question) {
  let instance: Instance<'call'> | undefined;
  try {
    instance = await started;
    for (const [file, bytes] of Object.entries(files)) instance.supply(file, bytes);
    const [json, ...rest] = instance.exchange('call', [name, request]);
    const attached = rest.flatMap((bytes, i) =>
      i % 2 ? [[decoder.decode(rest[i - 1]), bytes.slice()] as const] : [],
    );
    answer(
      { result: { json: JSON.parse(decoder.decode(json)), files: Object.fromEntries(attached) } },
      attached.map(([, bytes]) => bytes.buffer),
    );
  } catch (error) {
    answer({
      error: describe(error).replace(/^treeling\.wasm stopped/, 'lab.wasm stopped'),
      fatal: instance?.trapped ?? true,
    });
  }
}

addEventListener('message', ({ data }: MessageEvent<WebAssembly.Module | Question>) => {
  if (data instanceof WebAssembly.Module)
    started = Instance.start<'call'>(data, (json) => answer({ progress: JSON.parse(json) }));
  else serve(data);
});

import { Instance } from '../../../jsbridge/src/instance.js';
import { listBlobs } from '../../../jsbridge/src/manifest.js';
import { type Assets, about, pour, readAsset } from './assets.js';

type Call = 'start' | 'room' | 'open' | 'serve';

/** Go's handler in one instance of worker.wasm, with the models that it has opened. */
export class Api {
  bodyLimit = 0;
  /** Set when this instance must serve no more. */
  spent = false;

  private constructor(private readonly instance: Instance<Call>) {}

  static async start(module: WebAssembly.Module, assets: Assets): Promise<Api> {
    const self = new Api(await Instance.start<Call>(module));
    await readAsset(assets, 'pairs.json', async (response) => {
      const pairs: unknown = await response.json();
      if (!Array.isArray(pairs)) throw new Error('not a list of pairs');
      self.bodyLimit = Number(self.#call('start', pairs.map(String)));
    });
    return self;
  }

  get bytes(): number {
    return this.instance.bytes;
  }

  /** The response, or the name of a pair that must be loaded first. */
  serve({ method, url, headers }: Request, body: Uint8Array): Response | string {
    const fields: string[] = [];
    headers.forEach((value, name) => void fields.push(name, value));
    const [status = '', text, logged, ...rest] = this.#call('serve', [method, url, body, ...fields]);
    if (text === undefined) return status;
    if (logged) console.error(logged);
    const response = new Response(text || null, { status: Number(status) });
    for (let i = 0; i < rest.length; i += 2) response.headers.set(rest[i] as string, rest[i + 1] as string);
    return response;
  }

  /** Streams a model's blobs to where Go uses them, so that no second copy takes memory. One load may run at a time. */
  async load(pair: string, assets: Assets): Promise<void> {
    const [blobs] = await readAsset(assets, `${pair}/model.json`, async (file) =>
      listBlobs(await file.text()),
    );
    // Another request may have trapped meanwhile; this one then starts anew.
    if (this.spent) return;
    this.#callAbout(pair, 'room', String(blobs.reduce((sum, [, { size }]) => sum + size, 0)));
    const supplied = blobs.map(([name, { size }]) => {
      const write = this.#enter(() => this.instance.reserve(name, size));
      return readAsset(assets, `${pair}/${name}`, async ({ body }) => {
        const found = await pour(body, size, 1 << 18, write);
        if (found > size) throw new Error('larger than it should be');
        if (found < size) throw new Error(`cut short or replaced: ${found} bytes instead of ${size}`);
      });
    });
    try {
      await Promise.all(supplied);
    } catch (error) {
      // The other downloads still write to this memory, so Go must not reuse it.
      this.spent = true;
      throw error;
    }
    // Go checks each blob's own checksum.
    if (!this.spent) this.#callAbout(pair, 'open', pair);
  }

  #callAbout(pair: string, name: Call, input: string): void {
    try {
      this.#call(name, [input]);
    } catch (cause) {
      throw about(pair, cause);
    }
  }

  #call(name: Call, inputs: (string | Uint8Array)[]): string[] {
    return this.#enter(() => this.instance.call(name, ['', ...inputs]));
  }

  #enter<T>(call: () => T): T {
    // At its limit of CPU time the platform stops Go in mid-call, and runs no `finally`.
    this.spent = true;
    try {
      return call();
    } finally {
      this.spent = this.instance.trapped;
    }
  }
}

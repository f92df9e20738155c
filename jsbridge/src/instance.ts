import { describe } from './errors.js';
import { wasi } from './wasi.js';

const ABI_VERSION = 1;
const BAD_DESCRIPTOR = 8;

export type Call = 'open' | 'translate' | 'explain' | 'glossary' | 'detect' | 'languages';
type Exports<Calls extends string> = Record<Calls | 'abi_version' | '_initialize', () => number> &
  Record<'request' | 'blob', (size: number) => number> & { memory: { buffer: ArrayBuffer } };

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** One running copy of treeling.wasm, or of a module with other `Calls`, spoken to as docs/abi.md says. */
export class Instance<Calls extends string = Call> {
  /** A trap leaves Go's runtime in no state to be called again. */
  trapped = false;
  #exports!: Exports<Calls>;
  #printed = '';
  readonly #blobs = new Map<string, { address: number; size: number }>();

  /** `report` hears the module's progress. */
  static async start<Calls extends string = Call>(
    module: WebAssembly.Module,
    report?: (text: string) => void,
  ): Promise<Instance<Calls>> {
    const self = new Instance<Calls>();
    const system = wasi(
      () => self.#memory,
      (bytes) => {
        self.#printed += decoder.decode(bytes);
      },
    );
    // A module that links package os imports more calls, which find no files here.
    const noFiles = WebAssembly.Module.imports(module).map(({ name }) => [name, () => BAD_DESCRIPTOR]);
    const { exports } = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: { ...Object.fromEntries(noFiles), ...system },
      host: {
        report: (address: number, size: number) =>
          report?.(decoder.decode(new Uint8Array(self.#memory, address >>> 0, size))),
      },
    });
    self.#exports = exports as unknown as Exports<Calls>;
    const version = self.#guard(() => {
      self.#exports._initialize();
      return self.#exports.abi_version();
    });
    if (version !== ABI_VERSION) throw new Error(`the module has ABI version ${version}, not ${ABI_VERSION}`);
    return self;
  }

  /** Writes a blob to the place where the module will use it. */
  supply(name: string, bytes: Uint8Array): void {
    this.reserve(name, bytes.length)(bytes, 0);
  }

  /** Makes room for a blob, and returns the function that writes a part of it. */
  reserve(name: string, size: number): (part: Uint8Array, offset: number) => void {
    const address = this.#guard(() => {
      this.#send([name]);
      return this.#exports.blob(size) >>> 0;
    });
    this.#blobs.set(name, { address, size });
    return (part, offset) => new Uint8Array(this.#memory, address, size).set(part, offset);
  }

  /** The size of the module's memory, which never shrinks. */
  get bytes(): number {
    return this.#memory.byteLength;
  }

  /** Supplies this instance's blobs to another. They outlive a trap, and `open` checks them again. */
  handOver(heir: Instance): void {
    for (const [name, { address, size }] of this.#blobs) {
      heir.supply(name, new Uint8Array(this.#memory, address, size));
    }
  }

  call(name: Calls, request: (string | Uint8Array)[]): string[] {
    return this.exchange(name, request).map((bytes) => decoder.decode(bytes));
  }

  /** The reply is a view of the module's memory, good until the next call. */
  exchange(name: Calls, request: (string | Uint8Array)[]): Uint8Array[] {
    const address = this.#guard(() => {
      this.#send(request);
      return this.#exports[name]() >>> 0;
    });
    const view = new DataView(this.#memory, address);
    const end = 8 + view.getUint32(4, true);
    const reply: Uint8Array[] = [];
    for (let at = 8; at < end; ) {
      const size = view.getUint32(at, true);
      reply.push(new Uint8Array(this.#memory, address + at + 4, size));
      at += 4 + size;
    }
    if (view.getUint32(0, true) !== 0) throw new Error(decoder.decode(reply[0]));
    return reply;
  }

  // Growing the memory replaces its buffer, so no view of it is kept across a call.
  get #memory(): ArrayBuffer {
    return this.#exports.memory.buffer;
  }

  #send(request: (string | Uint8Array)[]): void {
    const strings = request.map((text) => (typeof text === 'string' ? encoder.encode(text) : text));
    let at = this.#exports.request(strings.reduce((size, bytes) => size + 4 + bytes.length, 0)) >>> 0;
    const view = new DataView(this.#memory);
    for (const bytes of strings) {
      view.setUint32(at, bytes.length, true);
      new Uint8Array(this.#memory, at + 4).set(bytes);
      at += 4 + bytes.length;
    }
  }

  #guard(enter: () => number): number {
    try {
      return enter();
    } catch (trap) {
      this.trapped = true;
      // Go prints the cause of a panic, and then the stacks.
      throw new Error(`treeling.wasm stopped: ${this.#printed.split('\n', 1)[0] || describe(trap)}`);
    }
  }
}

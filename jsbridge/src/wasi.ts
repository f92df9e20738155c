/** The few WASI calls that Go's runtime makes. They give the module no files and no network. */
export function wasi(memory: () => ArrayBuffer, printed: (bytes: Uint8Array) => void) {
  // Addresses past 2 GiB arrive as negative numbers, hence `>>> 0`.
  const view = () => new DataView(memory());
  const none = (count: number, size: number) => {
    view().setUint32(count, 0, true);
    view().setUint32(size, 0, true);
    return 0;
  };
  return {
    args_sizes_get: none,
    environ_sizes_get: none,
    args_get: () => 0,
    environ_get: () => 0,
    sched_yield: () => 0,
    poll_oneoff: () => 0,
    clock_time_get(_clock: number, _precision: bigint, time: number) {
      // Go refuses to start at time zero, which is where some hosts' clocks stand.
      view().setBigUint64(time >>> 0, BigInt(Math.round(performance.now() * 1e6) + 1), true);
      return 0;
    },
    random_get(address: number, size: number) {
      crypto.getRandomValues(new Uint8Array(memory(), address >>> 0, size));
      return 0;
    },
    fd_write(_file: number, pieces: number, count: number, written: number) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        const piece = (pieces >>> 0) + 8 * i;
        const size = view().getUint32(piece + 4, true);
        printed(new Uint8Array(memory(), view().getUint32(piece, true), size));
        total += size;
      }
      view().setUint32(written >>> 0, total, true);
      return 0;
    },
    proc_exit(code: number): never {
      throw new Error(`exit status ${code}`);
    },
  };
}

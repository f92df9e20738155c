/**
 * Stands in for the global in the bundle for workerd, where a real signal can only be read during the
 * request that made it, while a translator serves many. The bridge only polls its own signals.
 */
export class AbortController {
  readonly signal = Object.assign(new EventTarget(), {
    aborted: false,
    reason: undefined as unknown,
    throwIfAborted() {
      if (this.aborted) throw this.reason;
    },
  });

  abort(reason: unknown = new DOMException('The operation was aborted', 'AbortError')) {
    if (!this.signal.aborted) Object.assign(this.signal, { aborted: true, reason });
  }
}

// No observer reports a new shadow root, so `attachShadow` is wrapped while a page is translated.

const listeners = new Set<(host: Element) => void>();
let unwrap: (() => void) | undefined;

export function onShadowAttached(listener: (host: Element) => void, signal: AbortSignal): void {
  listeners.add(listener);
  unwrap ??= wrap();
  signal.addEventListener('abort', () => {
    listeners.delete(listener);
    if (!listeners.size) unwrap?.();
  });
}

function wrap(): () => void {
  const { prototype } = Element;
  const { attachShadow } = prototype;
  function wrapper(this: Element, init: ShadowRootInit): ShadowRoot {
    for (const listener of listeners) queueMicrotask(() => listener(this));
    return attachShadow.call(this, init);
  }
  prototype.attachShadow = wrapper;
  return () => {
    // Someone else's wrapper around ours must stay.
    if (prototype.attachShadow !== wrapper) return;
    prototype.attachShadow = attachShadow;
    unwrap = undefined;
  };
}

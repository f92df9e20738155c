import type { Progress } from './engine.js';

const STEPS = 65536;
const INTERVAL_MS = 50;

type Listener = (this: CreateMonitor, event: ProgressEvent) => unknown;

export interface CreateMonitor extends EventTarget {
  ondownloadprogress: Listener | null;
  addEventListener(
    type: 'downloadprogress',
    listener: Listener,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<EventTarget['addEventListener']>): void;
  removeEventListener(
    type: 'downloadprogress',
    listener: Listener,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...args: Parameters<EventTarget['removeEventListener']>): void;
}

export type MonitorCallback = (monitor: CreateMonitor) => void;

/** Runs `load`, with the events that the web's API promises: 0 first, 1 last, rising, and none once `ended`. */
export async function monitored(
  callback: MonitorCallback,
  ended: AbortSignal,
  load: (progress: Progress) => Promise<unknown>,
): Promise<void> {
  const monitor = Object.assign(new EventTarget(), { ondownloadprogress: null }) as CreateMonitor;
  monitor.addEventListener('downloadprogress', (event) => monitor.ondownloadprogress?.(event));
  callback(monitor);

  let last = 0;
  let lastTime = 0;
  const fire = (loaded: number) => {
    if (!ended.aborted) monitor.dispatchEvent(progressEvent(loaded));
    last = loaded;
    lastTime = performance.now();
  };
  await Promise.resolve(); // no event comes before `create` has returned
  fire(0);
  await load((fraction) => {
    const loaded = Math.floor(fraction * STEPS) / STEPS;
    if (loaded > last && loaded < 1 && performance.now() - lastTime > INTERVAL_MS) fire(loaded);
  });
  fire(1);
  // Whoever aborts on hearing of the last event must still be in time.
  await new Promise((resume) => setTimeout(resume));
}

function progressEvent(loaded: number): Event {
  const init = { loaded, total: 1, lengthComputable: true };
  // Node has no ProgressEvent, and older browsers round its `loaded` down to a whole number.
  const event = new (globalThis.ProgressEvent ?? Event)('downloadprogress');
  for (const [name, value] of Object.entries(init))
    Object.defineProperty(event, name, { value, enumerable: true });
  return event;
}

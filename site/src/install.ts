import { element } from './dom.js';

/** Registers the service worker and offers installation. Tells whether the page will open offline. */
export async function install(): Promise<boolean> {
  const button = element('install');
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    button.hidden = false;
    button.onclick = () => {
      button.hidden = true;
      (event as Event & { prompt(): void }).prompt();
    };
  });
  try {
    await navigator.serviceWorker.register('sw.js');
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false; // plain HTTP and some private windows have no service workers
  }
}

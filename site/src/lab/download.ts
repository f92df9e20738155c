import { create } from '../dom.js';

const TIME_TO_SAVE_MS = 60_000;

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
}

// The files that a site serves from its folder treeling/. It runs in Node, from jsbridge/dist.
import { readdir, readFile } from 'node:fs/promises';
import { BEST_BLOB, type Quality } from './manifest.js';

const COMMON = ['treeling.js', 'switch.js', 'polyfill.js', 'worker.js', 'treeling.wasm.gz'];

export function checkPairs(pairs: readonly string[]): void {
  const unknown = pairs.find((pair) => !SHIPPED_PAIRS.includes(pair));
  if (unknown !== undefined)
    throw new Error(`no model for "${unknown}" (there are: ${SHIPPED_PAIRS.join(', ')})`);
}

export const isBest = (name: string) => name.endsWith(`/${BEST_BLOB}.gz`);

export async function gather(pairs: readonly string[], quality: Quality): Promise<Map<string, Buffer>> {
  const names = [...COMMON];
  for (const pair of pairs) {
    const listed = await readdir(new URL(`models/${pair}`, import.meta.url));
    names.push(...listed.sort().map((name) => `models/${pair}/${name}`));
  }
  const files = new Map<string, Buffer>();
  for (const name of names) {
    if (quality === 'best' || !isBest(name)) files.set(name, await readFile(new URL(name, import.meta.url)));
  }
  if (quality === 'fast') {
    // The bridge then says what is missing, and how to add it, without asking the host for it.
    for (const name of pairs.map((pair) => `models/${pair}/model.json`)) {
      const manifest = JSON.parse(String(files.get(name)));
      if (manifest.blobs[BEST_BLOB] && delete manifest.blobs[BEST_BLOB]) files.set(name, json(manifest));
    }
  }
  const script = String(files.get('switch.js')).replace(
    /.*/,
    `const INSTALLED_PAIRS = ${JSON.stringify(pairs)};`,
  );
  return files.set('switch.js', Buffer.from(script)).set('pairs.json', json(pairs));
}

export const json = (value: unknown) => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

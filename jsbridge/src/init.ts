// Copies Treeling into a site's folder. It runs in Node, from jsbridge/dist.
import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Quality } from './manifest.js';
import { checkPairs, gather, isBest, json } from './site-files.js';

/** The hash of each file that `init` wrote, by which a later run tells its own files from the user's. */
const RECORD = 'installed.json';
const MODEL_FILE = /^models\/(\w+-\w+)\/\w[\w.-]*$/;

export const shippedPairs: readonly string[] = SHIPPED_PAIRS;

/**
 * Puts the scripts, the module and the models of `pairs` into `site`/treeling, and updates the pairs that are
 * already there. Resolves to all of them. If a file that it did not write is in the way, it changes nothing.
 * Only with the quality `best` do the models get their blob for it. Without a quality, the last one stays.
 */
export async function init(site: string, pairs = shippedPairs, quality?: Quality): Promise<string[]> {
  checkPairs(pairs);
  const folder = join(site, 'treeling');
  const record = await readRecord(join(folder, RECORD));
  const installed = shippedPairs.filter(
    (pair) => pairs.includes(pair) || record[`models/${pair}/model.json`],
  );
  quality ??= Object.keys(record).some(isBest) ? 'best' : 'fast';
  const files = await gather(installed, quality);

  const changes = new Map<string, Buffer | undefined>();
  const oldBlobs = Object.keys(record).filter((name) => installed.includes(MODEL_FILE.exec(name)?.[1] ?? ''));
  for (const name of new Set([...files.keys(), ...oldBlobs])) {
    const path = join(folder, name);
    const [wanted, present] = [files.get(name), await readIfThere(path)];
    if (wanted && present?.equals(wanted)) continue;
    if (!present || [record[name], wanted && hash(wanted)].includes(hash(present))) changes.set(path, wanted);
    else if (wanted)
      throw new Error(`${path}: not as treeling init left it; move or delete it, and run again`);
  }
  changes.set(join(folder, RECORD), json(Object.fromEntries([...files].map(([name, b]) => [name, hash(b)]))));
  for (const [path, bytes] of changes) await (bytes ? replace(path, bytes) : rm(path, { force: true }));
  return installed;
}

async function readRecord(path: string): Promise<Record<string, string>> {
  const bytes = await readIfThere(path);
  if (!bytes) return {};
  try {
    const record = JSON.parse(new TextDecoder().decode(bytes));
    if (record['treeling.js']) return record;
  } catch {
    // Reported below, like any other file of that name.
  }
  throw new Error(`${path}: not as treeling init left it; move or delete it, and run again`);
}

async function readIfThere(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw new Error(`${path}: cannot be read (${error.code})`);
  });
}

/** Writes a file whole or not at all, so that a run that was cut short can be repeated. */
async function replace(path: string, bytes: Buffer): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(draft, bytes);
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Line ends do not count, since git may change them on checkout. */
const hash = (bytes: Buffer) =>
  createHash('sha256').update(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1').digest('hex');

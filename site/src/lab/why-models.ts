// The models that can be explained: shipped, trained in the lab, or opened from the visitor's disk.
import { Files as Downloads } from '../../../jsbridge/src/files.js';
import { listBlobs } from '../../../jsbridge/src/manifest.js';
import { nameOf, pairs, tagOf } from '../languages.js';
import type { Files, Lab } from './lab.js';

const MAX_MIB = 256;

export interface Choice {
  name: string;
  from: string;
  to: string;
  blobs(onProgress: (fraction: number) => void): Promise<Files>;
}

/** The bridge's cache is shared, so a model that the translator has fetched is not fetched again. */
async function fetchShipped(tag: string, onProgress: (fraction: number) => void): Promise<Files> {
  let [done, total] = [0, 0];
  const downloads = new Downloads(
    (url, init) => fetch(url, init),
    (bytes) => {
      done += bytes;
      if (total) onProgress(Math.min(1, done / total));
    },
  );
  const manifest = new URL(`../treeling/models/${tag}/model.json`, location.href);
  const [required] = await downloads.latest(manifest, listBlobs);
  total = required.reduce((sum, [, { size }]) => sum + size, 0);
  const blobs = required.map(async ([name, digest]) => [
    name,
    await downloads.verified([new URL(`${name}.gz`, manifest), new URL(name, manifest)], digest),
  ]);
  const files = Object.fromEntries(await Promise.all(blobs));
  await downloads.keep();
  return files;
}

export const shipped = pairs.map((pair): Choice => {
  let fetched: Promise<Files> | undefined;
  return {
    ...pair,
    name: `${nameOf(pair.from)} → ${nameOf(pair.to)}`,
    blobs(onProgress) {
      fetched ??= fetchShipped(tagOf(pair), onProgress).catch((error) => {
        fetched = undefined;
        throw new Error('the model could not be fetched', { cause: error });
      });
      return fetched;
    },
  };
});

/** Checks a model's folder or zip. */
export async function unpack(lab: Lab, name: string, files: Files): Promise<Choice> {
  const opened = await lab.call<{ kind: string; from: string; to: string }>('why.open', {}, { files });
  const { kind, from, to } = opened.json;
  return { name: `${name} (${kind}, ${from} → ${to})`, from, to, blobs: async () => opened.files };
}

/** Reads what a visitor picked. Of a folder, only the files that a model can have are read. */
export async function openPicked(lab: Lab, picked: File[]): Promise<Choice> {
  const pathOf = (file: File) => file.webkitRelativePath || file.name;
  const wanted = picked.filter((file) => !file.webkitRelativePath || /^model\.json$|\.bin\b/.test(file.name));
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MAX_MIB * 2 ** 20) {
    throw new Error(
      `the lab opens models of at most ${MAX_MIB} MiB: for a larger one, run \`treeling translate --json\``,
    );
  }
  const files = await Promise.all(
    wanted.map(async (file) => [pathOf(file), new Uint8Array(await file.arrayBuffer())]),
  );
  return unpack(lab, picked.map(pathOf)[0]?.split('/')[0] ?? '', Object.fromEntries(files));
}

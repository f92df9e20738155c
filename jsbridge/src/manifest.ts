import type { Digest } from './files.js';

const FORMAT = 1;

/** `best` takes one more blob, and a slower search. */
export type Quality = 'fast' | 'best';
export const BEST_BLOB = 'best.bin';
const EXPLAINING = ['features.bin', 'trees.bin'];

export type Listed = [name: string, digest: Digest][];

/** From the text of a model.json: the blobs that translate at a quality, and those that only `explain` uses. */
export function listBlobs(text: string, quality?: Quality): [required: Listed, explaining: Listed] {
  let manifest: { format?: unknown; blobs?: Record<string, Digest & { optional?: boolean }> } | null;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw new Error('not JSON');
  }
  if (typeof manifest?.format === 'number' && manifest.format > FORMAT)
    throw new Error(
      `format ${manifest.format} is from a newer Treeling; this one reads up to format ${FORMAT}`,
    );
  if (!manifest?.blobs || manifest.format !== FORMAT) throw new Error('not the manifest of a model');
  const blobs = Object.entries(manifest.blobs);
  for (const [name, digest] of blobs) {
    // A name must not lead out of the model's folder, let alone to another origin.
    if (!/^\w[\w.-]*$/.test(name) || !Number.isInteger(digest?.size)) {
      throw new Error(`bad entry for the blob ${JSON.stringify(name)}`);
    }
  }
  return [
    blobs.filter(([name, digest]) => !digest.optional || (quality === 'best' && name === BEST_BLOB)),
    blobs.filter(([name, digest]) => digest.optional && EXPLAINING.includes(name)),
  ];
}

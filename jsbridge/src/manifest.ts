import type { Digest } from './files.js';

const FORMAT = 1;

/** `best` takes one more blob, and a slower search. */
export type Quality = 'fast' | 'best';
export const BEST_BLOB = 'best.bin';

/** The blobs that a model needs in order to translate at a quality, from the text of its model.json. */
export function requiredBlobs(text: string, quality?: Quality): [name: string, digest: Digest][] {
  let manifest: { format?: unknown; blobs?: Record<string, Digest & { optional?: boolean }> } | null;
  try {
    manifest = JSON.parse(text);
  } catch {
    throw new Error('not JSON');
  }
  if (!manifest?.blobs) throw new Error('not the manifest of a model');
  if (manifest.format !== FORMAT)
    throw new Error(`model format ${manifest.format}; this version reads ${FORMAT}`);
  const blobs = Object.entries(manifest.blobs);
  for (const [name, digest] of blobs) {
    // A name must not lead out of the model's folder, let alone to another origin.
    if (!/^\w[\w.-]*$/.test(name) || !Number.isInteger(digest?.size)) {
      throw new Error(`bad entry for the blob ${JSON.stringify(name)}`);
    }
  }
  return blobs.filter(([name, digest]) => !digest.optional || (quality === 'best' && name === BEST_BLOB));
}

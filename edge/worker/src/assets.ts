import { describe } from '../../../jsbridge/src/errors.js';

/** The binding to the static assets. */
export interface Assets {
  fetch(url: string): Promise<Response>;
}

/** An error that names the file or folder that it is about. */
export const about = (path: string, cause: unknown) => new Error(`${path}: ${describe(cause)}`);

/** Hands an asset to `read`, if it is there. */
export async function readAsset<T>(assets: Assets, path: string, read: (response: Response) => Promise<T>) {
  try {
    // The binding looks only at the path.
    const response = await assets.fetch(`https://assets.invalid/${path}`);
    // With `not_found_handling`, a missing file comes back as a page, and even with status 200.
    if (response.ok && !response.headers.get('Content-Type')?.startsWith('text/html'))
      return await read(response);
    await response.body?.cancel();
    if (response.ok) throw new Error('not found: an HTML page came in its place');
    throw new Error(response.status === 404 ? 'not found' : `HTTP status ${response.status}`);
  } catch (cause) {
    throw about(path, cause);
  }
}

/**
 * Lends a body's parts to `write`, and returns its size; or stops, with some greater size, once it is past `limit`.
 * One buffer serves all parts: the default reader would leave a model's size in garbage, in thousands of pieces.
 */
export async function pour(
  body: ReadableStream<Uint8Array> | null,
  limit: number,
  partSize: number,
  write: (part: Uint8Array, offset: number) => void,
): Promise<number> {
  if (!body) return 0;
  const reader = body.getReader({ mode: 'byob' });
  let buffer = new ArrayBuffer(partSize);
  for (let size = 0; ; ) {
    const { value, done } = await reader.read(new Uint8Array(buffer), { min: partSize });
    if (!value) return size;
    write(value.subarray(0, limit - size), size);
    size += value.length;
    if (size > limit) await reader.cancel();
    if (done || size > limit) return size;
    buffer = value.buffer;
  }
}

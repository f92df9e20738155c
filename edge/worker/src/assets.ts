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
    if (response.ok && !response.headers.get('Content-Type')?.startsWith('text/html')) return await read(response);
    await response.body?.cancel();
    if (response.ok) throw new Error('not found: an HTML page came in its place');
    throw new Error(response.status === 404 ? 'not found' : `HTTP status ${response.status}`);
  } catch (cause) {
    throw about(path, cause);
  }
}

/** Passes a body's parts to `write`, and returns its size; or stops, with some greater size, once it is past `limit`. */
export async function pour(
  body: ReadableStream<Uint8Array> | null,
  limit: number,
  write: (part: Uint8Array, offset: number) => void,
): Promise<number> {
  let size = 0;
  const reader = body?.getReader();
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    write(next.value.subarray(0, limit - size), size);
    size += next.value.length;
    if (size > limit) {
      await reader?.cancel();
      break;
    }
  }
  return size;
}

import { describe } from '../../../jsbridge/src/errors.js';

/** Downloads a file of the lab when it is first wanted, and again only if that failed. */
export function asset<T>(name: string, read: (response: Response) => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  async function load() {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    return read(response);
  }
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw new Error(`${name} could not be loaded: ${describe(error)}`);
    });
    return loading;
  };
}

/**
 * The address of a worker's script. The page's security policy binds a worker only if it is made from a blob;
 * but a host that sends a policy with the script binds it so, and may forbid blobs.
 */
export const script = (name: string) =>
  asset(name, async (response) => {
    const code = new Blob([await response.text()], { type: 'text/javascript' });
    return response.headers.get('Content-Security-Policy')?.includes('-src')
      ? name
      : URL.createObjectURL(code);
  });

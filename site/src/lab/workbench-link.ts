export type Values = Record<string, string>;
/** An example, and those of its fields that differ from its own. */
export type State = { example: string; values: Values };

const MAX_LINK = 8000;
const MAX_STATE_BYTES = 100_000;

/** A state as deflated JSON in base64url. */
export async function encode(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if (bytes.length > (MAX_LINK * 3) / 4) throw new Error(`it would have more than ${MAX_LINK} characters`);
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

/** Undoes encode, or gives nothing for what encode cannot have made. */
export async function decode(text: string): Promise<State | undefined> {
  if (text.length > MAX_LINK) return;
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (c) =>
      c.charCodeAt(0),
    );
    const json = await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')),
    ).blob();
    if (json.size > MAX_STATE_BYTES) return;
    const { example, values } = JSON.parse(await json.text());
    if ([example, ...Object.values(values)].every((value) => typeof value === 'string'))
      return { example, values };
  } catch {
    // Whichever layer is broken, the link was cut short or altered.
  }
  return undefined;
}

/** The longest text that a call takes, in UTF-16 code units. */
export const INPUT_QUOTA = 4_000_000;

/** Even at three bytes each, this many fit in the 256 KiB that the module explains at a time. */
export const EXPLAIN_QUOTA = 80_000;

/** About what the module gets at a time: a few hundredths of a second of work. */
export const PIECE = 2048;

/** An argument as a string, converted as the web's API does it. */
export function admit(input: string, quota = INPUT_QUOTA): string {
  const text = `${input}`;
  if (text.length <= quota) return text;
  const message = `The text has ${text.length} characters, and the limit is ${quota}`;
  const sizes = { requested: text.length, quota };
  const Native = Reflect.get(globalThis, 'QuotaExceededError');
  throw Native
    ? new Native(message, sizes)
    : Object.assign(new DOMException(message, 'QuotaExceededError'), sizes);
}

/** Cuts plain text after line ends, where no sentence goes on. In HTML one may, so that stays whole. */
export function* pieces(text: string, format: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = (format === 'text' && text.indexOf('\n', start + PIECE) + 1) || text.length;
    yield text.slice(start, end);
    start = end;
  }
}

/** Groups the pieces of many texts into calls. `owners` has the index of each piece's text. */
export function* batches(texts: string[], format: string) {
  let batch = { inputs: [] as string[], owners: [] as number[] };
  let size = 0;
  for (const [owner, text] of texts.entries()) {
    for (const piece of pieces(text, format)) {
      batch.inputs.push(piece);
      batch.owners.push(owner);
      size += piece.length;
      if (size < PIECE) continue;
      yield batch;
      batch = { inputs: [], owners: [] };
      size = 0;
    }
  }
  if (size) yield batch;
}

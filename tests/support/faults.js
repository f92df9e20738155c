// Ways in which a host spoils a file, and the error that every JavaScript host must then give.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { path } from './project.js';

const model = 'treeling/models/es-en/';
const blob = `${model}ngram.bin.gz`;
const repack = (change) => (body) => gzipSync(change(gunzipSync(body)), { level: 1 });
const half = (bytes) => bytes.subarray(0, bytes.length >> 1);

function flip(bytes) {
  bytes[bytes.length >> 1] ^= 1;
  return bytes;
}

/** A manifest that vouches for a corrupt blob, which leaves the module to notice. */
function vouch(body) {
  const manifest = JSON.parse(body);
  const corrupt = flip(readFileSync(path('models/es-en/ngram.bin')));
  manifest.blobs['ngram.bin'].sha256 = createHash('sha256').update(corrupt).digest('hex');
  return JSON.stringify(manifest);
}

const fault = (name, changes, url, cause) => ({
  name,
  url,
  cause,
  alter(file, response) {
    if (file in changes) response.body = changes[file](response.body);
  },
});
const spoil = (name, url, change, cause) => fault(name, { [url]: change }, url, cause);

export const faults = [
  spoil('missing blob', blob, () => undefined, /^not found$/),
  spoil('cut gzip', blob, half, /^cut short/),
  spoil('cut blob', blob, repack(half), /^cut short or replaced: \d+ bytes instead of \d+$/),
  spoil('corrupt blob', blob, repack(flip), /^corrupt: wrong SHA-256/),
  spoil(
    'overlong blob',
    blob,
    repack((bytes) => Buffer.concat([bytes, bytes, bytes])),
    /larger than it should be/,
  ),
  spoil('page in place of a blob', blob, () => '<!doctype html>', /^cut short or replaced: 15 bytes/),
  spoil('missing manifest', `${model}model.json`, () => undefined, /^not found$/),
  spoil('page in place of the manifest', `${model}model.json`, () => '<!doctype html>', /^not JSON$/),
  spoil(
    'later format',
    `${model}model.json`,
    () => '{"format":2,"blobs":{}}',
    /^format 2 is from a newer Treeling; this one reads up to format 1$/,
  ),
  spoil(
    'blob outside the folder',
    `${model}model.json`,
    () => '{"format":1,"blobs":{"../x":{"size":1}}}',
    /^bad entry/,
  ),
  fault(
    'corrupt before packing',
    { [blob]: repack(flip), [`${model}model.json`]: vouch },
    model,
    /^ngram\.bin: /,
  ),
];

/** Splits an error's message, which must be one line, into the file that it names and the cause. */
export function parts(message, host) {
  const [, url, cause] = /^(\S+): (.+)$/.exec(message) ?? [];
  return { url: url?.replace(host.url, ''), cause };
}

/** Ways to stop a running module, given its memory. */
export const traps = [
  {
    name: 'running out of memory',
    // Refuses the module any more, as a phone might.
    harm: (memory) => void memory.grow(65536 - memory.buffer.byteLength / 65536),
    cause: /^UnknownError: treeling.wasm stopped: .*out of memory.*$/,
  },
  {
    name: 'a trap',
    // Go's own data lies first in the memory. Without it, not even the cause can be read.
    harm: (memory) => void new Uint8Array(memory.buffer).fill(0xf0, 0, 1 << 20),
    cause: /^UnknownError: treeling.wasm stopped: (?!.*out of memory)/,
  },
];

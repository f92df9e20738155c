// Builds jsbridge/dist: the scripts, and beside them .gz copies of the module and the models.
// A site serves that folder as it is, less what only Node and tsc read.
import { createHash } from 'node:crypto';
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'jsbridge/dist');

async function writeGzipped(path, bytes) {
  // A lower memLevel means shorter blocks, whose codes fit each section better: 1% smaller.
  await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: 9, memLevel: 6 }));
}

async function copyModel(pair) {
  const from = join(root, 'models', pair);
  const to = join(dist, 'models', pair);
  await mkdir(to, { recursive: true });
  await cp(join(from, 'model.json'), join(to, 'model.json'));
  const { blobs } = JSON.parse(await readFile(join(from, 'model.json'), 'utf8'));
  await Promise.all(
    Object.keys(blobs).map(async (name) => writeGzipped(join(to, name), await readFile(join(from, name)))),
  );
}

const module = await readFile(join(root, 'wasm/bundle/treeling.wasm'));
const pairs = (await readdir(join(root, 'models'))).filter((name) => /^[a-z]+-[a-z]+$/.test(name)).sort();
const common = {
  absWorkingDir: join(root, 'jsbridge'),
  outdir: dist,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  define: {
    MODULE_DIGEST: JSON.stringify({
      size: module.length,
      sha256: createHash('sha256').update(module).digest('hex'),
    }),
    SHIPPED_PAIRS: JSON.stringify(pairs),
  },
};

await rm(dist, { recursive: true, force: true });
await mkdir(dist);
await Promise.all([
  build({ ...common, minify: true, entryPoints: { treeling: 'src/index.ts', worker: 'src/worker.ts' } }),
  build({ ...common, platform: 'node', entryPoints: { node: 'src/index.ts' } }),
  writeFile(join(dist, 'treeling.wasm'), module),
  writeGzipped(join(dist, 'treeling.wasm'), module),
  ...pairs.map(copyModel),
]);

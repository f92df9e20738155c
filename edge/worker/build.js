// Fills edge/worker/dist around worker.wasm: the script, and the models as static assets.
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = fileURLToPath(new URL('.', import.meta.url));
const models = join(here, '../../models');
const assets = join(here, 'dist/assets');
const pairs = (await readdir(models)).filter((name) => /^[a-z]+-[a-z]+$/.test(name)).sort();

await rm(assets, { recursive: true, force: true });
for (const pair of pairs) {
  const { blobs } = JSON.parse(await readFile(join(models, pair, 'model.json'), 'utf8'));
  // The blobs stay raw: unpacking them would cost CPU time, which is what a worker pays for.
  for (const name of ['model.json', ...Object.keys(blobs).filter((name) => !blobs[name].optional)]) {
    await cp(join(models, pair, name), join(assets, pair, name));
  }
}
await writeFile(join(assets, 'pairs.json'), JSON.stringify(pairs));
await build({
  absWorkingDir: here,
  entryPoints: { worker: 'src/index.ts' },
  outdir: 'dist',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  external: ['./worker.wasm'],
});

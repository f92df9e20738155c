// Builds site/dist from public/, src/ and the built bridge.
import { cp, rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

await rm(path('dist'), { recursive: true, force: true });
await cp(path('public'), path('dist'), { recursive: true });
for (const name of ['treeling.js', 'worker.js', 'treeling.wasm.gz', 'models']) {
  await cp(path(`../jsbridge/dist/${name}`), path(`dist/treeling/${name}`), { recursive: true });
}
await build({
  entryPoints: [path('src/main.ts'), path('src/style.css')],
  outdir: path('dist'),
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  alias: { treeling: './treeling/treeling.js' },
  external: ['./treeling/treeling.js'],
});

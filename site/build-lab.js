// Builds site/dist/lab. It holds all that it needs but the shipped models, and has its own service worker.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { writeServiceWorker } from './offline.js';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

await build({
  entryPoints: ['main.ts', 'worker.ts', 'layout.ts', 'lab.css'].map((name) => path(`src/lab/${name}`)),
  outdir: path('dist/lab'),
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  define: {
    PAIRS: readFileSync(path('dist/treeling/pairs.json'), 'utf8'),
    VERSION: JSON.stringify(JSON.parse(readFileSync(path('../package.json'))).version),
  },
});
cpSync(path('src/lab/index.html'), path('dist/lab/index.html'));
cpSync(path('public/icon.svg'), path('dist/lab/icon.svg'));
writeFileSync(path('dist/lab/lab.wasm.gz'), gzipSync(readFileSync(path('../wasm/lab/lab.wasm'))));
writeServiceWorker(path('dist/lab'));

// Builds site/dist from public/, src/ and the built package, which it installs as any site would.
import { cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { init } from 'treeling/init';
import { writeServiceWorker } from './offline.js';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));

rmSync(path('dist'), { recursive: true, force: true });
cpSync(path('public'), path('dist'), { recursive: true });
const pairs = await init(path('dist'), undefined, 'best');
await build({
  entryPoints: [path('src/main.ts'), path('src/style.css')],
  outdir: path('dist'),
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  define: { PAIRS: JSON.stringify(pairs) },
  alias: { treeling: './treeling/treeling.js' },
  external: ['./treeling/treeling.js'],
});

writeServiceWorker(path('dist'));

// The lab comes last, so that the translator's service worker lists none of its files.
await import('./build-lab.js');

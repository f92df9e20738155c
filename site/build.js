// Builds site/dist from public/, src/ and the built package, which it installs as any site would.
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { init } from 'treeling/init';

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

// The service worker is the recipe of docs/offline.md, with its two blanks filled in.
const files = readdirSync(path('dist'), { recursive: true })
  .map((name) => name.replaceAll(sep, '/'))
  .filter((name) => statSync(path(`dist/${name}`)).isFile())
  .sort();
const hash = createHash('sha256');
for (const name of files) hash.update(name).update(readFileSync(path(`dist/${name}`)));
const pages = files.filter((name) => !name.startsWith('treeling/'));
writeFileSync(
  path('dist/sw.js'),
  readFileSync(path('sw.js'), 'utf8')
    .replace(/(?<=const VERSION = ).*/, `'${hash.digest('hex').slice(0, 12)}';`)
    .replace(/(?<=const PAGES = ).*/, `${JSON.stringify(pages)};`),
);

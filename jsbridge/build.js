// Builds jsbridge/dist: the scripts, and beside them .gz copies of the module and the models.
// A site serves that folder as it is, less what only Node and tsc read.
import { createHash } from 'node:crypto';
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { build } from 'esbuild';
import { creditsPage } from './credits.js';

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
  const manifest = JSON.parse(await readFile(join(from, 'model.json'), 'utf8'));
  await writeFile(join(to, 'credits.html'), creditsPage(manifest));
  await Promise.all(
    Object.keys(manifest.blobs).map(async (name) =>
      writeGzipped(join(to, name), await readFile(join(from, name))),
    ),
  );
}

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** An empty custom section of a WebAssembly module, with a name of under 127 bytes. */
const section = (name) => Buffer.from([0, name.length + 1, name.length, ...Buffer.from(name)]);

/** Leaves the package's entry out of a bundle, which imports `path` in its place. */
const entryAt = (path) => ({
  name: 'entry',
  setup(build) {
    build.onResolve({ filter: /^\.\/index\.js$/ }, ({ resolveDir }) =>
      resolveDir === join(root, 'jsbridge/src') ? { path, external: true } : undefined,
    );
  },
});

/** Asks the module, so that `LanguageDetector.availability` can answer without downloading it. */
async function detectedLanguages(module) {
  const entryPoints = [join(root, 'jsbridge/src/instance.ts')];
  const [{ text }] = (await build({ entryPoints, bundle: true, format: 'esm', write: false })).outputFiles;
  const { Instance } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  return (await Instance.start(await WebAssembly.compile(module))).call('languages', ['']);
}

const compiled = await readFile(join(root, 'wasm/bundle/treeling.wasm'));
const release = JSON.parse(await readFile(join(root, 'package.json'), 'utf8')).version;
const version = `${release}+${sha256(compiled).slice(0, 8)}`;
const module = Buffer.concat([compiled, section(`treeling ${version}`)]);
const pairs = (await readdir(join(root, 'models'))).filter((name) => /^[a-z]+-[a-z]+$/.test(name)).sort();
const common = {
  absWorkingDir: join(root, 'jsbridge'),
  outdir: dist,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  define: {
    MODULE_DIGEST: JSON.stringify({ size: module.length, sha256: sha256(module) }),
    VERSION: JSON.stringify(version),
    SHIPPED_PAIRS: JSON.stringify(pairs),
    DETECTED_LANGUAGES: JSON.stringify(await detectedLanguages(module)),
  },
};
const forBrowsers = (entryPoints, banner) =>
  build({ ...common, minify: true, plugins: [entryAt('./treeling.js')], entryPoints, banner });
const forNode = (entryPoints) =>
  build({ ...common, platform: 'node', plugins: [entryAt('./node.js')], entryPoints });
const forWorkerd = (entryPoints) =>
  build({
    ...common,
    entryPoints,
    conditions: ['workerd'],
    inject: ['src/abort-workerd.ts'],
    external: ['cloudflare:workers', './treeling.wasm'],
    // A script there has no address, so it gets the one under which `init` puts the models among the assets.
    // Assets need no second copy in the Cache API.
    define: {
      ...common.define,
      'import.meta.url': '"https://assets.invalid/treeling/"',
      caches: 'undefined',
    },
  });

await rm(dist, { recursive: true, force: true });
await mkdir(dist);
await Promise.all([
  forBrowsers({
    treeling: 'src/index.ts',
    worker: 'src/worker.ts',
    polyfill: 'src/polyfill.ts',
  }),
  // `init` rewrites this first line, so that the switch lists a site's languages without fetching anything.
  forBrowsers({ switch: 'src/switch.ts' }, { js: `const INSTALLED_PAIRS = ${JSON.stringify(pairs)};` }),
  forNode({
    node: 'src/index.ts',
    'node-polyfill': 'src/polyfill.ts',
    init: 'src/init.ts',
    vite: 'src/vite.ts',
    cli: 'src/cli.ts',
  }),
  forWorkerd({ workerd: 'src/index.ts' }),
  writeFile(join(dist, 'pairs.json'), JSON.stringify(pairs)),
  writeFile(join(dist, 'treeling.wasm'), module),
  writeGzipped(join(dist, 'treeling.wasm'), module),
  ...pairs.map(copyModel),
]);

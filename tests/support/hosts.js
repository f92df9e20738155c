// Each way to run the npm package, as docs/install.md gives it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as esbuild from 'esbuild';
import { Miniflare } from 'miniflare';
import * as vite from 'vite';
import { launch } from './browser.js';
import { run, write } from './install.js';
import { native } from './project.js';
import { serve } from './server.js';

export const source = '¿Dónde está la estación? El perro abrió la puerta.';
const translation = `await (await Translator.create({ sourceLanguage: 'es', targetLanguage: 'en' })).translate('${source}')`;
const imports = `import { Translator } from 'treeling';`;
const needsDeno = {
  skip: !process.env.CI && !!spawnSync('deno', ['--version']).error && 'needs deno on the PATH',
};

/** The first `count` lines that a page logs. An error in the page ends the wait. */
async function logged(t, url, count = 1) {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.newPage();
  return new Promise((resolve, reject) => {
    const lines = [];
    page.on(
      'console',
      (line) => line.type() === 'log' && lines.push(line.text()) === count && resolve(lines),
    );
    page.on('pageerror', reject);
    page.goto(url).catch(reject);
  });
}

async function hosted(t, folder) {
  const host = await serve(folder);
  t.after(host.close);
  return host;
}

/** Registers the tests of a project that has installed the package by some route. */
export function checkHosts(route, project) {
  const want = native(source);
  const at = (name) => join(project, name);
  const check = (host, body, options) =>
    test(`${route} translates ${host}`, { timeout: 120_000, ...options }, body);
  const init = (folder) =>
    run(project, ['npm', 'exec', '--offline', '--', 'treeling', 'init', folder, '--pairs', 'es-en']);
  write(project, {
    'main.js': `${imports} console.log(${translation});`,
    'plain/index.html': '<script type="module" src="main.js"></script>',
    'plain/main.js': `import { Translator } from './treeling/treeling.js'; console.log(${translation});`,
    'app/index.html': '<script type="module" src="main.js"></script>',
    'app/main.js': `${imports} console.log(${translation});
      new Worker(new URL('./own-worker.js', import.meta.url), { type: 'module' }).onmessage = (event) => console.log(event.data);`,
    'app/own-worker.js': `${imports} (async () => postMessage(${translation}))().catch((error) => postMessage(String(error)));`,
    'app/vite.config.js': `import treeling from 'treeling/vite'; export default { plugins: [treeling({ pairs: ['es-en'] })] };`,
    'edge/worker.js': `${imports} export default { fetch: async () => new Response(${translation}) };`,
  });

  check('in Node, which then exits', async () => {
    assert.equal(await run(project, [process.execPath, 'main.js']), want);
  });

  check(
    'in Deno, allowed only to read',
    async () => {
      const env = { DENO_DIR: at('deno'), DENO_NO_UPDATE_CHECK: '1' };
      assert.equal(await run(project, ['deno', 'run', '--allow-read=node_modules', 'main.js'], env), want);
    },
    needsDeno,
  );

  check('from a plain module script', async (t) => {
    await init('plain');
    assert.deepEqual(await logged(t, (await hosted(t, at('plain'))).url), [want]);
  });

  check('in a Vite build, in the page and in its own worker', async (t) => {
    const { url } = await hosted(t, at('app/dist'));
    for (const base of ['/sub/', './']) {
      await vite.build({ root: at('app'), base, logLevel: 'warn' });
      assert.deepEqual(readdirSync(at('app/dist/treeling/models')), ['es-en']);
      assert.deepEqual(await logged(t, url, 2), [want, want]);
    }
  });

  check("on Vite's development server", async (t) => {
    const options = { host: '127.0.0.1', port: 0 };
    const server = await vite.createServer({
      root: at('app'),
      base: '/sub/',
      logLevel: 'warn',
      server: options,
    });
    t.after(() => server.close());
    await server.listen();
    assert.deepEqual(await logged(t, server.resolvedUrls.local[0], 2), [want, want]);
  });

  check('in workerd', async (t) => {
    await init('edge/public');
    // As wrangler bundles: the module goes beside the script.
    await esbuild.build({
      entryPoints: [at('edge/worker.js')],
      outdir: at('edge/dist'),
      bundle: true,
      format: 'esm',
      conditions: ['workerd', 'worker', 'browser'],
      external: ['cloudflare:workers'],
      loader: { '.wasm': 'copy' },
    });
    const worker = new Miniflare({
      cf: false,
      modules: true,
      modulesRoot: at('edge/dist'),
      scriptPath: at('edge/dist/worker.js'),
      modulesRules: [{ type: 'CompiledWasm', include: ['**/*.wasm'] }],
      compatibilityDate: '2026-04-01',
      assets: { directory: at('edge/public'), binding: 'ASSETS', routerConfig: { has_user_worker: true } },
    });
    t.after(() => worker.dispose());
    assert.equal(await (await fetch(await worker.ready)).text(), want);
  });
}

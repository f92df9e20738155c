import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, test } from 'node:test';
import { Translator } from 'treeling';
import { blankPage, launch } from './support/browser.js';
import { faults, parts } from './support/faults.js';
import { esEn, flores, native, needsFlores, path, samples } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));
afterEach(async () => {
  host.alter = undefined;
  await Promise.all(browser.contexts().map((context) => context.close()));
});

const question = samples[0];
const answer = native(`${question}\n`).trimEnd();

/** Translates with a new Translator, and lists the binary files that it downloaded. */
async function visit(page, texts = [question], options = esEn) {
  host.sent = [];
  const outputs = await page.evaluate(
    async ([texts, options]) => {
      const translator = await globalThis.Translator.create(options);
      return Promise.all(texts.map((text) => translator.translate(text))).finally(() => translator.destroy());
    },
    [texts, options],
  );
  const binary = host.sent.filter(({ name }) => name.endsWith('.gz'));
  return { outputs, downloaded: binary.map(({ name }) => name.split('/').at(-1)).sort() };
}

async function failure(page) {
  const create = (options) => globalThis.Translator.create(options).catch((error) => error.message);
  return parts(await page.evaluate(create, esEn), host);
}

for (const [sourceLanguage, targetLanguage] of [
  ['es', 'en'],
  ['en', 'es'],
]) {
  test(`FLORES ${sourceLanguage}-${targetLanguage} comes out as it does natively`, needsFlores, async () => {
    const options = { sourceLanguage, targetLanguage };
    const { outputs } = await visit(await blankPage(browser, host), [flores(sourceLanguage)], options);
    assert.equal(outputs[0], native(flores(sourceLanguage), options));
  });
}

test('empty and odd text comes out as it does in Node', async () => {
  const inNode = await Translator.create(esEn);
  const { outputs } = await visit(await blankPage(browser, host), samples);
  assert.deepEqual(outputs, await Promise.all(samples.map((text) => inNode.translate(text))));
});

test('the work runs in a worker from a real URL', async () => {
  const page = await blankPage(browser, host);
  const [worker] = await Promise.all([page.waitForEvent('worker'), visit(page)]);
  assert.equal(worker.url(), `${host.url}treeling/worker.js`);
});

test('a first visit fetches at most 5 MB, and a second no module or blob', async () => {
  const page = await blankPage(browser, host);
  const { downloaded } = await visit(page);
  assert.ok(
    downloaded.includes('grammar.bin.gz') && !downloaded.includes('features.bin.gz'),
    String(downloaded),
  );
  const size = host.sent.reduce((sum, file) => sum + file.size, 0);
  assert.ok(size <= 5e6, `${size} bytes`);
  assert.deepEqual(await visit(page), { outputs: [answer], downloaded: [] });
});

test('the cache serves when the host has lost the model', async () => {
  const page = await blankPage(browser, host);
  await visit(page);
  host.alter = (name, file) => {
    if (!name.endsWith('.js')) file.body = undefined;
  };
  assert.deepEqual((await visit(page)).outputs, [answer]);
});

test('a corrupt cache entry is fetched again, once', async () => {
  const page = await blankPage(browser, host);
  await visit(page);
  await page.evaluate(async (url) => {
    const cache = await caches.open('treeling');
    const entry = await cache.match(url);
    const bytes = new Uint8Array(await entry.arrayBuffer());
    bytes[1000] ^= 1;
    await cache.put(url, new Response(bytes, entry));
  }, 'treeling/models/es-en/grammar.bin.gz');
  assert.deepEqual(await visit(page), { outputs: [answer], downloaded: ['grammar.bin.gz'] });
  assert.deepEqual((await visit(page)).downloaded, []);
});

test('a new model on the host replaces the kept one', async () => {
  const page = await blankPage(browser, host);
  const options = { modelUrl: 'treeling/models/es-en' };
  await visit(page, [question], options);
  host.alter = (name, file) => {
    if (name.includes('/es-en/'))
      file.body = readFileSync(path(`site/dist/${name.replace('es-en', 'en-es')}`));
  };
  const expected = native('The dog.\n', { sourceLanguage: 'en', targetLanguage: 'es' });
  assert.deepEqual((await visit(page, ['The dog.\n'], options)).outputs, [expected]);
});

test('a host may send .gz files with Content-Encoding', async () => {
  host.alter = (name, file) => {
    if (name.endsWith('.gz')) file.headers['Content-Encoding'] = 'gzip';
  };
  assert.deepEqual((await visit(await blankPage(browser, host))).outputs, [answer]);
});

test('it works without the Cache API and digests, as on plain HTTP', async () => {
  host.alter = (name, file) => {
    if (name.endsWith('worker.js')) {
      file.body = `delete WorkerGlobalScope.prototype.caches; delete Crypto.prototype.subtle; ${file.body}`;
    }
  };
  const page = await blankPage(browser, host);
  assert.deepEqual((await visit(page)).outputs, [answer]);
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
});

const missing = (url) => ({
  name: `missing ${url}`,
  url,
  cause: /not found|missing/,
  alter(name, file) {
    if (name === url) file.body = undefined;
  },
});

for (const fault of [...faults, missing('treeling/worker.js'), missing('treeling/treeling.wasm.gz')]) {
  test(`${fault.name}: one line names the file and the cause`, async () => {
    host.alter = fault.alter;
    const { url, cause } = await failure(await blankPage(browser, host));
    assert.equal(url, fault.url);
    assert.match(cause, fault.cause);
  });
}

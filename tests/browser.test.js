import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { after, afterEach, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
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

test(
  'the quality best fetches one more blob, once, and translates as it does natively',
  needsFlores,
  async () => {
    const page = await blankPage(browser, host);
    const [best, text] = [{ ...esEn, quality: 'best' }, flores('es').split('\n', 200).join('\n')];
    const fast = await visit(page, [text]);
    assert.ok(!fast.downloaded.includes('best.bin.gz'));
    const outputs = [native(text, best)];
    assert.notDeepEqual(outputs, fast.outputs);
    assert.deepEqual(await visit(page, [text], best), { outputs, downloaded: ['best.bin.gz'] });
    assert.deepEqual(await visit(page, [text]), { outputs: fast.outputs, downloaded: [] });
    assert.deepEqual(await visit(page, [text], best), { outputs, downloaded: [] });
  },
);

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

test('a model that is replaced leaves nothing behind, and one that fails to come leaves the old one', async () => {
  const page = await blankPage(browser, host);
  const manifest = 'treeling/models/es-en/model.json';
  const extra = { size: 1, sha256: createHash('sha256').update('x').digest('hex') };
  const deploy = (name, body) => (requested, file) => {
    if (requested.endsWith(name)) file.body = body;
    if (requested !== manifest) return;
    const model = JSON.parse(file.body);
    file.body = JSON.stringify({ ...model, blobs: { ...model.blobs, [name]: extra } });
  };
  const kept = () =>
    page.evaluate(async () => (await (await caches.open('treeling')).keys()).map(({ url }) => url).join());
  host.alter = deploy('old.bin', 'x');
  await visit(page);
  assert.match(await kept(), /old\.bin/);

  host.alter = deploy('lost.bin', undefined);
  assert.match((await failure(page)).url, /lost\.bin/);
  host.alter = (name, file) => {
    if (!name.endsWith('.js')) file.body = undefined;
  };
  assert.deepEqual((await visit(page)).outputs, [answer]);

  host.alter = undefined;
  assert.deepEqual((await visit(page)).downloaded, []);
  assert.doesNotMatch(await kept(), /old\.bin/);
});

test('the cache serves when the host never answers', async () => {
  const page = await blankPage(browser, host);
  await visit(page);
  host.alter = (name) => name.endsWith('model.json') && new Promise(() => {});
  assert.deepEqual((await visit(page)).outputs, [answer]);
});

test('a fallback page is not kept as a file: once the host is repaired, it works', async () => {
  const page = await blankPage(browser, host);
  for (const url of ['treeling.wasm.gz', 'models/es-en/model.json', 'models/es-en/ngram.bin.gz']) {
    host.alter = (name, file) => {
      if (name === `treeling/${url}`) file.body = '<!doctype html>';
    };
    assert.equal((await failure(page)).url, `treeling/${url}`);
  }
  host.alter = undefined;
  assert.deepEqual((await visit(page)).outputs, [answer]);
});

test('types do not matter but for scripts, and every request stays under the sub-path', async () => {
  host.alter = (name, file) => {
    if (/\.(gz|json)$/.test(name)) file.headers = { 'Content-Type': 'text/html' };
    delete file.headers['Content-Security-Policy'];
  };
  const page = await blankPage(browser, host);
  const requested = [];
  page.context().on('request', (request) => requested.push(request.url()));
  assert.deepEqual((await visit(page)).outputs, [answer]);
  assert.ok(requested.some((url) => url.endsWith('ngram.bin.gz')));
  assert.deepEqual(
    requested.filter((url) => !url.startsWith(`${host.url}treeling/`)),
    [],
  );
});

test("a policy that forbids WebAssembly is told to add 'wasm-unsafe-eval'", async () => {
  host.alter = (_, file) => {
    file.headers['Content-Security-Policy'] = "default-src 'self'";
  };
  assert.match((await failure(await blankPage(browser, host))).cause, /add 'wasm-unsafe-eval' to script-src/);
});

const version = /treeling (\S+)$/.exec(readFileSync(path('jsbridge/dist/treeling.wasm'), 'latin1'))[1];
const older = (body) => Buffer.from(body.toString('latin1').replaceAll(version, '0.0.9+0badc0de'), 'latin1');
for (const [url, change] of [
  ['treeling/worker.js', older],
  ['treeling/treeling.wasm.gz', (body) => older(gunzipSync(body))],
]) {
  test(`${url} of another release: the error names both versions`, async () => {
    host.alter = (name, file) => {
      if (name === url) file.body = change(file.body);
    };
    const found = await failure(await blankPage(browser, host));
    assert.equal(found.url, url);
    assert.ok(found.cause.includes('0.0.9+0badc0de') && found.cause.includes(version), found.cause);
  });
}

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

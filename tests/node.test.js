import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';
import { Translator } from 'treeling';
import { faults, parts, traps } from './support/faults.js';
import { esEn, flores, native, needsFlores, path, samples } from './support/project.js';
import { serve } from './support/server.js';

const host = await serve();
after(host.close);
const translator = await Translator.create(esEn);
const question = samples[0];
const answer = native(`${question}\n`).trimEnd();

test('FLORES comes out as it does natively', needsFlores, async () => {
  assert.equal(await translator.translate(flores('es')), native(flores('es')));
});

test('text with nothing to translate comes back as it is', async () => {
  for (const text of ['', '  ', ' \r\n\t\f', '\u0000']) assert.equal(await translator.translate(text), text);
});

test('a script exits by itself', () => {
  const script = `import { Translator } from 'treeling';
    console.log(await (await Translator.create(${JSON.stringify(esEn)})).translate('${question}'));`;
  const options = { cwd: path(''), encoding: 'utf8', timeout: 60_000 };
  assert.equal(execFileSync(process.execPath, ['--input-type=module', '-e', script], options), `${answer}\n`);
});

test('modelUrl takes a path or a URL, and raw or gzipped blobs', async () => {
  for (const modelUrl of [path('models/es-en'), `${host.url}treeling/models/es-en/model.json`]) {
    const custom = await Translator.create({ modelUrl });
    assert.deepEqual([custom.sourceLanguage, custom.targetLanguage], ['es', 'en']);
    assert.equal(await custom.translate(question), answer);
  }
});

test('languages are matched without their regions, and refused by name', async () => {
  assert.equal(
    (await Translator.create({ sourceLanguage: 'EN-gb', targetLanguage: 'es-MX' })).targetLanguage,
    'es',
  );
  await assert.rejects(Translator.create({ sourceLanguage: 'es' }), TypeError);
  await assert.rejects(Translator.create({ ...esEn, sourceLanguage: 'e s' }), RangeError);
  await assert.rejects(Translator.create({ ...esEn, sourceLanguage: 'tlh' }), { name: 'NotSupportedError' });
  await assert.rejects(Translator.create({ ...esEn, modelUrl: path('models/en-es') }), /translates en to es/);
});

test('destroy and signals reject pending and later calls', async () => {
  const reason = new Error('enough');
  await assert.rejects(translator.translate(question, { signal: AbortSignal.abort(reason) }), reason);
  const controller = new AbortController();
  const creating = Translator.create({ ...esEn, signal: controller.signal });
  controller.abort(reason);
  await assert.rejects(creating, reason);

  const doomed = await Translator.create(esEn);
  const pending = doomed.translate(question);
  doomed.destroy();
  await assert.rejects(pending, { name: 'AbortError' });
  await assert.rejects(doomed.translate(question), { name: 'AbortError' });
});

for (const { name, harm, cause } of traps) {
  test(`${name} rejects its call, and the next calls work, glossary and all`, async (t) => {
    const instantiate = t.mock.method(WebAssembly, 'instantiate');
    const fragile = await Translator.create({ ...esEn, glossary: { estación: 'depot' } });
    harm((await instantiate.mock.calls[0].result).exports.memory);
    await assert.rejects(fragile.translate('€'.repeat(fragile.inputQuota)), cause);
    for (const output of await Promise.all([fragile.translate(question), fragile.translate(question)])) {
      assert.match(output, /depot/);
    }
  });
}

test('a timer can abort a long text', async () => {
  const long = `${question}\n`.repeat(100_000);
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 1);
  await assert.rejects(translator.translate(long, controller), { name: 'AbortError' });
});

test('progress, the quota and the polyfill need no browser', async () => {
  const loaded = [];
  const monitor = (m) => m.addEventListener('downloadprogress', (event) => loaded.push(event.loaded));
  await import('treeling/polyfill');
  assert.equal(globalThis.Translator, Translator);
  const detector = await globalThis.LanguageDetector.create({ monitor });
  assert.deepEqual([loaded[0], loaded.at(-1)], [0, 1]);
  const quota = detector.inputQuota;
  await assert.rejects(detector.detect('a'.repeat(quota + 1)), { name: 'QuotaExceededError', quota });
});

for (const fault of faults) {
  test(`${fault.name}: one line names the file and the cause`, async () => {
    host.alter = fault.alter;
    const error = await Translator.create({ modelUrl: `${host.url}treeling/models/es-en` }).catch((e) => e);
    assert.equal(parts(error.message, host).url, fault.url);
    assert.match(parts(error.message, host).cause, fault.cause);
  });
}

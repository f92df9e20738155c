// Long texts in Chromium: the work can be stopped and overtaken, memory levels off, and a trap ends one call.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { blankPage, launch } from './support/browser.js';
import { traps } from './support/faults.js';
import { esEn } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));

// Lets a test see what the worker is sent, and the module's memory.
const spy = `globalThis.received = 0;
  addEventListener('message', ({ data }) => { received += data.request?.join('').length ?? 0; });
  const realInstantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => (globalThis.spied = await realInstantiate(...args));`;
host.alter = (name, file) => {
  if (name.endsWith('worker.js')) file.body = spy + file.body;
};

/** A page with a `translator`, and `lines(n)`, which makes a text of n different lines. */
async function start() {
  const page = await blankPage(browser, host);
  const create = async (esEn) => {
    globalThis.translator = await Translator.create(esEn);
    globalThis.lines = (length) =>
      Array.from({ length }, (_, i) => `El perro abrió ${i} puertas.\n`).join('');
  };
  const [worker] = await Promise.all([page.waitForEvent('worker'), page.evaluate(create, esEn)]);
  return { page, worker };
}

test('a short call overtakes a long one, and an abort or a cancel stops the work', async () => {
  const { page, worker } = await start();
  const outcome = await page.evaluate(async () => {
    const controller = new AbortController();
    const texts = [lines(100_000), ...Array(100).fill(lines(50))];
    const long = translator.translate(texts[0], controller).catch((reason) => reason);
    await translator.translate('Hola');
    for (const text of texts) translator.translate(text, controller).catch(() => {});
    controller.abort('stopped');
    const reader = translator.translateStreaming(texts[0]).getReader();
    await reader.read();
    await reader.cancel();
    for (let turn = 0; turn < 20; turn++) await translator.translate('Hola');
    return long;
  });
  assert.equal(outcome, 'stopped');
  const received = await worker.evaluate(() => globalThis.received);
  assert.ok(received > 2000 && received < 12_000, `${received} characters`);
});

test('aborting what cannot be cut ends the worker, and other calls go on in a new one', async () => {
  const { page, worker } = await start();
  const closed = worker.waitForEvent('close');
  const outputs = await page.evaluate(() => {
    const calls = [
      translator.translate(lines(100_000), { format: 'html', signal: AbortSignal.timeout(100) }),
      translator.translate('la nube', { glossary: { nube: 'mist' } }),
    ];
    return Promise.all(calls.map((call) => call.catch((error) => error.name)));
  });
  await closed;
  assert.deepEqual(outputs, ['TimeoutError', 'the mist']);
});

test('memory levels off over twenty translations of a long page', async () => {
  const { page, worker } = await start();
  const memoryAfter = async (rounds) => {
    await page.evaluate(async (rounds) => {
      const html = lines(400).replace(/(perro) (.*)/g, '<b>$1</b> $2<br>');
      for (let round = 0; round < rounds; round++) {
        await translator.translate(html, { format: 'html' });
        await translator.translate(lines(400));
      }
    }, rounds);
    return worker.evaluate(() => globalThis.spied.exports.memory.buffer.byteLength);
  };
  const [early, late] = [await memoryAfter(5), await memoryAfter(15)];
  assert.ok(late <= early * 1.1 && late < 64 << 20, `${early} and then ${late} bytes`);
});

for (const { name, harm, cause } of traps) {
  test(`${name} rejects its call, and the calls that wait behind it work`, async () => {
    const { page, worker } = await start();
    await worker.evaluate(harm, await worker.evaluateHandle(() => globalThis.spied.exports.memory));
    const [failure, ...outputs] = await page.evaluate(() => {
      const calls = [
        translator.translate('€'.repeat(translator.inputQuota), { format: 'html' }),
        translator.translate('la nube', { glossary: { nube: 'mist' } }),
        translator.translate('El perro.'),
      ];
      return Promise.all(calls.map((call) => call.catch(String)));
    });
    assert.match(failure, cause);
    assert.deepEqual(outputs, ['the mist', 'The dog.']);
    await page.close();
  });
}

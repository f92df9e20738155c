// Translator and LanguageDetector against what the web's specification asks of them, in Chromium.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { blankPage, launch } from './support/browser.js';
import { esEn } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));

/** A page with `esEn`, and `outcome`, which gives the name of the error that a call ends in. */
async function newPage() {
  const page = await blankPage(browser, host);
  await page.evaluate((esEn) => {
    const outcome = async (call) => {
      try {
        await call();
        return 'fine';
      } catch (error) {
        return error.name ?? error;
      }
    };
    Object.assign(globalThis, { esEn, outcome });
  }, esEn);
  return page;
}

const page = await newPage();
await page.evaluate(async () => {
  globalThis.translator = await Translator.create(esEn);
});
const gives = async (expected, script) => assert.deepEqual(await page.evaluate(script), expected);

test('availability and progress follow a download, and a load from the cache', async (t) => {
  t.after(() => delete host.alter);
  host.alter = (name) => name.endsWith('ngram.bin.gz') && sleep(200);
  const fresh = await newPage();
  const load = () =>
    fresh.evaluate(async () => {
      const events = [];
      const states = [await Translator.availability(esEn)];
      const creating = Translator.create({
        ...esEn,
        monitor(monitor) {
          states.push('monitor');
          monitor.ondownloadprogress = (event) => events.push(event);
        },
      });
      states.push('returned', await Translator.availability(esEn));
      await creating;
      states.push(await Translator.availability(esEn));
      const proper = events.every((e) => e instanceof ProgressEvent && e.total === 1 && e.lengthComputable);
      return { states, proper, loaded: events.map((event) => event.loaded) };
    });
  const [first, second] = [await load(), await load()];
  assert.deepEqual(first.states, ['downloadable', 'monitor', 'returned', 'downloading', 'available']);
  assert.ok(first.loaded.length > 2, String(first.loaded));
  for (const { proper, loaded } of [first, second]) {
    assert.deepEqual([proper, loaded[0], loaded.at(-1)], [true, 0, 1]);
    assert.ok(loaded.every((x, i) => Number.isInteger(x * 65536) && (i === 0 || x > loaded[i - 1])));
  }
  await fresh.reload();
  const state = async (esEn) => (await import('./treeling/treeling.js')).Translator.availability(esEn);
  assert.equal(await fresh.evaluate(state, esEn), 'available');
});

test('a pair that the site did not install is unavailable', async (t) => {
  t.after(() => delete host.alter);
  host.alter = (name, file) => {
    if (name.endsWith('pairs.json')) file.body = '["en-es"]';
    if (name.includes('/es-en/')) file.body = undefined;
  };
  const ask = async () => [await Translator.availability(esEn), await outcome(() => Translator.create(esEn))];
  assert.deepEqual(await (await newPage()).evaluate(ask), ['unavailable', 'NotSupportedError']);
});

test('bad arguments have the errors of the specification', () =>
  gives(
    ['TypeError', 'TypeError', 'RangeError', 'RangeError', 'NotSupportedError', 'TypeError', 'TypeError'],
    () =>
      Promise.all(
        [
          () => Translator.create(),
          () => Translator.availability({ sourceLanguage: 'es' }),
          () => Translator.availability({ ...esEn, targetLanguage: 'en_US' }),
          () => LanguageDetector.create({ expectedInputLanguages: [''] }),
          () => Translator.create({ ...esEn, sourceLanguage: 'es-Cyrl' }),
          () => new Translator(),
          () => translator.translate('Hola', { format: 'pdf' }),
        ].map(outcome),
      ),
  ));

test('tags of one language give a translator that echoes', () =>
  gives([['available', 'unavailable', 'unavailable'], 'en-US', 'en-GB', 'colour', 'AbortError'], async () => {
    const pairs = ['ja ja-JP', 'zh zh-TW', 'und es'].map((pair) => pair.split(' '));
    const states = pairs.map(([from, to]) =>
      Translator.availability({ sourceLanguage: from, targetLanguage: to }),
    );
    const echo = await Translator.create({ sourceLanguage: 'en-us', targetLanguage: 'en-GB' });
    const text = await echo.translate('colour');
    echo.destroy();
    const late = await outcome(() => echo.translate(''));
    return [await Promise.all(states), echo.sourceLanguage, echo.targetLanguage, text, late];
  }));

test('create rejects with what its monitor throws, and when aborted at the first or last event', () =>
  gives(['thrown', 'at 0, after 0', 'at 1, after 1'], async () => {
    const abortAt = async (loaded) => {
      const controller = new AbortController();
      let last;
      const monitor = (m) =>
        m.addEventListener('downloadprogress', async (event) => {
          last = await event.loaded;
          if (last === loaded) controller.abort(`at ${loaded}`);
        });
      const reason = await outcome(() => Translator.create({ ...esEn, monitor, signal: controller.signal }));
      return `${reason}, after ${last}`;
    };
    const monitor = () => {
      throw 'thrown';
    };
    return [await outcome(() => Translator.create({ ...esEn, monitor })), await abortAt(0), await abortAt(1)];
  }));

test("a call's signal, create's signal and destroy end every kind of call, pending or later", async () => {
  const found = await page.evaluate(async () => {
    const found = {};
    for (const how of ['call', 'create', 'AbortError']) {
      const controller = new AbortController();
      const [atCreate, atCall] = ['create', 'call'].map((name) => (how === name ? controller : {}));
      const t = await Translator.create({ ...esEn, signal: atCreate.signal });
      const d = await LanguageDetector.create({ signal: atCreate.signal });
      const calls = [
        () => t.translate('Hola', atCall),
        () => t.explain('Hola', atCall),
        () => t.measureInputUsage('Hola', atCall),
        () => d.detect('Hola', atCall),
        () => d.measureInputUsage('Hola', atCall),
      ];
      const stream = () => t.translateStreaming('Hola', atCall);
      const pending = [...calls, () => stream().getReader().closed].map(outcome);
      controller.abort(how);
      if (how === 'AbortError') for (const each of [t, d]) each.destroy();
      found[how] = [...new Set(await Promise.all([...pending, ...[...calls, stream].map(outcome)]))];
    }
    return found;
  });
  assert.deepEqual(found, { call: ['call'], create: ['create'], AbortError: ['AbortError'] });
});

test('a stream and translateAll give what translate gives', async () => {
  const { chunks, whole, all, each } = await page.evaluate(async () => {
    const text = Array.from({ length: 300 }, (_, i) => `Tengo ${i} gatos.\r\n`).join('');
    const texts = ['', text, 'Hola', '', ' '];
    return {
      chunks: await Array.fromAsync(translator.translateStreaming(text)),
      whole: await translator.translate(text),
      all: await translator.translateAll(texts),
      each: await Promise.all(texts.map((text) => translator.translate(text))),
    };
  });
  assert.ok(chunks.length > 1);
  assert.equal(chunks.join(''), whole);
  assert.deepEqual(all, each);
});

test('a control character comes back, and does not stop the words around it', () =>
  gives([], async () => {
    const controls = Array.from({ length: 31 }, (_, code) => String.fromCharCode(code));
    const alone = await translator.translateAll(controls);
    const among = await translator.translateAll(controls.map((sign) => `perro ${sign} gato`));
    return controls.filter((sign, i) => alone[i] !== sign || !/dog/.test(among[i]));
  }));

test('a text over the quota is refused with its size', () =>
  gives([true, 1, 'QuotaExceededError', 'QuotaExceededError'], async () => {
    const text = 'a'.repeat(translator.inputQuota + 1);
    const error = await translator.translate(text).catch((error) => error);
    return [
      error.constructor === QuotaExceededError &&
        error.requested === (await translator.measureInputUsage(text)),
      error.requested - error.quota,
      await outcome(() => translator.translateStreaming(text).getReader().read()),
      await outcome(() => translator.explain(text.slice(0, 80_001))),
    ];
  }));

test('HTML keeps its tags, and a sentence its lines', async () => {
  const html = `<p title="El perro">${'Hola. '.repeat(400)}<b\nid="x">El perro</b> come.</p>`;
  const output = await page.evaluate((html) => translator.translate(html, { format: 'html' }), html);
  assert.match(output, /^<p title="The dog">.*<b\nid="x">The dog<\/b>.*<\/p>$/);
});

test('each call obeys its own glossary, in any form, or else that of create', async () => {
  const outputs = await page.evaluate(async () => {
    const t = await Translator.create({ ...esEn, glossary: { nube: 'Alpha' } });
    const glossaries = [
      new Map([['nube', 'Beta']]),
      undefined,
      '\ufeffen;es\r\nGamma;nube\r\n',
      'a,"b',
      {},
      undefined,
    ];
    return Promise.all(glossaries.map((glossary) => t.translate('nube', { glossary }).catch((e) => e.name)));
  });
  assert.deepEqual(outputs, ['Beta', 'Alpha', 'Gamma', 'SyntaxError', 'cloud', 'Alpha']);
});

test('a bad glossary fails create', () =>
  gives(['SyntaxError', 'TypeError', 'TypeError', 'TypeError'], () =>
    Promise.all(
      ['a,b\na,c', { a: 1 }, ['ab'], Promise.resolve({})].map((glossary) =>
        outcome(() => Translator.create({ ...esEn, glossary })),
      ),
    ),
  ));

test('explain points into the input and the translation', async () => {
  const input = '🌱 Hola. El perro abrió la puerta.';
  const explain = (input) => translator.explain(input, { alternatives: 3, glossary: { perro: 'hound' } });
  const { translation, sentences } = await page.evaluate(explain, input);
  const { alignment, alternatives } = sentences.at(-1);
  const cut = (text, { start, end }) => text.slice(start, end);
  assert.ok(
    alignment.some((link) => `${cut(input, link.source)} ${cut(translation, link.target)}` === 'perro hound'),
  );
  assert.equal(alternatives.length, 3);
});

test('LanguageDetector matches tags, downloads no model, and ends its list with und', async () => {
  const fresh = await newPage();
  host.sent = [];
  const { found, ...rest } = await fresh.evaluate(async () => {
    const before = await LanguageDetector.availability();
    const detector = await LanguageDetector.create({ expectedInputLanguages: ['es-MX', 'ES', 'fr'] });
    const japanese = { expectedInputLanguages: ['en', 'ja'] };
    return {
      states: [before, await LanguageDetector.availability(), await LanguageDetector.availability(japanese)],
      refused: await outcome(() => LanguageDetector.create(japanese)),
      expected: [detector.expectedInputLanguages, (await LanguageDetector.create()).expectedInputLanguages],
      found: await detector.detect('¿Dónde está la estación de tren?'),
    };
  });
  assert.deepEqual(rest, {
    states: ['downloadable', 'available', 'unavailable'],
    refused: 'NotSupportedError',
    expected: [['es', 'fr'], null],
  });
  assert.deepEqual([found[0].detectedLanguage, found.at(-1).detectedLanguage], ['es', 'und']);
  assert.deepEqual(
    host.sent.filter(({ name }) => name.includes('models/')),
    [],
  );
});

test('the polyfill fills only what the browser lacks', async () => {
  const found = await (await newPage()).evaluate(async () => {
    const [ours, native] = [Translator, class {}];
    delete globalThis.Translator;
    globalThis.LanguageDetector = native;
    await import('./treeling/polyfill.js');
    return [Translator === ours, LanguageDetector === native];
  });
  assert.deepEqual(found, [true, true]);
});

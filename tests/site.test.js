import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { launch } from './support/browser.js';
import { native, neededBlobs, path } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
after(() => browser.close());

const enEs = { sourceLanguage: 'en', targetLanguage: 'es' };
const translation = (text, options) => native(`${text}\n`, options).trimEnd();
const dog = 'El perro tiene un coche rojo.';

/** A new visitor on a host of their own. `complaints` gathers errors and requests to other origins. */
async function visit(t, { address = '', alter, ...options } = {}) {
  const host = Object.assign(await serve(), { alter });
  const page = await browser.newPage(options);
  t.after(() => Promise.all([page.close(), host.close()]));
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url().startsWith(host.url) || complaints.push(request.url()));
  await page.goto(host.url + address);
  return { page, host, complaints, source: page.getByRole('textbox', { name: 'Text to translate' }) };
}

async function shows(page, text) {
  const target = page.locator('#target[aria-busy=false]');
  await target.waitFor();
  assert.equal((await target.locator('> div').allTextContents()).join('\n'), text);
}

const word = (page, side, text) => page.locator(`#${side} .word`).getByText(text, { exact: true });
const lit = (page, side) => page.locator(`#${side} .lit`).allTextContents();
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();
const controlled = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const chooseSpanish = (page) => page.locator('treeling-switch').getByRole('combobox').selectOption('es');

async function hover(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
}

const kept = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.flat().map(({ url }) => url);
  });

test('the app translates as one types, copies, swaps and clears', async (t) => {
  const { page, source, complaints } = await visit(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  await source.pressSequentially(`${dog}\n\nHola.`);
  const english = translation(`${dog}\n\nHola.`);
  assert.match(english, /dog.*red car/);
  await shows(page, english);

  await page.getByRole('button', { name: 'Copy' }).click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), english);

  await page.getByRole('button', { name: 'Swap languages' }).click();
  assert.equal(await source.inputValue(), english);
  await shows(page, translation(english, enEs));

  await page.getByRole('button', { name: 'Clear' }).click();
  await shows(page, '');
  assert.deepEqual(complaints, []);
});

test('the menus offer the shipped pairs, and only the model in use is fetched and kept, once', async (t) => {
  const { page, host, source } = await visit(t);
  const pairs = readdirSync(path('jsbridge/dist/models'));
  assert.equal(await page.locator('#from option').count(), new Set(pairs.map((p) => p.split('-')[0])).size);
  await controlled(page);
  await page.getByLabel('Translate from').selectOption('English');
  await page.getByLabel('Translate into').selectOption('Spanish');
  for (const _ of ['first visit', 'second visit']) {
    await source.fill('Good morning.');
    await shows(page, translation('Good morning.', enEs));
    await page.reload();
  }
  const large = (names) => names.flatMap((name) => name.match(/treeling\/.*\.(bin|wasm)/)?.[0] ?? []).sort();
  const once = [...neededBlobs(path('models/en-es')).map((name) => `models/en-es/${name}`), 'treeling.wasm'];
  const expected = once.map((name) => `treeling/${name}`);
  assert.deepEqual(large(host.sent.map(({ name }) => name)), expected);
  assert.deepEqual(large(await kept(page)), expected);
});

test('a word lights its counterpart both ways, by pointer and by keyboard', async (t) => {
  const { page, source } = await visit(t);
  await source.fill(`Hola 🌱.\nBuenos días. ${dog}`);
  await hover(page, word(page, 'target', 'red'));
  assert.deepEqual(await lit(page, 'mirror'), ['rojo']);
  await hover(page, word(page, 'mirror', 'perro'));
  assert.deepEqual(await lit(page, 'target'), ['dog']);
  await page.mouse.move(0, 0);
  assert.deepEqual(await lit(page, 'target'), []);

  await source.press('ArrowLeft');
  assert.deepEqual(await lit(page, 'target'), ['red']);
  await word(page, 'target', 'red').press('ArrowRight');
  assert.deepEqual(await lit(page, 'mirror'), ['coche']);
});

test('an alternative is chosen by click or by Enter, and outlasts further typing', async (t) => {
  const { page, source } = await visit(t);
  const items = page.getByRole('menuitemradio');
  await source.fill(dog);
  await word(page, 'target', 'dog').click();
  assert.deepEqual(await lit(page, 'mirror'), ['perro']);
  const texts = await items.allTextContents();
  assert.equal(texts[0], translation(dog));
  await items.nth(2).click();
  await shows(page, texts[2]);

  for (const key of ['Enter', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await shows(page, texts[1]);
  await source.press('End');
  await source.pressSequentially(' Gracias.');
  await shows(page, `${texts[1]} ${translation('Gracias.')}`);
});

test('a long text is translated whole, follows edits, and is explained where one points', async (t) => {
  const { page, source } = await visit(t);
  const lines = Array.from({ length: 300 }, (_, i) => `Mi hermana tiene ${i + 2} libros.`);
  await source.fill([dog, ...lines].join('\n'));
  await shows(page, translation([dog, ...lines].join('\n')));
  await source.press('Control+Home');
  await page.waitForFunction(() => document.getElementById('target').scrollTop < 30);
  await page
    .locator('#target > div')
    .first()
    .hover({ position: { x: 5, y: 15 } });
  await page.locator('#mirror .lit').getByText('El').waitFor();

  lines.splice(100, 50, 'Hola.', '', 'Gracias.');
  await source.fill(lines.join('\n'));
  await shows(page, translation(lines.join('\n')));
});

test('the glossary is obeyed and remembered, and a bad line is named', async (t) => {
  const { page, source } = await visit(t);
  const glossary = page.getByRole('textbox', { name: 'Glossary' });
  const expected = translation(dog).replace('dog', 'hound');
  await source.fill(dog);
  await glossary.fill('perro, hound');
  await shows(page, expected);

  await page.reload();
  await source.fill(dog);
  await shows(page, expected);

  await glossary.fill('perro, hound\n"coche, van');
  await page
    .locator('#glossary-error')
    .getByText(/line 2/)
    .waitFor();
  await shows(page, expected);
  await glossary.fill('');
  await shows(page, translation(dog));
  assert.equal(await page.locator('#glossary-error').textContent(), '');
});

test('markup stays text, and a long word does not widen a phone', async (t) => {
  const { page, source } = await visit(t, { viewport: { width: 320, height: 640 } });
  const text = `<i>Hola</i> <img src=x> ${'x'.repeat(200)}`;
  await source.fill(text);
  await shows(page, translation(text));
  await page.locator('#target .word').first().click();
  assert.equal(await page.locator('main :is(i, img)').count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test('a download shows its progress, a failed one is explained, and typing tries again', async (t) => {
  let fail;
  const seen = new Promise((resolve) => {
    fail = resolve;
  });
  const alter = async (name, file) => {
    if (name.endsWith('grammar.bin.gz')) file.body = await seen;
  };
  const { page, host, source } = await visit(t, { alter });
  await source.fill('Hola.');
  await page.getByRole('progressbar').waitFor();
  fail();
  await page.getByRole('alert').getByText('grammar.bin.gz: not found').waitFor();
  host.alter = undefined;
  await source.fill('Buenos días.');
  await shows(page, translation('Buenos días.'));
  assert.equal(await page.getByRole('alert').textContent(), '');
});

test('the sample site stays translated from page to page', async (t) => {
  const { page, complaints } = await visit(t, { address: 'sample/index.html' });
  const spanish = (text) => translation(text, enEs);
  await chooseSpanish(page);
  await heading(page, spanish('A garden for everyone'));
  await page.getByAltText(spanish('Three trees and a small red house')).waitFor();
  await page.locator('main a[href="water.html"]').click();
  await heading(page, spanish('How to use less water'));
  assert.equal(await page.locator('pre').textContent(), 'garden water --start 22:30 --minutes 15');
  await page.locator('main a[href="join.html"]').click();
  await page.getByPlaceholder(spanish('Write your name here')).fill('Ana');
  await page.getByRole('button', { name: spanish('Send the message') }).click();
  await heading(page, spanish('Thank you'));
  assert.deepEqual(complaints, []);
});

test('the app can be installed, and it and the sample site work with the server stopped', async (t) => {
  const { page, host, source } = await visit(t);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
  await page.getByRole('button', { name: 'Swap languages' }).click();
  await source.focus();
  await page.getByText('Works offline').waitFor();
  await controlled(page);
  host.close();

  await page.reload();
  await source.fill('Where is the station?');
  await shows(page, translation('Where is the station?', enEs));
  await page.getByRole('link', { name: 'Visit the sample site' }).click();
  await chooseSpanish(page);
  await heading(page, translation('A garden for everyone', enEs));
  await page.reload();
  await heading(page, translation('A garden for everyone', enEs));
});

test('the recipe of docs/offline.md takes a site offline, and picks up a new deployment', async (t) => {
  const blocks = readFileSync(path('docs/offline.md'), 'utf8').matchAll(/```\w+\n(.*?)```/gs);
  const [worker, script, tag] = Array.from(blocks, ([, code]) => code);
  assert.equal(worker, readFileSync(path('site/sw.js'), 'utf8'));
  const html = (title) => `<!doctype html><html lang="en">${tag}
    <script type="module" src="treeling/switch.js"></script><treeling-switch></treeling-switch><h1>${title}</h1>`;
  const files = { 'sw.js': worker, 'offline.js': script, 'index.html': html('Good morning') };
  const alter = (name, file) => {
    if (!name.startsWith('treeling/')) file.body = files[name];
  };
  const { page, host } = await visit(t, { alter });
  await chooseSpanish(page);
  await heading(page, translation('Good morning', enEs));
  await controlled(page);

  files['index.html'] = html('The red house');
  files['sw.js'] = worker.replace("VERSION = '1'", "VERSION = '2'");
  await page.reload();
  await heading(page, translation('The red house', enEs));
  await page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const latest = registration.installing ?? registration.waiting ?? registration.active;
    while (latest.state !== 'activated') await new Promise((r) => latest.addEventListener('statechange', r));
  });
  assert.equal((await kept(page)).filter((url) => url === host.url).length, 1);

  host.close();
  await page.goto(`${host.url}index.html?from=a-link`);
  await heading(page, translation('The red house', enEs));
});

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing serious in ${colorScheme}`, async (t) => {
    const { page, host, source } = await visit(t, { colorScheme });
    const audit = async () => {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => axe.run());
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      assert.deepEqual(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        [],
      );
    };
    await source.fill(dog);
    await page.getByRole('textbox', { name: 'Glossary' }).fill('"perro');
    await page.locator('#glossary-error:not(:empty)').waitFor();
    await word(page, 'target', 'dog').hover();
    await audit();
    await word(page, 'target', 'dog').click();
    await audit();

    await page.goto(`${host.url}sample/index.html`);
    await chooseSpanish(page);
    for (const name of ['index', 'water', 'join']) {
      await page.goto(`${host.url}sample/${name}.html`);
      await page.locator('[lang=es] h1').waitFor();
      await audit();
    }
  });
}

test('the quality best is fetched when it is ticked, and remembered', async (t) => {
  const { page, host, source, complaints } = await visit(t);
  const [box, fetches] = [
    page.getByRole('checkbox', { name: 'Best quality' }),
    () => host.sent.filter(({ name }) => name.endsWith('best.bin.gz')).length,
  ];
  await source.fill(dog);
  await shows(page, translation(dog));
  assert.equal(fetches(), 0);
  await box.check();
  await shows(page, translation(dog, { sourceLanguage: 'es', targetLanguage: 'en', quality: 'best' }));
  assert.equal(fetches(), 1);
  await page.reload();
  assert.ok(await box.isChecked());
  assert.deepEqual(complaints, []);
});

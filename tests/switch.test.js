import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, afterEach, test } from 'node:test';
import axe from 'axe-core';
import { launch } from './support/browser.js';
import { html, publish } from './support/pages.js';
import { native } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

const sentence = 'El perro abrió la puerta.';
const site = (attributes = '') =>
  html(
    `<main><h1>${sentence}</h1><treeling-switch ${attributes}></treeling-switch></main>`,
    '<meta name="color-scheme" content="light dark"><script type="module" src="treeling/switch.js"></script>',
  );

async function visit(files = { 'page.html': site() }) {
  publish(host, files);
  host.sent = [];
  const page = await browser.newPage();
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on(
    'console',
    (message) => /Content Security/.test(message.text()) && page.errors.push(message.text()),
  );
  await page.goto(`${host.url}page.html`, { waitUntil: 'networkidle' });
  return page;
}

const translated = (page) => page.getByRole('link', { name: 'Credits' }).waitFor();
const heading = (page) => page.textContent('h1');

async function violations(page) {
  await page.evaluate(axe.source);
  return (await page.evaluate(() => globalThis.axe.run())).violations.map(({ id }) => id);
}

test('nothing is fetched until a language is chosen, by keyboard, and the choice is remembered', async () => {
  const page = await visit({ 'page.html': site(), 'next.html': site() });
  assert.deepEqual(
    host.sent.map(({ name }) => name),
    ['page.html', 'treeling/switch.js'],
  );
  assert.deepEqual(await violations(page), []);

  await page.keyboard.press('Tab');
  await page.keyboard.type('Eng');
  await translated(page);
  assert.equal(await heading(page), native(sentence));
  assert.match(await page.getByRole('status').textContent(), /Machine-translated/);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    if (colorScheme === 'dark')
      await page.evaluate(() => document.body.style.setProperty('background', 'Canvas'));
    assert.deepEqual(await violations(page), []);
  }
  const credits = await fetch(await page.getByRole('link').getAttribute('href'));
  assert.match(await credits.text(), /tatoeba/i);

  await page.goto(`${host.url}next.html`);
  await translated(page);
  assert.equal(await heading(page), native(sentence));
  await page.getByRole('combobox', { name: 'Language' }).selectOption('es');
  assert.equal(await heading(page), sentence);
  host.sent = [];
  await page.reload({ waitUntil: 'networkidle' });
  assert.equal(host.sent.length, 2);
  assert.deepEqual(page.errors, []);
});

test('progress shows, and quick changes of mind end on the last', async () => {
  const page = await visit();
  const network = new EventTarget();
  const resumed = once(network, 'resume');
  host.alter = (name) => name.endsWith('.gz') && resumed;
  await page.selectOption('select', 'en');
  await page.getByRole('progressbar').waitFor();
  assert.deepEqual(await violations(page), []);
  network.dispatchEvent(new Event('resume'));
  for (const pause of [0, 5, 50, 200, 400]) {
    await page.selectOption('select', 'es');
    assert.deepEqual([await heading(page), await page.getAttribute('html', 'lang')], [sentence, 'es']);
    await page.selectOption('select', 'en');
    await page.waitForTimeout(pause);
  }
  await translated(page);
  assert.equal(await heading(page), native(sentence));
  assert.deepEqual(page.errors, []);
});

test('a failure is shown, and choosing again tries again, with the glossary', async () => {
  const files = { 'page.html': site('glossary="terms.csv"'), 'treeling/treeling.js': undefined };
  const page = await visit(files);
  const failsWith = async (hasText) => {
    await page.selectOption('select', 'en');
    await page.getByRole('alert').filter({ hasText }).waitFor();
    assert.deepEqual([await heading(page), await page.inputValue('select')], [sentence, 'es']);
  };
  files['terms.csv'] = 'es,en\r\nperro,hound\r\n';
  await failsWith(/treeling\.js/);
  publish(host, {});
  await failsWith(/terms\.csv: HTTP 404/);
  publish(host, { 'terms.csv': files['terms.csv'] });
  await page.selectOption('select', 'en');
  await translated(page);
  assert.match(await heading(page), /hound/);
});

test('the page’s language comes from an attribute or from lang, and must have a model', async () => {
  const options = (page) => page.locator('option').allTextContents();
  assert.equal((await options(await visit({ 'page.html': site('from="en-GB"') })))[0], 'English');
  const unknown = await visit({ 'page.html': site().replace(' lang="es"', '') });
  assert.match(await unknown.getByRole('alert').textContent(), /set lang on <html>/);
  const japanese = await visit({ 'page.html': site('from="ja"') });
  assert.match(await japanese.getByRole('alert').textContent(), /No installed model translates from “ja”/);
});

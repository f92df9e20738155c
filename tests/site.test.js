import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './support/browser.js';
import { native } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));

const translation = (text, options) => native(`${text}\n`, options).trimEnd();
const shows = (page, text) => page.locator('#target').getByText(text, { exact: true }).waitFor();

test('the page translates as one types, swaps and clears, and asks no other origin', async () => {
  const page = await browser.newPage();
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => request.url().startsWith(host.url) || complaints.push(request.url()));
  await page.goto(host.url);

  await page.getByRole('textbox', { name: 'Spanish' }).pressSequentially('El perro abrió la puerta.');
  const english = translation('El perro abrió la puerta.');
  assert.match(english, /dog.*door/);
  await shows(page, english);

  await page.getByRole('button', { name: 'Swap languages' }).click();
  assert.equal(await page.getByRole('textbox', { name: 'English' }).inputValue(), english);
  await shows(page, translation(english, { sourceLanguage: 'en', targetLanguage: 'es' }));

  await page.getByRole('button', { name: 'Clear' }).click();
  await page.locator('#target:empty').waitFor();
  assert.deepEqual(complaints, []);
});

test('markup stays text, and a long word does not widen a phone', async () => {
  const page = await browser.newPage({ viewport: { width: 320, height: 640 } });
  await page.goto(host.url);
  const text = `<b>Hola</b> ${'x'.repeat(200)}`;
  await page.getByRole('textbox').fill(text);
  await shows(page, translation(text));
  assert.equal(await page.locator('#target *').count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test('a failed load is explained, and typing tries again', async () => {
  host.alter = (name, file) => {
    if (name.endsWith('grammar.bin.gz')) file.body = undefined;
  };
  const page = await browser.newPage();
  await page.goto(host.url);
  await page.getByRole('alert').getByText('grammar.bin.gz: not found').waitFor();
  host.alter = undefined;
  await page.getByRole('textbox').fill('Buenos días.');
  await shows(page, translation('Buenos días.'));
  assert.equal(await page.getByRole('alert').textContent(), '');
});

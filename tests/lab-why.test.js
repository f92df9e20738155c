// The lab's "Why this translation?", with a shipped model and a small tuple model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { accessible, visitLab } from './support/lab.js';
import { needsFlores, path } from './support/project.js';

const texts = (page, selector) => page.locator(`#part-why ${selector}`).allTextContents();
const number = (text) => Number(text.replace('−', '-'));

async function drawn(page, word) {
  await page.locator('.why-derivation .word text').getByText(word, { exact: true }).first().waitFor();
  await page.waitForFunction(() => !document.querySelector('#part-why [aria-busy="true"]'));
}

/** The words of the derivation's two rows, from left to right as they are drawn. */
const rows = (page) =>
  page.locator('.why-derivation .word text').evaluateAll((words) => {
    const placed = words.map((word) => ({ text: word.textContent, box: word.getBoundingClientRect() }));
    placed.sort((a, b) => Math.round(a.box.y - b.box.y) || a.box.x - b.box.x);
    const byRow = Map.groupBy(placed, ({ box }) => Math.round(box.y));
    return [...byRow.values()].map((row) => row.map(({ text }) => text).join(' '));
  });

test('a shipped model is explained at once, and by keyboard', async (t) => {
  const { page, host, complaints } = await visitLab(t, 'why');
  await drawn(page, 'perro');
  assert.deepEqual(
    new Set(host.sent.flatMap(({ name }) => name.match(/\b\w\w-\w\w\b/) ?? [])),
    new Set(['es-en']),
  );
  const [source, target] = await rows(page);
  assert.equal(source, 'El perro negro duerme en el jardín .');
  assert.match(target, /^The black dog /);
  assert.ok((await texts(page, '.why-alignment .linked')).includes('negro → black'));
  assert.equal(await page.locator('.why-lattice').count(), 0);

  await page.locator('.why-rules li').first().focus();
  await page.keyboard.press('ArrowDown');
  assert.deepEqual(await texts(page, 'g.why-lit text'), ['1', '1']);

  await page.getByRole('radio', { checked: true }).focus();
  await page.keyboard.press('ArrowDown');
  await page.getByRole('img', { name: /Features of translation 3/ }).waitFor();
  const [gap, score] = (await texts(page, '.why-choices label:has(:checked) .why-score')).map(number);
  const [, shares, differences] = (await texts(page, '.why-best text[font-weight]')).map(number);
  assert.ok(Math.abs(shares - score) < 0.011 && Math.abs(differences - gap) < 0.011, 'shares add up');
  await accessible(page);

  const odd = `El <b>perro</b> "rojo" \\N \\G &amp; "]; n1 -> n2 [label="x"] }`;
  await page.getByLabel('Text to explain').fill(odd);
  await drawn(page, 'rojo');
  const letters = (text) => text.replaceAll(' ', '');
  const oddWords = (await rows(page))[0].split(' ');
  assert.equal(oddWords.join(''), letters(odd));
  const downloads = await page.getByRole('button', { name: /^Download SVG/ }).all();
  assert.equal(downloads.length, 3);
  for (const [i, button] of downloads.entries()) {
    const [file] = await Promise.all([page.waitForEvent('download'), button.press('Enter')]);
    const words = await page.evaluate(
      (svg) =>
        Array.from(
          new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text'),
          (text) => text.textContent,
        ),
      readFileSync(await file.path(), 'utf8'),
    );
    for (const word of i < 2 ? oddWords : ['weight']) assert.ok(words.includes(word), word);
  }

  await page.getByLabel('Text to explain').fill('Hola. Tengo un gato.');
  await page.getByRole('button', { name: '2. Tengo un gato.' }).press('Enter');
  await drawn(page, 'cat');
  await page.getByLabel('Text to explain').fill('casa '.repeat(500));
  await page.getByText(/2500 characters, and at most 2000 are drawn/).waitFor();
  assert.deepEqual(complaints, []);
});

test('a tuple model that the visitor opens shows its lattice', needsFlores, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'treeling-why-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const language of ['fr', 'en']) {
    const all = gunzipSync(
      readFileSync(path(`../shared/data/fr-en/train/tatoeba.${language}.gz`)),
    ).toString();
    const sample = all.split('\n').filter((_, i) => i % 80 === 0);
    writeFileSync(join(folder, `train.${language}`), sample.slice(20).join('\n'));
    writeFileSync(join(folder, `dev.${language}`), sample.slice(0, 20).join('\n'));
  }
  const treeling = (args, input) =>
    execFileSync(path('bin/treeling'), args.split(' '), {
      input,
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  treeling('train --kind tuple --from fr --to en --out mine --dev dev.fr train.fr');

  const { page, complaints } = await visitLab(t, 'why');
  await drawn(page, 'perro');
  const notZip = { name: 'notes.zip', mimeType: 'application/zip', buffer: Buffer.from('notes') };
  await page.locator('#part-why [accept=".zip"]').setInputFiles(notZip);
  await page.getByText(/Not opened: notes\.zip: .*not a valid zip/).waitFor();
  await page.locator('#part-why [webkitdirectory]').setInputFiles(join(folder, 'mine'));
  await drawn(page, 'chien');

  const text = 'Je ne te vois pas "\\N" <i>';
  await page.getByLabel('Text to explain').fill(text);
  await drawn(page, 'vois');
  const [sentence] = JSON.parse(treeling('translate --model mine --json', text)).sentences;
  assert.deepEqual(
    await texts(page, '.why-choices .why-text'),
    sentence.alternatives.map((alternative) => alternative.text),
  );
  const read = (step) => [...(step.words ?? []), ...step.children.flatMap(read)];
  const order = read(sentence.derivation).map(({ start, end }) => text.slice(start, end));
  assert.deepEqual(await texts(page, '.why-lattice .chosen text:first-of-type'), order);
  assert.notEqual(order.join(''), text.replaceAll(' ', ''), 'the example is reordered');
  await accessible(page);
  assert.deepEqual(complaints, []);
});

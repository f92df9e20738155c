import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { blankPage } from './support/browser.js';
import { accessible, browser, visitLab } from './support/lab.js';
import { path } from './support/project.js';

const words = (text) => text.split(', ').map((pair) => pair.split('='));
const animals = words('gato=cat, perro=dog, caballo=horse, pájaro=bird, lobo=wolf, ratón=mouse');
const colours = words('negro=black, blanco=white, pequeño=small, viejo=old');
const verbs = words('ve=sees, oye=hears, busca=seeks');
const pairs = animals.flatMap(([uno, one]) =>
  colours.flatMap(([color, colour]) =>
    verbs.flatMap(([verbo, verb]) =>
      animals.map(([otro, other]) => [
        `El ${uno} ${color} ${verbo} un ${otro}.`,
        `The ${colour} ${one} ${verb} a ${other}.`,
      ]),
    ),
  ),
);
const [unseen] = pairs.splice(40, 1);
const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const side = (i) => pairs.map((pair) => pair[i]).join('\n');
const table = (rows) => `es\ten\n${rows.map((row) => row.join('\t')).join('\n')}`;
const treeling = (args, input) =>
  execFileSync(path('bin/treeling'), args, { input, encoding: 'utf8', stdio: 'pipe' });

test('a dropped table becomes the command line’s model, which can be tried, explained and downloaded', async (t) => {
  const { page, host, complaints } = await visitLab(t);
  const scratch = mkdtempSync(join(tmpdir(), 'treeling-lab-'));
  t.after(() => rmSync(scratch, { recursive: true }));
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url() + (request.postData() ?? '')));
  const text = table([['El <b>gato</b>.', 'The <b>cat</b>.'], ...pairs, ['Sin traducción', '']]);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'pets.tsv'));
    return transfer;
  }, text);
  await page.dispatchEvent('#train-drop', 'drop', { dataTransfer });
  await page.getByText('432 pairs to learn from.').waitFor();
  const survey = await page.textContent('#train-survey');
  assert.match(survey, /pets.tsv: skipped 1 with an empty side, first at line 434.*El <b>gato<\/b>\./);

  await page.press('#train-start', 'Enter');
  assert.match(await page.textContent('#train-figures'), /^100.0 BLEU on 21 held-out lines/);
  await page.fill('#train-try', unseen[0]);
  await page.locator('#train-translation', { hasText: unseen[1] }).waitFor();
  await accessible(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.click('text=Download the model'),
  ]);
  execFileSync('unzip', ['-q', await download.path(), '-d', scratch]);
  const [folder, native, corpus] = ['my-es-en-hiero', 'native', 'pets.tsv'].map((name) =>
    join(scratch, name),
  );
  assert.equal(treeling(['translate', '--model', folder], unseen[0]).trim(), unseen[1]);
  writeFileSync(corpus, text);
  treeling(['train', '--from', 'es', '--to', 'en', '--out', native, corpus]);
  assert.equal(readFileSync(`${folder}/model.json`, 'utf8'), readFileSync(`${native}/model.json`, 'utf8'));

  await page.click('text=See why');
  await page
    .locator('#part-why option:checked', { hasText: 'my-es-en-hiero' })
    .waitFor({ state: 'attached' });
  assert.deepEqual([complaints, requests.filter((request) => request.includes('gato'))], [[], []]);

  host.alter = (name, served) => {
    if (existsSync(join(scratch, name))) served.body = readFileSync(join(scratch, name));
  };
  const translation = await (await blankPage(browser, host)).evaluate(async (text) => {
    const options = { sourceLanguage: 'es', targetLanguage: 'en', modelUrl: 'my-es-en-hiero/' };
    return (await globalThis.Translator.create(options)).translate(text);
  }, unseen[0]);
  assert.equal(translation, unseen[1]);
});

test('two text files are chosen by keyboard and swapped; training can be cancelled and begun again', async (t) => {
  const { page, complaints } = await visitLab(t);
  await page.getByText('At most 30,000 pairs').waitFor();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.press('#train-files', 'Space'),
  ]);
  await chooser.setFiles([file('one.txt', side(1)), file('two.txt', side(0))]);
  await page.getByText('431 pairs to learn from.').waitFor();
  assert.deepEqual([await page.inputValue('#train-from'), await page.inputValue('#train-to')], ['en', 'es']);
  await page.getByLabel('Swap the languages').click();
  await page.locator('#train-survey td:first-child', { hasText: pairs[0][0] }).waitFor();

  await page.check('#train-kinds [value=crf]');
  await page.press('#train-start', 'Enter');
  await page.waitForSelector('#train-step:not(:empty)');
  await page.keyboard.press('Enter');
  await page.getByText('Cancelled.').waitFor();
  assert.equal(await page.locator('#train-figures').count(), 0);

  await page.check('#train-kinds [value=tuple]');
  await page.click('#train-start');
  await page.fill('#train-try', unseen[0]);
  await page.locator('#train-translation', { hasText: unseen[1] }).waitFor();
  assert.deepEqual(complaints, []);
});

test('too large a corpus is refused with the command to run, and a faulty one with its cause', async (t) => {
  const { page } = await visitLab(t);
  await page.setInputFiles('#train-files', file('my pets.tsv', table(Array(30_001).fill(pairs[0]))));
  assert.equal(
    await page.textContent('#train-survey pre'),
    "treeling train --from es --to en --out my-model 'my pets.tsv'",
  );
  assert.ok(await page.isDisabled('#train-start'));
  await page.setInputFiles('#train-files', [file('a.es', 'Uno\nDos'), file('a.en', 'One')]);
  await page.getByText('a.es has 2 lines but a.en has 1').waitFor();
  assert.ok(await page.isDisabled('#train-start'));
});

// The lab trains on 10,000 short pairs in Chromium, and so does the command line. Arguments name other kinds than hiero.
import { readFileSync, writeFileSync } from 'node:fs';
import { launch } from '../support/browser.js';
import { serve } from '../support/server.js';
import { bleu, figure, run, scratch, shared, table, treeling, unzipped } from './support.js';

const PAIRS = 10_000;
const corpus = ['es', 'en'].map((language) => {
  const lines = unzipped(shared(`data/es-en/train/tatoeba.${language}.gz`)).split('\n');
  const sample = lines.filter((_, i) => i % 7 === 6).slice(0, PAIRS);
  writeFileSync(scratch(`short.${language}`), sample.join('\n'));
  return scratch(`short.${language}`);
});

function row(name, seconds, folder) {
  const input = unzipped(shared('data/es-en/test/tatoeba.es.gz'));
  const { stdout } = treeling(['translate', '--model', folder], { input });
  return [name, figure(seconds, 1), figure(bleu(stdout, shared('data/es-en/test/tatoeba.en.gz')), 2)];
}

const [browser, host] = await Promise.all([launch(), serve()]);
const rows = [];
for (const kind of process.argv.length > 2 ? process.argv.slice(2) : ['hiero']) {
  const page = await browser.newPage();
  await page.goto(`${host.url}lab/#train`);
  await page.setInputFiles('#train-files', corpus);
  await page.check(`#train-kinds [value=${kind}]`);
  await page.click('#train-start');
  const outcome = await page.locator('#train-outcome:not(:empty)').textContent({ timeout: 600_000 });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.click('text=Download the model'),
  ]);
  run(['unzip', '-q', await download.path(), '-d', scratch('')]);
  await page.close();
  const folders = [scratch(`my-es-en-${kind}`), scratch(kind)];
  rows.push(row(`${kind}, Chromium`, Number(outcome.match(/[\d.]+/)[0]), folders[0]));
  const { seconds } = treeling([
    'train',
    '--kind',
    kind,
    '--from',
    'es',
    '--to',
    'en',
    '--out',
    folders[1],
    ...corpus,
  ]);
  const [ours, theirs] = folders.map((folder) => readFileSync(`${folder}/model.json`, 'utf8'));
  rows.push(
    row(`${kind}, command line (${ours === theirs ? 'the same' : 'other'} bytes)`, seconds, folders[1]),
  );
}
host.close();
await browser.close();
table(`Training on ${figure(PAIRS)} pairs of Tatoeba`, ['model', 'seconds', 'BLEU on its test set'], rows);

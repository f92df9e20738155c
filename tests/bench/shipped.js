// The shipped es-en model on FLORES: raw text in and out, no sentence repeated.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { blankPage, launch } from '../support/browser.js';
import { esEn, flores, path, samples } from '../support/project.js';
import { serve } from '../support/server.js';
import { openInChromium } from './module.js';
import { bleu, countWords, figure, median, shared, table, treeling, unzipped } from './support.js';

const data = (name) => shared(`data/es-en/${name}.gz`);
const text = unzipped(data('dev/flores.es')) + flores('es');
const words = countWords(text);
const translate = (input, ...flags) => treeling(['translate', ...flags], { input });

async function commandLine(...flags) {
  const startUp = await median(5, () => translate(samples[0], ...flags).seconds);
  return { startUp, speed: words / ((await median(5, () => translate(text, ...flags).seconds)) - startUp) };
}
const [one, two] = [await commandLine('--threads', '1'), await commandLine('--threads', '2')];
const best = await commandLine('--threads', '1', '--quality', 'best');
const wazero = await commandLine('--threads', '1', '--engine', 'wasm');
const unstopped = text.replace(/[.!?\n]/g, ' ');
const unstoppedSpeed = words / (translate(unstopped, '--threads', '1').seconds - one.startUp);

const browser = await launch();
const host = await serve();
const page = await blankPage(browser, host);
/** Milliseconds from `create` to a first result, and then for the text, with a new Translator. */
const inChromium = (text, quality) =>
  page.evaluate(
    async ([options, first, text]) => {
      const start = performance.now();
      const translator = await globalThis.Translator.create(options);
      await translator.translate(first);
      const ready = performance.now();
      await translator.translate(text);
      const end = performance.now();
      translator.destroy();
      return { startUp: ready - start, work: end - ready };
    },
    [{ ...esEn, quality }, samples[0], text],
  );
await inChromium('');
const fetched = host.sent.reduce((sum, file) => sum + file.size, 0);
const startUp = await median(9, async () => (await inChromium('')).startUp);
const chromium = await median(3, async () => (1000 * words) / (await inChromium(text)).work);
const chromiumBest = await median(3, async () => (1000 * words) / (await inChromium(text, 'best')).work);
host.close();

const module = await openInChromium(browser, path('models/es-en'));
const memory = [];
for (let round = 0; round < 2; round++) {
  let mib;
  for (const part of [text, unzipped(data('test/tico19.es'))])
    ({ mib } = await module.call('translate', ['', part]));
  memory.push(figure(mib, 1));
}
await browser.close();

const built = (name) => readFileSync(path(`jsbridge/dist/${name}`));
const kib = (...files) => `${figure(files.reduce((sum, file) => sum + file.length, 0) / 1024, 1)} KiB`;
const devBLEU = (...flags) =>
  figure(bleu(translate(unzipped(data('dev/flores.es')), ...flags).stdout, data('dev/flores.en')), 2);
table(
  'The shipped es-en model',
  ['', 'Treeling', 'Bergamot (published)'],
  [
    ['Chromium, words/s', figure(chromium), 'about 400'],
    ['native, words/s', figure(one.speed), '1,300 to 3,900'],
    ['native, two cores', `${figure(two.speed)} (${figure(two.speed / one.speed, 2)}x)`, ''],
    ['native, as one line with no full stop', figure(unstoppedSpeed), ''],
    ['wazero, words/s', figure(wazero.speed), ''],
    ['quality `best`: Chromium and native, words/s', `${figure(chromiumBest)} and ${figure(best.speed)}`, ''],
    ['`treeling.wasm`, gzipped', kib(built('treeling.wasm.gz')), '1,820 KB'],
    ['bridge and its worker, gzipped', kib(gzipSync(built('treeling.js')), gzipSync(built('worker.js'))), ''],
    ['fetched for a first translation', `${figure(fetched / 1e6, 2)} MB`, '17.4 MB'],
    ['`create` to first result, from the cache', `${figure(startUp)} ms`, '135 ms'],
    ['WebAssembly memory after 130,000 and 260,000 words', `${memory.join(' and ')} MiB`, '355 MiB'],
    ['`treeling translate` on one sentence', `${figure(1000 * one.startUp)} ms`, ''],
    ['FLORES dev BLEU, quality `best`', devBLEU('--quality', 'best'), ''],
    ['FLORES dev BLEU, default and `--beam 1000`', `${devBLEU()} and ${devBLEU('--beam', '1000')}`, ''],
  ],
);

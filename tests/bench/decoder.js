// The decoder against cdec on the Hiero kit: one thread, loading excluded.
import { launch } from '../support/browser.js';
import { cdecCurve, input, kit, mean, words } from './cdec.js';
import { openInChromium } from './module.js';
import { bleu, figure, median, scratch, table, treeling } from './support.js';

const files = ['--grammar', kit('grammar.gz'), '--lm', kit('lm.arpa.gz'), '--weights', kit('weights.txt')];
const pack = (name, ...flags) =>
  Number(treeling(['pack', ...files, '--out', scratch(name), ...flags]).stderr.match(/(\d+) bytes/)[1]);
const sizes = { lossless: pack('lossless', '--lossless'), packed: pack('packed') };

function decode(model, ...flags) {
  const args = ['decode', '--model', scratch(model), '--threads', '1', ...flags];
  const { stdout, stderr, mib } = treeling(args, { input, memory: true });
  const entries = stdout.match(/.+/g).map((line) => line.split(' ||| '));
  return {
    speed: words / stderr.match(/in (\S+) s/)[1],
    score: mean(entries.map((fields) => Number(fields[3]))),
    text: entries.map((fields) => `${fields[1]}\n`).join(''),
    mib,
  };
}
const kitBLEU = (text) => figure(bleu(text, kit('reference.en'), '--tokenize', 'none'), 2);

const cdec = cdecCurve();
table(
  `cdec's incremental search (${cdec.method})`,
  ['pop limit', 'mean score', 'words/s', 'peak MiB'],
  cdec.curve.map((row) => [row.pops, figure(row.score, 4), figure(row.speed), figure(row.mib)]),
);

const browser = await launch();
const peer = cdec.curve.find((row) => row.score >= -12.197).speed;
const beside = (speed) => `${figure(speed)} (${figure(speed / peer, 1)}x)`;
const usual = Number(treeling(['decode', '--help']).stdout.match(/--beam .*default (\d+)/)[1]);
const rows = [];
for (const beam of [10, 30, 100, usual, 400, 1000]) {
  const speed = (engine) => median(3, () => decode('lossless', '--beam', beam, '--engine', engine).speed);
  const chromium = await median(3, async () => {
    const module = await openInChromium(browser, scratch('lossless'));
    const { seconds } = await module.call('decode', [`beam=${beam}\n`, ...input.match(/.+/g)]);
    await module.close();
    return words / seconds;
  });
  const { score, text } = decode('lossless', '--beam', beam);
  const speeds = [await speed('native'), chromium, await speed('wasm')];
  rows.push([
    beam === usual ? `**${beam}** (default)` : beam,
    figure(score, 4),
    kitBLEU(text),
    ...speeds.map(beside),
  ]);
}
await browser.close();
table(
  'Treeling, in words/s and as a multiple of native cdec at a mean score of -12.197',
  ['beam', 'mean score', 'BLEU', 'native', 'Chromium', 'wazero'],
  rows,
);

table(
  'The same model, packed (gzipped grammar and quantised KenLM trie: 19,296,304 bytes)',
  ['form', 'gzipped bytes', 'BLEU', 'peak MiB'],
  Object.entries(sizes).map(([name, size]) => {
    const { text, mib } = decode(name);
    return [name, figure(size), kitBLEU(text), figure(mib)];
  }),
);

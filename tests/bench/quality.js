// BLEU and chrF of the shipped models on the test sets, from raw text.
import { existsSync, readdirSync } from 'node:fs';
import { path } from '../support/project.js';
import { figure, shared, table, treeling, unzipped } from './support.js';

const sets = ['flores', 'tatoeba', 'tico19'];
const pairs = readdirSync(path('models')).filter((name) => /^[a-z]+-[a-z]+$/.test(name));

function scores(pair, set, quality) {
  const [from, to] = pair.split('-');
  const folder = shared(`data/${from === 'en' ? to : from}-en/test`);
  const file = (language) => `${folder}/${set}.${language}.gz`;
  if (!existsSync(file(from))) return ''; // TICO-19 has no German
  const args = ['translate', '--from', from, '--to', to, '--quality', quality];
  const { stdout } = treeling(args, { input: unzipped(file(from)) });
  const report = treeling(['eval', '--ref', file(to)], { input: stdout }).stdout;
  const [bleu, chrF] = Array.from(report.matchAll(/^\w+ ([\d.]+)/gm), (match) => figure(Number(match[1]), 1));
  return `${bleu} (${chrF})`;
}

table(
  'Cased BLEU (and chrF)',
  ['model', ...['FLORES', 'Tatoeba', 'TICO-19'].flatMap((name) => [name, `${name}, \`best\``])],
  pairs.map((pair) => [
    pair.replace('-', '→'),
    ...sets.flatMap((set) => ['fast', 'best'].map((quality) => scores(pair, set, quality))),
  ]),
);

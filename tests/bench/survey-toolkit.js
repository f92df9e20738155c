// The survey's jobs for the toolkit. Later ones read what earlier ones wrote at the same scale.
import { readFileSync } from 'node:fs';
import { launch } from '../support/browser.js';
import { openInChromium } from './module.js';
import { scratch, shared, unzipped } from './support.js';
import { ofCommand, ofPage, saved } from './survey-costs.js';

/** A file with the first `count` lines of a corpus, or sentences of a treebank. */
function first(count, corpus) {
  const end = corpus.endsWith('.conllu') ? '\n\n' : '\n';
  const items = unzipped(shared(`data/${corpus}.gz`)).split(end, count);
  return saved(`${count}.${corpus.replaceAll('/', '-')}`, items.join(end) + end);
}

const pairs = (count) => ['de', 'en'].map((language) => first(count, `multi30k/train.${language}`));
const trees = (count) =>
  ['de', 'en'].map((language) => first(count, `trees/tatoeba-de-en/test.${language}.conllu`));
const read = (file) => readFileSync(file, 'utf8');
const made = (name, scale) => scratch(`${scale}.${name}`);

/** A job of the command line. Its output is kept for `made`, if it has a name. */
const command = (job, input, args, output) => ({
  job: `\`${job}\``,
  through: 'CLI',
  input,
  needed: Boolean(output),
  cost(scale) {
    const cost = ofCommand(...job.split(' '), ...args(scale));
    if (output) saved(`${scale}.${output}`, cost.stdout);
    return cost;
  },
});

/** The extracted rules and the glue, in Alto's format. */
function irtg(scale) {
  const term = (side) =>
    side
      .split(' ')
      .map(
        (symbol) =>
          symbol.match(/^\[X,(\d)\]$/)?.[1].replace(/^/, '?') ?? `"${symbol.replace(/["\\]/g, '')}"`,
      )
      .reduce((left, right) => `*(${left},${right})`);
  const rule = (line, i) => {
    const [, source, target] = line.split(' ||| ');
    const gaps = source.match(/\[X,\d\]/g)?.map(() => 'X');
    return `X -> r${i}${gaps ? `(${gaps})` : ''} [0.1]\n[de] ${term(source)}\n[en] ${term(target)}\n`;
  };
  const header = ['de', 'en'].map(
    (name) => `interpretation ${name}: de.up.ling.irtg.algebra.StringAlgebra\n`,
  );
  const glue = 'S! -> start(X) [1]\n[de] ?1\n[en] ?1\nS -> glue(S,X) [0.5]\n[de] *(?1,?2)\n[en] *(?1,?2)\n';
  return saved(
    `${scale}.irtg`,
    [...header, glue, ...read(made('rules', scale)).match(/.+/g).map(rule)].join(''),
  );
}

const weights = () => shared('conformance/hiero/weights.txt');
const textModel = (n) => ['--grammar', made('rules', n), '--lm', made('arpa', n), '--weights', weights()];
const sentence = () => read(pairs(1)[0]).trim();
const testLines = (n) => first(20 * n, 'multi30k/test2016.de');
const decoding = (n) => ['--threads', '1', '--model', made('model', 10), testLines(n)];

function* hieroJobs() {
  const english = (count) => first(count, 'multi30k/train.en');
  yield command('align', '1,000 pairs', (n) => pairs(1000 * n));
  yield command('lm build', '1,000 lines', (n) => [english(1000 * n)], 'arpa');
  yield command('lm score', 'those lines and their model', (n) => [
    '--lm',
    made('arpa', n),
    english(1000 * n),
  ]);
  yield command('scfg extract', '60 pairs', (n) => pairs(60 * n), 'rules');
  yield command('scfg binarize', 'their rules', (n) => [made('rules', n)]);
  yield command(
    'pack',
    'those rules and that model',
    (n) => [...textModel(n), '--out', made('model', n)],
    'log',
  );
  yield command('inspect', 'the packed model', (n) => [made('model', n)]);
  yield command('decode', 'the unpacked model, one line', (n) => [...textModel(n), pairs(1)[0]]);
  yield command('decode', '20 lines', decoding);
  yield { ...command('decode', '20 lines', (n) => ['--engine', 'wasm', ...decoding(n)]), through: 'wazero' };
  yield { job: '`decode`', through: 'Chromium', input: '20 lines', cost: decodeInChromium };
  yield command('decode --nbest 100', '20 lines', decoding);
  yield command('decode --nbest 100 --distinct', '20 lines', decoding);
  const parsing = (n) => [irtg(n), '--input', `de=${sentence()}`];
  const withModel = (n) => [...parsing(n), '--output', 'en', '--lm', made('arpa', n), '--beam', '200'];
  yield command('irtg decode', 'those rules and that model, one line', withModel);
  yield command('irtg draw', 'those rules, one line', parsing);
  const corpus = (n) =>
    saved(
      'corpus',
      `# IRTG unannotated corpus file, v1.0\n#\n# interpretation de: string\n\n${read(pairs(6 * n)[0])}`,
    );
  yield command('irtg train --iterations 3', '6 lines', (n) => [irtg(1), corpus(n)]);
}

async function decodeInChromium(scale) {
  const browser = await launch();
  const cost = await ofPage(browser, async () => {
    const module = await openInChromium(browser, made('model', 10));
    await module.call('decode', ['', ...read(testLines(scale)).match(/.+/g)]);
    return module;
  });
  await browser.close();
  return cost;
}

function* treeJobs() {
  const treebank = (n) => first(300 * n, 'trees/en-ewt/train.conllu');
  const scored = (n) => first(100 * n, 'trees/en-ewt/test.conllu');
  yield command('tag', '300 trees, and 100 to score', (n) => [
    '--language',
    'en',
    '--train',
    treebank(n),
    '--score',
    scored(n),
  ]);
  yield command('mbot extract --compose 2', '100 pairs of trees', (n) => trees(100 * n), 'mbot');
  const grammar = (n) => made('mbot', n);
  yield command('mbot check', 'their rules', (n) => [grammar(n)]);
  yield command('mbot binarize --join @', 'their rules', (n) => [grammar(n)]);
  const words = read(trees(1)[0])
    .match(/(?<=^\d+\t)[^\t]+/gm)
    .join(' ');
  yield command('mbot parse --nbest 100', 'their rules, one line', (n) => [
    grammar(n),
    '--input-words',
    words,
  ]);
  yield command('mbot train --iterations 3', 'those rules and trees', (n) => [grammar(n), ...trees(100 * n)]);
}

function* trainingJobs() {
  const reference = (n) => first(1000 * n, 'multi30k/train.en');
  yield command('eval', '1,000 lines', (n) => ['--ref', reference(n), reference(n)]);
  const languages = ['--from', 'de', '--to', 'en'];
  for (const kind of ['hiero', 'samt', 'mbot', 'tuple', 'crf'])
    yield command(`train --kind ${kind}`, '50 pairs of trees', (n) => [
      ...languages,
      '--out',
      made(`${kind}-model`, n),
      ...trees(50 * n),
    ]);
}

export function* toolkitJobs() {
  yield* hieroJobs();
  yield* treeJobs();
  yield* trainingJobs();
}

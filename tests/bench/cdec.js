// The speed of cdec's incremental search on the Hiero kit: measured if `cdec` is on PATH, else inferred.
import { readFileSync, writeFileSync } from 'node:fs';
import { countWords, onPath, run, scratch, shared, unzipped } from './support.js';

export const kit = (name) => shared(`conformance/hiero/${name}`);
export const input = readFileSync(kit('input.de'), 'utf8');
export const words = countWords(input);
export const mean = (numbers) => numbers.reduce((sum, n) => sum + n, 0) / numbers.length;

/** The kit's figures by pop limit: time as a multiple of `gzip -9` on its ARPA file, and mean score. */
const published = [
  { pops: 10, gzips: 5.1, score: -12.29459 },
  { pops: 30, gzips: 6.3, score: -12.22071 },
  { pops: 100, gzips: 10.9, score: -12.19621 },
  { pops: 200, gzips: 19.1, score: -12.1922 },
];

export function cdecCurve() {
  const arpa = unzipped(kit('lm.arpa.gz'));
  if (onPath('cdec')) return { method: 'measured in this run', curve: measure(arpa) };
  const { seconds } = run(['sh', '-c', 'gzip -9 >/dev/null'], { input: arpa });
  const curve = published.map((row) => ({ ...row, speed: words / (row.gzips * seconds), mib: 496 }));
  return { method: 'no cdec on PATH: inferred from the gzip calibration', curve };
}

function measure(arpa) {
  const weights = readFileSync(kit('weights.txt'), 'utf8');
  const files = {
    'lm.arpa': arpa,
    grammar: unzipped(kit('grammar.gz')),
    weights: weights.replaceAll('LanguageModel', 'KLanguageModel'),
    // Incremental search wants the sentence's boundaries in the glue rules, and counts them as words.
    glue: '[S] ||| [X,1] ||| <s> [1]\n[S] ||| [S,1] [X,2] ||| [1] [2] ||| Glue=1\n[Top] ||| [S,1] ||| [1] </s>\n',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(scratch(name), text);
  const boundaries = (-2 * Number(weights.match(/WordPenalty (\S+)/)[1])) / Math.LN10;
  const cdec = (pops, input) =>
    run(
      [
        ...['cdec', '--quiet', '--formalism', 'scfg', '--add_pass_through_rules', '--goal', 'Top'],
        ...['--scfg_no_hiero_glue_grammar', '--scfg_extra_glue_grammar', scratch('glue')],
        ...['--grammar', scratch('grammar'), '--weights', scratch('weights')],
        ...['--incremental_search', scratch('lm.arpa'), '--cubepruning_pop_limit', pops],
      ],
      { input, memory: true },
    );
  const loading = Math.min(cdec(1, '').seconds, cdec(1, '').seconds);
  return published.map(({ pops }) => {
    const { stdout, seconds, mib } = cdec(pops, input);
    const scores = Array.from(stdout.matchAll(/\|\|\| (\S+)$/gm), (match) => match[1] - boundaries);
    return { pops, speed: words / (seconds - loading), score: mean(scores), mib };
  });
}

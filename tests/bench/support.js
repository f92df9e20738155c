// What the benchmarks share: running programs, and printing Markdown tables.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { path } from '../support/project.js';

const folder = mkdtempSync(join(tmpdir(), 'treeling-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export const scratch = (name) => join(folder, name);
/** A corpus, as `data/NAME`, from the folder DATA; or a kit that lies beside that folder. */
export function shared(name) {
  const data = process.env.DATA ?? path('../shared/data');
  const file = join(data, relative('data', name));
  if (!existsSync(file))
    throw new Error(`${file} is missing: set DATA to the folder that docs/data.md describes`);
  return file;
}
export const unzipped = (file) => gunzipSync(readFileSync(file)).toString();
export const countWords = (text) => text.match(/[^ \t\r\n]+/g).length;
export const onPath = (program) => spawnSync('sh', ['-c', `command -v ${program}`]).status === 0;

const hasTime = spawnSync('time', ['-f', '%M', 'true']).status === 0;

/** Runs a program to its end. `mib`, its peak memory, needs `memory` and GNU time. */
export function run(command, { input = '', memory = false } = {}) {
  const [program, ...args] = memory && hasTime ? ['time', '-f', '%M', ...command] : command;
  const start = performance.now();
  const result = spawnSync(program, args, { input, encoding: 'utf8', maxBuffer: 1 << 30 });
  const seconds = (performance.now() - start) / 1000;
  if (result.status !== 0) throw new Error(`${command.join(' ')}: ${result.error ?? result.stderr}`);
  const mib = memory && hasTime ? Number(result.stderr.trim().split('\n').at(-1)) / 1024 : Number.NaN;
  return { ...result, seconds, mib };
}

export const treeling = (args, options) => run([path('bin/treeling'), ...args], options);

export function bleu(text, reference, ...flags) {
  return Number(treeling(['eval', '--ref', reference, ...flags], { input: text }).stdout.match(/[\d.]+/)[0]);
}

export async function median(runs, measure) {
  const figures = [];
  for (let i = 0; i < runs; i++) figures.push(await measure());
  return figures.sort((a, b) => a - b)[runs >> 1];
}

export const figure = (n, digits = 0) =>
  Number.isNaN(n)
    ? 'not measured'
    : n.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

export function table(title, header, rows) {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}

// Every job through each interface that has it, on a small input and on one ten times as large.
// `node tests/bench/survey.js PATTERN` keeps to the rows whose job and interface match.
import { figure, table } from './support.js';
import { toolkitJobs } from './survey-toolkit.js';
import { translationJobs } from './survey-translation.js';

const wanted = new RegExp(process.argv[2] ?? '');

/** Measures `cost(1)` and `cost(10)`, and returns the rows of a table. */
async function survey(jobs) {
  const rows = [];
  for await (const { job, through, input, cost, needed } of jobs) {
    const shown = wanted.test(`${job} ${through}`);
    if (!shown && !needed) continue;
    const [small, large] = [await cost(1), await cost(10)];
    const cells = [small.cpu, large.cpu].map((seconds) => figure(seconds, 2));
    cells.push(figure(large.cpu / Math.max(small.cpu, 0.01), 1), figure(small.mib), figure(large.mib));
    if (shown) rows.push([job, through, input, ...cells]);
  }
  return rows;
}

const header = ['job', 'through', 'small input', 'CPU s', 'at 10x', 'ratio', 'peak MiB', 'at 10x'];
table('Translation', header, await survey(translationJobs()));
table('The toolkit', header, await survey(toolkitJobs()));

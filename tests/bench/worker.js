// The Cloudflare Worker in workerd: CPU time cold and warm, and memory with all six directions in use.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { assetsFolder, inFolder, startWorker } from '../support/worker.js';
import { figure, shared, table, unzipped } from './support.js';

const pairs = JSON.parse(readFileSync(`${assetsFolder}/pairs.json`, 'utf8'));

/** FLORES in pieces of 50 words, none repeated. */
function pieces(pair) {
  const [from, to] = pair.split('-');
  const text = unzipped(shared(`data/${from === 'en' ? to : from}-en/test/flores.${from}.gz`));
  return text.replaceAll('\n', ' ').match(/(\S+ +){50}/g);
}
const texts = Object.fromEntries(pairs.map((pair) => [pair, pieces(pair)]));

/** Starts a worker whose `time` gives milliseconds: elapsed, on the thread that runs scripts, and on all of workerd's. */
async function startTimed() {
  const worker = await startWorker();
  const pid = execFileSync('pgrep', ['-n', '-P', process.pid, 'workerd'], { encoding: 'utf8' }).trim();
  const onCpu = (thread) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10) / 1e6;
  const clocks = () => [
    performance.now(),
    onCpu(pid),
    readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + onCpu(thread), 0),
  ];
  await worker.probe();
  worker.time = async (pair, text) => {
    const before = clocks();
    const { error } = await worker.translate(pair, text);
    if (error) throw new Error(error);
    return clocks().map((after, i) => after - before[i]);
  };
  return worker;
}

const rank = (times, share) =>
  [0, 1, 2].map((i) =>
    figure(times.map((time) => time[i]).sort((a, b) => a - b)[Math.floor(share * times.length)], 1),
  );

if (process.platform === 'linux') {
  const [cold, further, early, warm, idle] = [[], [], [], [], []];
  let worker;
  for (let run = 0; run < 5; run++) {
    await worker?.close();
    worker = await startTimed();
    cold.push(await worker.time('es-en', texts['es-en'][0]));
  }
  for (const text of texts['es-en'].slice(1, 21)) early.push(await worker.time('es-en', text));
  for (let round = 21; round < 41; round++) {
    for (const pair of pairs) further.push(await worker.time(pair, texts[pair][round]));
  }
  for (const pair of pairs) {
    await worker.time(pair, texts[pair][0]);
    for (const text of texts[pair].slice(41, 141)) warm.push(await worker.time(pair, text));
  }
  for (let i = 0; i < 100; i++) idle.push(await worker.time('es-en', '1'));
  const { bytes, instances } = await worker.probe();
  await worker.close();
  table(
    'The worker in workerd: milliseconds for a request of 50 words',
    ['request', 'elapsed', 'CPU, main thread', 'CPU, all threads'],
    [
      ['first (median of 5)', ...rank(cold, 0.5)],
      ['next 20 (median)', ...rank(early, 0.5)],
      ['six directions in turn, each loading its model (median)', ...rank(further, 0.5)],
      ['warm, 100 in each direction (median)', ...rank(warm, 0.5)],
      ['warm, 95th percentile', ...rank(warm, 0.95)],
      ['warm, with no words to translate (median)', ...rank(idle, 0.5)],
    ],
  );
  const size = gzipSync(
    Buffer.concat(['js', 'wasm'].map((type) => readFileSync(inFolder(`dist/worker.${type}`)))),
  );
  console.log(
    `\nMemory: ${figure(bytes / 1e6, 1)} MB; instances started: ${instances}; gzipped: ${figure(size.length / 1e6, 2)} MB`,
  );
} else {
  console.log('\nThe worker is not measured: its CPU time is read from Linux.');
}

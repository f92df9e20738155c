// What one job costs a new process, server or page: `cpu` in seconds and peak memory in `mib`, start-up included.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { path } from '../support/project.js';
import { run, scratch } from './support.js';

const timed = (...command) => ['time', '-f', '%U %S %M', ...command];

function reported(stderr) {
  const [user, system, kib] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { cpu: user + system, mib: kib / 1024 };
}

export function saved(name, text) {
  writeFileSync(scratch(name), text);
  return scratch(name);
}

export function ofProgram(...command) {
  const { stdout, stderr } = run(timed(...command));
  return { ...reported(stderr), stdout };
}

export const ofCommand = (...args) => ofProgram(path('bin/treeling'), ...args);

/** The server's cost of answering JSON requests one after another. */
export async function ofServer(route, requests) {
  const [program, ...args] = timed(path('bin/treeling'), 'serve', '--addr', '127.0.0.1:0');
  const server = spawn(program, args, { detached: true });
  const closed = once(server, 'close');
  let log = '';
  try {
    const url = await new Promise((resolve, reject) => {
      closed.then(() => reject(new Error(log)));
      for (const stream of [server.stdout, server.stderr])
        stream.on('data', (data) => {
          log += data;
          const address = log.match(/http:\S+(?=\s)/);
          if (address) resolve(address[0]);
        });
    });
    for (const request of requests) {
      const headers = { 'Content-Type': 'application/json' };
      const response = await fetch(url + route, { method: 'POST', headers, body: JSON.stringify(request) });
      const reply = await response.text();
      if (!response.ok) throw new Error(`${route}: ${reply}`);
    }
  } finally {
    // `time` ignores this signal, and reports once the server has obeyed it.
    if (server.exitCode === null) process.kill(-server.pid, 'SIGINT');
    await closed;
  }
  return reported(log);
}

/** The cost to the renderer of a page that `work` opens, uses and returns. Only Linux tells its memory. */
export async function ofPage(browser, work) {
  const session = await browser.newBrowserCDPSession();
  const renderers = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.filter(({ type }) => type === 'renderer');
  const before = new Map((await renderers()).map(({ id, cpuTime }) => [id, cpuTime]));
  const page = await work();
  const [{ id, cpu }] = (await renderers())
    .map(({ id, cpuTime }) => ({ id, cpu: cpuTime - (before.get(id) ?? 0) }))
    .sort((a, b) => b.cpu - a.cpu);
  const status = `/proc/${id}/status`;
  const kib = existsSync(status) ? readFileSync(status, 'utf8').match(/VmHWM:\s*(\d+)/)[1] : Number.NaN;
  await page.close();
  return { cpu, mib: kib / 1024 };
}

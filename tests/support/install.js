// The project as users get it, in folders outside the checkout.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { path } from './project.js';

/** A folder that lasts as long as the process. Its name has a space, as users' often do. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'treeling install ')));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  write(folder, files);
  return folder;
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** What a command prints, once it has ended by itself and succeeded. */
export async function run(cwd, [command, ...args], env = {}) {
  const options = { cwd, env: { ...process.env, ...env }, timeout: 600_000 };
  return (await promisify(execFile)(command, args, options)).stdout.trim();
}

/** A new repository with one commit: the work tree as it is now, less what git ignores. */
export async function repository() {
  const folder = scratch();
  const settings = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const git = (...args) => ['git', ...settings.flatMap((setting) => ['-c', setting]), ...args];
  await run(folder, git('init', '--bare'));
  // Or each clone would spend seconds on packing the models.
  for (const name of ['core.compression', 'pack.window']) await run(folder, git('config', name, '0'));
  for (const args of [
    ['add', '.'],
    ['commit', '--quiet', '--no-verify', '--message', 'Snapshot'],
  ]) {
    await run(path(''), git('--git-dir', folder, '--work-tree', '.', ...args));
  }
  return pathToFileURL(folder).href;
}

/** A project that has installed the tarball of the present build. */
export async function installTarball() {
  // npm runs `prepare` even when told to run no scripts, so a copy without it is packed.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(path('package.json')));
  const copy = scratch({ 'package.json': JSON.stringify(manifest) });
  cpSync(path('jsbridge/dist'), join(copy, 'jsbridge/dist'), { recursive: true });
  return install(join(copy, await run(copy, ['npm', 'pack', '--silent'])), '--offline');
}

/** A project that has installed from a git URL, which builds the package from its sources. */
export const installFromGit = (url) => install(`git+${url}`, '--prefer-offline');

async function install(source, flag) {
  const project = scratch({ 'package.json': '{ "type": "module" }' });
  await run(project, ['npm', 'install', flag, '--no-audit', source]);
  return project;
}

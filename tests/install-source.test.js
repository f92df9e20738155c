// The routes that start from the repository, with nothing built: npm's git URL, go install, and a Go import.
import assert from 'node:assert/strict';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkHosts, source } from './support/hosts.js';
import { installFromGit, repository, run, scratch } from './support/install.js';
import { native, path } from './support/project.js';

const url = await repository();
const clone = join(scratch(), 'treeling');
await run(path(''), ['git', 'clone', '--quiet', url, clone]);

checkHosts('an install from git', await installFromGit(url));

// With -trimpath, Go reuses what it compiled for the checkout.
test('another Go module imports core and the wazero host', async () => {
  const importer = scratch({ 'main.go': readFileSync(path('tests/testdata/importer/main.go')) });
  await run(importer, ['go', 'mod', 'init', 'example.com/importer']);
  const module = 'github.com/treeling-mt/treeling';
  await run(importer, ['go', 'mod', 'edit', `-require=${module}@v0.0.0`, `-replace=${module}=${clone}`]);
  const args = [path('wasm/bundle/treeling.wasm'), source];
  const printed = await run(importer, ['go', 'run', '-mod=mod', '-trimpath', '.', ...args]);
  assert.deepEqual(printed.split('\n'), [native(source), native(source)]);
});

test('go install gives a binary that translates with nothing beside it', async (t) => {
  const [bin, home] = [scratch(), scratch({ 'es.txt': source })];
  await run(clone, ['go', 'install', '-trimpath', './cmd/treeling'], { GOBIN: bin });
  renameSync(clone, `${clone}-gone`);
  t.after(() => renameSync(`${clone}-gone`, clone));
  const printed = await run(home, [join(bin, 'treeling'), 'translate', 'es.txt'], { HOME: home, PATH: '' });
  assert.equal(printed, native(source));
});

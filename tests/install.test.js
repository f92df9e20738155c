// The package as its users get it: packed, installed in an empty project, imported, and run with npx.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { blankPage, launch } from './support/browser.js';
import { checkHosts } from './support/hosts.js';
import { installTarball } from './support/install.js';
import { serve } from './support/server.js';

const project = await installTarball();
const at = (name) => join(project, name);
const read = (name) => readFileSync(at(name), 'utf8');
const npm = (...args) => execFileSync('npm', args, { cwd: project, encoding: 'utf8', stdio: 'pipe' }).trim();
const treeling = (...args) =>
  spawnSync(at('node_modules/.bin/treeling'), args, { cwd: project, encoding: 'utf8' });

checkHosts('the tarball', project);

test('init makes a folder that translates, with credits, and prints the line to add', async (t) => {
  const printed = npm('exec', '--offline', '--', 'treeling', 'init', 'my site', '--pairs', 'en-es');
  assert.match(printed, /<script type="module" src="\/treeling\/switch.js"><\/script> <treeling-switch>/);
  assert.deepEqual(readdirSync(at('my site/treeling/models')), ['en-es']);
  assert.match(read('my site/treeling/switch.js'), /^const INSTALLED_PAIRS = \["en-es"\];\n./);

  const [browser, host] = [await launch(), await serve(at('my site'))];
  t.after(() => Promise.all([browser.close(), host.close()]));
  const page = await blankPage(browser, host);
  const translate = async () =>
    (await Translator.create({ sourceLanguage: 'en', targetLanguage: 'es' })).translate('The dog.');
  assert.equal(await page.evaluate(translate), 'El perro.');
  const best = () =>
    Translator.create({ sourceLanguage: 'en', targetLanguage: 'es', quality: 'best' }).catch(String);
  assert.match(await page.evaluate(best), /^NotSupportedError: .*no best\.bin.*--quality best$/);
  await page.goto(`${host.url}treeling/models/en-es/credits.html`);
  const { credits } = JSON.parse(read('my site/treeling/models/en-es/model.json'));
  const listed = await page.getByRole('listitem').allInnerTexts();
  assert.deepEqual(
    listed,
    credits.map(({ credit, licence }) => `${credit}\nLicence: ${licence}`),
  );
});

test('a second run adds pairs, repairs and updates its own files, and leaves the others', () => {
  mkdirSync(at('again/treeling'), { recursive: true });
  writeFileSync(at('again/treeling/notes.txt'), 'mine');
  treeling('init', 'again', '--pairs', 'en-es');
  rmSync(at('again/treeling/worker.js'));
  writeFileSync(at('again/treeling/pairs.json'), read('again/treeling/pairs.json').replaceAll('\n', '\r\n'));
  writeFileSync(at('node_modules/treeling/jsbridge/dist/polyfill.js'), '// a later release');
  assert.equal(treeling('init', 'again/', '--pairs', 'ES-EN, es-en').status, 0);
  assert.deepEqual(JSON.parse(read('again/treeling/pairs.json')), ['en-es', 'es-en']);
  assert.equal(read('again/treeling/polyfill.js'), '// a later release');
  assert.equal(read('again/treeling/notes.txt'), 'mine');
  assert.ok(existsSync(at('again/treeling/worker.js')));
});

test('the blob for the quality best comes when asked for, and stays until it is declined', () => {
  const hasBest = (...flags) => {
    assert.equal(treeling('init', 'best', '--pairs', 'en-es', ...flags).status, 0);
    const listed = 'best.bin' in JSON.parse(read('best/treeling/models/en-es/model.json')).blobs;
    assert.equal(existsSync(at('best/treeling/models/en-es/best.bin.gz')), listed);
    return listed;
  };
  const runs = [hasBest(), hasBest('--quality', 'best'), hasBest(), hasBest('--quality', 'fast')];
  assert.deepEqual(runs, [false, true, true, false]);
});

test("a file of the user's that is in the way stops it before it writes anything", () => {
  mkdirSync(at('own/treeling/models/es-en'), { recursive: true });
  writeFileSync(at('own/treeling/models/es-en/model.json'), 'mine');
  const { status, stderr } = treeling('init', 'own');
  assert.equal(status, 1);
  assert.match(stderr, /^treeling: .*model\.json: not as treeling init left it.*\n$/);
  assert.equal(read('own/treeling/models/es-en/model.json'), 'mine');
  assert.deepEqual(readdirSync(at('own/treeling')), ['models']);
});

test('bad arguments get one line', () => {
  for (const [args, cause] of [
    [['init'], /usage/],
    [['init', 'bad', '--pairs', ''], /usage/],
    [['init', 'bad', '--pairs', 'en-es,en-tlh'], /no model for "en-tlh" \(there are: .*en-es/],
    [['init', 'bad', '--quality', 'good'], /usage/],
    [['init', 'bad', '--pair', 'en-es'], /--pair/],
    [['init', 'package.json'], /package\.json.*ENOTDIR/],
  ]) {
    const { status, stderr } = treeling(...args);
    assert.deepEqual([status, stderr.trim().split('\n').length], [1, 1]);
    assert.match(stderr, cause);
  }
  assert.ok(!existsSync(at('bad')));
});

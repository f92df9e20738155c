// The built project and its data, as tests and benchmarks see them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

export const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

export const esEn = { sourceLanguage: 'es', targetLanguage: 'en' };

/** Sentences, and text that could change on its way in and out of the module. */
export const samples = [
  '¿Dónde está la estación?',
  '',
  ' \r\n\t\f',
  '\ufeffEl perro abrió la puerta.\r\n\r\nHola 🌱 mundo\u0000.\n',
  'Tengo 3 gatos. '.repeat(200),
];

const floresPath = (language) => path(`../shared/data/es-en/test/flores.${language}.gz`);

/** Options for a test that reads FLORES: skipped without it, except in CI. */
export const needsFlores = {
  skip: !process.env.CI && !existsSync(floresPath('es')) && 'needs ../shared/data',
};

export const flores = (language) => gunzipSync(readFileSync(floresPath(language))).toString();

/** What the native binary makes of a text. */
export function native(text, { sourceLanguage, targetLanguage, quality = 'fast' } = esEn) {
  const args = ['translate', '--from', sourceLanguage, '--to', targetLanguage, '--quality', quality];
  return execFileSync(path('bin/treeling'), args, { input: text, encoding: 'utf8', maxBuffer: 1 << 28 });
}

/** The names of the blobs that the model in a folder needs, in order. */
export function neededBlobs(folder) {
  const { blobs } = JSON.parse(readFileSync(`${folder}/model.json`, 'utf8'));
  return Object.keys(blobs)
    .filter((name) => !blobs[name].optional)
    .sort();
}

/** The folder of a model that has learnt one row of a table, for as long as the test runs. */
export function tinyModel(t, from, to, row) {
  const folder = mkdtempSync(join(tmpdir(), 'treeling-model-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const [corpus, model] = [join(folder, 'row.tsv'), join(folder, 'model')];
  writeFileSync(corpus, row);
  execFileSync(path('bin/treeling'), ['train', '--from', from, '--to', to, '--out', model, corpus], {
    stdio: 'pipe',
  });
  return model;
}

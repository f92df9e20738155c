// The kinds that translate over a lattice of reorderings, on all three engines.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { blankPage, launch } from './support/browser.js';
import { needsFlores, path } from './support/project.js';
import { serve } from './support/server.js';

const folder = mkdtempSync(join(tmpdir(), 'treeling-chains-'));
const browser = await launch();
const host = await serve();
host.alter = (name, file) => {
  const own = join(folder, name.replace(/^own\//, ''));
  if (name.startsWith('own/') && existsSync(own)) file.body = readFileSync(own);
};
after(async () => {
  await Promise.all([browser.close(), host.close()]);
  rmSync(folder, { recursive: true });
});

const treeling = (args, input) =>
  execFileSync(path('bin/treeling'), args, { input, cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const lines = (name) =>
  gunzipSync(readFileSync(path(`../shared/data/fr-en/${name}.gz`)))
    .toString()
    .split('\n');

const html = '<p>J’ai une <b>voiture rouge</b> et un <a href="/x">chien</a>.</p>';
const sentence = 'Je ne vois pas le chien noir de Xqzzy.';
const glossary = 'fr,en\nchien,hound\n';

for (const kind of ['tuple', 'crf']) {
  test(`a ${kind} model gives the same bytes natively, in wazero and in Chromium`, needsFlores, async () => {
    for (const language of ['fr', 'en']) {
      const sample = lines(`train/tatoeba.${language}`).filter((_, i) => i % 80 === 0);
      writeFileSync(join(folder, `train.${language}`), sample.join('\n'));
      writeFileSync(
        join(folder, `dev.${language}`),
        lines(`dev/tatoeba.${language}`).slice(0, 50).join('\n'),
      );
    }
    writeFileSync(join(folder, 'terms.csv'), glossary);
    treeling(`train --kind ${kind} --from fr --to en --out ${kind} --dev dev.fr train.fr`.split(' '));

    const text = `${[...lines('dev/flores.fr').slice(0, 40), ...lines('dev/tatoeba.fr').slice(50, 150)].join('\n')}\n`;
    const [native, wazero] = ['native', 'wasm'].map((engine) => {
      const translate = (input, ...flags) =>
        treeling(
          ['translate', '--model', kind, '--engine', engine, '--glossary', 'terms.csv', ...flags],
          input,
        );
      return [translate(text), translate(html, '--format', 'html'), translate(sentence, '--json').trimEnd()];
    });
    assert.deepEqual(wazero, native);
    const explanation = JSON.parse(native[2]);
    assert.match(native[1], /<b>(red car|car red)<\/b>.*<a href="\/x">hound<\/a>/);
    assert.match(explanation.translation, /hound.*Xqzzy/);

    const page = await blankPage(browser, host);
    const chromium = await page.evaluate(
      async ([options, text, html, sentence]) => {
        const t = await globalThis.Translator.create(options);
        return [
          await t.translate(text),
          await t.translate(html, { format: 'html' }),
          await t.explain(sentence),
        ];
      },
      [{ modelUrl: `${host.url}own/${kind}/model.json`, glossary }, text, html, sentence],
    );
    assert.deepEqual(chromium, [native[0], native[1], explanation]);
  });
}

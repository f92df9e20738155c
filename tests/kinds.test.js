// Small models of the kinds that are not shipped, on all three engines.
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
  execFileSync(path('bin/treeling'), args, {
    input,
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
    stdio: 'pipe',
  });
const data = (name) => gunzipSync(readFileSync(path(`../shared/data/${name}.gz`))).toString();
const lines = (name) => data(`fr-en/${name}`).split('\n');

/** Checks that the engines agree. Resolves to their answers, and to the files that `explain` made Chromium fetch. */
async function onAllEngines(model, { text, html, explained, glossary }) {
  writeFileSync(join(folder, 'terms.csv'), glossary);
  const [native, wazero] = ['native', 'wasm'].map((engine) => {
    const translate = (input, ...flags) =>
      treeling(
        ['translate', '--model', model, '--engine', engine, '--glossary', 'terms.csv', ...flags],
        input,
      );
    return [translate(text), translate(html, '--format', 'html'), translate(explained.join('\n'), '--json')];
  });
  assert.deepEqual(wazero, native);
  const explanations = native[2].trimEnd().split('\n').map(JSON.parse);

  const page = await blankPage(browser, host);
  const translations = await page.evaluate(
    async ([options, text, html]) => {
      globalThis.t = await globalThis.Translator.create(options);
      return [await t.translate(text), await t.translate(html, { format: 'html' })];
    },
    [{ modelUrl: `${host.url}own/${model}/model.json`, glossary }, text, html],
  );
  assert.deepEqual(translations, native.slice(0, 2));
  host.sent.length = 0;
  const json = await page.evaluate(
    async (all) => JSON.stringify(await Promise.all(all.map((line) => t.explain(line)))),
    explained,
  );
  assert.deepEqual(JSON.parse(json), JSON.parse(JSON.stringify(explanations)));
  await page.close();
  return { text: native[0], html: native[1], explanations, fetched: host.sent.map(({ name }) => name) };
}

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
    treeling(`train --kind ${kind} --from fr --to en --out ${kind} --dev dev.fr train.fr`.split(' '));

    const { html, explanations, fetched } = await onAllEngines(kind, {
      text: `${[...lines('dev/flores.fr').slice(0, 40), ...lines('dev/tatoeba.fr').slice(50, 150)].join('\n')}\n`,
      html: '<p>J’ai une <b>voiture rouge</b> et un <a href="/x">chien</a>.</p>',
      explained: ['Je ne vois pas le chien noir de Xqzzy.'],
      glossary: 'fr,en\nchien,hound\n',
    });
    assert.match(html, /<b>(red car|car red)<\/b>.*<a href="\/x">hound<\/a>/);
    assert.match(explanations[0].translation, /hound.*Xqzzy/);
    assert.deepEqual(fetched, []);
  });
}

const parsed = (name) => data(`trees/tatoeba-de-en/${name}.conllu`).split('\n\n');
const nodes = (tree) => [tree, ...tree.children.flatMap(nodes)];
const steps = (explanations) => explanations.flatMap((e) => e.sentences).flatMap((s) => nodes(s.derivation));

/** The leaves of a tree are the letters and digits of its sentence, in order. */
function assertSpells(tree, text, sentence) {
  const letters = (words) => words.replace(/[^\p{L}\p{N}]/gu, '');
  const leaves = nodes(tree).filter((node) => !node.children.length);
  for (const { label, span } of leaves) assert.equal(label, text.slice(span.start, span.end));
  assert.equal(
    letters(leaves.map(({ label }) => label).join('')),
    letters(text.slice(sentence.start, sentence.end)),
  );
}

test(
  'an mbot model gives the same bytes and trees natively, in wazero and in Chromium',
  needsFlores,
  async () => {
    for (const language of ['en', 'de']) {
      const sample = parsed(`train.${language}`).filter((_, i) => i % 75 === 0);
      writeFileSync(join(folder, `trees.${language}.conllu`), `${sample.join('\n\n')}\n\n`);
      writeFileSync(
        join(folder, `few.${language}.conllu`),
        `${parsed(`dev.${language}`).slice(0, 20).join('\n\n')}\n\n`,
      );
    }
    treeling('train --kind mbot --from en --to de --out mbot --dev few.en.conllu trees.en.conllu'.split(' '));

    const sentences = parsed('dev.en')
      .slice(50, 200)
      .map((tree) => /^# text = (.*)/m.exec(tree)[1]);
    const long = sentences
      .join(' ')
      .toLowerCase()
      .match(/[a-z]+/g)
      .slice(0, 200)
      .join(' ');
    const odd = ['Tom has seen the dog of Xqzzy.', 'Xqzzy vlorp 🌱 zzyk', '?! … ( ) --', '', long];
    const input = {
      text: `${[...odd, ...sentences].join('\n')}\n`,
      html: '<p>Tom has bought <b>a car</b> and a <a href="/x">dog</a>.</p>',
      explained: [...odd, ...sentences.slice(0, 60)],
      glossary: 'en,de\ndog,Köter\n',
    };
    const { text, html, explanations, fetched } = await onAllEngines('mbot', input);
    assert.deepEqual(text.split('\n').slice(2, 4), odd.slice(2, 4));
    assert.match(text, /^.*Xqzzy.*\nXqzzy vlorp 🌱 zzyk\n/);
    assert.ok(text.split('\n')[4].split(' ').length > 150, text);
    assert.match(html, /<b>[^<]*\p{L}<\/b>.*<a href="\/x">Köter<\/a>/u);
    assert.match(explanations[0].sentences[0].trees, /\(\S+ Tom\).*dog.* \|\|\| .*Köter/);
    assert.deepEqual(fetched, ['own/mbot/trees.bin']);
    explanations.forEach(({ translation, sentences }, i) => {
      assert.equal(translation, text.split('\n')[i]);
      for (const { sourceTree, targetTree, source, target } of sentences) {
        assertSpells(sourceTree, input.explained[i], source);
        assertSpells(targetTree, translation, target);
      }
    });
    const discontiguous = steps(explanations).filter((step) => step.discontiguous);
    assert.ok(discontiguous.length > 0);
    for (const { rule, target } of discontiguous) assert.equal(target.length, rule.split(' || ').length);

    rmSync(join(folder, 'mbot/trees.bin'));
    const bare = await onAllEngines('mbot', {
      ...input,
      text: '',
      explained: input.explained.slice(odd.length),
    });
    assert.equal(bare.explanations[0].sentences[0].sourceTree, undefined);
    assert.deepEqual(steps(bare.explanations), steps(explanations.slice(odd.length)));
  },
);

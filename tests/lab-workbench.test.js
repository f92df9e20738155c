import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { accessible, visitLab } from './support/lab.js';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const answers = (page, text) =>
  page.locator('.results[aria-busy=false] .answer', { hasText: text }).waitFor();

async function drawn(page) {
  await page.waitForFunction(() => !document.querySelector('.bench [aria-busy=true]'));
  assert.equal(await page.locator('.bench figure .error').count(), 0);
}

test('each example gives its known answer', async (t) => {
  const { page, complaints } = await visitLab(t, 'workbench');
  for (const [title, answer, shown] of [
    ['IRTG × n-grams', 'weighs 1/30', '[Garcia y … asociados .]'],
    ['SCFG forest', '2 derivations', 'the dog sat the upper of the book'],
    ['Binarization', '1 left', 'Rule 3 resists'],
    ['Hiero extraction', '5 phrase pairs', 'X₁ o X₂'],
    ['MBOT extraction', 'an MBOT', 'AUX(hat), V(gesehen)'],
    ['Tuples and lattice', '3 paths', 'ambicioso y realista programa'],
    ['MBOT regularity', 'preserves regularity', 'Copy-free: yes'],
  ]) {
    await press(page, title);
    await answers(page, answer);
    await drawn(page);
    assert.ok((await page.locator('.steps').textContent()).includes(shown), title);
  }
  await press(page, 'Try: Grow both trees');
  await answers(page, 'not known');
  await accessible(page);
  assert.deepEqual(complaints, []);
});

test('the grid follows the mouse, the keyboard and the list of links', async (t) => {
  const { page } = await visitLab(t, 'workbench');
  await press(page, 'Hiero extraction');
  await press(page, 'kare – he');
  await answers(page, '3 phrase pairs');
  for (const key of ['ArrowDown', 'Space']) await page.keyboard.press(key);
  assert.equal(await page.inputValue('#bench-links'), '1-0 2-2 4-1');
  await page.keyboard.press('Tab');
  assert.equal(await page.locator(':focus').getAttribute('id'), 'bench-links');
  await page.fill('#bench-links', '4?1');
  await answers(page, '1 phrase pair,');
  assert.equal(
    await page.locator('.alignment [aria-pressed=true]').getAttribute('aria-label'),
    'tabeta – ate',
  );
  await accessible(page);
});

test('an error leads to its line', async (t) => {
  const { page } = await visitLab(t, 'workbench');
  await page.fill('#bench-ngrams', 'Garcia y tres 2/5\ny tres asociados much\n');
  await answers(page, 'the line ends in "much"');
  assert.equal(await page.locator('.faulty').textContent(), '2');
  await page.locator('.fault').getByRole('button', { name: 'Go to line 2' }).click();
  await page.keyboard.type('y tres asociados 1/2\ntres asociados . 1/4');
  await answers(page, 'weighs 1/20');
  assert.equal(await page.locator('.faulty').count(), 0);
});

test('edits outlast a visit to another tab and a reload', async (t) => {
  const { page } = await visitLab(t, 'workbench');
  await page.fill('#bench-input', 'Garcia and three associates .');
  await page.waitForURL(/#workbench\/./);
  await page.click('#tab-train');
  await page.click('#tab-workbench');
  await page.reload();
  assert.equal(await page.inputValue('#bench-input'), 'Garcia and three associates .');
});

test('a link restores the state, and its words stay text down to the SVG file', async (t) => {
  const { page, host, complaints } = await visitLab(t, 'workbench');
  const word = '<b>"&amp;\\N</b>';
  await press(page, 'SCFG forest');
  await page.fill('#bench-grammar', `[S] ||| 犬 ||| ${word}`);
  await page.fill('#bench-input', '犬');
  await press(page, 'Copy link');
  const link = await page.getByLabel('Link to this example').inputValue();

  await page.goto('about:blank');
  await page.goto(link);
  await answers(page, '1 derivation');
  await drawn(page);
  assert.equal(await page.locator('.bench b').count(), 0);
  assert.equal(await page.locator('.step td').nth(1).textContent(), word);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, 'Download SVG: The best parse'),
  ]);
  const texts = await page.evaluate(
    (svg) =>
      Array.from(
        new DOMParser().parseFromString(svg, 'image/svg+xml').querySelectorAll('text'),
        (text) => text.textContent,
      ),
    await readFile(await download.path(), 'utf8'),
  );
  assert.ok(texts.includes(word), texts.join());

  await page.goto(link.slice(0, -9));
  await page.getByText('This link cannot be read').waitFor();
  assert.equal(await page.inputValue('#bench-input'), '犬');

  await page.fill('#bench-grammar', randomBytes(9000).toString('base64'));
  await answers(page, 'at most 8 KiB');
  await press(page, 'Copy link');
  await page.getByText('No link: it would have more than 8000 characters').waitFor();
  assert.equal(page.url(), `${host.url}lab/#workbench`);
  assert.deepEqual(complaints, []);
});

test('a grammar that doubles its output at every step is refused, and the next edit works', async (t) => {
  const { page } = await visitLab(t, 'workbench');
  const doubling = Array.from(
    { length: 40 },
    (_, i) => `S${i}${i ? '' : '!'} -> r${i}(S${i + 1}, S${i + 1}) [es] *(?1, ?2)`,
  );
  await page.fill('#bench-ngrams', 'a a 1');
  await page.fill(
    '#bench-grammar',
    ['interpretation es: de.up.ling.irtg.algebra.StringAlgebra', ...doubling, 'S40 -> a [es] a'].join('\n'),
  );
  await answers(page, /Not worked out: .*(large|more than)/);
  await press(page, 'Reset');
  await answers(page, 'weighs 1/30');
});

// The lab's engine and figures, by themselves, in the lab's page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { accessible, visitLab } from './support/lab.js';
import { path } from './support/project.js';

const [{ text: shell }] = buildSync({
  stdin: {
    contents: `import { Engine } from './engine.js'; import { figure } from './figure.js';
      Object.assign(globalThis, { engine: new Engine(), figure });`,
    resolveDir: path('site/src/lab'),
  },
  bundle: true,
  write: false,
}).outputFiles;

function moduleWithProbe(t) {
  const folder = mkdtempSync(join(tmpdir(), 'treeling-lab-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const [overlay, module] = ['overlay.json', 'lab.wasm'].map((name) => join(folder, name));
  writeFileSync(
    overlay,
    JSON.stringify({ Replace: { [path('lab/probe.go')]: path('tests/testdata/lab/probe.go') } }),
  );
  const flags = ['-buildmode=c-shared', '-buildvcs=false', '-trimpath', '-ldflags=-s -w'];
  execFileSync('go', ['build', ...flags, '-overlay', overlay, '-o', module, './wasm/lab'], {
    cwd: path('.'),
    env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' },
  });
  return readFileSync(module);
}

test('the engine', async (t) => {
  const module = moduleWithProbe(t);
  const alter = (name, file) => name === 'lab/lab.wasm.gz' && Object.assign(file, { body: module });
  const { page } = await visitLab(t, 'train', { alter, serviceWorkers: 'block' });
  await page.evaluate(shell);
  const failThenEcho = (name) =>
    page.evaluate(async (name) => {
      const before = engine.restarts;
      const [failed, next] = await Promise.allSettled([engine.call(name), engine.call('echo', 'next')]);
      return { error: failed.reason.message, next: next.value.json, restarts: engine.restarts - before };
    }, name);

  await t.test('carries JSON, bytes and progress, from goroutines too', async () => {
    const got = await page.evaluate(async () => {
      const heard = [];
      const { json, files } = await engine.call('echo', 'ñ<', {
        files: { a: Uint8Array.of(0, 255, 128), empty: new Uint8Array() },
        onProgress: (name) => heard.push(name),
      });
      const later = await engine.call('echo', '');
      return [json, heard.sort(), [...files.a], files.empty.length, later.files];
    });
    assert.deepEqual(got, ['ñ<', ['a', 'empty'], [0, 255, 128], 0, {}]);
  });

  await t.test('collects garbage during a call', async () => {
    // How far the heap grows between collections depends on the clock.
    const { json: collections } = await page.evaluate(() => engine.call('churn', 1000));
    assert.ok(collections > 0);
  });

  for (const [name, cause, restarts] of [
    ['absent', /no call "absent"/, 0],
    ['panic', /^lab.wasm stopped: panic: on request/, 1],
    ['hoard', /out of memory/, 1],
  ]) {
    await t.test(`the call ${name} fails alone`, async () => {
      const { error, ...rest } = await failThenEcho(name);
      assert.match(error, cause);
      assert.deepEqual(rest, { next: 'next', restarts });
    });
  }

  await t.test('cancels a call that never ends, and one that waits', async () => {
    const got = await page.evaluate(async () => {
      const stop = new AbortController();
      const options = { signal: stop.signal, onProgress: () => stop.abort() };
      const calls = [
        engine.call('spin', 0, options),
        engine.call('spin', 0, options),
        engine.call('echo', 'next'),
      ];
      return (await Promise.allSettled(calls)).map(({ reason, value }) => reason?.name ?? value.json);
    });
    assert.deepEqual(got, ['AbortError', 'AbortError', 'next']);
  });
});

test('a figure', async (t) => {
  const { page, complaints } = await visitLab(t, 'train', { viewport: { width: 360, height: 700 } });
  await page.evaluate(shell);
  async function drawn(source, name) {
    await page.evaluate((args) => document.querySelector('main').append(figure(...args)), [source, name]);
    const made = page.locator('figure[aria-busy=false]', { hasText: name });
    await made.waitFor();
    return made;
  }

  await t.test('keeps words as text and drops links, in the page and the download', async () => {
    const made = await drawn('digraph { a [label="<b>&amp;", URL="#x"]; a -> b }', 'Two words');
    await made.getByRole('img', { name: 'Two words: <b>&, b' }).waitFor();
    assert.equal(await made.locator('a, b').count(), 0);
    const [file] = await Promise.all([page.waitForEvent('download'), made.getByText('Download SVG').click()]);
    assert.equal(file.suggestedFilename(), 'two-words.svg');
    const svg = readFileSync(await file.path(), 'utf8');
    assert.match(svg, /^<svg xmlns=.*&lt;b&gt;&amp;/s);
    assert.doesNotMatch(svg, /href/);
  });

  await t.test('keeps nothing of an SVG but shapes and text', async () => {
    const made = await drawn(
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>0</script><image href="icon.svg"/><text tabindex="0" fill="url(#x)" y="5">a</text></svg>`,
      'Plain',
    );
    assert.equal(await made.locator('svg').innerHTML(), '<text y="5">a</text>');
  });

  await t.test('says why it is not drawn', async () => {
    assert.match(await (await drawn('digraph {', 'Broken')).textContent(), /Not drawn: syntax error/);
  });

  await t.test('scrolls and zooms when large, and leaves the page its width', async () => {
    const made = await drawn(`digraph { rankdir=LR; ${[...Array(30).keys()].join(' -> ')} }`, 'Chain');
    const width = () => made.getByRole('img').evaluate((canvas) => canvas.scrollWidth);
    const before = await width();
    await made.getByRole('button', { name: 'Zoom in' }).press('Enter');
    assert.ok(before > 360 && (await width()) > before);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await accessible(page);
  });
  assert.deepEqual(complaints, []);
});

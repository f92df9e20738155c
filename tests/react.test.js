import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import { launch } from './support/browser.js';
import { html, openPage, publish } from './support/pages.js';
import { native, path } from './support/project.js';
import { serve } from './support/server.js';

const app = `
import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const things = ['El perro', 'El gato', 'La puerta', 'El libro'];

function App({ tick }) {
  const [clicks, setClicks] = useState(0);
  useEffect(() => { document.title = things[tick % 4]; });
  return (
    <main>
      <p>{tick % 2 === 0 && 'Hola'}{tick % 3 === 0 && <i>, amigo</i>}.</p>
      <p>Tengo una <a href="#">casa</a> {tick % 2 === 0 && <i>grande </i>}{tick % 5 ? <b>blanca</b> : 'roja'}.</p>
      <p id="counter">Tengo {tick} libros.</p>
      <p><button title={things[tick % 4]} onClick={() => setClicks(clicks + 1)}>Tengo {clicks} gatos.</button></p>
      <ul>{things.map((_, i) => things[(i + tick) % 4]).slice(tick % 2).map((t) => <li key={t}>{t}</li>)}</ul>
    </main>
  );
}

const twin = document.createElement('div');
const roots = [document.querySelector('#app'), twin].map((element) => createRoot(element));
globalThis.twin = twin;
globalThis.tick = 0;
(function frame() {
  if (globalThis.paused) return;
  globalThis.tick++;
  flushSync(() => roots.forEach((root) => root.render(<App tick={globalThis.tick} />)));
  requestAnimationFrame(frame);
})();
`;

const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));

test('a React app that renders on every frame is translated, stays alive, and is restored', async () => {
  const stdin = { contents: app, loader: 'jsx', resolveDir: path('') };
  const [bundle] = buildSync({
    stdin,
    bundle: true,
    minify: true,
    jsx: 'automatic',
    write: false,
  }).outputFiles;
  publish(host, {
    'page.html': html('<div id=app></div><script src=app.js></script>'),
    'app.js': bundle.text,
  });
  const page = await openPage(browser, host);

  const drawn = await page.evaluate(async () => {
    // Reading gives way to drawing after some milliseconds, which a slow machine would use up.
    performance.now = () => 0;
    globalThis.shown = await translatePage(document.body, translator);
    await until(() => /books/.test($('#counter').textContent));
    const drawn = [];
    while (drawn.length < 60) {
      await new Promise(requestAnimationFrame);
      drawn.push($('#counter').textContent);
    }
    return drawn;
  });
  assert.deepEqual(
    drawn.filter((text) => !/books/.test(text)),
    [],
    'the counter never flickers',
  );
  assert.ok(new Set(drawn).size > 1, 'the counter counts');

  const originals = await page.evaluate(() => {
    globalThis.paused = true;
    for (const root of [$('#app'), twin]) root.querySelector('button').click();
    return until(() => / 1 /.test(twin.querySelector('button').textContent)).then(() =>
      [...twin.querySelectorAll('p, li')].map((block) => block.textContent).join('\n'),
    );
  });
  await page.evaluate((expected) => {
    const blocks = () => [...document.querySelectorAll('p, li')].map((block) => block.textContent);
    return until(() => blocks().join('\n') === expected);
  }, native(originals));

  const [restored, untranslated] = await page.evaluate(() => {
    shown.restore();
    return [$('#app').innerHTML, twin.innerHTML];
  });
  assert.equal(restored, untranslated);
  assert.deepEqual(page.errors, []);
});

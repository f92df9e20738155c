// Playwright cannot drive a stock Firefox, so the page reports back by itself.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { html } from './support/pages.js';
import { native, samples } from './support/project.js';
import { serve } from './support/server.js';

const firefox = ['firefox-esr', 'firefox'].find((name) => spawnSync(name, ['--version']).status === 0);
const options = { skip: !firefox && !process.env.CI && 'needs Firefox', timeout: 120_000 };

const text = `${samples[0]}\nLa Sra. Quiroga compró 1.500 libros en Łódź 🌱, pero no los ha leído.\n`;
const body = '<p>Compré una <a href="#">casa</a> <b>blanca</b> ayer.</p><treeling-switch></treeling-switch>';

async function inFirefox(text) {
  const { Translator } = await import('./treeling/treeling.js');
  await import('./treeling/switch.js');
  const translator = await Translator.create({ sourceLanguage: 'es', targetLanguage: 'en' });
  const { shadowRoot } = document.querySelector('treeling-switch');
  const choose = (value) =>
    Object.assign(shadowRoot.querySelector('select'), { value }).dispatchEvent(new Event('change'));
  const before = document.documentElement.outerHTML;
  choose('en');
  while (!shadowRoot.querySelector('progress').hidden) await new Promise((done) => setTimeout(done, 20));
  const paragraph = document.querySelector('p').textContent;
  choose('es');
  const restored = document.documentElement.outerHTML === before;
  return { text: await translator.translate(text), paragraph, restored };
}

test('Firefox gives the same bytes as the native program, and the switch works', options, async (t) => {
  const host = await serve();
  t.after(host.close);
  const files = {
    'page.html': html(body, '<script type="module" src="smoke.js"></script>'),
    'smoke.js': `const result = await (${inFirefox})(${JSON.stringify(text)}).catch(String);
      fetch('report/' + encodeURIComponent(JSON.stringify(result)));`,
  };
  const report = new Promise((done) => {
    host.alter = (name, file) => {
      file.body = files[name] ?? file.body;
      if (name.startsWith('report/')) done(JSON.parse(decodeURIComponent(name.slice('report/'.length))));
    };
  });

  // Firefox's own traffic goes to the test's server, as a proxy that serves none of it.
  const profile = mkdtempSync(join(tmpdir(), 'treeling-firefox-'));
  const { hostname, port } = new URL(host.url);
  const proxy = {
    type: 1,
    http: hostname,
    http_port: +port,
    ssl: hostname,
    ssl_port: +port,
    failover_direct: false,
    allow_bypass: false,
  };
  const preferences = Object.entries(proxy).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), preferences.join(''));
  const args = ['--headless', '--no-remote', '--profile', profile, `${host.url}page.html`];
  const browser = spawn(firefox ?? 'firefox-esr', args, {
    stdio: 'ignore',
    env: { ...process.env, HOME: profile },
  });
  const exited = once(browser, 'exit');
  t.after(async () => {
    browser.kill();
    await exited;
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });

  assert.deepEqual(await Promise.race([report, exited]), {
    text: native(text),
    paragraph: native('Compré una casa blanca ayer.'),
    restored: true,
  });
});

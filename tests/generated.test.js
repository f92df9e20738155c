// Generated texts and fragments, on a model of every kind. tests/generated holds wazero to the same sample.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { blankPage, launch } from './support/browser.js';
import { path } from './support/project.js';
import { serve } from './support/server.js';

const cwd = path('tests/generated');
const { glossary, cases } = JSON.parse(execFileSync('go', ['run', '.'], { cwd, maxBuffer: 1 << 26 }));
const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));

for (const [folder, sample] of Object.entries(cases)) {
  test(`${basename(folder)} gives the native bytes in Chromium`, { timeout: 120_000 }, async () => {
    host.alter = (name, file) => {
      const own = join(cwd, folder, basename(name));
      if (name.startsWith('own/') && existsSync(own)) file.body = readFileSync(own);
    };
    const page = await blankPage(browser, host);
    const translations = await page.evaluate(
      async ([options, sample]) => {
        const translator = await globalThis.Translator.create(options);
        return Promise.all(sample.map(({ source, format }) => translator.translate(source, { format })));
      },
      [{ modelUrl: `${host.url}own/model.json`, glossary }, sample],
    );
    assert.deepEqual(
      translations,
      sample.map(({ translation }) => translation),
    );
    await page.close();
  });
}

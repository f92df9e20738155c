import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { accessible, visit, visitLab } from './support/lab.js';
import { path } from './support/project.js';
import { serve } from './support/server.js';

const parts = ['Train', 'Why', 'Workbench'];
const tab = (page, name) => page.getByRole('tab', { name, exact: true });
const keptOffline = (page) => page.getByText('Works offline').waitFor();

async function settled(page, name) {
  const panel = page.getByRole('tabpanel', { name, exact: true });
  await panel
    .locator(name === 'Train' ? 'button:visible' : '.figure svg')
    .first()
    .waitFor();
  await panel.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
}

test('treeling.wasm imports only the ten calls of its ABI', () => {
  const imports = WebAssembly.Module.imports(
    new WebAssembly.Module(readFileSync(path('wasm/bundle/treeling.wasm'))),
  );
  assert.equal(
    [...new Set(imports.map(({ name }) => name))].sort().join(' '),
    'args_get args_sizes_get clock_time_get environ_get environ_sizes_get fd_write poll_oneoff proc_exit random_get sched_yield',
  );
});

test('the translator page links to the lab and fetches none of it; one visit keeps the lab offline', async (t) => {
  const { page, host, complaints } = await visit(t, '');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.deepEqual(
    host.sent.filter(({ name }) => name.startsWith('lab')),
    [],
  );
  await page.getByRole('link', { name: /^Lab/ }).click();
  await settled(page, 'Train');
  await keptOffline(page);
  await tab(page, 'Why').click();
  await settled(page, 'Why');
  assert.deepEqual(complaints, []);

  host.close();
  await page.reload();
  for (const name of parts) {
    await tab(page, name).click();
    await settled(page, name);
  }
});

test('neither the page nor its workers can reach another origin', async (t) => {
  const other = await serve();
  t.after(() => other.close());
  const { page } = await visitLab(t, 'workbench');
  await settled(page, 'Workbench');
  assert.ok(page.workers().length > 0);
  for (const context of [page, ...page.workers()]) {
    const reach = (url) =>
      fetch(url, { mode: 'no-cors' }).then(
        () => 'reached',
        () => 'refused',
      );
    assert.equal(await context.evaluate(reach, other.url), 'refused');
  }
  assert.deepEqual(other.sent, []);
});

for (const [colorScheme, width] of [
  ['light', 1200],
  ['dark', 360],
]) {
  test(`each part is accessible, by keyboard too: ${colorScheme}, ${width} pixels`, async (t) => {
    const { page, complaints } = await visitLab(t, 'workbench', {
      colorScheme,
      viewport: { width, height: 800 },
    });
    await tab(page, 'Workbench').and(page.locator('[aria-selected=true]')).focus();
    for (const name of parts) {
      await page.keyboard.press('ArrowRight');
      await settled(page, name);
      assert.match(page.url(), new RegExp(`#${name.toLowerCase()}`));
      await accessible(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, name);
      await page.keyboard.press('Tab');
      assert.equal(await page.locator(`#part-${name.toLowerCase()} :focus`).count(), 1);
      await page.keyboard.press('Shift+Tab');
    }
    await page.goBack();
    await settled(page, 'Why');
    assert.deepEqual(complaints, []);
  });
}

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

function find() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  const found = [
    ...process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    chromium.executablePath(),
  ].find(existsSync);
  if (found) return found;
  throw new Error(
    'The tests need Chromium. Run `sudo apt-get install chromium` (Debian) or ' +
      '`npx playwright-core install --with-deps chromium` (elsewhere), or set CHROMIUM to its path.',
  );
}

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM || find() });

/** An empty page with empty storage, on which `Translator` and the package's other exports are globals. */
export async function blankPage(browser, host) {
  const page = await browser.newPage();
  await page.goto(`${host.url}blank.html`);
  await page.evaluate(async () => {
    Object.assign(globalThis, await import('./treeling/treeling.js'));
  });
  return page;
}

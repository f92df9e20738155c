// Pages to translate, served beside the bridge.
import { esEn } from './project.js';

export const html = (body, head = '') =>
  `<!doctype html><html lang="es"><meta charset="utf-8"><title>La casa</title>${head}<body>${body}</body></html>`;

/** Has a host serve `files`, by name, in addition to the site. */
export function publish(host, files) {
  host.alter = (name, file) => {
    if (name in files) file.body = files[name];
  };
}

/**
 * Opens the host's page.html. Its globals are `translatePage`; `translator`, the real one, which lists
 * in `asked` what it was sent; `$`; and `until`, which waits for a condition.
 */
export async function openPage(browser, host) {
  const page = await browser.newPage();
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  await page.goto(`${host.url}page.html`);
  await page.evaluate(async (languages) => {
    const { Translator, translatePage } = await import('./treeling/treeling.js');
    const translator = await Translator.create(languages);
    const asked = [];
    const translateAll = translator.translateAll.bind(translator);
    translator.translateAll = (texts, options) => {
      if (options?.format === 'html') asked.push(...texts);
      return translateAll(texts, options);
    };
    async function until(condition) {
      for (const end = Date.now() + 20000; !condition(); await new Promise((done) => setTimeout(done, 5))) {
        if (Date.now() > end) throw new Error(`never true: ${condition}\n${document.body.innerHTML}`);
      }
    }
    const $ = (selector) => document.querySelector(selector);
    Object.assign(globalThis, { translatePage, translator, asked, until, $ });
  }, esEn);
  return page;
}

// Prints the start-up time and speed of the es-en model in Chromium, on FLORES, no sentence repeated.
import { blankPage, launch } from './support/browser.js';
import { esEn, flores, samples } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
const host = await serve();
const page = await blankPage(browser, host);

/** Milliseconds from `create` to a first result, and then for the text, with a new Translator. */
const measure = (text) =>
  page.evaluate(
    async ([options, first, text]) => {
      const start = performance.now();
      const translator = await globalThis.Translator.create(options);
      await translator.translate(first);
      const ready = performance.now();
      await translator.translate(text);
      const end = performance.now();
      translator.destroy();
      return { startUp: ready - start, work: end - ready };
    },
    [esEn, samples[0], text],
  );

async function median(runs, figure) {
  const figures = [];
  for (let run = 0; run < runs; run++) figures.push(await figure());
  return Math.round(figures.sort((a, b) => a - b)[runs >> 1]);
}

const text = flores('es');
const words = text.match(/\S+/g).length;
const startUp = async () => (await measure('')).startUp;
console.table({
  'create to first result, over loopback (ms)': await median(1, startUp),
  'create to first result, from the cache (ms)': await median(9, startUp),
  'words/s': await median(3, async () => (1000 * words) / (await measure(text)).work),
});
await browser.close();
host.close();

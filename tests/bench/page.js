// translatePage in Chromium, on 10,000 words of FLORES in ordinary markup, with no sentence repeated.
import { launch } from '../support/browser.js';
import { html, openPage, publish } from '../support/pages.js';
import { flores } from '../support/project.js';
import { serve } from '../support/server.js';
import { countWords, figure, median, table } from './support.js';

const sentences = [];
let words = 0;
for (const line of flores('es').split('\n')) {
  if (words >= 10_000) break;
  sentences.push(line);
  words += countWords(line);
}

const tags = ['a href="#"', 'em', 'strong'];
/** Puts a link or an emphasis around two words of a sentence. */
function markUp(sentence, index) {
  const words = sentence.replaceAll('&', '&amp;').replaceAll('<', '&lt;').split(' ');
  const tag = tags[index % tags.length];
  const at = index % (words.length - 1);
  words.splice(at, 2, `<${tag}>${words[at]} ${words[at + 1]}</${tag.split(' ')[0]}>`);
  return words.join(' ');
}

const layout = [
  ['h2', 1],
  ['p', 4],
  ['p', 3],
  ['li', 1],
  ['li', 1],
  ['blockquote', 2],
];
const blocks = [];
for (let next = 0; next < sentences.length; ) {
  const [tag, count] = layout[blocks.length % layout.length];
  const own = sentences.slice(next, next + count);
  const marked = own.map((sentence, i) => markUp(sentence, next + i));
  blocks.push({ text: own.join(' '), html: `<${tag}>${marked.join(' ')}</${tag}>` });
  next += count;
}

const browser = await launch();
const host = await serve();
publish(host, { 'page.html': html(blocks.map((block) => block.html).join('\n')) });

/** Runs a script on a new page, whose translator has only just been loaded. */
async function fresh(script, argument) {
  const page = await openPage(browser, host);
  return page.evaluate(script, argument).finally(() => page.close());
}

async function translateAndTime() {
  const visible = [...document.body.children].filter(
    (block) => block.getBoundingClientRect().top < innerHeight,
  );
  const originals = visible.map((block) => block.textContent);
  let [firstScreen, longest, last] = [0, 0, performance.now()];
  const start = last;
  // The longest wait between timers is an upper bound on the longest task, drawing included.
  const timer = setInterval(() => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
    if (!firstScreen && visible.every((block, i) => block.textContent !== originals[i]))
      firstScreen = now - start;
  });
  await translatePage(document.body, translator);
  const all = performance.now() - start;
  await new Promise((done) => setTimeout(done, 100));
  clearInterval(timer);
  return { firstScreen, all, longest };
}

async function timeFormat([texts, format]) {
  const start = performance.now();
  await translator.translateAll(texts, { format });
  return performance.now() - start;
}

const runs = [];
for (let run = 0; run < 5; run++) runs.push(await fresh(translateAndTime));
const middle = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
const inFormat = (format) => fresh(timeFormat, [blocks.map((block) => block[format]), format]);
const ratio = await median(5, async () => (await inFormat('html')) / (await inFormat('text')));
await Promise.all([browser.close(), host.close()]);

table(
  `A page of ${figure(words)} words in Chromium, once the model is loaded`,
  ['measure', 'figure'],
  [
    ['first screen', `${figure(middle('firstScreen'))} ms`],
    ['whole page', `${figure(middle('all'))} ms`],
    ['longest hold on the main thread', `${figure(middle('longest'))} ms`],
    ['time for HTML over time for plain text', figure(ratio, 2)],
  ],
);

// The survey's jobs for the shipped es-en model, on TICO-19's test set.
import { mkdirSync } from 'node:fs';
import { blankPage, launch } from '../support/browser.js';
import { esEn, path } from '../support/project.js';
import { serve } from '../support/server.js';
import { run, scratch, shared, unzipped } from './support.js';
import { ofCommand, ofPage, ofProgram, ofServer, saved } from './survey-costs.js';

const LINES = 20;
const corpus = unzipped(shared('data/es-en/test/tico19.es.gz')).split('\n');
// Every seventh line, so that both sizes have the same mix of documents.
const lines = (scale) => corpus.filter((_, i) => i % (70 / scale) === 0).slice(0, LINES * scale);
const text = (scale) => `${lines(scale).join('\n')}\n`;
const marked = (line, open, close) => line.replace(/\p{L}{8,}/u, `${open}$&${close}`);
const paragraph = (line) => `<p>${marked(line.replace(/[<&]/g, ''), '<a href="#x">', '</a>')}</p>\n`;
const html = (scale) => lines(scale).map(paragraph).join('');
const markdown = (scale) => lines(scale).reduce((page, line) => `${page}${marked(line, '**', '**')}\n\n`, '');
const glossary = (scale) =>
  [
    ...new Set(
      text(scale)
        .toLowerCase()
        .match(/\p{L}{11,}/gu),
    ),
  ]
    .map((word, i) => `${word},term${i}\n`)
    .join('');

const entry = (line, i) => `msgctxt "${i}"\nmsgid ${JSON.stringify(line)}\nmsgstr ""\n\n`;
const po = (scale) => lines(scale).map(entry).join('');
const unit = (line, i) =>
  `<trans-unit id="${i}"><source>${line.replace(/[<&]/g, '')}</source></trans-unit>\n`;
const xliff = (scale) =>
  `<xliff version="1.2"><file source-language="es"><body>${lines(scale).map(unit).join('')}</body></file></xliff>`;

function site(scale) {
  const paragraphs = lines(scale).map(paragraph);
  mkdirSync(scratch(`site${scale}`), { recursive: true });
  for (let i = 0; paragraphs.length; i++)
    saved(`site${scale}/${i}.html`, `<html lang="es">${paragraphs.splice(0, 10).join('')}</html>`);
  return scratch(`site${scale}`);
}

/** The arguments of `treeling translate`. */
const commands = {
  'start-up': () => [saved('in.txt', 'Hola.\n')],
  text: (n) => [saved('in.txt', text(n))],
  HTML: (n) => [saved('in.html', html(n))],
  Markdown: (n) => [saved('in.md', markdown(n))],
  PO: (n) => [saved('in.po', po(n))],
  XLIFF: (n) => [saved('in.xlf', xliff(n))],
  folder: (n) => [site(n), '--out', scratch(`copy${performance.now()}`)],
  glossary: (n) => ['--glossary', saved('terms.csv', glossary(n)), saved('in.txt', text(n))],
  explain: (n) => ['--json', saved('in.txt', text(n))],
  best: (n) => ['--quality', 'best', saved('in.txt', text(n))],
};

/** A call of the Go and JavaScript APIs. */
const calls = {
  text: (n) => ({ method: 'translate', text: text(n) }),
  HTML: (n) => ({ method: 'translate', text: html(n), format: 'html' }),
  glossary: (n) => ({ method: 'translate', text: text(n), glossary: glossary(n) }),
  explain: (n) => ({ method: 'explain', text: text(n) }),
  best: (n) => ({ method: 'translate', text: text(n), quality: 'best' }),
  detect: (n) => ({ method: 'detect', text: text(n) }),
};

const pair = { source: 'es', target: 'en' };
/** A route and its requests. */
const requests = {
  text: (n) => ['/translate', lines(n).map((q) => ({ ...pair, q }))],
  HTML: (n) => ['/translate', [{ ...pair, q: html(n), format: 'html' }]],
  glossary: (n) => ['/translate', [{ ...pair, q: text(n), glossary: glossary(n) }]],
  alternatives: (n) => ['/translate', lines(n).map((q) => ({ ...pair, q, alternatives: 3 }))],
  detect: (n) => ['/detect', lines(n).map((q) => ({ q }))],
};

async function callInPage({ method, text, quality, pair, ...options }) {
  if (method !== 'detect') {
    await (await globalThis.Translator.create({ ...pair, quality }))[method](text, options);
    return;
  }
  const detector = await globalThis.LanguageDetector.create();
  for (const line of text.split('\n')) await detector.detect(line);
}

export async function* translationJobs() {
  run(['go', 'build', '-C', path(''), '-o', scratch('library'), './tests/bench/library']);
  const translate = (engine) => (args) =>
    ofCommand('translate', '--engine', engine, '--threads', '1', ...args);
  translate('wasm')(commands['start-up']()); // fills the cache of machine code
  const [browser, host] = [await launch(), await serve()];
  const inGo = (call) =>
    ofProgram(scratch('library'), path('models/es-en'), saved('call.json', JSON.stringify(call)));
  const inChromium = (call) =>
    ofPage(browser, async () => {
      const page = await blankPage(browser, host);
      await page.evaluate(callInPage, { ...call, pair: esEn });
      return page;
    });
  const interfaces = [
    ['Go', calls, inGo],
    ['CLI', commands, translate('native')],
    ['wazero', commands, translate('wasm')],
    ['Chromium', calls, inChromium],
    ['HTTP', requests, (request) => ofServer(...request)],
  ];
  try {
    for (const job of Object.keys({ ...commands, ...requests }))
      for (const [through, inputs, measure] of interfaces) {
        const input = job === 'start-up' ? 'one word, at both sizes' : `${LINES} lines`;
        if (inputs[job]) yield { job, through, input, cost: (scale) => measure(inputs[job](scale)) };
      }
  } finally {
    host.close();
    await browser.close();
  }
}

// The translating proxy and the package's workerd entry, in workerd. Every outbound request ends in a mock.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { get } from 'node:http';
import { after, test } from 'node:test';
import { build } from 'esbuild';
import { Miniflare, Response } from 'miniflare';
import { Translator } from 'treeling';
import { path } from './support/project.js';

const ORIGIN = 'https://origin.test';
const FRONT = 'https://front.test';
const SENTENCE = 'El niño abrió la puerta.';
const translator = await Translator.create({ sourceLanguage: 'es', targetLanguage: 'en' });
const english = await translator.translate(SENTENCE);

const asked = [];
let answer;
let modelsFail = true;

// The proxy writes its cache after it has answered. Here the answer waits for that.
const patientProxy = `import proxy from './worker.ts';
  export default {
    async fetch(request, env, context) {
      const pending = [];
      const waitUntil = (work) => pending.push(work) && context.waitUntil(work);
      const response = await proxy.fetch(request, env, { waitUntil });
      await Promise.allSettled(pending);
      return response;
    },
  };`;
const { outputFiles } = await build({
  stdin: { contents: patientProxy, resolveDir: path('edge/proxy') },
  bundle: true,
  format: 'esm',
  write: false,
  alias: { treeling: path('jsbridge/dist/workerd.js') },
  external: ['cloudflare:workers', './treeling.wasm'],
});
const worker = new Miniflare({
  cf: false,
  compatibilityDate: '2026-04-01',
  modulesRoot: '/',
  modules: [
    { type: 'ESModule', path: '/worker.js', contents: outputFiles[0].text },
    {
      type: 'CompiledWasm',
      path: '/treeling.wasm',
      contents: await readFile(path('jsbridge/dist/treeling.wasm')),
    },
  ],
  bindings: { ORIGIN, SOURCE_LANGUAGE: 'es', TARGET_LANGUAGES: ['en', 'en-GB'] },
  serviceBindings: {
    ASSETS: async ({ url }) =>
      modelsFail
        ? new Response(null, { status: 503 })
        : new Response(await readFile(path(new URL(url).pathname.replace('/treeling', 'jsbridge/dist')))),
  },
  outboundService(request) {
    asked.push(request);
    return answer(request);
  },
});
after(() => worker.dispose());

const html = (body, headers) => new Response(body, { headers: { 'Content-Type': 'text/html', ...headers } });

/** Visits a path while the origin answers with `reply`. */
async function visit(address, reply, init) {
  answer = reply;
  asked.length = 0;
  const response = await worker.dispatchFetch(FRONT + address, { redirect: 'manual', ...init });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

test('a model that fails to load is tried again', async () => {
  assert.equal((await visit('/en/first', () => html(SENTENCE))).status, 500);
  modelsFail = false;
  assert.equal((await visit('/en/first', () => html(SENTENCE))).text, english);
  assert.notEqual(english, SENTENCE);
});

test('a page is translated, with its language and links set', async () => {
  const links = [
    ['/a?x=1&amp;y=2#z', `${FRONT}/en/a?x=1&amp;y=2#z`],
    ['b.html', `${FRONT}/en/dir/b.html`],
    ['../../c', `${FRONT}/en/c`],
    [`${ORIGIN}/d`, `${FRONT}/en/d`],
    ['/en/e', `${FRONT}/en/e`],
    ['https:&#x2F;&#x2F;origin.test&#x2F;f&#x2F;', `${FRONT}/en/f/`],
    ['/men&uacute;/l&#39;a&#241;o?g&#38;h', `${FRONT}/en/men&uacute;/l'a&#241;o?g&#38;h`],
    ...['#top', '//other.test/', 'mailto:a@origin.test', '&#109;ailto:a@origin.test', 'tel&colon;1'].map(
      (href) => [href, href],
    ),
  ];
  const page = `<html lang="es"><head><link rel="canonical" href="${ORIGIN}/dir/"></head><p>${SENTENCE}</p>
    <img src="/logo.png"><a hreflang="es" href="/dir/"></a>${links.map(([href]) => `<a href="${href}"></a>`).join('')}`;
  const { text, headers } = await visit('/en/dir/', () => html(page, { ETag: '"1"' }));
  assert.equal(asked[0].url, `${ORIGIN}/dir/`);
  assert.equal(headers.get('Content-Language'), 'en');
  assert.equal(headers.get('ETag'), null);
  for (const part of [
    '<html lang="en">',
    `<p>${english}</p>`,
    '<img src="/logo.png"><a hreflang="es" href="/dir/">',
    `<link rel="canonical" href="${FRONT}/en/dir/">`,
    `hreflang="es" href="${FRONT}/dir/"`,
    `hreflang="en" href="${FRONT}/en/dir/"`,
    ...links.map(([, href]) => `<a href="${href}">`),
  ]) {
    assert.ok(text.includes(part), `${part} in ${text}`);
  }
  const based = await visit('/en/based', () => html('<base href="/docs/"><a href="x"></a>'));
  assert.ok(based.text.includes(`href="${FRONT}/en/docs/x"`));
});

test('a page that leaves out optional tags gets its language and alternates too', async () => {
  const links = (name) =>
    `<link rel="alternate" hreflang="es" href="${FRONT}/${name}">` +
    `<link rel="alternate" hreflang="en" href="${FRONT}/en/${name}">` +
    `<link rel="alternate" hreflang="en-GB" href="${FRONT}/en-GB/${name}">`;
  for (const [name, page, expected] of [
    [
      'bare',
      '<!doctype html><title></title>',
      `<!doctype html><html lang="en">${links('bare')}<title></title>`,
    ],
    [
      'open',
      '<html><head><title></title><link rel=alternate hreflang=en-GB href=/old><body>',
      `<html lang="en"><head>${links('open')}<title></title><body>`,
    ],
  ]) {
    assert.equal((await visit(`/en/${name}`, () => html(page))).text, expected);
  }
});

test('no translated element still names the source language', async () => {
  const kept = '<p lang="fr"></p><p lang="es" translate="no"></p>';
  const { text } = await visit('/en/inner', () => html(`<main lang="es-MX" xml:lang="es">${kept}`));
  assert.equal(text, `<main lang="en" xml:lang="en">${kept}`);
});

test('a range of a page is answered with the whole translation', async () => {
  const ranged = (type) => (request) =>
    new Response(SENTENCE, {
      status: request.headers.has('Range') ? 206 : 200,
      headers: { 'Content-Type': type },
    });
  const init = { headers: { Range: 'bytes=0-524287' } };
  const page = await visit('/en/range', ranged('text/html'), init);
  assert.deepEqual([page.status, page.text], [200, english]);
  assert.equal((await visit('/en/film', ranged('video/mp4'), init)).status, 206);
});

test('a page that breaks off is the origin’s fault', async () => {
  const broken = () => html(SENTENCE, { 'Content-Length': '5000', Connection: 'close' });
  const { status, text } = await visit('/en/broken', broken);
  assert.deepEqual([status, text], [502, 'The origin did not send the whole page\n']);
});

test('requests at the same time share a translator', async () => {
  answer = ({ url }) => html(`<p>${SENTENCE}</p><!--${url}-->`);
  const pages = Array.from({ length: 8 }, async (_, i) =>
    (await worker.dispatchFetch(`${FRONT}/en/${i}`)).text(),
  );
  for (const [i, page] of (await Promise.all(pages)).entries()) {
    assert.equal(page, `<p>${english}</p><!--${ORIGIN}/${i}-->`);
  }
});

test('the declared charset is honoured', async () => {
  const latin = (text) => Buffer.from(text, 'latin1');
  const header = { 'Content-Type': 'Text/HTML; Charset="ISO-8859-1"' };
  assert.equal((await visit('/en/header', () => html(latin(SENTENCE), header))).text, english);
  const meta = await visit('/en/meta', () => html(latin(`<meta charset=windows-1252><p>${SENTENCE}`)));
  assert.equal(meta.text, `<meta charset="utf-8"><p>${english}`);
  const stray = await visit('/en/stray', () => html(latin('<meta charset="utf-8"><!--\xff-->')));
  assert.equal(stray.text, '<meta charset="utf-8"><!--\ufffd-->');
  assert.equal((await visit('/en/bom', () => html(`\ufeff${SENTENCE}`))).text, english);
  assert.equal((await visit('/en/bom-first', () => html(`\ufeff${SENTENCE}`, header))).text, english);
  const comment = '<!-- <meta charset=latin1> -->';
  assert.equal((await visit('/en/comment', () => html(comment + SENTENCE))).text, comment + english);
  assert.match((await visit('/en/undeclared', () => html(latin(SENTENCE)))).text, /cannot be read as utf-8/);
});

test('assets, errors and other paths pass through', async () => {
  for (const [address, status, type] of [
    ['/en/style.css', 200, 'text/css'],
    ['/en/missing', 404, 'text/html'],
    ['/english', 200, 'text/html'],
  ]) {
    const got = await visit(
      address,
      () => new Response(SENTENCE, { status, headers: { 'Content-Type': type } }),
    );
    assert.deepEqual([got.status, got.text, got.headers.get('Content-Language')], [status, SENTENCE, null]);
  }
});

test('HEAD has the headers of the translation', async () => {
  const { headers, text } = await visit('/en/head', () => html(SENTENCE), { method: 'HEAD' });
  assert.deepEqual([headers.get('Content-Language'), text], ['en', '']);
  assert.equal((await visit('/en/head', () => html(SENTENCE))).text, english);
});

test('a page over the limit is refused', async () => {
  const { status, text } = await visit('/en/large', () => html(' '.repeat(2 ** 20 + 1)));
  assert.deepEqual([status, text], [502, 'The page is over the limit of 1048576 bytes\n']);
});

test('no path leads to another origin', async () => {
  const { hostname, port } = await worker.ready;
  answer = () => new Response('');
  const paths = [
    '//other.test/',
    '/\\other.test/',
    '\\\\other.test',
    '/%2e%2e//other.test',
    '/..%2f/other.test',
  ];
  paths.push('/@other.test', '@other.test', '.other.test', '/https://other.test/', '/.//other.test');
  for (const path of paths.flatMap((rest) => [`/en${rest}`, `/${rest}`])) {
    asked.length = 0;
    // Unlike fetch, this sends the path as it is written.
    await new Promise((done) =>
      get({ hostname, port, path, agent: false }, (got) => got.resume().on('end', done)),
    );
    assert.deepEqual(
      asked.map(({ url }) => new URL(url).origin),
      [ORIGIN],
      path,
    );
  }
});

test('redirects stay on the site and in the language', async () => {
  const moved = (Location) => () => new Response(null, { status: 301, headers: { Location } });
  assert.equal((await visit('/en/old', moved('/new?a'))).headers.get('Location'), `${FRONT}/en/new?a`);
  assert.equal((await visit('/old', moved(`${ORIGIN}//new`))).headers.get('Location'), `${FRONT}//new`);
  assert.equal((await visit('/en?a')).headers.get('Location'), `${FRONT}/en/?a`);
  for (const away of ['//other.test', '/\\other.test', `${ORIGIN}@other.test/`, `${ORIGIN}:8443/`]) {
    const { status, headers } = await visit('/en/away', moved(away));
    assert.deepEqual([status, headers.get('Location'), asked.length], [502, null, 1], away);
  }
});

test('a public page is cached for as long as the origin allows', async () => {
  await visit('/en/kept', () => html('1'), { headers: { 'X-Forwarded-Host': 'other.test' } });
  assert.equal(asked[0].headers.get('X-Forwarded-Host'), null);
  assert.equal((await visit('/en/kept', () => html('2'))).text, '1');
  assert.equal(asked.length, 0);
  assert.equal((await visit('/en/kept?other', () => html('3'))).text, '3');
  assert.equal((await visit('/en/kept', () => html('4'), { headers: { Cookie: 'a=b' } })).text, '4');
  assert.equal(asked[0].headers.get('Cookie'), 'a=b');
  for (const control of ['public, max-age=0, must-revalidate', 'no-cache']) {
    await visit('/en/fresh', () => html('5', { 'Cache-Control': control }));
    assert.equal((await visit('/en/fresh', () => html('6', { 'Cache-Control': control }))).text, '6');
  }
});

test('nothing private is cached', async () => {
  const cases = [
    [{ headers: { Cookie: 'a=b' } }, { 'Cache-Control': 'public, max-age=60' }],
    [{ headers: { Authorization: 'Bearer a' } }, {}],
    [{ method: 'POST', body: 'a' }, {}],
    [{}, { 'Set-Cookie': 'a=b' }],
    [{}, { 'Cache-Control': 'max-age=60, Private' }],
    [{}, { 'Cache-Control': 'no-store' }],
    [{}, { Vary: '*' }],
  ];
  for (const [i, [init, headers]] of cases.entries()) {
    const own = await visit(`/en/private${i}`, () => html(SENTENCE, headers), init);
    assert.deepEqual([own.text, own.headers.get('Cache-Control')], [english, 'private, no-store']);
    assert.equal((await visit(`/en/private${i}`, () => html('1'))).text, '1');
  }
});

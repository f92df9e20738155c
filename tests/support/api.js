// One set of checks for every host of the HTTP API.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { libreTranslate } from 'libretranslate-ts';
import { Translate } from 'translate';
import { native } from './project.js';

const question = '¿Dónde está la estación de tren?';
const esEn = { source: 'es', target: 'en' };
const between = (sourceLanguage, targetLanguage, text) => native(text, { sourceLanguage, targetLanguage });

/** Registers the tests. `address` returns the URL of a host that has the shipped models. */
export function checkApi(address) {
  const url = (route) => new URL(route, address()).href;
  const send = (body, route = '/translate') =>
    fetch(url(route), {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
  const ask = async (body, route) => (await send(body, route)).json();

  test('the npm client translate works', async () => {
    const translate = Translate({ engine: 'libre', url: url('/translate'), key: 'unused' });
    assert.equal(await translate(question, { from: 'es', to: 'en' }), native(question));
    await assert.rejects(translate(question, { from: 'es', to: 'ja' }), /ja is not supported/);
  });

  test('the npm client libretranslate-ts works', async () => {
    libreTranslate.setApiEndpoint(new URL(address()).origin);
    libreTranslate.setApiKey('');
    const reply = await libreTranslate.translate(question, 'es', 'en', 2);
    assert.equal(reply.translatedText, native(question));
    assert.equal(reply.alternatives.length, 2);
    assert.equal((await libreTranslate.detect(question)).language, 'es');
    const spanish = (await libreTranslate.listLanguages()).find(({ code }) => code === 'es');
    assert.deepEqual(spanish, { code: 'es', name: 'Spanish', targets: ['de', 'en', 'es', 'fr'] });
  });

  test('forms and the query string are read', async () => {
    const fields = new URLSearchParams({ q: question, ...esEn });
    const multipart = new FormData();
    for (const [name, value] of fields) multipart.set(name, value);
    for (const [route, body] of [
      ['/translate', fields],
      ['/translate', multipart],
      [`/translate?${fields}`],
    ]) {
      const response = await fetch(url(route), { method: 'POST', body });
      assert.deepEqual(await response.json(), { translatedText: native(question) });
    }
  });

  test('a batch is detected, and goes through English', async () => {
    const q = [question, '', 'El perro abrió la puerta. 🌱'];
    const reply = await ask({ q, source: 'auto', target: 'fr' });
    assert.deepEqual(reply.translatedText, between('en', 'fr', native(q.join('\n'))).split('\n'));
    assert.deepEqual(
      reply.detectedLanguage.map(({ language }) => language),
      ['es', 'es', 'es'],
    );
  });

  test('HTML stays escaped, and a glossary is obeyed', async () => {
    const q = '<p>La <b>nube</b> es &lt;grande&gt;.</p>';
    const { translatedText } = await ask({
      q,
      source: 'es',
      target: 'de',
      format: 'html',
      glossary: { nube: 'Cloud' },
    });
    assert.match(translatedText, /^<p>[^<]*<b>Cloud<\/b>[^<]*&lt;[^<]*<\/p>$/);
  });

  test('errors and preflights allow any origin', async () => {
    const preflight = await fetch(url('/translate'), { method: 'OPTIONS' });
    assert.equal(preflight.status, 204);
    const refused = await send(esEn);
    assert.equal(refused.status, 400);
    assert.deepEqual(await refused.json(), { error: 'Invalid request: missing q parameter' });
    for (const { headers } of [preflight, refused]) {
      assert.equal(headers.get('Access-Control-Allow-Origin'), '*');
      assert.match(headers.get('Access-Control-Allow-Headers'), /Content-Type/);
    }
  });

  test('what is past a limit is refused, and the host goes on', async () => {
    assert.match(
      (await ask({ q: Array(1001).fill('sí'), ...esEn })).error,
      /\(1001\) exceeds text limit \(1000\)/,
    );
    const response = await send({ q: 'a'.repeat(1 << 20), ...esEn });
    assert.equal(response.status, 413);
    assert.match((await response.json()).error, /exceeds the limit/);
    assert.deepEqual(await (await fetch(url('/health'))).json(), { status: 'ok' });
  });
}

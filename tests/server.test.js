import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { checkApi } from './support/api.js';
import { native, path, tinyModel } from './support/project.js';

const serve = (...flags) => [path('bin/treeling'), ['serve', '--addr', '127.0.0.1:0', ...flags]];

async function start(...flags) {
  const child = spawn(...serve(...flags));
  const server = { child, log: '', closed: once(child, 'close') };
  child.stderr.on('data', (data) => {
    server.log += data;
  });
  const [line] = await Promise.race([once(child.stdout, 'data'), server.closed]);
  server.url = String(line).match(/^listening on (http:\/\/127\.0\.0\.1:\d+)\n$/)?.[1];
  assert.ok(server.url, server.log);
  return server;
}

let server;
before(async () => {
  server = await start();
});
after(() => server.child.kill());

checkApi(() => server.url);

test('nothing was logged', () => assert.equal(server.log, ''));

test('the default address is loopback', () => {
  assert.match(spawnSync(...serve('--help'), { encoding: 'utf8' }).stdout, /default "127\.0\.0\.1:5000"/);
});

test('a faulty --model stops the start', () => {
  const model = path('models/es-en');
  for (const [flags, message] of [
    [['--model', path('docs')], /docs.model\.json/],
    [['--model', model, '--model', model], /both models of es-en/],
  ]) {
    const { status, stderr } = spawnSync(...serve(...flags), { encoding: 'utf8', timeout: 30_000 });
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});

test('a model whose tags are in capitals replaces the built-in one', async (t) => {
  const own = await start('--model', tinyModel(t, 'ES', 'EN', 'gato\tpussycat'));
  t.after(() => own.child.kill());
  const get = async (url, init) => (await fetch(url, init)).json();
  assert.deepEqual(await get(`${own.url}/languages`), await get(`${server.url}/languages`));
  assert.deepEqual(await get(`${own.url}/translate?q=gato&source=es&target=en`, { method: 'POST' }), {
    translatedText: 'pussycat',
  });
});

test('a request that is under way at SIGTERM is answered', async () => {
  const { child, url, closed } = await start('--model', path('models/es-en'));
  const headers = { 'Content-Type': 'application/json', Expect: '100-continue' };
  const pending = request(`${url}/translate`, { method: 'POST', headers });
  await once(pending, 'continue');
  child.kill('SIGTERM');
  while (await fetch(`${url}/health`).catch(() => false));
  pending.end(JSON.stringify({ q: 'Hola, mundo', source: 'es', target: 'en' }));
  const [response] = await once(pending, 'response');
  assert.deepEqual(await json(response), { translatedText: native('Hola, mundo') });
  assert.deepEqual(await closed, [0, null]);
});

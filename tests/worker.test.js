// The Cloudflare Worker, in workerd.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { after, before, describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { Response } from 'miniflare';
import { checkApi } from './support/api.js';
import { native, tinyModel } from './support/project.js';
import { assetsFolder, inFolder, startWorker } from './support/worker.js';

const asset = (name) => readFileSync(`${assetsFolder}/${name}`);
const pairs = JSON.parse(asset('pairs.json'));
const sentences = {
  de: 'Der Hund öffnete die Tür, und die Kinder liefen in den Garten.',
  en: 'The dog opened the door, and the children ran into the garden.',
  es: 'El perro abrió la puerta y los niños corrieron al jardín.',
  fr: 'Le chien a ouvert la porte et les enfants ont couru dans le jardin.',
};
const source = (pair) => sentences[pair.slice(0, 2)];
const expected = Object.fromEntries(
  pairs.map((pair) => {
    const [sourceLanguage, targetLanguage] = pair.split('-');
    return [pair, native(source(pair), { sourceLanguage, targetLanguage })];
  }),
);

async function translates(worker, pair) {
  assert.deepEqual(await worker.translate(pair, source(pair)), {
    status: 200,
    translatedText: expected[pair],
  });
}

test('the worker is under 3 MB gzipped', () => {
  const files = ['dist/worker.js', 'dist/worker.wasm'].map((name) => readFileSync(inFolder(name)));
  assert.ok(gzipSync(Buffer.concat(files)).length < 3e6);
});

describe('with its static assets', () => {
  let worker;
  before(async () => {
    worker = await startWorker();
  });
  after(() => worker.close());

  test('concurrent first requests share one instance, and get what the binary gives', async () => {
    assert.equal((await worker.probe()).instances, 0);
    await Promise.all(Array.from({ length: 60 }, (_, i) => translates(worker, pairs[i % pairs.length])));
    assert.equal((await worker.probe()).instances, 1);
  });

  test('all six directions in turn stay under 100 MB', async () => {
    for (let round = 0; round < 5; round++) {
      for (const pair of pairs) {
        assert.equal((await worker.translate(pair, `${round} ${source(pair)} `.repeat(4))).status, 200);
      }
    }
    const { instances, bytes } = await worker.probe();
    // The rest is left to JavaScript's heap.
    assert.ok(instances === 1 && bytes < 88e6, `${instances} instances, ${bytes} bytes`);
  });

  test('a trap fails its own request, and the others get a new instance', async () => {
    const { instances } = await worker.probe('?trap');
    const replies = await Promise.all(
      Array.from({ length: 8 }, () => worker.translate('es-en', sentences.es)),
    );
    const failed = replies.filter((reply) => reply.translatedText !== expected['es-en']);
    assert.equal(failed.length, 1);
    assert.equal(failed[0].status, 500);
    assert.match(failed[0].error, /stopped: .*out of memory/);
    assert.equal((await worker.probe()).instances, instances + 1);
  });

  test('concurrent pivots, which need more models than fit, all get their answer', async () => {
    const pivots = ['es-de', 'de-fr', 'fr-es'];
    const replies = await Promise.all(
      [...pivots, ...pivots].map((pair) => worker.translate(pair, source(pair))),
    );
    for (const [i, pair] of pivots.entries()) {
      const [from, to] = pair.split('-');
      const translatedText = native(expected[`${from}-en`], { sourceLanguage: 'en', targetLanguage: to });
      assert.deepEqual([replies[i], replies[i + 3]], Array(2).fill({ status: 200, translatedText }));
    }
  });

  test('the models are not served to clients', async () => {
    assert.equal((await fetch(`${worker.url}/es-en/model.json`)).status, 404);
  });

  checkApi(() => worker.url);
});

describe('with assets that change', () => {
  let worker;
  let changes = {};
  const fetched = [];
  before(async () => {
    worker = await startWorker({
      async fetchAsset({ url }) {
        const name = new URL(url).pathname.slice(1);
        fetched.push(name);
        return (await changes[name]?.()) ?? new Response(asset(name));
      },
    });
  });
  after(() => worker.close());

  async function startAnew() {
    changes = {};
    await worker.probe('?trap');
    assert.equal((await fetch(`${worker.url}/health`)).status, 500);
  }

  test('a model of your own may have regions in its tags', async (t) => {
    const model = tinyModel(t, 'it-IT', 'en-US', 'gatto\tpussycat');
    await startAnew();
    changes['pairs.json'] = () => Response.json([...pairs, 'it-IT-en-US']);
    for (const name of readdirSync(model)) {
      changes[`it-IT-en-US/${name}`] = () => new Response(readFileSync(`${model}/${name}`));
    }
    const reply = await worker.translate('it-en', 'gatto', { source: 'it-IT', target: 'en-US' });
    assert.deepEqual(reply, { status: 200, translatedText: 'pussycat' });
  });

  const blob = 'es-en/ngram.bin';
  const spoilt = (change) => () => new Response(change(asset(blob)));
  const page = () => new Response('<!doctype html>', { headers: { 'Content-Type': 'text/html' } });
  for (const [name, file, answer, error] of [
    ['a missing list of pairs', 'pairs.json', page, /^pairs.json: not found: an HTML page/],
    [
      'a page in place of the manifest',
      'es-en/model.json',
      page,
      /^es-en\/model.json: not found: an HTML page/,
    ],
    ['a page in place of a blob', blob, page, /^es-en\/ngram.bin: not found: an HTML page/],
    ['a missing blob', blob, () => new Response('', { status: 404 }), /^es-en\/ngram.bin: not found$/],
    ['a cut blob', blob, spoilt((bytes) => bytes.subarray(0, 99)), /^es-en\/ngram.bin: cut short/],
    ['an overlong blob', blob, spoilt((bytes) => Buffer.concat([bytes, bytes])), /ngram.bin: larger than/],
    ['a damaged blob', blob, spoilt((bytes) => bytes.fill(7, 1e6, 1e6 + 9)), /^es-en: ngram.bin: .*checksum/],
  ]) {
    test(`${name} is an error that says so, until it is mended`, async () => {
      await startAnew();
      changes = { [file]: answer };
      const reply = await worker.translate('es-en', sentences.es);
      assert.equal(reply.status, 500);
      assert.match(reply.error, error);
      changes = {};
      await translates(worker, 'es-en');
    });
  }

  test('a slow load holds up no open model, and outlives a client that hangs up', async () => {
    await translates(worker, 'es-en');
    const gate = new EventTarget();
    changes = {
      async 'en-es/ngram.bin'() {
        gate.dispatchEvent(new Event('asked'));
        await once(gate, 'opened');
      },
    };
    fetched.length = 0;
    const client = new AbortController();
    const body = new URLSearchParams({ q: 'Hello', source: 'en', target: 'es' });
    const abandoned = fetch(`${worker.url}/translate`, { method: 'POST', body, signal: client.signal });
    await once(gate, 'asked');
    client.abort();
    await assert.rejects(abandoned);
    const waiting = translates(worker, 'en-es');
    await translates(worker, 'es-en');
    gate.dispatchEvent(new Event('opened'));
    await waiting;
    assert.deepEqual(
      fetched.filter((name) => name.endsWith('model.json')),
      ['en-es/model.json'],
    );
  });

  test('past the budget, the least recently used model makes room', async () => {
    await startAnew();
    const [first, second, ...others] = pairs.slice(0, 4);
    for (const pair of [first, second, others[0], first, others[1]]) await translates(worker, pair);
    fetched.length = 0;
    for (const pair of [first, ...others]) await translates(worker, pair);
    assert.deepEqual(fetched, []);
    await translates(worker, second);
    assert.equal(fetched[0], `${second}/model.json`);
  });

  for (const [name, headers, sent] of [
    ['declared', { 'Content-Length': 90e6 }, 1],
    ['streamed', {}, 2e6],
  ]) {
    test(`a body ${name} too large is refused before its end`, async () => {
      const post = request(`${worker.url}/translate`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json', ...headers },
      });
      post.on('error', () => {}).write(Buffer.alloc(sent, ' '));
      const [response] = await once(post, 'response');
      assert.equal(response.statusCode, 413);
      assert.match((await json(response)).error, /limit/);
      post.destroy();
    });
  }
});

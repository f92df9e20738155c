import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { path } from './support/project.js';

const built = (name) => readFileSync(path(`jsbridge/dist/${name}`));

function budget(name, limit, files) {
  test(`${name} is at most ${limit} bytes gzipped`, (t) => {
    const size = files.reduce((sum, file) => sum + file.length, 0);
    t.diagnostic(`${size} bytes`);
    assert.ok(size > 0 && size <= limit, `${size} bytes`);
  });
}

budget('treeling.wasm', 900 << 10, [built('treeling.wasm.gz')]);
budget('the bridge', 15 << 10, [gzipSync(built('treeling.js')), gzipSync(built('worker.js'))]);
for (const pair of readdirSync(path('jsbridge/dist/models'))) {
  const blobs = Object.entries(JSON.parse(built(`models/${pair}/model.json`)).blobs);
  const required = blobs
    .filter(([, blob]) => !blob.optional)
    .map(([name]) => built(`models/${pair}/${name}.gz`));
  budget(pair, 4e6, required);
  if (blobs.some(([name]) => name === 'best.bin'))
    budget(`${pair} at the quality best`, 8e6, [...required, built(`models/${pair}/best.bin.gz`)]);
}

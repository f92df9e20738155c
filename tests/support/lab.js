import assert from 'node:assert/strict';
import { after } from 'node:test';
import axe from 'axe-core';
import { launch } from './browser.js';
import { serve } from './server.js';

export const browser = await launch();
after(() => browser.close());

// Like most static hosts, which leave the policy to the page.
const noPolicy = (_name, file) => delete file.headers['Content-Security-Policy'];

/** A new visitor on a host of their own. `complaints` gathers errors and requests to other origins. */
export async function visit(t, address, { alter = noPolicy, ...options } = {}) {
  const host = Object.assign(await serve(), { alter });
  const page = await (await browser.newContext(options)).newPage();
  t.after(() => Promise.all([page.context().close(), host.close()]));
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.context().on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(host.url).origin) complaints.push(request.url());
  });
  await page.goto(host.url + address);
  return { page, host, complaints };
}

export const visitLab = (t, part = 'train', options = {}) => visit(t, `lab/#${part}`, options);

export async function accessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join('; ')}`),
    [],
  );
}

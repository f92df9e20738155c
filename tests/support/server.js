// A static host for site/dist or another folder, under a sub-path and a strict policy, that can be told to misbehave.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { path } from './project.js';

const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/**
 * Serves until `close`. `host.alter(name, file)` may change `file.body` (undefined is a 404) and
 * `file.headers`; `host.sent` lists the files that were sent, with their sizes.
 */
export async function serve(root = path('site/dist')) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, host.url).pathname
      .replace(/\/$/, '/index.html')
      .replace(/^\/sub\//, '');
    const file = {
      body: name === 'blank.html' ? '<!doctype html>' : await readFile(join(root, name)).catch(() => {}),
      headers: {
        'Content-Type': types[extname(name)] ?? 'application/octet-stream',
        'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
      },
    };
    await host.alter?.(name, file);
    if (file.body !== undefined) host.sent.push({ name, size: file.body.length });
    response.writeHead(file.body === undefined ? 404 : 200, file.headers).end(file.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = {
    url: `http://127.0.0.1:${server.address().port}/sub/`,
    sent: [],
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}

// Serves site/dist on loopback, on $PORT or the first free port from 8000.
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const server = await context({});
const { port } = await server.serve({
  servedir: fileURLToPath(new URL('dist', import.meta.url)),
  host: '127.0.0.1',
  port: process.env.PORT ? Number(process.env.PORT) : undefined,
});
console.log(`Treeling is at http://127.0.0.1:${port}/ (Ctrl+C stops it)`);

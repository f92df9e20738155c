// Change VERSION with each deployment, and list what must work offline before it is ever opened.
const VERSION = '1';
const PAGES = ['index.html'];

const TREELING = ['switch.js', 'treeling.js', 'worker.js', 'pairs.json'].map((name) => `treeling/${name}`);
const KEPT_BY_TREELING = /\/treeling\/.*(\.wasm\.gz|\.bin(\.gz)?|\/model\.json)$/;
const PATIENCE_MS = 3000;
const { scope } = self.registration;
const CACHE = `${scope} ${VERSION}`;

const key = (url) => new URL(url, scope).pathname.replace(/\/index\.html$/, '/');

async function keep(url, response) {
  // A browser will not open a page from a response that came by a redirect; a copy has no such past.
  await (await caches.open(CACHE)).put(key(url), new Response(response.body, response));
}

async function prefetch(url) {
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url}: HTTP status ${response.status}`);
  await keep(url, response);
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function networkFirst(event) {
  const { request } = event;
  const kept = await caches.match(key(request.url), { cacheName: CACHE });
  const fresh = fetch(request, { cache: 'no-cache' }).then((response) => {
    if (response.status === 200) event.waitUntil(keep(request.url, response.clone()));
    return response.status >= 500 && kept ? kept : response;
  });
  if (!kept) return fresh;
  event.waitUntil(fresh.catch(() => {}));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

self.addEventListener('install', (event) => {
  event.waitUntil(Promise.all([...PAGES, ...TREELING].map(prefetch)).then(() => self.skipWaiting()));
});
self.addEventListener('activate', (event) => {
  event.waitUntil(dropOldVersions().then(() => self.clients.claim()));
});
self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  if (method === 'GET' && url.startsWith(scope) && !KEPT_BY_TREELING.test(url)) {
    event.respondWith(networkFirst(event));
  }
});

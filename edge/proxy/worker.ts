// A translating proxy: /en/page is the origin's /page in English. Other paths are the origin's own.
import { isPersonal, isPrivate, remember } from './cache.js';
import { relink } from './links.js';
import { Refusal, type Settings, Site } from './site.js';
import { readPage, translate } from './translate.js';

/** All that the origin learns of an anonymous visitor, so that none can shape the page that others get. */
const ANONYMOUS_HEADERS = ['Range', 'If-Range', 'If-None-Match', 'If-Modified-Since'];
/** These describe the original's bytes. */
const OUTDATED_HEADERS = ['Content-Length', 'Content-Encoding', 'ETag', 'Last-Modified', 'Accept-Ranges'];

const isPage = ({ headers }: Response) => /^\s*text\/html\s*(;|$)/i.test(headers.get('Content-Type') ?? '');

export default {
  async fetch(request, env, context) {
    try {
      return await respond(request, new Site(env, new URL(request.url)), context);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return new Response(`${error.message}\n`, { status: error.status });
    }
  },
} satisfies ExportedHandler<Settings>;

async function respond(request: Request, site: Site, context: ExecutionContext) {
  const { language } = site;
  if (!language) return ask(request, site);
  // Without the slash, relative addresses would start from the wrong folder.
  if (!site.path) return Response.redirect(site.address(site.original), 308);

  const pages = await caches.open(`pages of ${site.original.origin} in ${site.source}`);
  const kept = !isPersonal(request) && (await pages.match(request.url));
  if (kept) return kept;

  let original = await ask(request, site);
  // Some crawlers ask for a range of every page, and a part of the original is no part of its translation.
  if (original.status === 206 && isPage(original)) {
    await original.body?.cancel();
    const whole = new Request(request);
    whole.headers.delete('Range');
    original = await ask(whole, site);
  }
  if (original.status !== 200 || !isPage(original)) return original;

  const shared = !isPersonal(request) && !isPrivate(original);
  const html = await readPage(original);
  const work = () => translate(html, site.source, language, context);
  const text = await (shared ? remember([site.source, language, html], work, context) : work());

  const headers = new Headers(original.headers);
  for (const name of OUTDATED_HEADERS) headers.delete(name);
  headers.set('Content-Type', 'text/html; charset=utf-8');
  headers.set('Content-Language', language);
  if (!shared) headers.set('Cache-Control', 'private, no-store');
  else if (!headers.has('Cache-Control') && !headers.has('Expires')) {
    headers.set('Cache-Control', 'public, max-age=3600');
  }
  const page = relink(new Response(text, { headers }), site, language);
  if (shared) context.waitUntil(pages.put(request.url, page.clone()));
  return page;
}

/** The origin's answer. A redirect is never followed: it goes to the visitor, if it stays on the site. */
async function ask(request: Request, site: Site) {
  const headers = new Headers(isPersonal(request) ? request.headers : { 'User-Agent': 'treeling-proxy' });
  for (const name of ANONYMOUS_HEADERS) {
    const value = request.headers.get(name);
    if (value !== null) headers.set(name, value);
  }
  headers.delete('Host');
  if (site.language) headers.set('Accept-Language', site.source);
  // A translation's headers need its body.
  const method = site.language && request.method === 'HEAD' ? 'GET' : request.method;
  const answer = await fetch(site.original, {
    method,
    headers,
    body: request.body,
    redirect: 'manual',
  }).catch(() => {
    throw new Refusal(502, 'The origin does not answer');
  });
  const location = answer.headers.get('Location');
  if (location === null || answer.status < 300 || answer.status > 399) return answer;

  const target = site.internal(location);
  if (!target) throw new Refusal(502, 'The origin redirects to another site');
  const redirect = new Response(answer.body, answer);
  redirect.headers.set('Location', site.address(target));
  return redirect;
}

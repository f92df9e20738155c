import type { Site } from './site.js';

/** Sets a translated page's language, charset and links. Assets keep their addresses, which the proxy serves. */
export function relink(page: Response, site: Site, language: string) {
  const languages = [site.source, ...site.targets];
  let base: URL | undefined;
  const follow = (element: Element) => {
    const href = element.getAttribute('href')?.trim() ?? '';
    // HTMLRewriter leaves character references as they are, and one before the query may hide a scheme.
    if (href.startsWith('#') || /^[^?]*&(#|\w+;)/.test(href)) return;
    const url = site.internal(href, base);
    if (url) element.setAttribute('href', site.address(url));
  };
  const alternate = (tag: string) => {
    const href = site.address(site.original, tag).replaceAll('&', '&amp;');
    return `<link rel="alternate" hreflang="${tag}" href="${href}">`;
  };
  const rules: Record<string, (element: Element) => unknown> = {
    html: (element) => element.setAttribute('lang', language),
    head: (element) => element.append(languages.map(alternate).join(''), { html: true }),
    'meta[charset]': (element) => element.setAttribute('charset', 'utf-8'),
    'meta[http-equiv="content-type" i]': (element) =>
      element.setAttribute('content', 'text/html; charset=utf-8'),
    'meta[http-equiv="content-language" i]': (element) => element.setAttribute('content', language),
    'base[href]': (element) => {
      base ??= URL.parse(element.getAttribute('href') ?? '', site.original.href) ?? undefined;
    },
    // A link that names a language is a way to leave this one.
    'a[href]:not([hreflang]), area[href], link[rel="canonical" i][href]': follow,
    'link[rel="alternate" i][hreflang]:not([type])': (element) => {
      if (languages.includes(element.getAttribute('hreflang')?.toLowerCase() ?? '')) element.remove();
    },
  };
  const rewriter = new HTMLRewriter();
  for (const [selector, rule] of Object.entries(rules)) {
    rewriter.on(selector, { element: (element) => void rule(element) });
  }
  return rewriter.transform(page);
}

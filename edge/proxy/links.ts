import type { Site } from './site.js';

const primary = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];

/** HTMLRewriter leaves character references as they are, and many templates write every slash as one. */
function addressIn(element: Element) {
  return (element.getAttribute('href') ?? '').trim().replace(/&(#x[\da-f]+|#\d+);/gi, (reference, number) => {
    const code = Number(number.replace('#', '0'));
    return code < 128 && code !== '&'.charCodeAt(0) ? String.fromCharCode(code) : reference;
  });
}

/** Sets a translated page's language, charset and links. Assets keep their addresses, which the proxy serves. */
export function relink(page: Response, site: Site, language: string) {
  const languages = [site.source, ...site.targets];
  let base: URL | undefined;
  const follow = (element: Element) => {
    const href = addressIn(element);
    // A named reference before the first slash may hide a scheme.
    if (href.startsWith('#') || /^[^/?]*&\w+;/.test(href)) return;
    const url = site.internal(href, base);
    if (url) element.setAttribute('href', site.address(url));
  };
  const alternate = (tag: string) => {
    const href = site.address(site.original, tag).replaceAll('&', '&amp;');
    return `<link rel="alternate" hreflang="${tag}" href="${href}">`;
  };
  const alternates = languages.map(alternate).join('');
  // A page may leave out <html> and <head>, so what belongs there waits for the next element. A fragment is owed nothing.
  let owed: { root: string; head: string } | undefined;
  const settle = (element: Element) => {
    if (!owed) return;
    element.before(owed.root, { html: true });
    element[element.tagName === 'head' ? 'prepend' : 'before'](owed.head, { html: true });
    owed = undefined;
  };
  const rules: Record<string, (element: Element) => unknown> = {
    html(element) {
      element.setAttribute('lang', language);
      owed = { root: '', head: alternates };
    },
    ':not(html)': settle,
    '[lang]:not([translate="no" i]):not(.notranslate)': (element) => {
      for (const name of ['lang', 'xml:lang']) {
        if (primary(element.getAttribute(name) ?? '') === primary(site.source))
          element.setAttribute(name, language);
      }
    },
    'meta[charset]': (element) => element.setAttribute('charset', 'utf-8'),
    'meta[http-equiv="content-type" i]': (element) =>
      element.setAttribute('content', 'text/html; charset=utf-8'),
    'meta[http-equiv="content-language" i]': (element) => element.setAttribute('content', language),
    'base[href]': (element) => {
      base ??= URL.parse(addressIn(element), site.original.href) ?? undefined;
    },
    // A link that names a language is a way to leave this one.
    'a[href]:not([hreflang]), area[href], link[rel="canonical" i][href]': follow,
    'link[rel="alternate" i][hreflang]:not([type])': (element) => {
      const named = element.getAttribute('hreflang')?.toLowerCase();
      if (languages.some((tag) => tag.toLowerCase() === named)) element.remove();
    },
  };
  const rewriter = new HTMLRewriter().onDocument({
    doctype() {
      owed = { root: `<html lang="${language}">`, head: alternates };
    },
  });
  for (const [selector, rule] of Object.entries(rules)) {
    rewriter.on(selector, { element: (element) => void rule(element) });
  }
  return rewriter.transform(page);
}

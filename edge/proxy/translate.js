import { Translator } from 'treeling';
import { Refusal } from './site.js';

const MAX_PAGE_BYTES = 1 << 20;
/** Kept for as long as the isolate lives. */
const translators = new Map();

/** A page's text, in the charset that its header or else its markup declares. */
export async function readPage(response) {
  const chunks = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > MAX_PAGE_BYTES)
      throw new Refusal(502, `The page is over the limit of ${MAX_PAGE_BYTES} bytes`);
    chunks.push(chunk);
  }
  const page = new Blob(chunks);
  const [declared, charset = 'utf-8'] =
    /charset=["']?([\w:.-]+)/i.exec(response.headers.get('Content-Type')) ??
    /<meta\s[^>]*charset\s*=\s*["']?([\w:.-]+)/i.exec(await page.slice(0, 1024).text()) ??
    [];
  try {
    // A stray byte is forgiven, as in a browser, unless UTF-8 is only a guess.
    return new TextDecoder(charset, { fatal: !declared }).decode(await page.arrayBuffer());
  } catch {
    throw new Refusal(502, `The page cannot be read as ${charset}`);
  }
}

export async function translate(html, sourceLanguage, targetLanguage, context) {
  if (!translators.has(targetLanguage)) {
    const loading = Translator.create({ sourceLanguage, targetLanguage });
    translators.set(targetLanguage, loading);
    // Others wait for this load, so it must outlast the request; after a failure the next one tries again.
    context.waitUntil(loading.catch(() => translators.delete(targetLanguage)));
  }
  try {
    return await (await translators.get(targetLanguage)).translate(html, { format: 'html' });
  } catch (error) {
    throw new Refusal(500, error.message);
  }
}

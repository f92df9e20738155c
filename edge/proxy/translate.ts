import sniff from 'html-encoding-sniffer';
import { Translator } from 'treeling';
import { Refusal } from './site.js';

const MAX_PAGE_BYTES = 1 << 20;
/** Kept for as long as the isolate lives. */
const translators = new Map<string, Promise<Translator>>();

/** A page's text, in the charset that a browser would find. */
export async function readPage(response: Response) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_PAGE_BYTES) break;
      chunks.push(chunk);
    }
  } catch {
    throw new Refusal(502, 'The origin did not send the whole page');
  }
  if (size > MAX_PAGE_BYTES) throw new Refusal(502, `The page is over the limit of ${MAX_PAGE_BYTES} bytes`);
  const page = await new Blob(chunks).bytes();
  const transportLayerEncodingLabel = /charset=["']?([\w:.-]+)/i.exec(
    response.headers.get('Content-Type') ?? '',
  )?.[1];
  const declared = sniff(page, { transportLayerEncodingLabel, defaultEncoding: '' });
  const charset = declared || 'utf-8';
  try {
    // A stray byte is forgiven, as in a browser, unless UTF-8 is only a guess.
    return new TextDecoder(charset, { fatal: !declared, ignoreBOM: false }).decode(page);
  } catch {
    throw new Refusal(502, `The page cannot be read as ${charset}`);
  }
}

export async function translate(
  html: string,
  sourceLanguage: string,
  targetLanguage: string,
  context: ExecutionContext,
) {
  let loading = translators.get(targetLanguage);
  if (!loading) {
    loading = Translator.create({ sourceLanguage, targetLanguage });
    translators.set(targetLanguage, loading);
    // Others wait for this load, so it must outlast the request; after a failure the next one tries again.
    context.waitUntil(loading.catch(() => translators.delete(targetLanguage)));
  }
  try {
    return await (await loading).translate(html, { format: 'html' });
  } catch (error) {
    throw new Refusal(500, (error as Error).message);
  }
}

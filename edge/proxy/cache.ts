/** Whether the answer to a request may be meant for its sender alone. */
export function isPersonal({ method, headers }: Request) {
  return !['GET', 'HEAD'].includes(method) || headers.has('Cookie') || headers.has('Authorization');
}

/** Whether the origin forbids giving this answer to anyone else. */
export function isPrivate({ headers }: Response) {
  return (
    headers.has('Set-Cookie') ||
    /\b(private|no-store)\b/i.test(headers.get('Cache-Control') ?? '') ||
    /\*/.test(headers.get('Vary') ?? '')
  );
}

/**
 * The text that `work` gives for `inputs`, kept for a day. Many static hosts want every request to reach
 * them; a page that they send unchanged is still translated only once.
 */
export async function remember(inputs: string[], work: () => Promise<string>, context: ExecutionContext) {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(inputs.join('\n')));
  const key = `https://translations.invalid/${new BigUint64Array(digest).join('-')}`;
  const cache = await caches.open('translations');
  const kept = await cache.match(key);
  if (kept) return kept.text();
  const text = await work();
  context.waitUntil(cache.put(key, new Response(text, { headers: { 'Cache-Control': 'max-age=86400' } })));
  return text;
}

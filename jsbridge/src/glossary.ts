/** Terms and their translations, or the text of a CSV or TSV file of them. An empty translation keeps the term. */
export type Glossary = Record<string, string> | Iterable<readonly [string, string]> | string;

export const NO_GLOSSARY = ['form=pairs'];

/** A glossary as a request to the module, which is what reads and checks it. */
export function glossaryRequest(glossary: Glossary): string[] {
  if (typeof glossary === 'string') return ['form=table', glossary];
  // A file's bytes or a forgotten `await` would otherwise pass for an empty glossary.
  const iterable = Symbol.iterator in Object(glossary);
  if (!iterable && Object.prototype.toString.call(glossary) !== '[object Object]') {
    throw new TypeError('A glossary is an object, a list of pairs, or the text of a CSV or TSV file');
  }
  const request = [...NO_GLOSSARY];
  for (const pair of iterable ? (glossary as Iterable<unknown>) : Object.entries(glossary)) {
    if (!Array.isArray(pair) || pair.length !== 2 || pair.some((term) => typeof term !== 'string')) {
      throw new TypeError(`Glossary entry ${(request.length + 1) / 2} is not a pair of strings: ${pair}`);
    }
    request.push(...pair);
  }
  return request;
}

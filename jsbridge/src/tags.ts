/** A language tag in its canonical form. A malformed one is a RangeError. */
export function canonical(tag: string): string {
  return Intl.getCanonicalLocales(`${tag}`)[0] as string;
}

/** Whether two tags name one written language: `es-MX` fits `es`, but `zh-TW` does not fit `zh`. */
export function fits(a: string, b: string): boolean {
  if (a === b) return true;
  const [one, other] = [new Intl.Locale(a), new Intl.Locale(b)];
  return one.language === other.language && one.maximize().script === other.maximize().script;
}

// Storage may be forbidden or full; the page then works, and forgets.

export function recall(key: string): string {
  try {
    return localStorage.getItem(`treeling-app ${key}`) ?? '';
  } catch {
    return '';
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`treeling-app ${key}`, value);
  } catch {}
}

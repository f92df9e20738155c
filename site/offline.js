import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';

/** Gives a folder the service worker of docs/offline.md, with its blanks filled in. */
export function writeServiceWorker(folder) {
  const files = readdirSync(folder, { recursive: true })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => name !== 'sw.js' && statSync(join(folder, name)).isFile())
    .sort();
  const hash = createHash('sha256');
  for (const name of files) hash.update(name).update(readFileSync(join(folder, name)));
  const pages = files.filter((name) => !name.startsWith('treeling/'));
  const hasTreeling = pages.length < files.length;
  writeFileSync(
    join(folder, 'sw.js'),
    readFileSync(new URL('sw.js', import.meta.url), 'utf8')
      .replace(/(?<=const VERSION = ).*/, `'${hash.digest('hex').slice(0, 12)}';`)
      .replace(/(?<=const PAGES = ).*/, `${JSON.stringify(pages)};`)
      .replace(/(?<=const TREELING = ).*/, hasTreeling ? '$&' : '[];'),
  );
}

// `treeling train` from text to a tuned and packed model, on all cores. With --all, also on all of es-en.
import { readdirSync, writeFileSync } from 'node:fs';
import { figure, scratch, shared, table, treeling, unzipped } from './support.js';

const lines = (file) => unzipped(file).split('\n').slice(0, -1);

function train(name, from, devs, files, pairs) {
  const args = ['train', '--from', from, '--to', 'en', '--out', scratch('model')];
  const { seconds, mib } = treeling([...args, ...devs.flatMap((dev) => ['--dev', dev]), ...files], {
    memory: true,
  });
  return [name, figure(pairs), figure(seconds), figure(mib)];
}

const multi30k = (name) => shared(`data/multi30k/${name}.gz`);
const rows = [train('Multi30k', 'de', [multi30k('val.de')], [multi30k('train.de')], 29_000)];

if (process.argv.includes('--all')) {
  const files = (part, language) =>
    readdirSync(shared(`data/es-en/${part}`))
      .filter((name) => name.endsWith(`.${language}.gz`))
      .map((name) => shared(`data/es-en/${part}/${name}`));
  const quarter = (language) =>
    files('train', language)
      .flatMap(lines)
      .filter((_, i) => i % 4 === 0);
  for (const language of ['es', 'en'])
    writeFileSync(scratch(`quarter.${language}`), quarter(language).join('\n'));
  rows.push(
    train('a quarter of es-en', 'es', files('dev', 'es'), [scratch('quarter.es')], quarter('es').length),
  );
  rows.push(
    train(
      'es-en',
      'es',
      files('dev', 'es'),
      files('train', 'es'),
      files('train', 'es').flatMap(lines).length,
    ),
  );
}
table('Training', ['corpus', 'pairs', 'seconds', 'peak MiB'], rows);

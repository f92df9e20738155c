#!/usr/bin/env node
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describe } from './errors.js';
import { init, shippedPairs } from './init.js';

const usage = 'usage: treeling init DIR [--pairs en-es,es-en] [--quality fast|best]';
const help = `${usage}

Copies the language switch and its models to DIR/treeling. DIR is the folder that your site is served from.
Run it again to update them or to add pairs.

  --pairs     source-target, from: ${shippedPairs.join(', ')} (default: all)
  --quality   best adds up to 4 MB a pair, for a slower and better translation (default: as before, or fast)`;

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      pairs: { type: 'string', multiple: true },
      quality: { type: 'string' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean' },
    },
  });
  if (values.help) return help;
  if (values.version) return VERSION;
  const [command, site, ...rest] = positionals;
  if (command !== 'init' || !site || rest.length) throw new Error(usage);
  const pairs = values.pairs
    ?.join()
    .toLowerCase()
    .match(/[^\s,]+/g);
  if (pairs === null) throw new Error(usage);
  const { quality } = values;
  if (quality !== undefined && quality !== 'fast' && quality !== 'best') throw new Error(usage);
  const installed = await init(site, pairs, quality);
  return `${join(site, 'treeling')} has ${installed.join(', ')}. Add this line to each page, where the switch should be:

  <script type="module" src="/treeling/switch.js"></script> <treeling-switch${quality === 'best' ? ' quality="best"' : ''}></treeling-switch>

If the site is served under a sub-path, put that before /treeling.`;
}

try {
  console.log(await main());
} catch (error) {
  console.error(`treeling: ${describe(error)}`);
  process.exitCode = 1;
}

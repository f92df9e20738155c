// A bundler cannot know which models a program will ask for, so this plugin is told.
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';
import type { Quality } from './manifest.js';
import { checkPairs, gather } from './site-files.js';

export interface Options {
  /** Such as `es-en`. Every shipped pair, unless given. */
  pairs?: readonly string[];
  /** `best` adds each model's blob for it. */
  quality?: Quality;
}

const ENTRY = fileURLToPath(new URL('treeling.js', import.meta.url)).replaceAll('\\', '/');
/** The files that the bundle takes the place of. */
const BUNDLED = ['treeling.js', 'switch.js', 'polyfill.js'];

/** Puts the worker, the module and models under treeling/ in a Vite app, and has the bundle look there. */
export default function treeling({ pairs = SHIPPED_PAIRS, quality = 'fast' }: Options = {}): Plugin {
  checkPairs(pairs);
  let folder: string | undefined; // on the development server

  const relocate: Plugin = {
    name: 'treeling',
    enforce: 'pre',
    async transform(code, id) {
      if (id.split('?')[0] !== ENTRY) return;
      let home = `new URL(${JSON.stringify(folder)}, location.href)`;
      if (!folder) {
        for (const [name, source] of await gather(pairs, quality)) {
          if (BUNDLED.includes(name)) continue;
          const reference = this.emitFile({ type: 'asset', fileName: `treeling/${name}`, source });
          if (name === 'pairs.json')
            home = `new URL(import.meta.ROLLUP_FILE_URL_${reference}, location.href)`;
        }
      }
      return { code: code.replaceAll('import.meta.url', () => home), map: null };
    },
  };

  return {
    ...relocate,
    config: () => ({ optimizeDeps: { exclude: ['treeling'] }, worker: { plugins: () => [relocate] } }),
    async configureServer({ config, middlewares }) {
      folder = `${config.base}treeling/`;
      const files = await gather(pairs, quality);
      middlewares.use(folder, ({ url = '' }, response, next) => {
        const file = files.get(url.slice(1));
        if (!file) return next();
        if (url.endsWith('.js')) response.setHeader('Content-Type', 'text/javascript');
        response.end(file);
      });
    },
  };
}

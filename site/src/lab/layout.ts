// Turns DOT into SVG, in a worker because a large graph takes seconds.
import { instance } from '@viz-js/viz';
import { describe } from '../../../jsbridge/src/errors.js';
import type { Answer } from './thread.js';

const graphviz = instance();
const answer = (message: Answer<string>) => postMessage(message);

addEventListener('message', async ({ data }: MessageEvent<string>) => {
  try {
    answer({ result: (await graphviz).renderString(data, { format: 'svg' }) });
  } catch (error) {
    answer({ error: describe(error), fatal: true });
  }
});

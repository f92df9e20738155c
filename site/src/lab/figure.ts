import { describe } from '../../../jsbridge/src/errors.js';
import { button, create } from '../dom.js';
import { download } from './download.js';
import { draw } from './drawing.js';

const ZOOM_STEP = 1.4;
const ZOOM_RANGE = 16;
/** A drawing shrinks to fit only as long as its words can be read; after that it scrolls. */
const SMALLEST_FIT = 0.55;
const MOST_WORDS_READ = 80;

function labels(svg: SVGSVGElement): string {
  const all = Array.from(svg.querySelectorAll('text'), (text) => text.textContent);
  return all.slice(0, MOST_WORDS_READ).join(', ') + (all.length > MOST_WORDS_READ ? ', and more' : '');
}

function controls(svg: SVGSVGElement, name: string): HTMLElement {
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
  const fileName = `${
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'figure'
  }.svg`;
  const natural = svg.hasAttribute('width') ? svg.width.baseVal.value : svg.viewBox.baseVal.width;
  svg.style.width = `clamp(${natural * SMALLEST_FIT}px, 100%, ${natural}px)`;
  const zoom = (factor: number) => () => {
    const width = svg.getBoundingClientRect().width * factor;
    svg.style.width = `clamp(${natural / ZOOM_RANGE}px, ${width}px, ${natural * ZOOM_RANGE}px)`;
  };
  return create(
    'span',
    { className: 'controls' },
    button('−', zoom(1 / ZOOM_STEP), { ariaLabel: `Zoom out: ${name}` }),
    button('+', zoom(ZOOM_STEP), { ariaLabel: `Zoom in: ${name}` }),
    button('Download SVG', () => download(file, fileName), { ariaLabel: `Download SVG: ${name}` }),
  );
}

/** A figure of DOT or SVG, busy until drawn. A screen reader gets the description, or else the labels. */
export function figure(source: string, name: string, description?: string): HTMLElement {
  const caption = create('figcaption', {}, create('span', {}, name));
  const canvas = create('div', { className: 'canvas' }, create('p', { className: 'note' }, 'Drawing…'));
  const made = create('figure', { className: 'figure', ariaBusy: 'true' }, caption, canvas);
  // A figure that was replaced while it waited, as happens during typing, is not worth laying out.
  let shown = false;
  requestAnimationFrame(() => {
    shown = made.isConnected;
  });
  draw(source, () => made.isConnected || !shown)
    .then((svg) => {
      if (!svg) return;
      caption.append(controls(svg, name));
      svg.ariaHidden = 'true';
      Object.assign(canvas, {
        tabIndex: 0,
        role: 'img',
        ariaLabel: `${name}: ${description ?? labels(svg)}`,
      });
      canvas.replaceChildren(svg);
    })
    .catch((error) =>
      canvas.replaceChildren(create('p', { className: 'error' }, `Not drawn: ${describe(error)}.`)),
    )
    .finally(() => {
      made.ariaBusy = 'false';
    });
  return made;
}

import { script } from './assets.js';
import { Thread } from './thread.js';

const PATIENCE_S = 20;
const SVG = 'http://www.w3.org/2000/svg';
const SHAPES = /^(svg|g|title|text|tspan|path|polygon|polyline|line|rect|circle|ellipse)$/;
const LOOKS =
  /^(viewBox|width|height|transform|class|points|d|[cdr]?[xy][12]?|r|opacity|(fill|stroke|font|text)(-.+)?|.*baseline.*|xml:space)$/;

const layoutScript = script('layout.js');

class Graphviz extends Thread<string, string> {
  #last: Promise<unknown> = Promise.resolve();

  /** A graph's time runs from its turn, and one that is no longer `wanted` by then is passed over. */
  layOut(dot: string, wanted: () => boolean): Promise<string | undefined> {
    const turn = this.#last.then(async () => {
      await layoutScript();
      if (!wanted()) return;
      const signal = AbortSignal.timeout(PATIENCE_S * 1000);
      return this.ask(dot, { signal }).catch((error) => {
        throw signal.aborted ? new Error(`it is too large to lay out in ${PATIENCE_S} seconds`) : error;
      });
    });
    this.#last = turn.catch(() => {});
    return turn;
  }
}

const graphviz = new Graphviz(async () => new Worker(await layoutScript(), { type: 'module' }));

/** A copy with shapes and text alone: no link, script, image or style, and nothing that names an address. */
function inert(node: Node): Node[] {
  if (node instanceof Text) return [new Text(node.data)];
  if (!(node instanceof Element)) return [];
  const children = Array.from(node.childNodes).flatMap(inert);
  if (node.localName === 'a') return children;
  if (!SHAPES.test(node.localName)) return [];
  const copy = document.createElementNS(SVG, node.localName);
  for (const { namespaceURI, name, value } of Array.from(node.attributes)) {
    if (LOOKS.test(name) && !/url|\\/i.test(value)) copy.setAttributeNS(namespaceURI, name, value);
  }
  for (const child of children) copy.append(child);
  return [copy];
}

/** Draws DOT or SVG. */
export async function draw(source: string, wanted: () => boolean): Promise<SVGSVGElement | undefined> {
  const text = /^\s*</.test(source) ? source : await graphviz.layOut(source, wanted);
  if (text === undefined) return;
  // XML has no way to write control characters.
  const xml = text.replace(/[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu, '\uFFFD');
  const parsed = new DOMParser().parseFromString(xml, 'image/svg+xml');
  const [svg] = inert(parsed.documentElement);
  if (parsed.querySelector('parsererror') || !(svg instanceof SVGSVGElement))
    throw new Error('it is not SVG');
  return svg;
}

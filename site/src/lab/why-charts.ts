// The two drawings that are tables rather than graphs. They hold their own colours, so a download looks the same.

export interface Alternative {
  text: string;
  score: number;
  values: number[];
}

const [INK, FAINT, LINE, STRIPE] = ['#1f2937', '#56625a', '#dcdfd6', '#f6f5f0'];
const [GAIN, LOSS] = ['#1b7046', '#c2410c'];
const FONT = 'Helvetica, Arial, sans-serif';

type Attributes = Record<string, string | number>;

function draw(tag: string, attributes: Attributes, ...children: (Node | string)[]) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

function sheet(width: number, height: number, parts: Node[]) {
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const paper = draw('rect', { width, height, fill: '#fff' });
  const svg = draw('svg', { ...size, 'font-family': FONT, 'font-size': 13, fill: INK }, paper, ...parts);
  return new XMLSerializer().serializeToString(svg);
}

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
ruler.font = `13px ${FONT}`;
const widest = (texts: string[]) => Math.ceil(Math.max(0, ...texts.map((t) => ruler.measureText(t).width)));

const label = (x: number, y: number, text: string, attributes: Attributes = {}) =>
  draw('text', { x, y, ...attributes }, text);

export const fixed = (n: number) => (n <= -0.005 ? '−' : '') + Math.abs(n).toFixed(2);
export const signed = (n: number) => (n >= 0.005 ? '+' : '') + fixed(n);
const brief = (n: number) => String(Number(n.toPrecision(3))).replace('-', '−');

/** Source words across, target words down, and a filled cell for each link. */
export function matrix(source: string[], target: string[], links: [number, number][]) {
  const cell = source.length > 20 ? 18 : 26;
  const slant = Math.ceil(widest(source) * 0.77);
  const [left, top] = [widest(target) + 20, slant + 24];
  const square = (x: number, y: number, attributes: Attributes, ...children: Node[]) =>
    draw(
      'rect',
      {
        x: left + x * cell,
        y: top + y * cell,
        width: cell - 2,
        height: cell - 2,
        rx: cell / 5,
        ...attributes,
      },
      ...children,
    );
  return sheet(left + source.length * cell + slant, top + target.length * cell + 10, [
    ...source.map((word, x) =>
      label(0, 0, word, { transform: `translate(${left + (x + 0.5) * cell + 1} ${top - 7}) rotate(-50)` }),
    ),
    ...target.map((word, y) => label(left - 8, top + (y + 0.5) * cell + 4, word, { 'text-anchor': 'end' })),
    ...target.flatMap((_, y) => source.map((_, x) => square(x, y, { fill: '#eeefe9' }))),
    ...links.map(([x, y]) =>
      square(x, y, { fill: GAIN, class: 'linked' }, draw('title', {}, `${source[x]} → ${target[y]}`)),
    ),
  ]);
}

export interface Share {
  name: string;
  weight: number;
  value: number;
  share: number;
  /** Its share here, less its share in the best translation. */
  difference: number;
}

/** The features that either translation has: first those that differ most, and then the largest. */
export function sharesOf(names: string[], weights: number[], shown: Alternative, best: Alternative): Share[] {
  return names
    .map((name, i) => {
      const [weight = 0, value = 0, rival = 0] = [weights[i], shown.values[i], best.values[i]];
      const difference = weight * (value - rival);
      return {
        name,
        weight,
        value,
        share: weight * value,
        difference: Math.abs(difference) < 1e-4 ? 0 : difference,
      };
    })
    .filter(({ share, difference }) => share || difference)
    .sort((a, b) => Math.abs(b.difference) - Math.abs(a.difference) || Math.abs(b.share) - Math.abs(a.share));
}

/** A row for each feature, with bars for its share and, if `compared`, for its difference from the best. */
export function shareChart(shares: Share[], compared: boolean) {
  const [row, top, barWidth] = [22, 28, compared ? 250 : 580];
  const names = widest([...shares.map(({ name }) => name), 'feature']) + 24;
  const bottom = top + shares.length * row;
  const baseline = (i: number) => top + i * row + 15;
  const end = { 'text-anchor': 'end' };
  const heading = { fill: FAINT, 'font-size': 12 };

  function column(left: number, title: string, amounts: number[]) {
    const [low, high] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
    const scale = barWidth / (high - low || 1);
    const zero = left + 60 - low * scale;
    const bar = (amount: number, i: number) => [
      label(left + 48, baseline(i), signed(amount), end),
      draw('rect', {
        x: zero + Math.min(0, amount) * scale,
        y: top + i * row + 5,
        width: Math.max(1, Math.abs(amount) * scale),
        height: 12,
        rx: 2,
        fill: amount > 0 ? GAIN : LOSS,
      }),
    ];
    const total = amounts.reduce((sum, amount) => sum + amount, 0);
    return [
      label(left + 10, 18, title, heading),
      draw('path', { d: `M${zero} ${top}V${bottom}`, stroke: LINE }),
      ...amounts.flatMap((amount, i) => (amount ? bar(amount, i) : [])),
      label(left + 48, bottom + 19, signed(total), { ...end, 'font-weight': 'bold' }),
    ];
  }

  const width = names + 130 + (compared ? 2 : 1) * (barWidth + 80);
  return sheet(width, bottom + 30, [
    label(8, 18, 'feature', heading),
    label(names + 50, 18, 'weight', { ...heading, ...end }),
    label(names + 120, 18, '× value', { ...heading, ...end }),
    ...shares.flatMap(({ name, weight, value }, i) => [
      draw('rect', { y: top + i * row, width, height: row, rx: 4, fill: i % 2 ? '#fff' : STRIPE }),
      label(8, baseline(i), name),
      label(names + 50, baseline(i), brief(weight), { ...end, fill: FAINT }),
      label(names + 120, baseline(i), brief(value), { ...end, fill: FAINT }),
    ]),
    draw('path', { d: `M0 ${bottom + 1}H${width}`, stroke: LINE }),
    label(8, bottom + 19, 'score', { 'font-weight': 'bold' }),
    ...column(
      names + 130,
      '= share',
      shares.map(({ share }) => share),
    ),
    ...(compared
      ? column(
          names + 210 + barWidth,
          'difference from the best',
          shares.map(({ difference }) => difference),
        )
      : []),
  ]);
}

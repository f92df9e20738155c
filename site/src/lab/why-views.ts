// The panels that explain one sentence.
import { create } from '../dom.js';
import { figure } from './figure.js';
import { type Alternative, fixed, matrix, type Share, shareChart, sharesOf, signed } from './why-charts.js';

interface Rule {
  kind: string;
  text: string;
  score: number;
  discontiguous: boolean;
}

/** As lab/why gives it. */
export interface Sentence {
  text: string;
  source: string[];
  target: string[];
  alignment: [number, number][];
  rules: Rule[];
  alternatives: Alternative[];
  derivation: string;
  syntax: string;
  lattice: string;
  order: string[] | null;
}

export interface Answer {
  translation: string;
  features: string[];
  weights: number[];
  sentences: Sentence[];
}

const FOLDED =
  'This model keeps one number for each rule, so “Rules” is the weighted sum of the rules’ own features.';

const WORD = /([\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?)/gu;

const span = (className: string, ...text: (Node | string)[]) => create('span', { className }, ...text);

const panel = (name: string, title: string, help: string, ...content: Node[]) =>
  create(
    'section',
    { className: `why-panel why-${name}`, ariaLabel: title },
    create('h3', {}, title),
    create('p', { className: 'why-help' }, help),
    ...content,
  );

function ruleRow({ kind, text, score, discontiguous }: Rule, link: number) {
  const [, source, target] = text.split(' ||| ');
  const notes = [...(link && kind !== 'rule' ? [kind] : []), ...(discontiguous ? ['discontiguous'] : [])];
  const sides =
    source === undefined
      ? [span('why-faint', 'joins its pieces in order')]
      : [source, span('why-faint', ' → '), target || '∅'];
  return create(
    'li',
    { className: link ? `link-${link}` : '', tabIndex: link ? -1 : 0 },
    span('why-number', link ? String(link) : 'S'),
    span('why-rule', ...sides, ...notes.map((note) => span(`why-note why-${note}`, note))),
    span('why-score', signed(score)),
  );
}

/** The list is one stop of the Tab key, and arrows move through it. */
function ruleList(rules: Rule[]) {
  const list = create('ol', { className: 'why-rules', ariaLabel: 'Rules used' }, ...rules.map(ruleRow));
  list.onkeydown = (event) => {
    const row = event.target as HTMLElement;
    const next = { ArrowDown: row.nextSibling, ArrowUp: row.previousSibling }[event.key];
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    [row.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  };
  return list;
}

/** Pointing at a node or a rule, or focusing one, lights all that share its link. */
export function lightLinks(root: HTMLElement): void {
  const light = ({ target }: Event) => {
    for (const lit of root.querySelectorAll('.why-lit')) lit.classList.remove('why-lit');
    const classes = (target as Element).closest('[class*="link-"]')?.classList ?? [];
    const link = [...classes].find((name) => name.startsWith('link-'));
    if (link) for (const node of root.getElementsByClassName(link)) node.classList.add('why-lit');
  };
  root.addEventListener('pointerover', light);
  root.addEventListener('focusin', light);
}

function verdict(shares: Share[], gap: number): string {
  const list = (sign: number) =>
    shares
      .filter(({ difference }) => difference * sign >= 0.005)
      .slice(0, 2)
      .map(({ name, difference }) => `${name} (${signed(difference)})`)
      .join(' and ');
  const [lost, won] = [list(-1), list(1)];
  if (!lost) return 'It is level with the best, to two decimal places.';
  return `It is ${fixed(gap)} behind the best. It loses most on ${lost}${won && `, and gains on ${won}`}.`;
}

/** A text with the words that the best lacks in bold. If it only leaves words out, a note names those. */
function contrast(text: string, best: string) {
  const unused: string[] = best.match(WORD) ?? [];
  const pieces = text.split(WORD).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const place = unused.indexOf(piece);
    if (place < 0) return create('b', {}, piece);
    unused.splice(place, 1);
    return piece;
  });
  const onlyOmits = unused.length > 0 && pieces.every((piece) => typeof piece === 'string');
  return onlyOmits
    ? [span('why-text', ...pieces), span('why-note', `without ${unused.join(', ')}`)]
    : [span('why-text', ...pieces)];
}

function kBest({ features, weights }: Answer, alternatives: Alternative[]) {
  const best = alternatives[0] as Alternative;
  const summary = create('p', { className: 'why-verdict', ariaLive: 'polite' });
  const chart = create('div');
  function show(shown: Alternative, rank: number) {
    const shares = sharesOf(features, weights, shown, best);
    summary.textContent = rank
      ? verdict(shares, best.score - shown.score)
      : 'This is the translation: no other scores higher.';
    const spoken = shares.map(({ name, share }) => `${name} ${signed(share)}`).join(', ');
    chart.replaceChildren(
      figure(shareChart(shares, rank > 0), `Features of translation ${rank + 1}`, spoken),
    );
  }
  const first = Math.min(1, alternatives.length - 1);
  const rows = alternatives.map((alternative, rank) => {
    const choice = create('input', { type: 'radio', name: 'why-alternative', checked: rank === first });
    choice.onchange = () => show(alternative, rank);
    return create(
      'label',
      {},
      choice,
      span('why-rule', ...contrast(alternative.text, best.text)),
      span('why-score why-faint', rank ? signed(alternative.score - best.score) : 'best'),
      span('why-score', fixed(alternative.score)),
    );
  });
  show(alternatives[first] as Alternative, first);
  return panel(
    'best',
    alternatives.length > 1 ? `The ${alternatives.length} best` : 'The only translation',
    'A score is the sum of each feature’s weight times its value. Choose a translation to see what set it apart.',
    create('div', { className: 'why-choices', role: 'radiogroup', ariaLabel: 'Translations' }, ...rows),
    summary,
    chart,
    ...(features.includes('Rules') ? [create('p', { className: 'why-help' }, FOLDED)] : []),
  );
}

export function panels(answer: Answer, s: Sentence): HTMLElement[] {
  const dashed = s.rules.some((rule) => rule.discontiguous)
    ? ' A dashed border marks a discontiguous rule, which writes several fragments.'
    : '';
  const trees = `The source is above and the translation below. Nodes of one number and colour are one rule.${dashed}`;
  const syntax = `The trees that the model’s rules carry. Nodes of one colour come from one rule.${dashed}`;
  const lattice = `Each path is an order in which the words may be read, with their tags. The bold one was chosen: ${s.order?.join(' ')}`;
  const spoken = `“${s.source.join(' ')}” above “${s.target.join(' ')}”, joined by the rules in the list`;
  const links = s.alignment.map(([from, to]) => `${s.source[from]} to ${s.target[to]}`).join(', ');
  return [
    panel('derivation', 'Derivation', trees, figure(s.derivation, 'Derivation trees', spoken)),
    panel(
      'used',
      'Rules',
      'Their scores add up to the translation’s. Point at one to find its nodes.',
      ruleList(s.rules),
    ),
    panel(
      'alignment',
      'Alignment',
      'Which words of the source each word came from.',
      figure(matrix(s.source, s.target, s.alignment), 'Alignment matrix', links),
    ),
    ...(s.syntax ? [panel('syntax', 'Syntax', syntax, figure(s.syntax, 'Syntax trees'))] : []),
    ...(s.lattice ? [panel('lattice', 'Reorderings', lattice, figure(s.lattice, 'Reordering lattice'))] : []),
    kBest(answer, s.alternatives),
  ];
}

import { create } from '../dom.js';
import { figure } from './figure.js';
import type { Editor, Fault } from './workbench-editor.js';
import type { Words } from './workbench-grid.js';

type Row = { cells: string[]; line?: number };
type Step = {
  title: string;
  text?: string;
  head?: string[];
  rows?: Row[];
  margins?: boolean;
  dot?: string;
  caption?: string;
  cut?: string;
};
export type Sheet = { answer: string; grid?: Words; steps?: Step[]; fault?: Fault };

/** Margins, which stand in square brackets, are set off. */
function cell(text: string, margins?: boolean) {
  const parts = margins ? text.split(/(\[[^[\]]*\])/) : [text];
  return create(
    'td',
    {},
    ...parts.map((part, i) => (i % 2 ? create('span', { className: 'margins' }, part) : part)),
  );
}

function table({ title, head = [], rows = [], margins }: Step, grammar?: Editor) {
  const numbered = grammar && rows.some(({ line }) => line);
  const names = [...head, ...(numbered ? ['From'] : [])].map((name) => create('th', { scope: 'col' }, name));
  const body = rows.map(({ cells, line }) =>
    create(
      'tr',
      {},
      ...cells.map((text) => cell(text, margins)),
      ...(numbered ? [create('td', {}, line ? grammar.jumper(line) : '')] : []),
    ),
  );
  return create(
    'div',
    { className: 'scroll', tabIndex: 0, role: 'group', ariaLabel: title },
    create('table', {}, create('thead', {}, create('tr', {}, ...names)), create('tbody', {}, ...body)),
  );
}

function section(step: Step, grammar?: Editor) {
  const made = create('section', { className: 'step' }, create('h3', {}, step.title));
  if (step.text) made.append(create('p', {}, step.text));
  if (step.rows) made.append(table(step, grammar));
  else if (step.head) made.append(create('p', {}, 'None.'));
  if (step.cut) made.append(create('p', { className: 'cut' }, step.cut));
  if (step.dot) made.append(figure(step.dot, step.caption ?? step.title));
  return made;
}

/** The steps of a sheet. Those that an edit leaves as they were keep their drawing, zoom and scrolling. */
export class Steps {
  readonly element = create('div', { className: 'steps' });
  #shown: string[] = [];

  show(steps: Step[], grammar?: Editor): void {
    const keys = steps.map((step) => JSON.stringify(step));
    for (const [i, step] of steps.entries()) {
      const old = this.element.children[i];
      if (!old) this.element.append(section(step, grammar));
      else if (keys[i] !== this.#shown[i]) old.replaceWith(section(step, grammar));
    }
    while (this.element.children.length > steps.length) this.element.lastElementChild?.remove();
    this.#shown = keys;
  }
}

import { create } from '../dom.js';

export const count = (n: number, noun: string) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

/** A message of the command line as a sentence. One that starts with a file's name keeps its case. */
export const sentence = (text: string, end = '.') =>
  text.replace(/^[a-z]+[ ,]|^[a-z]+$/, (word) => word.charAt(0).toUpperCase() + word.slice(1)) + end;

export const card = (title: string, ...children: Node[]) =>
  create('div', { className: 'card' }, create('h3', {}, title), ...children);

export const field = (label: string, control: HTMLElement) =>
  create('label', { className: 'field' }, label, control);

export function sampleTable(caption: string, headings: string[], rows: string[][] = []) {
  const row = (tag: 'th' | 'td', cells: string[]) =>
    create('tr', {}, ...cells.map((cell) => create(tag, { dir: 'auto' }, cell)));
  return create(
    'table',
    { hidden: rows.length === 0 },
    create('caption', { className: 'note' }, caption),
    create('thead', {}, row('th', headings)),
    create('tbody', {}, ...rows.map((cells) => row('td', cells))),
  );
}

import { element } from './dom.js';
import type { Line } from './line.js';
import { menuIsOpen, openMenu } from './menu.js';
import { reveal } from './scrolling.js';
import type { Sheet } from './sheet.js';

const source = element<HTMLTextAreaElement>('source');
const target = element('target');

/** Lights a word's counterparts under the pointer, caret or focus, and opens its alternatives. */
export function followPointing(sheet: Sheet, explain: (line: Line) => Promise<void>): void {
  const explaining = new Map<Line, Promise<void>>();
  let lit: Element[] = [];
  let turn = 0;

  const lineOf = (nodes: Element[]) =>
    sheet.lines.find((line) => nodes.includes(line.mirror) || nodes.includes(line.output));
  const lineAround = (word: Element) => sheet.lines.find((line) => line.output.contains(word));

  async function prepare(line: Line | undefined): Promise<void> {
    if (line?.state !== 'translated' || !line.explainable) return;
    const done = explaining.get(line) ?? explain(line).finally(() => explaining.delete(line));
    explaining.set(line, done);
    await done;
  }

  /** A line has words only once it is explained, so `find` runs after that. */
  async function light(line?: Line, find?: () => Element | undefined): Promise<Element | undefined> {
    const mine = ++turn;
    if (line?.state === 'translated') await prepare(line);
    const word = find?.();
    if (mine !== turn || menuIsOpen()) return word;
    for (const other of lit) other.classList.remove('lit');
    lit = line && word ? [word, ...line.counterparts(word)] : [];
    for (const other of lit) other.classList.add('lit');
    if (lit[1]) reveal(lit[1]);
    return word;
  }

  function lightUnder({ clientX, clientY }: MouseEvent) {
    // The source's words lie under the text box, which takes the events.
    const under = () => document.elementsFromPoint(clientX, clientY);
    return light(lineOf(under()), () => under().find((node) => node.matches('.word')));
  }

  function lightAtCaret(): void {
    const before = source.value.slice(0, source.selectionStart).split('\n');
    const line = sheet.lines[before.length - 1];
    light(line, () => line?.wordAt(before.at(-1)?.length ?? 0));
  }

  function offer(word: Element | undefined): void {
    const alternatives = word && lineAround(word)?.alternatives(word);
    if (alternatives) openMenu(word as HTMLElement, alternatives);
  }

  /** Focuses the next or the previous word; from the box itself, the first. */
  async function step(from: Element, by: number): Promise<void> {
    const line = lineAround(from);
    for (let at = line ? sheet.lines.indexOf(line) : 0; sheet.lines[at]; at += by) {
      await prepare(sheet.lines[at]);
      const words: Element[] = Array.from(sheet.lines[at]?.output.querySelectorAll('.word') ?? []);
      if (by < 0) words.reverse();
      const next = words[words.indexOf(from) + 1];
      if (next) return (next as HTMLElement).focus();
    }
  }

  for (const side of [source as HTMLElement, target]) {
    side.addEventListener('pointermove', (event) => event.buttons || lightUnder(event));
    side.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || light());
    side.addEventListener('focusout', () => light());
  }
  source.addEventListener('input', () => light());
  element('alternatives').ontoggle = () => target.contains(document.activeElement) || light();
  source.onclick = lightUnder;
  source.addEventListener('keyup', ({ key }) => /^(Arrow|Home|End|Page)/.test(key) && lightAtCaret());

  target.addEventListener('focusin', (event) => {
    const word = event.target as Element;
    if (word !== target) light(lineAround(word), () => word);
  });
  target.onclick = async (event) => {
    if (getSelection()?.type === 'Range' && target.contains(getSelection()?.anchorNode ?? null)) return;
    offer((event.target as Element).closest('.word') ?? (await lightUnder(event)));
  };
  target.onkeydown = (event) => {
    const focused = event.target as Element;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key === 'ArrowRight' || (event.key === 'Enter' && focused === target)) step(focused, 1);
    else if (event.key === 'ArrowLeft') step(focused, -1);
    else if ((event.key === 'Enter' || event.key === ' ') && focused !== target) offer(focused);
    else return;
    event.preventDefault();
  };
}

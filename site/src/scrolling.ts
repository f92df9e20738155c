import { element } from './dom.js';

const editor = element('editor');
const target = element('target');
// A box that was moved from here must not move the other in turn.
const moved = new Set<Element>();

const range = (box: Element) => box.scrollHeight - box.clientHeight;

function move(box: Element, top: number): void {
  const before = box.scrollTop;
  box.scrollTop = top;
  if (box.scrollTop !== before) moved.add(box);
}

/** Scrolls `other` as far through its text as `box` is. */
export function follow(box: Element = editor, other: Element = target): void {
  if (range(box)) move(other, (box.scrollTop / range(box)) * range(other));
}

export function scrollTogether(): void {
  editor.addEventListener('scroll', () => moved.delete(editor) || follow(editor, target));
  target.addEventListener('scroll', () => moved.delete(target) || follow(target, editor));
}

/** Brings a word into view in its own box, and leaves the page and the other box where they are. */
export function reveal(word: Element): void {
  const box = editor.contains(word) ? editor : target;
  const { top, bottom } = word.getBoundingClientRect();
  const view = box.getBoundingClientRect();
  if (top < view.top || bottom > view.bottom) move(box, box.scrollTop + top - view.top - view.height / 2);
}

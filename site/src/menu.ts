import { create, element } from './dom.js';
import type { Alternatives } from './line.js';
import { match, wordsOf, wrapped } from './words.js';

const MARGIN = 8;
const menu = element('alternatives');

export const menuIsOpen = () => menu.matches(':popover-open');

/** Offers a sentence's translations under one of its words, with what would change in bold. */
export function openMenu(word: HTMLElement, { texts, shown, choose }: Alternatives): void {
  const items = texts.map((text) => {
    const matches = match(text, shown);
    const changed = wordsOf(text).filter((_, index) => matches[index] === -1);
    const onclick = () => {
      menu.hidePopover();
      choose(text);
    };
    return create(
      'button',
      { role: 'menuitemradio', ariaChecked: String(text === shown), onclick },
      wrapped(text, changed, (part) => create('b', {}, part)),
    );
  });
  menu.replaceChildren(...items);
  menu.lang = element('target').lang;
  menu.onkeydown = (event) => {
    const at = items.indexOf(document.activeElement as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next)?.focus();
    else if (event.key === 'Tab' || event.key === 'Escape') {
      menu.hidePopover();
      word.focus();
    } else return;
    event.preventDefault();
  };
  menu.showPopover();
  place(word);
  items[texts.indexOf(shown)]?.focus();
}

/** Goes below the sentence, so that it hides neither that nor its source. */
function place(word: Element): void {
  const pane = element('target').getBoundingClientRect();
  const sentence = (word.parentElement ?? word).getBoundingClientRect();
  menu.style.left = `${scrollX + pane.left + MARGIN}px`;
  menu.style.top = `${scrollY + Math.min(sentence.bottom, pane.bottom) + MARGIN}px`;
  menu.style.maxWidth = `${pane.width - 2 * MARGIN}px`;
}

export const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;

/** A new element. Strings among its children are text, never markup. */
export function create<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text: string, onclick: () => void, properties: Partial<HTMLButtonElement> = {}) =>
  create('button', { type: 'button', onclick, ...properties }, text);

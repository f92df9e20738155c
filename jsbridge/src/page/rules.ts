// Which parts of a page are translated, and which elements a sentence runs through.

const YES = '[translate=yes i],[translate=""]';
const MARKED = `${YES},[translate=no i],.notranslate`;
// Icon fonts draw a picture for a word, so their words are code too.
const CODE = 'code,pre,kbd,samp,var,tt,math,.material-icons,[class*=material-symbols]';
const PHRASING = 'a,abbr,b,cite,em,i,mark,q,s,small,span,strong,sub,sup,time,u';

/** Elements that hold nothing for a reader, and do not interrupt a sentence. */
export const UNSEEN = 'script,style,link,meta,template,noscript,wbr';
export const LABELS = ['alt', 'title', 'placeholder', 'aria-label', 'label', 'value'];

export const isElement = (node: Node): node is Element => node.nodeType === 1;
export const isText = (node: Node): node is Text => node.nodeType === 3;
export const hasLetters = (text: string) => /\p{L}/u.test(text);
export const parentOf = (node: Node): Node | undefined => node.parentNode ?? (node as ShadowRoot).host;

/** `closest`, across shadow roots. */
export function nearest(element: Element | undefined, selector: string): Element | undefined {
  return element && (element.closest(selector) ?? nearest(hostOf(element.getRootNode()), selector));
}

// A detached link is a root too, and its `host` is a string.
const hostOf = (root: Node) => (isElement(root) ? undefined : (root as ShadowRoot).host);

function allows(element: Element, selector: string): boolean {
  const mark = nearest(element, selector);
  return !mark || mark.matches(YES);
}

export const allowsLabels = (element: Element) => allows(element, MARKED);

export const allowsText = (element: Element) =>
  !(element as HTMLElement).isContentEditable &&
  !element.matches('textarea,iframe') &&
  allows(element, `${MARKED},${CODE}`);

/** Whether an attribute is read by people alone. The value of a named button is sent with its form. */
export function isLabel(element: Element, name: string): boolean {
  if (name === 'value')
    return element.matches('input:is([type=submit],[type=reset],[type=button]):not([name])');
  return name === 'label' ? element.matches('option,optgroup') : LABELS.includes(name);
}

/** Elements that take a place in a sentence, but no words. */
export const isPicture = (element: Element) => element.matches('img,picture,svg,br');

/** Whether a sentence runs through an element. Style decides: links in a menu are often boxes. */
export function isInline(element: Element): boolean {
  if (element.matches(UNSEEN)) return true;
  if (element.shadowRoot || element.matches('slot,iframe,video,audio,canvas,object,embed')) return false;
  const { display } = getComputedStyle(element);
  if (isPicture(element) || element.matches(CODE)) return /^(inline|math|$)/.test(display);
  const flows = display === 'inline' || (/^(inline|contents|$)/.test(display) && element.matches(PHRASING));
  return flows && [...element.children].every(isInline);
}

/** Whether neighbours are items, such as the links of a menu, and not the words of one sentence. */
export function areItems(nodes: Node[]): boolean {
  const between = nodes.map((node) => (isText(node) ? node.data : '')).join('');
  if (hasLetters(between)) return false;
  const items = nodes.filter(isElement).filter((element) => !isPicture(element));
  if (items.length < 2) return !between.trim();
  const touch = !between && items.every((item) => !/^\s|\s$/.test(item.textContent));
  return touch || items.every((item) => item.matches('a,label'));
}

/** How many pixels an element is above or below the screen. What is hidden comes last. */
export function distanceOf(element: Element): number {
  if (element.localName === 'title') return 0;
  const { top, bottom, width, height } = (element.closest('select') ?? element).getBoundingClientRect();
  return width || height ? Math.max(0, top - innerHeight, -bottom) : Number.MAX_VALUE;
}

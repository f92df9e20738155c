import { Label, type Passage, Run } from './passage.js';
import {
  allowsLabels,
  allowsText,
  areItems,
  distanceOf,
  hasLetters,
  isElement,
  isInline,
  isLabel,
  isPicture,
  LABELS,
  nearest,
  parentOf,
  UNSEEN,
} from './rules.js';

export interface Languages {
  readonly sourceLanguage: string;
  readonly targetLanguage: string;
}

const primary = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
const withoutDigits = (passage: Passage) => passage.source.replace(/\d+/g, '0');

/** Finds the passages below a root, one block at a time, and knows which node has which. */
export class Reader {
  /** Blocks yet to be read. A block is an element or shadow root that no sentence runs through. */
  readonly unread = new Set<Node>();
  /** Passages that want a translation, and attributes that want a given value. */
  readonly found: [Passage, string?][] = [];
  readonly #runs = new Map<Node, Run[]>();
  readonly #labels = new Map<Node, Map<string, Label>>();

  constructor(
    private readonly root: Element | ShadowRoot,
    private readonly languages: Languages,
    private readonly observe: (root: Node) => void,
  ) {
    this.#discover(root);
  }

  /** Puts the original back into the block around a node, and has it read again. */
  invalidate(start: Node | undefined): void {
    let node = start;
    while (node && !this.#runs.has(node)) node = parentOf(node);
    if (!node || this.unread.has(node)) return;
    for (const run of this.#runs.get(node) ?? []) run.end();
    this.unread.add(node);
    // An option's value follows its text.
    this.#labels.get(node)?.get('value')?.end();
  }

  /** Forgets the original of an attribute that the app has set again. */
  abandon(element: Node, name: string): void {
    this.#labels.get(element)?.get(name)?.abandon();
  }

  /** Reads the attributes that the app has set. */
  relabel(element: Element): void {
    if (this.#labels.has(element)) this.#readLabels(element);
    if (element.localName === 'option') this.invalidate(element);
  }

  /** Puts the original back into all below a node, and forgets it. */
  release(node: Node): void {
    this.#dissolve(node);
    for (const label of this.#labels.get(node)?.values() ?? []) label.end();
    this.#labels.delete(node);
    const { shadowRoot, firstElementChild } = node as Element;
    if (shadowRoot) this.release(shadowRoot);
    for (let child = firstElementChild; child; child = child.nextElementSibling) this.release(child);
  }

  /** Has an element read afresh, with all below it, because the rules for it have changed. */
  reconsider(element: Element): void {
    if (!this.#labels.has(element)) return;
    this.release(element);
    if (element === this.root) this.#discover(element);
    else this.invalidate(parentOf(element));
  }

  /** The way down from the root through what is on screen. The caller reads each block to go on. */
  *onScreen(block: Node = this.root): Generator<Node> {
    if (this.unread.has(block)) yield block;
    const { shadowRoot, firstElementChild } = block as Element;
    if (shadowRoot) yield* this.onScreen(shadowRoot);
    let found = false;
    for (let child = firstElementChild; child; child = child.nextElementSibling) {
      if (!this.unread.has(child)) continue;
      const distance = distanceOf(child);
      if (distance === 0) yield* this.onScreen(child);
      else if (found && distance < Number.MAX_VALUE) break;
      found ||= distance === 0;
    }
  }

  read(block: Node): void {
    this.unread.delete(block);
    const element = isElement(block) ? block : (block as ShadowRoot).host;
    if (element === block) {
      this.#readLabels(element);
      if (element.shadowRoot) this.#discover(element.shadowRoot);
    } else this.observe(block);

    const wanted = this.#wantsText(element);
    const previous = this.#runs.get(block) ?? [];
    const runs: Run[] = [];
    for (const nodes of this.#stretches(block, wanted)) {
      const run = new Run(element, block, nodes, (inline) => this.#enter(inline));
      if (!run.hasWords) continue;
      const old = previous[runs.length];
      if (old && withoutDigits(old) === withoutDigits(run)) run.latest = old.latest;
      runs.push(run);
      this.found.push([run]);
    }
    this.#runs.set(block, runs);
    if (runs.length && element.matches('option:not([value])')) {
      this.#label(element, 'value', (element as HTMLOptionElement).value);
    }
  }

  /** The stretches of a block's children that form sentences. Other children are blocks themselves. */
  #stretches(block: Node, wanted: boolean): Node[][] {
    const stretches: Node[][] = [[]];
    for (let node = block.firstChild; node; node = node.nextSibling) {
      if (isElement(node) && !(wanted && node.localName !== 'br' && isInline(node))) {
        this.#discover(node);
        stretches.push([]);
      } else if (wanted) stretches.at(-1)?.push(node);
    }
    return stretches.filter((nodes) => {
      if (!areItems(nodes)) return true;
      for (const item of nodes.filter(isElement)) this.#discover(item);
      return false;
    });
  }

  #enter(inline: Element): boolean {
    if (isPicture(inline) || !this.#wantsText(inline)) {
      this.#discover(inline);
      return false;
    }
    this.#dissolve(inline);
    this.#readLabels(inline);
    return true;
  }

  #discover(block: Node): void {
    if (this.#runs.has(block) || (isElement(block) && block.matches(UNSEEN))) return;
    this.#runs.set(block, []);
    this.unread.add(block);
  }

  #dissolve(block: Node): void {
    for (const run of this.#runs.get(block) ?? []) run.end();
    this.#runs.delete(block);
    this.unread.delete(block);
  }

  #wantsText(element: Element): boolean {
    return allowsText(element) && this.#inSourceLanguage(element);
  }

  /** The caller's word counts for the root and above it; below it, `lang` does. */
  #inSourceLanguage(element: Element): boolean {
    const marked = nearest(element, '[lang]:not([lang=""],html,body)');
    if (!marked || marked.contains(this.root) || this.#labels.get(marked)?.get('lang')?.live) return true;
    return primary(marked.getAttribute('lang') ?? '') === primary(this.languages.sourceLanguage);
  }

  #readLabels(element: Element): void {
    const labels = this.#labels.get(element) ?? new Map<string, Label>();
    this.#labels.set(element, labels);
    const isNew = (name: string) => !labels.get(name)?.live;
    const wanted = () => allowsLabels(element) && this.#inSourceLanguage(element);
    if ((element === this.root || element.hasAttribute('lang')) && isNew('lang') && wanted()) {
      this.#label(element, 'lang', this.languages.targetLanguage);
    }
    for (const name of LABELS) {
      const text = element.getAttribute(name);
      if (!text || !isNew(name) || !hasLetters(text) || !isLabel(element, name)) continue;
      // What is inside an editor is saved with the user's text.
      if (wanted() && !element.parentElement?.isContentEditable) this.#label(element, name);
    }
  }

  #label(element: Element, name: string, value?: string): void {
    const label = new Label(element, name);
    this.#labels.get(element)?.set(name, label);
    this.found.push([label, value]);
  }
}

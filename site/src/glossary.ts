import type { Translator } from 'treeling';
import { element } from './dom.js';
import { nameOf, type Pair, promptsFor, tagOf } from './languages.js';
import { recall, remember } from './storage.js';

/** The glossary box, which remembers one text for each pair. */
export class GlossaryBox {
  readonly #box = element<HTMLTextAreaElement>('glossary');
  #key = '';
  #checked = '';

  constructor(onEdit: () => void) {
    this.#box.oninput = () => {
      remember(this.#key, this.#box.value);
      onEdit();
    };
  }

  get edited(): boolean {
    return this.#box.value !== this.#checked;
  }

  show(pair: Pair): void {
    this.#key = `glossary ${tagOf(pair)}`;
    this.#checked = '';
    this.#box.value = recall(this.#key);
    this.#box.placeholder = `For example:\n${promptsFor(pair.from).glossary}`;
    element('glossary-pair').textContent = `${nameOf(pair.from)} to ${nameOf(pair.to)}`;
    this.#report('');
  }

  /** The glossary's text if the translator accepts it; if not, the box says why. */
  async check(translator: Translator): Promise<string | undefined> {
    const glossary = this.#box.value;
    this.#checked = glossary;
    try {
      await translator.translate('.', { glossary });
      this.#report('');
      return glossary;
    } catch (error) {
      const { name, message } = error as Error;
      if (name !== 'SyntaxError') throw error;
      this.#report(`This edit is not applied: ${message}`);
      return undefined;
    }
  }

  #report(fault: string): void {
    element('glossary-error').textContent = fault;
    this.#box.ariaInvalid = String(fault !== '');
  }
}

import { Engine } from './engine.js';

export type Part = 'train' | 'why' | 'workbench';
export type Files = Record<string, Uint8Array>;
/** A model's folder, made in this page. */
export type Model = { name: string; files: Files };

const models: Model[] = [];
const modelListeners: ((model: Model) => void)[] = [];

/** The address is #part or #part/state. A fragment is never sent to the server. */
export function address(): { part: string; state: string } {
  const [part = '', ...state] = location.hash.slice(1).split('/');
  return { part, state: state.join('/') };
}

/** What a part gets: an engine of its own, the trained models, and its share of the address. */
export class Lab extends Engine {
  readonly models: readonly Model[] = models;
  #state = '';

  constructor(private readonly part: Part) {
    super();
  }

  addModel(model: Model): void {
    models.push(model);
    for (const listener of modelListeners) listener(model);
  }

  /** Tells of the models so far, and of each one to come. */
  onModel(listener: (model: Model) => void): void {
    modelListeners.push(listener);
    for (const model of models) listener(model);
  }

  show(part: Part): void {
    location.hash = part;
  }

  state(): string {
    const { part, state } = address();
    if (part === this.part && state) this.#state = state;
    return this.#state;
  }

  /** Takes text that is fit for a URL, and returns the link to it. */
  setState(state: string): string {
    this.#state = state;
    if (address().part === this.part) history.replaceState(null, '', this.link);
    return this.link;
  }

  /** The address of this part, in its latest state. */
  get link(): string {
    return new URL(`#${this.part}${this.#state && '/'}${this.#state}`, location.href).href;
  }

  /** Tells when a link to a state of this part is followed in the open page. */
  onState(listener: (state: string) => void): void {
    addEventListener('hashchange', () => {
      const { part, state } = address();
      if (part === this.part && state) listener(this.state());
    });
  }
}

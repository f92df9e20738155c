// "Why this translation?": the choice of a model and a text. why-views.ts shows the answer.
import { describe } from '../../../jsbridge/src/errors.js';
import { button, create } from '../dom.js';
import { promptsFor } from '../languages.js';
import type { Lab } from './lab.js';
import { type Choice, openPicked, shipped, unpack } from './why-models.js';
import { type Answer, lightLinks, panels, type Sentence } from './why-views.js';

const TYPING_PAUSE_MS = 250;
/** A sentence of more words needs the page's whole width for its trees. */
const SHORT_SENTENCE = 10;

const examplesFor = ({ from }: Choice) => promptsFor(from).examples;

class Why {
  readonly #choices: Choice[] = [];
  readonly #model = create('select', { ariaLabel: 'Model', onchange: () => this.#choose() });
  readonly #count = create(
    'select',
    { onchange: () => this.#explain() },
    ...['5', '10', '20', '50'].map((count) => create('option', {}, count)),
  );
  readonly #text = create('textarea', { ariaLabel: 'Text to explain', spellcheck: false, rows: 2 });
  readonly #translation = create('output', { ariaLabel: 'Translation' });
  readonly #status = create('span', { className: 'why-status' });
  readonly #error = create('p', { className: 'why-error', role: 'alert' });
  readonly #examples = create('div', { className: 'why-chips', role: 'group', ariaLabel: 'Examples' });
  readonly #sentences = create('div', { className: 'why-chips', role: 'group', ariaLabel: 'Sentences' });
  readonly #panels = create('div', { className: 'why-panels' });
  #typed = false;
  /** Counts the questions, so that only the answer to the latest is shown. */
  #turn = 0;

  constructor(
    element: HTMLElement,
    private readonly lab: Lab,
  ) {
    const bar = create(
      'div',
      { className: 'why-bar' },
      this.#model,
      this.#status,
      create('label', {}, 'Translations ', this.#count),
      ...this.#picker('Open a model’s folder', { webkitdirectory: true }),
      ...this.#picker('Open a zip', { accept: '.zip' }),
    );
    const texts = create('div', { className: 'why-texts' }, this.#text, this.#translation);
    const ask = create('div', { className: 'why-ask' }, bar, texts);
    element.append(ask, this.#error, this.#examples, this.#sentences, this.#panels);
    lightLinks(this.#panels);

    let pause: number;
    this.#text.oninput = () => {
      this.#typed = this.#text.value !== '';
      clearTimeout(pause);
      pause = window.setTimeout(() => this.#explain(), TYPING_PAUSE_MS);
    };
    for (const choice of shipped) this.#add(choice);
    this.#model.selectedIndex = Math.max(
      0,
      shipped.findIndex(({ from }) => from === 'es'),
    );
    if (!lab.models.length) this.#choose();
    lab.onModel(({ name, files }) => this.#open(unpack(lab, name, files)));
  }

  #picker(text: string, kind: Partial<HTMLInputElement>) {
    const input = create('input', { type: 'file', hidden: true, ...kind });
    input.onchange = () => {
      if (input.files?.length) this.#open(openPicked(this.lab, [...input.files]));
      input.value = '';
    };
    return [input, button(text, () => input.click())];
  }

  #add(choice: Choice) {
    this.#choices.push(choice);
    this.#model.append(create('option', { selected: true }, choice.name));
  }

  /** A model that fails to open leaves the page as it was. */
  async #open(opening: Promise<Choice>) {
    this.#status.textContent = 'Opening the model…';
    try {
      this.#add(await opening);
      this.#choose();
    } catch (error) {
      this.#status.textContent = '';
      this.#error.textContent = `Not opened: ${describe(error)}.`;
    }
  }

  get #choice() {
    return this.#choices[this.#model.selectedIndex] as Choice;
  }

  /** An example gives way to one in the new model's language; what the visitor typed stays. */
  #choose() {
    const examples = examplesFor(this.#choice);
    const use = (example: string) => {
      [this.#text.value, this.#typed] = [example, false];
      this.#explain();
    };
    this.#text.lang = this.#examples.lang = this.#sentences.lang = this.#choice.from;
    this.#translation.lang = this.#choice.to;
    this.#text.placeholder = promptsFor(this.#choice.from).placeholder || 'Type a sentence…';
    this.#examples.replaceChildren(...examples.map((example) => button(example, () => use(example))));
    if (this.#typed) this.#explain();
    else use(examples[1] ?? '');
  }

  async #explain() {
    const turn = ++this.#turn;
    const request = { text: this.#text.value, alternatives: Number(this.#count.value) };
    let [answer, fault]: [Answer | undefined, string] = [undefined, ''];
    this.#panels.ariaBusy = 'true';
    try {
      if (request.text.trim()) {
        const files = await this.#choice.blobs((fraction) => {
          if (turn === this.#turn)
            this.#status.textContent = `Fetching the model… ${Math.round(fraction * 100)}%`;
        });
        if (turn !== this.#turn) return;
        this.#status.textContent = 'Translating…';
        answer = (await this.lab.call<Answer>('why.explain', request, { files })).json;
      }
    } catch (error) {
      fault = `Not explained: ${describe(error)}.`;
    }
    if (turn !== this.#turn) return;
    this.#status.textContent = '';
    this.#error.textContent = fault;
    this.#panels.ariaBusy = 'false';
    this.#show(answer);
  }

  #show(answer?: Answer) {
    this.#translation.textContent = answer?.translation ?? '';
    this.#sentences.replaceChildren();
    this.#panels.replaceChildren();
    if (!answer) return;
    const tabs = answer.sentences.map((sentence, i) => button(`${i + 1}. ${sentence.text}`, () => select(i)));
    const select = (chosen: number) => {
      const sentence = answer.sentences[chosen] as Sentence;
      for (const [i, tab] of tabs.entries()) tab.ariaPressed = String(i === chosen);
      this.#panels.classList.toggle('why-long', sentence.source.length > SHORT_SENTENCE);
      this.#panels.replaceChildren(...panels(answer, sentence));
    };
    if (tabs.length > 1) this.#sentences.append(...tabs);
    select(0);
  }
}

export function mount(element: HTMLElement, lab: Lab): void {
  new Why(element, lab);
}

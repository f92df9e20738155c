import { describe } from '../../../jsbridge/src/errors.js';
import { button, create } from '../dom.js';
import type { Lab } from './lab.js';
import { Editor, type Field } from './workbench-editor.js';
import { Grid } from './workbench-grid.js';
import { decode, encode, type State, type Values } from './workbench-link.js';
import { type Sheet, Steps } from './workbench-sheet.js';

type Example = {
  id: string;
  title: string;
  lesson: string;
  fields: Field[];
  variants?: { title: string; values: Values }[];
};

const PAUSE_MS = 120;
const PATIENCE_S = 5;

/** One example: its editors, and its working, which follows them. */
class Bench {
  readonly element: HTMLElement;
  readonly #editors = new Map<string, Editor>();
  readonly #grid?: Grid;
  readonly #steps = new Steps();
  readonly #answer = create('p', { className: 'answer', role: 'status' }, 'Working…');
  readonly #shared = create('div', { className: 'field', role: 'status' });
  readonly #results = create(
    'div',
    { className: 'results', ariaBusy: 'true' },
    this.#answer,
    this.#steps.element,
  );
  #timer = 0;
  #edits = 0;
  #working = false;

  constructor(
    private readonly lab: Lab,
    private readonly example: Example,
    values: Values,
  ) {
    const fields = create('div', { className: 'fields' });
    for (const field of example.fields) {
      const editor = new Editor(field, values[field.name] ?? field.value, () => this.#edited());
      this.#editors.set(field.name, editor);
      if (field.name === 'links') {
        this.#grid = new Grid(editor.control);
        fields.append(this.#grid.element);
      }
      fields.append(editor.element);
    }
    const actions = create(
      'div',
      { className: 'row' },
      ...(example.variants ?? []).map(({ title, values }) =>
        button(`Try: ${title}`, () => this.#fill(values)),
      ),
      button('Reset', () => this.#fill({})),
      button('Copy link', () => this.#share()),
    );
    this.element = create(
      'div',
      { className: 'bench' },
      create('p', { className: 'lesson' }, example.lesson),
      create('div', { className: 'inputs' }, fields, actions, this.#shared),
      this.#results,
    );
    this.#work();
  }

  get #state(): State {
    const all = this.example.fields.map(({ name, value }) => [
      name,
      this.#editors.get(name)?.control.value,
      value,
    ]);
    return {
      example: this.example.id,
      values: Object.fromEntries(all.filter(([, now, own]) => now !== own)),
    };
  }

  /** Keeps the state in the address, so that a reload loses nothing. One that is too long leaves none there. */
  async remember(): Promise<void> {
    const edits = this.#edits;
    const state = await encode(this.#state).catch(() => '');
    if (edits === this.#edits && this.element.isConnected) this.lab.setState(state);
  }

  #fill(values: Values) {
    for (const { name, value } of this.example.fields) {
      const control = this.#editors.get(name)?.control;
      if (control) Object.assign(control, { value: values[name] ?? value }).dispatchEvent(new Event('input'));
    }
  }

  #edited() {
    this.#edits++;
    this.#grid?.show();
    this.#shared.replaceChildren();
    this.#results.ariaBusy = 'true';
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.remember();
      this.#work();
    }, PAUSE_MS);
  }

  /** One call runs at a time, and only the last edit's answer is shown. */
  async #work() {
    if (this.#working) return;
    this.#working = true;
    const edits = this.#edits;
    const signal = AbortSignal.timeout(PATIENCE_S * 1000);
    const sheet = await this.lab.call<Sheet>('workbench.work', this.#state, { signal }).then(
      ({ json }) => json,
      (error): Sheet => {
        const message = signal.aborted
          ? `this is too large to work out in ${PATIENCE_S} seconds`
          : describe(error);
        return { answer: '', fault: { field: '', message } };
      },
    );
    this.#working = false;
    if (edits === this.#edits) this.#show(sheet);
    else this.#work();
  }

  #show({ answer, grid, steps, fault }: Sheet) {
    for (const [name, editor] of this.#editors) editor.blame(fault?.field === name ? fault : undefined);
    this.#grid?.show(grid);
    this.#answer.textContent = fault ? `Not worked out: ${fault.message}.` : answer;
    // Half-typed text is mostly faulty, so the last steps stay meanwhile, set apart as out of date.
    if (!fault) this.#steps.show(steps ?? [], this.#editors.get('grammar'));
    this.#results.classList.toggle('stale', fault !== undefined);
    this.#results.ariaBusy = 'false';
  }

  async #share() {
    let value: string;
    try {
      value = this.lab.setState(await encode(this.#state));
    } catch (error) {
      this.#shared.replaceChildren(create('p', { className: 'error' }, `No link: ${describe(error)}.`));
      return;
    }
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    const link = create('input', { value, readOnly: true, ariaLabel: 'Link to this example' });
    this.#shared.replaceChildren(
      copied ? 'Copied. The link holds your text.' : 'Copy this link. It holds your text.',
      link,
    );
    if (!copied) link.select();
  }
}

export async function mount(element: HTMLElement, lab: Lab): Promise<void> {
  const notice = create('p', { className: 'note', role: 'status' }, 'Loading the workbench…');
  element.classList.add('workbench');
  element.replaceChildren(notice);
  let examples: Example[];
  try {
    examples = (await lab.call<Example[]>('workbench.examples', {})).json;
  } catch (error) {
    notice.className = 'error';
    notice.replaceChildren(
      `The workbench did not load: ${describe(error)}. `,
      button('Try again', () => mount(element, lab)),
    );
    return;
  }
  const benches = new Map<Example, Bench>();
  const place = create('div');
  const choices = examples.map((example) => button(example.title, () => open(example).remember()));
  notice.className = 'error';
  element.replaceChildren(
    create('div', { className: 'row examples', role: 'group', ariaLabel: 'Examples' }, ...choices),
    notice,
    place,
  );

  function open(example: Example, values?: Values) {
    const bench = (!values && benches.get(example)) || new Bench(lab, example, values ?? {});
    benches.set(example, bench);
    for (const [i, choice] of choices.entries()) choice.ariaPressed = String(examples[i] === example);
    notice.textContent = '';
    place.replaceChildren(bench.element);
    return bench;
  }

  async function follow(link: string) {
    const state = link ? await decode(link) : undefined;
    const example = examples.find(({ id }) => id === state?.example);
    if (example) open(example, state?.values);
    else if (benches.size === 0 && examples[0]) open(examples[0]);
    if (link && !example)
      notice.textContent = 'This link cannot be read: it may have been cut short or changed.';
  }
  lab.onState(follow);
  await follow(lab.state());
}

import { button, create } from '../dom.js';

export type Field = { name: string; label: string; value: string; rows?: number; choices?: string[] };
export type Fault = { field: string; line?: number; message: string };

/** The control of one field. A text of several rows has line numbers, which also mark a fault. */
export class Editor {
  readonly element: HTMLElement;
  readonly control: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
  readonly #numbers = create('div', { className: 'numbers', ariaHidden: 'true' });
  readonly #fault = create('p', { className: 'error fault' });
  #faultyLine = 0;

  constructor(field: Field, value: string, changed: () => void) {
    const id = `bench-${field.name}`;
    const plain = { id, spellcheck: false, autocapitalize: 'off', autocomplete: 'off' } as const;
    const several = (field.rows ?? 0) > 1;
    if (field.choices)
      this.control = create('select', { id }, ...field.choices.map((c) => create('option', {}, c)));
    else if (several)
      this.control = create('textarea', { ...plain, className: 'code', rows: field.rows, wrap: 'off' });
    else this.control = create('input', plain);
    this.control.value = value;
    this.#fault.id = `${id}-fault`;
    this.control.setAttribute('aria-describedby', this.#fault.id);
    this.control.oninput = () => {
      this.#number();
      changed();
    };
    this.control.onscroll = () => this.#follow();
    this.element = create(
      'div',
      { className: field.choices ? 'field choice' : 'field' },
      create('label', { htmlFor: id }, field.label),
      several ? create('div', { className: 'numbered' }, this.#numbers, this.control) : this.control,
      this.#fault,
    );
    this.#number();
  }

  #follow() {
    this.#numbers.style.translate = `0 ${-this.control.scrollTop}px`;
  }

  #number() {
    const numbers = this.control.value.split('\n', 9999).map((_, i) => i + 1);
    this.#numbers.replaceChildren(
      ...numbers.map((n) => create('div', { className: n === this.#faultyLine ? 'faulty' : '' }, String(n))),
    );
  }

  /** Shows a fault, or with none clears the last. */
  blame(fault?: Fault): void {
    this.#faultyLine = (this.control instanceof HTMLTextAreaElement && fault?.line) || 0;
    this.control.ariaInvalid = String(fault !== undefined);
    this.#fault.replaceChildren(
      ...(this.#faultyLine ? [this.jumper(this.#faultyLine), ' '] : []),
      fault?.message ?? '',
    );
    this.#number();
  }

  /** A button that selects a line, counted from 1. */
  jumper(line: number): HTMLElement {
    const onclick = () => {
      const { control } = this;
      if (!(control instanceof HTMLTextAreaElement)) return;
      const lines = control.value.split('\n');
      const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      control.focus();
      control.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
      const height = Number.parseFloat(getComputedStyle(control).lineHeight);
      control.scrollTo(0, line * height - control.clientHeight / 2);
    };
    return button(`line ${line}`, onclick, { className: 'jump', ariaLabel: `Go to line ${line}` });
  }
}

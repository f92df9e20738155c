import { create } from '../dom.js';

export type Words = { source: string[]; target: string[] };

/** An alignment grid that edits a list of links such as "0-0 1-2". It is one stop of the Tab key. */
export class Grid {
  readonly element = create('div', { className: 'scroll alignment', hidden: true });
  #cells: HTMLButtonElement[][] = [];
  #words = '';

  constructor(private readonly links: Pick<HTMLElement, 'dispatchEvent'> & { value: string }) {}

  show(words?: Words): void {
    if (words && JSON.stringify(words) !== this.#words) this.#build(words);
    const links = this.#read();
    for (const cell of this.#cells.flat()) cell.ariaPressed = String(links.has(cell.value));
  }

  #read() {
    // A possible link, 1?2 or 1p2, counts as any other.
    return new Set(this.links.value.replace(/[?p]/g, '-').match(/\S+/g));
  }

  #build({ source, target }: Words) {
    this.#words = JSON.stringify({ source, target });
    this.#cells = source.map((from, i) => target.map((to, j) => this.#cell(i, j, `${from} – ${to}`)));
    const rows = this.#cells.map((cells, i) =>
      create(
        'tr',
        {},
        create('th', { scope: 'row' }, source[i] ?? ''),
        ...cells.map((cell) => create('td', {}, cell)),
      ),
    );
    const head = target.map((word) => create('th', { scope: 'col' }, create('span', {}, word)));
    this.element.hidden = false;
    this.element.replaceChildren(
      create(
        'table',
        { role: 'grid', ariaLabel: 'Links' },
        create('thead', {}, create('tr', {}, create('td'), ...head)),
        create('tbody', {}, ...rows),
      ),
      create('p', { className: 'note' }, 'Click a cell to link two words, or use the arrow keys and Space.'),
    );
  }

  #cell(i: number, j: number, ariaLabel: string) {
    const cell = create('button', {
      type: 'button',
      value: `${i}-${j}`,
      ariaLabel,
      tabIndex: i + j ? -1 : 0,
    });
    cell.onclick = () => {
      const links = this.#read();
      if (!links.delete(cell.value)) links.add(cell.value);
      // Links to words that have been deleted have no cell to click, so they go too.
      this.links.value = this.#cells
        .flatMap((row) => row.map(({ value }) => value).filter((link) => links.has(link)))
        .join(' ');
      this.links.dispatchEvent(new Event('input'));
    };
    cell.onfocus = () => {
      for (const other of this.#cells.flat()) other.tabIndex = other === cell ? 0 : -1;
    };
    cell.onkeydown = (event) => {
      const row = this.#cells[i];
      const moves: Record<string, HTMLElement | undefined> = {
        ArrowUp: this.#cells[i - 1]?.[j],
        ArrowDown: this.#cells[i + 1]?.[j],
        ArrowLeft: row?.[j - 1],
        ArrowRight: row?.[j + 1],
        Home: row?.[0],
        End: row?.at(-1),
      };
      if (!(event.key in moves) || event.altKey || event.metaKey) return;
      event.preventDefault();
      moves[event.key]?.focus();
    };
    return cell;
  }
}

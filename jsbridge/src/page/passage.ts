import { add, lend, setAttribute, setText, type Undo } from './edits.js';
import { type Answer, decode, encode, parse, wordsOf } from './markup.js';
import { hasLetters, isElement, isPicture, isText, UNSEEN } from './rules.js';

/** Something on the page that is translated as one text. */
export abstract class Passage {
  /** What the translator gets, as HTML. */
  source = '';
  /** False once the app has changed it, or the page is restored. */
  live = true;
  answered = false;
  /** How far it is from the screen, in pixels; measured when there is more to do than one batch. */
  distance?: number;
  /** The latest answer, shared with the passages that take its place and differ only in digits. */
  latest: { answer?: string } = {};
  protected readonly edits: Undo[] = [];

  constructor(readonly element: Element) {}

  /** Shows an answer, or with none the original. */
  show(answer?: string): void {
    for (const undo of this.edits.splice(0).reverse()) undo();
    if (answer !== undefined && answer !== this.source) this.write(answer);
  }

  end(): void {
    this.live = false;
    this.show();
  }

  protected abstract write(answer: string): void;
}

/** An attribute. */
export class Label extends Passage {
  constructor(
    element: Element,
    readonly name: string,
  ) {
    super(element);
    this.source = encode(element.getAttribute(name) ?? '', true);
  }

  /** Ends without putting the old value back, because the app has set another. */
  abandon(): void {
    this.live = false;
    this.edits.length = 0;
  }

  protected write(answer: string): void {
    this.edits.push(setAttribute(this.element, this.name, decode(answer)));
  }
}

/** An element in a sentence. One without `pieces` is kept as it is. */
type Inline = { id: number; node: Element; pieces?: Piece[] };
type Piece = Inline | { id?: undefined; node: Text };

/** Neighbouring text nodes and inline elements: one or more whole sentences. */
export class Run extends Passage {
  hasWords = false;
  readonly #parent: Node;
  readonly #pieces: Piece[];
  readonly #enter: (element: Element) => boolean;
  readonly #keepLines: boolean;
  #count = 0;

  /** `enter` is told of each element, and says whether its text belongs to the run. */
  constructor(element: Element, parent: Node, nodes: Node[], enter: (element: Element) => boolean) {
    super(element);
    this.#parent = parent;
    this.#enter = enter;
    this.#keepLines = /^(pre|break)/.test(getComputedStyle(element).whiteSpace);
    this.#pieces = this.#read(nodes);
  }

  #read(nodes: Iterable<Node>): Piece[] {
    const pieces: Piece[] = [];
    for (const node of nodes) {
      if (isText(node)) {
        this.hasWords ||= hasLetters(node.data);
        this.source += encode(node.data, this.#keepLines);
        pieces.push({ node });
      } else if (isElement(node) && !node.matches(UNSEEN)) pieces.push(this.#readElement(node));
    }
    return pieces;
  }

  #readElement(node: Element): Inline {
    const inline: Inline = { id: this.#count++, node };
    if (this.#enter(node)) {
      // The translator has rules for links and for the marks of notes; other tags are all one to it.
      const tag = node.matches('a,sup') ? node.localName : 'span';
      this.source += `<${tag} id=${inline.id}>`;
      inline.pieces = this.#read(node.childNodes);
      this.source += `</${tag}>`;
    } else if (isPicture(node)) this.source += `<${node.localName === 'br' ? 'br' : 'img'} id=${inline.id}>`;
    else this.source += `<code id=${inline.id}>${encode(node.textContent, false)}</code>`;
    return inline;
  }

  protected write(answer: string): void {
    this.#place(this.#parent, this.#pieces, parse(answer));
  }

  /**
   * Spreads an answer over the children of one parent. Frameworks hold on to text nodes, so those
   * never move: they take the words that fall between the same elements, or are left empty.
   */
  #place(parent: Node, pieces: Piece[], answers: Answer[]): void {
    const unplaced = new Map(pieces.map((piece, index) => [piece.id, index]));
    let next = 0;
    let before: Node | null = pieces[0]?.node ?? null;
    let words = '';
    const passed: Inline[] = [];

    // Writes the pending words into the first text node up to `end`, or else into a new one.
    const advance = (end: number) => {
      for (; next < end; next++) {
        const piece = pieces[next] as Piece;
        if (piece.id !== undefined) passed.push(piece);
        else {
          this.edits.push(setText(piece.node, words));
          words = '';
        }
        before = piece.node.nextSibling;
      }
      if (words) this.edits.push(add(new Text(words), parent, before));
      words = '';
    };

    for (const answer of answers) {
      const index = typeof answer === 'string' ? undefined : unplaced.get(answer.id);
      if (typeof answer === 'string' || index === undefined) {
        words += wordsOf(answer);
        continue;
      }
      unplaced.delete(answer.id);
      const inline = pieces[index] as Inline;
      if (index < next) {
        advance(next);
        this.edits.push(lend(inline.node, parent, before));
      } else {
        advance(index);
        next++;
        before = inline.node.nextSibling;
      }
      if (inline.pieces) this.#place(inline.node, inline.pieces, answer.content);
    }
    advance(pieces.length);
    // An element that the answer left out has had its words written elsewhere.
    for (const { id, node, pieces } of passed) if (pieces && unplaced.has(id)) this.#place(node, pieces, []);
  }
}

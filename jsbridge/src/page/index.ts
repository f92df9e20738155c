// Translates a live page, follows its changes, and can put everything back.
import { originals, touched } from './edits.js';
import { encode } from './markup.js';
import { Queue } from './queue.js';
import { type Languages, Reader } from './reader.js';
import { isElement, LABELS, parentOf } from './rules.js';
import { onShadowAttached } from './shadows.js';

export interface PageTranslator extends Languages {
  translateAll(texts: string[], options: { format: 'html'; signal: AbortSignal }): Promise<string[]>;
}

export interface PageOptions {
  /** Stops the work and restores the page. */
  signal?: AbortSignal;
}

export interface TranslatedPage {
  /** Stops following the page, and shows the latest text that the page itself wrote. */
  restore(): void;
}

/** Milliseconds of reading, after which the page gets its thread back. */
const SLICE = 10;
const RULES = ['translate', 'contenteditable', 'lang'];
const OBSERVED = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeOldValue: true,
  attributeFilter: [...LABELS, ...RULES, 'class'],
};

const sessions = new Set<Session>();

/**
 * Translates all below `root`, and whatever appears there later. Resolves when the text now present
 * is done; after a failure or an abort the page is as it was. The body stands for the whole document.
 */
export async function translatePage(
  root: Element | ShadowRoot | Document,
  translator: PageTranslator,
  { signal }: PageOptions = {},
): Promise<TranslatedPage> {
  if (!root?.nodeType) throw new TypeError('translatePage needs an element, a shadow root or a document');
  signal?.throwIfAborted();
  const page = root.ownerDocument ?? (root as Document);
  const top = root === page || root === page.body ? page.documentElement : (root as Element | ShadowRoot);
  // Two translations of one node would each take the other's words for the app's, without end.
  for (const other of sessions) if (encloses(top, other.root) || encloses(other.root, top)) other.stop();

  const session = new Session(top, translator);
  signal?.addEventListener('abort', () => session.stop(signal.reason), { signal: session.signal });
  await session.start();
  return { restore: () => session.stop() };
}

function encloses(outer: Node, inner: Node | undefined): boolean {
  return !!inner && (inner === outer || encloses(outer, parentOf(inner)));
}

class Session {
  readonly #stopped = new AbortController();
  readonly signal = this.#stopped.signal;
  readonly #observer = new MutationObserver((records) => this.#edit(() => this.#notice(records)));
  readonly #reader: Reader;
  readonly #queue: Queue;
  #reading?: Promise<void>;
  #started = false;

  constructor(
    readonly root: Element | ShadowRoot,
    translator: PageTranslator,
  ) {
    const { signal } = this;
    const observe = (node: Node) => this.#observer.observe(node, OBSERVED);
    this.#reader = new Reader(root, translator, observe);
    this.#queue = new Queue({
      translate: (sources) => translator.translateAll(sources, { format: 'html', signal }),
      deliver: (answers) =>
        this.#edit(() => {
          for (const [passage, answer] of answers) {
            passage.latest.answer = answer;
            if (passage.live) passage.show(answer);
          }
        }),
      fail: (error) => {
        if (!this.#started) this.stop(error);
        else if (!signal.aborted && (error as Error)?.name !== 'AbortError') reportError(error);
      },
    });
    sessions.add(this);
    observe(root);
    onShadowAttached((host) => this.#edit(() => this.#reader.reconsider(host)), signal);
    addEventListener('scroll', () => this.#queue.remeasure(), { capture: true, passive: true, signal });
  }

  async start(): Promise<void> {
    const stopped = new Promise((done) => this.signal.addEventListener('abort', done));
    // The worker starts on the first screen while the rest of the page is being read.
    this.#reading = this.#readOn();
    this.#edit(() => {
      this.#readSlice(this.#reader.onScreen(), 0);
      this.#queue.send();
    });
    // A busy app may never let the queue run empty: wait for what is here, then for what replaced it.
    for (let round = 0; round < 2; round++) {
      await this.#reading;
      await Promise.race([this.#queue.drained(), stopped]);
    }
    this.signal.throwIfAborted();
    this.#started = true;
  }

  stop(reason?: unknown): void {
    this.#edit(() => {
      this.#reader.release(this.root);
      this.#observer.disconnect();
      this.#stopped.abort(reason);
      sessions.delete(this);
    });
  }

  /** All writes happen here, after the app's changes have been noticed and without being taken for more. */
  #edit(write: () => void): void {
    if (this.signal.aborted) return;
    this.#notice(this.#observer.takeRecords());
    write();
    // Reading at once lets a known text be replaced before the browser draws the original.
    if (!this.#reading) this.#readSlice();
    const reactions = this.#observer.takeRecords().filter((record) => !isOurs(record));
    touched.clear();
    // Custom elements may answer a write with writes of their own.
    if (reactions.length) this.#edit(() => this.#notice(reactions));
    else if (this.#reader.unread.size) this.#reading ??= this.#readOn();
    else this.#queue.send();
  }

  async #readOn(): Promise<void> {
    while (this.#reader.unread.size) {
      await nextTask();
      this.#edit(() => this.#readSlice());
    }
    this.#reading = undefined;
  }

  #readSlice(blocks: Iterable<Node> = this.#reader.unread, distance?: number): void {
    const end = performance.now() + SLICE;
    for (const block of blocks) {
      this.#reader.read(block);
      if (performance.now() > end) break;
    }
    for (const [passage, value] of this.#reader.found.splice(0)) {
      if (!passage.live) continue;
      passage.distance = distance;
      const answer = value === undefined ? this.#queue.known(passage.source) : encode(value, true);
      if (answer === undefined) this.#queue.add(passage);
      else passage.latest.answer = answer;
      // A counter keeps its last translation for a moment, instead of flickering between languages.
      passage.show(passage.latest.answer);
    }
  }

  #notice(records: MutationRecord[]): void {
    const reader = this.#reader;
    // First learn all that the app wrote, so that no older original is put back over it.
    for (const { type, target, attributeName } of records) {
      if (type === 'characterData') originals.delete(target);
      else if (attributeName) reader.abandon(target, attributeName);
    }
    for (const { target, attributeName, oldValue, removedNodes } of records) {
      if (!attributeName || !isElement(target)) {
        for (const node of removedNodes) reader.release(node);
        reader.invalidate(target);
      } else if (attributeName === 'class') {
        const was = oldValue?.split(/\s+/).includes('notranslate') ?? false;
        if (was !== target.classList.contains('notranslate')) reader.reconsider(target);
      } else if (RULES.includes(attributeName)) reader.reconsider(target);
      else reader.relabel(target);
    }
  }
}

function isOurs({ type, target, addedNodes, removedNodes }: MutationRecord): boolean {
  const nodes = type === 'childList' ? [...addedNodes, ...removedNodes] : [target];
  return nodes.every((node) => touched.has(node));
}

/** Unlike a timer, a message is not delayed in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => {
    port1.onmessage = done;
    port2.postMessage(0);
  }).finally(() => port1.close());
}

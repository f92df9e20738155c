// Every write to the page, each with a way back that respects what the app has done since.

export type Undo = () => void;

/** The app's own text, for each node that shows ours. The app's next write deletes the entry. */
export const originals = new WeakMap<Node, string>();

/** The nodes written since the observer last looked, by which it tells our records from the app's. */
export const touched = new Set<Node>();

function own<T extends Node>(node: T): T {
  touched.add(node);
  return node;
}

export function setText(node: Text, text: string): Undo {
  if (node.data !== text) {
    originals.set(node, node.data);
    own(node).data = text;
  }
  return () => {
    const original = originals.get(node);
    if (original !== undefined) own(node).data = original;
    originals.delete(node);
  };
}

export function setAttribute(element: Element, name: string, value: string): Undo {
  const original = element.getAttribute(name);
  own(element).setAttribute(name, value);
  return () =>
    original === null ? own(element).removeAttribute(name) : own(element).setAttribute(name, original);
}

/** Adds a node of our own. */
export function add(node: ChildNode, parent: Node, before: Node | null): Undo {
  parent.insertBefore(own(node), before);
  return () => own(node).remove();
}

/**
 * Moves an element among its siblings. A comment holds its place and two more enclose it, so that
 * whatever the app puts beside it, or in its stead, goes back to where the app meant it to be.
 */
export function lend(element: Element, parent: Node, before: Node | null): Undo {
  const [home, start, end] = [new Comment(), new Comment(), new Comment()];
  const removals = [add(start, parent, before), add(end, parent, before), add(home, parent, element)];
  move(element, parent, end);
  return () => {
    if ([home, start, end].every((mark) => mark.parentNode === parent)) {
      const enclosed: Node[] = [];
      for (let node = start.nextSibling; node && node !== end; node = node.nextSibling) enclosed.push(node);
      for (const node of enclosed) move(node, parent, home);
    }
    for (const remove of removals) remove();
  };
}

function move(node: Node, parent: Node & { moveBefore?: Node['insertBefore'] }, before: Node): void {
  const focused = (node.getRootNode() as Document).activeElement as HTMLElement | null;
  (parent.moveBefore ?? parent.insertBefore).call(parent, own(node), before);
  if (focused && node.contains(focused)) focused.focus({ preventScroll: true });
}

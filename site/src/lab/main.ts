import { element } from '../dom.js';
import { address, Lab, type Part } from './lab.js';
import { mount as train } from './train.js';
import { mount as why } from './why.js';
import { mount as workbench } from './workbench.js';

const mounts = { train, why, workbench };
const parts = Object.keys(mounts) as Part[];
const mounted = new Map<Part, Lab>();
const tab = (part: Part) => element(`tab-${part}`);

function show() {
  const chosen = parts.find((part) => part === address().part) ?? 'train';
  const focusWasIn = parts.find((part) => element(`part-${part}`).contains(document.activeElement));
  for (const part of parts) {
    Object.assign(tab(part), { ariaSelected: String(part === chosen), tabIndex: part === chosen ? 0 : -1 });
    element(`part-${part}`).hidden = part !== chosen;
  }
  if (focusWasIn && focusWasIn !== chosen) tab(chosen).focus();
  document.title = `${tab(chosen).textContent} · Treeling lab`;
  if (mounted.has(chosen)) return;
  const lab = new Lab(chosen);
  mounted.set(chosen, lab);
  mounts[chosen](element(`part-${chosen}`).lastElementChild as HTMLElement, lab);
}

for (const [i, part] of parts.entries()) {
  tab(part).onclick = () => {
    if (address().part !== part) history.pushState(null, '', mounted.get(part)?.link ?? `#${part}`);
    show();
  };
  tab(part).onkeydown = (event) => {
    const keys: Record<string, number> = {
      ArrowLeft: i - 1,
      ArrowRight: (i + 1) % parts.length,
      Home: 0,
      End: -1,
    };
    const index = keys[event.key];
    if (index === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = tab(parts.at(index) ?? part);
    next.focus();
    next.click();
  };
}
addEventListener('hashchange', show);
show();

// The translator's service worker may be `ready` already, but it keeps none of the lab.
navigator.serviceWorker?.register('sw.js').then(
  (registration) => {
    const tell = () => {
      element('offline').hidden = !registration.active;
    };
    navigator.serviceWorker.addEventListener('controllerchange', tell);
    tell();
  },
  () => {}, // some private windows have no service workers
);

import { Translator } from 'treeling';
import { type Language, languages } from './languages.js';

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const source = element<HTMLTextAreaElement>('source');
const target = element<HTMLOutputElement>('target');
const clear = element<HTMLButtonElement>('clear');
const copy = element<HTMLButtonElement>('copy');
const status = element('status');
const error = element('error');

const translators = new Map<string, Translator>();
let from: Language = 'es';
let to: Language = 'en';
let stale = false;
let updating: Promise<void> | undefined;

async function translator(): Promise<Translator> {
  const pair = `${from}-${to}`;
  let found = translators.get(pair);
  if (!found) {
    status.textContent = 'Loading the model…';
    found = await Translator.create({ sourceLanguage: from, targetLanguage: to });
    translators.set(pair, found);
  }
  return found;
}

async function translate(): Promise<void> {
  try {
    const loaded = await translator();
    if (stale) return;
    const start = performance.now();
    target.value = await loaded.translate(source.value);
    const time = Math.max(1, Math.round(performance.now() - start));
    status.textContent = target.value.trim() ? `Translated in ${time} ms` : 'Ready';
    error.textContent = '';
  } catch (failure) {
    target.value = '';
    status.textContent = '';
    error.textContent = `Could not translate. ${(failure as Error).message}`;
  }
  copy.disabled = !target.value;
}

/** Keeps one translation in flight, so that fast typing never builds a queue. */
function update(): void {
  const words = source.value.match(/\S+/g)?.length ?? 0;
  element('count').textContent = words
    ? `${words.toLocaleString('en')} ${words === 1 ? 'word' : 'words'}`
    : '';
  clear.disabled = !source.value;
  stale = true;
  updating ??= (async () => {
    while (stale) {
      stale = false;
      await translate();
    }
    updating = undefined;
  })();
}

function enter(text: string): void {
  source.value = text;
  update();
}

function example(text: string): HTMLElement {
  const item = document.createElement('li');
  const button = item.appendChild(document.createElement('button'));
  button.textContent = text;
  button.lang = from;
  button.onclick = () => enter(text);
  return item;
}

function showLanguages(): void {
  element('source-name').textContent = languages[from].name;
  element('target-name').textContent = languages[to].name;
  element('examples').replaceChildren(...languages[from].examples.map(example));
  element<HTMLAnchorElement>('credits').href = `treeling/models/${from}-${to}/model.json`;
  source.placeholder = languages[from].prompt;
  source.lang = from;
  target.lang = to;
}

source.oninput = update;
clear.onclick = () => {
  enter('');
  source.focus();
};
copy.onclick = async () => {
  try {
    await navigator.clipboard.writeText(target.value);
    status.textContent = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(target);
    status.textContent = 'Selected: copy it from here';
  }
};
element('swap').onclick = () => {
  // Text whose translation is not on screen yet stays, so that nothing typed is lost.
  const text = (!updating && target.value) || source.value;
  [from, to] = [to, from];
  target.value = '';
  showLanguages();
  enter(text);
};

showLanguages();
update();

import { create, element } from './dom.js';
import { GlossaryBox } from './glossary.js';
import { install } from './install.js';
import { chooseLanguages, type Pair, promptsFor, tagOf } from './languages.js';
import { Model } from './model.js';
import { followPointing } from './pointing.js';
import { follow, scrollTogether } from './scrolling.js';
import { Sheet } from './sheet.js';
import { recall, remember } from './storage.js';

// A screen reader hears a translation up to this length unasked.
const MAX_SPOKEN = 500;

const source = element<HTMLTextAreaElement>('source');
const target = element('target');
const clear = element<HTMLButtonElement>('clear');
const copy = element<HTMLButtonElement>('copy');
const best = element<HTMLInputElement>('best');
const progress = element<HTMLProgressElement>('progress');
const status = element('status');
const error = element('error');
const offline = element('offline');

const installed = install();
const sheet = new Sheet(element('mirror'), target);
const glossary = new GlossaryBox(translate);
let model: Model | undefined;
let busy: Model | undefined;

const percent = (fraction: number) => `${Math.floor(fraction * 100)}%`;

function showDownload(fraction: number): void {
  progress.hidden = false;
  progress.value = fraction;
  status.textContent = `Loading the model… ${percent(fraction)}`;
}

function showFailure(failure: Error): void {
  if (failure.name === 'AbortError') return; // the languages were changed
  for (const line of sheet.waiting) line.output.textContent = '';
  progress.hidden = copy.disabled = true;
  status.textContent = '';
  error.textContent = `Could not translate. ${failure.message}`;
}

/** Works until nothing waits. One batch is in flight at a time, so fast typing builds no queue. */
async function translate(): Promise<void> {
  const mine = model;
  if (!mine || busy === mine) return;
  busy = mine;
  target.ariaBusy = 'true';
  try {
    const translator = await mine.open();
    progress.hidden = true;
    error.textContent = '';
    installed.then((ready) => {
      offline.hidden = !ready || model !== mine;
    });
    const start = performance.now();
    while (glossary.edited || sheet.waiting.length) {
      const accepted = glossary.edited ? await glossary.check(translator) : undefined;
      if (accepted !== undefined) sheet.restart(accepted);
      await sheet.advance(translator);
      showBacklog(sheet.waiting.length);
    }
    showDone(performance.now() - start);
  } catch (failure) {
    showFailure(failure as Error);
  }
  if (busy !== mine) return;
  busy = undefined;
  target.ariaBusy = 'false';
}

function showBacklog(lines: number): void {
  if (lines < 2) return; // one line is only typing
  copy.disabled = true;
  status.textContent = `Translating… ${percent(1 - lines / sheet.lines.length)}`;
}

function showDone(milliseconds: number): void {
  const text = sheet.translation.trim();
  const time = Math.max(1, Math.round(milliseconds)).toLocaleString('en');
  status.textContent = text ? `Translated in ${time} ms` : 'Ready';
  element('spoken').textContent = text.length > MAX_SPOKEN ? '' : text;
  copy.disabled = !text;
  follow();
}

function update(): void {
  const words = source.value.match(/\S+/g)?.length ?? 0;
  const unit = words === 1 ? 'word' : 'words';
  element('count').textContent = words ? `${words.toLocaleString('en')} ${unit}` : '';
  clear.disabled = !source.value;
  sheet.edit(source.value);
  // The layers grow with the text; the box itself must never scroll away from its copy.
  source.scrollTop = 0;
}

function enter(text: string): void {
  source.value = text;
  update();
  translate();
}

function changePair(pair: Pair, swapped: boolean): void {
  // Text whose translation is not on screen yet stays, so that nothing typed is lost.
  if (swapped && !sheet.waiting.length) source.value = sheet.translation;
  model?.close();
  model = new Model(pair, best.checked ? 'best' : 'fast', showDownload);
  best.onchange = () => {
    remember('best', best.checked ? 'yes' : '');
    changePair(pair, false);
  };
  glossary.show(pair);
  sheet.edit('');
  sheet.restart('');
  progress.hidden = offline.hidden = copy.disabled = true;
  error.textContent = status.textContent = '';

  const { placeholder, examples } = promptsFor(pair.from);
  const example = (text: string) =>
    create('li', {}, create('button', { lang: pair.from, onclick: () => enter(text) }, text));
  element('examples').replaceChildren(...examples.map(example));
  element<HTMLAnchorElement>('credits').href = `treeling/models/${tagOf(pair)}/credits.html`;
  source.placeholder = placeholder;
  element('editor').lang = pair.from;
  target.lang = element('spoken').lang = pair.to;
  update();
  // Opening a model that is already here keeps its offline copy in step with a new deployment.
  if (source.value || model.usedBefore) translate();
}

// No new model is fetched before the visitor turns to the text box.
source.onfocus = () => source.value || translate();
source.oninput = () => {
  update();
  translate();
};
clear.onclick = () => {
  enter('');
  source.focus();
};
copy.onclick = async () => {
  try {
    await navigator.clipboard.writeText(sheet.translation);
    status.textContent = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(target);
    status.textContent = 'Selected: copy it from here';
  }
};

followPointing(sheet, async (line) => {
  await model
    ?.open()
    .then((translator) => sheet.explain(line, translator))
    .catch(showFailure);
});
scrollTogether();
best.checked = recall('best') !== '';
chooseLanguages(changePair);

// What <treeling-switch> looks like and says.

export interface State {
  /** The page's own language first. */
  languages: string[];
  chosen: string;
  phase: 'original' | 'working' | 'translated' | 'failed';
  /** The share of the download that has arrived, while it is known. */
  progress?: number;
  credits?: string;
  error?: string;
}

const english = {
  label: 'Language',
  working: 'Translating…',
  translated: 'Machine-translated on this device.',
  credits: 'Credits',
  failed: 'The page could not be translated.',
};

const phrases: Record<string, typeof english> = {
  en: english,
  es: {
    label: 'Idioma',
    working: 'Traduciendo…',
    translated: 'Traducción automática en este dispositivo.',
    credits: 'Créditos',
    failed: 'No se pudo traducir la página.',
  },
  fr: {
    label: 'Langue',
    working: 'Traduction en cours…',
    translated: 'Traduction automatique sur cet appareil.',
    credits: 'Crédits',
    failed: 'La page n’a pas pu être traduite.',
  },
  de: {
    label: 'Sprache',
    working: 'Wird übersetzt…',
    translated: 'Auf diesem Gerät maschinell übersetzt.',
    credits: 'Quellen',
    failed: 'Die Seite konnte nicht übersetzt werden.',
  },
};

const SVG = 'http://www.w3.org/2000/svg';
const GLOBE = 'M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18';
const CHEVRON = 'M7 10l5 5 5-5';

// Colours come from the surrounding text, so that the switch suits any page, light or dark.
const CSS = `
:host { display: inline-block; max-width: 100% }
:host([hidden]), [hidden] { display: none !important }
div { display: flex; flex-wrap: wrap; align-items: center; gap: .25em 0 }
.control { position: relative; display: inline-flex; align-items: center }
select {
  appearance: none; font: inherit; color: inherit; cursor: pointer;
  min-height: 2.25em; padding: 0 2em 0 2.2em; border-radius: 1.125em;
  border: 1px solid color-mix(in srgb, currentColor 45%, transparent);
  background: color-mix(in srgb, currentColor 5%, transparent);
}
select:hover { border-color: currentColor }
select:focus-visible, a:focus-visible { outline: 2px solid; outline-offset: 2px }
option { color: CanvasText; background: Canvas }
svg {
  position: absolute; left: .7em; width: 1.15em; pointer-events: none;
  fill: none; stroke: currentColor; stroke-width: 1.7; stroke-linecap: round;
}
select + svg { left: auto; right: .6em }
progress {
  appearance: none; position: absolute; left: 1em; bottom: 0; width: calc(100% - 2em); height: 3px;
  border: 0; background: none; color: var(--treeling-accent, currentColor);
}
::-webkit-progress-bar { background: none }
::-webkit-progress-value { background: currentColor; transition: width .2s }
::-moz-progress-bar { background: currentColor }
progress:indeterminate { background: currentColor; animation: pulse .6s infinite alternate }
@keyframes pulse { to { opacity: .2 } }
@media (prefers-reduced-motion) { progress:indeterminate { animation: none } }
.control:has(~ p > :not(:empty, [hidden])) { margin-inline-end: .75em }
p { margin: 0; font-size: .8125em; line-height: 1.35; overflow-wrap: anywhere }
a { color: inherit }
`;

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function icon(outline: string): Element {
  const svg = document.createElementNS(SVG, 'svg');
  const path = document.createElementNS(SVG, 'path');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  path.setAttribute('d', outline);
  svg.append(path);
  return svg;
}

/** A language's name for itself, which its readers find whatever the page is in. */
function option(language: string): HTMLOptionElement {
  const name = new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
  const title = name.replace(/^./u, (first) => first.toLocaleUpperCase(language));
  return create('option', { value: language, lang: language }, title);
}

/** A live region speaks again whenever it is written. */
function say(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Fills a shadow root, and returns the function that shows a state in it. */
export function createView(root: ShadowRoot, choose: (language: string) => void): (state: State) => void {
  const select = create('select', { part: 'select' });
  const progress = create('progress', { part: 'progress' });
  const status = create('span', { role: 'status' });
  const alert = create('span', { role: 'alert' });
  const credits = create('a', {});
  const control = create('span', { class: 'control' }, icon(GLOBE), select, icon(CHEVRON), progress);
  const note = create('p', { part: 'note' }, status, alert, ' ', credits);
  const box = create('div', { translate: 'no' }, control, note);
  select.addEventListener('change', () => choose(select.value));

  // A policy that forbids inline styles allows constructed sheets.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(CSS);
  root.adoptedStyleSheets = [sheet];
  root.append(box);

  return ({ languages, chosen, phase, ...state }) => {
    box.lang = chosen in phrases ? chosen : 'en';
    const words = phrases[chosen] ?? english;
    if ([...select.options].map(({ value }) => value).join() !== languages.join()) {
      select.replaceChildren(...languages.map(option));
    }
    select.value = phase === 'failed' ? (languages[0] ?? '') : chosen;
    select.setAttribute('aria-label', words.label);
    control.hidden = languages.length < 2;
    progress.hidden = phase !== 'working';
    progress.setAttribute('aria-label', words.working);
    if (state.progress === undefined) progress.removeAttribute('value');
    else progress.value = state.progress;
    say(status, phase === 'working' || phase === 'translated' ? words[phase] : '');
    say(alert, phase === 'failed' ? `${words.failed} ${state.error}` : '');
    credits.hidden = phase !== 'translated';
    credits.textContent = words.credits;
    if (state.credits) credits.href = state.credits;
  };
}

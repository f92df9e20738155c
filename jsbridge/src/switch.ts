// The entry of switch.js: <treeling-switch>, which lets a visitor choose the page's language.
import type { Quality } from './manifest.js';
import { createView, type State } from './switch-view.js';

/** The first line of switch.js, which `treeling init` rewrites, so that the list costs no request. */
declare const INSTALLED_PAIRS: string[];

const KEY = 'treeling-language';

// All switches on a page, say one in the header and one in the footer, show one state.
const views = new Map<Element, (state: State) => void>();
let state: State | undefined;
let glossaryUrl: string | null = null;
let quality: Quality | undefined;
let work: AbortController | undefined;
let failedImports = 0;

function show(next: State): void {
  state = next;
  for (const view of views.values()) view(next);
}

/** Reads the remembered language, or sets it. A browser may refuse storage altogether. */
function remembered(language?: string): string | null {
  try {
    if (language) localStorage.setItem(KEY, language);
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

async function loadBridge(): Promise<typeof import('./index.js')> {
  // Browsers remember a failed import by its address.
  const url = new URL(`treeling.js${failedImports ? `#${failedImports}` : ''}`, import.meta.url);
  return import(url.href).catch((error) => {
    failedImports++;
    throw error;
  });
}

async function loadGlossary(signal: AbortSignal): Promise<string | undefined> {
  if (!glossaryUrl) return;
  const response = await fetch(glossaryUrl, { signal }).catch((error) => {
    throw new Error(`${glossaryUrl}: ${error.message}`);
  });
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  return response.text();
}

async function choose(languages: string[], chosen: string): Promise<void> {
  // One signal ends all that the last choice began: download, translator and translated page.
  work?.abort();
  const mine = new AbortController();
  work = mine;
  const { signal } = mine;
  const report = (phase: State['phase'], details?: Partial<State>) => {
    if (!signal.aborted) show({ languages, chosen, phase, ...details });
  };
  const sourceLanguage = languages[0] as string;
  if (chosen === sourceLanguage) return report('original');

  report('working');
  try {
    const [{ Translator, translatePage }, glossary] = await Promise.all([loadBridge(), loadGlossary(signal)]);
    const translator = await Translator.create({
      sourceLanguage,
      targetLanguage: chosen,
      glossary,
      quality,
      signal,
      monitor: (monitor) =>
        monitor.addEventListener('downloadprogress', ({ loaded }) =>
          report('working', { progress: loaded < 1 ? loaded : undefined }),
        ),
    });
    await translatePage(document.body, translator, { signal });
    const credits = new URL(`models/${sourceLanguage}-${chosen}/credits.html`, import.meta.url).href;
    report('translated', { credits });
  } catch (error) {
    report('failed', { error: (error as Error).message });
    mine.abort();
  }
}

function begin(element: Element): void {
  const tag = element.getAttribute('from') || document.documentElement.lang;
  const source = tag.trim().toLowerCase().split(/[-_]/)[0] as string;
  const targets = INSTALLED_PAIRS.filter((pair) => pair.startsWith(`${source}-`));
  const languages = [source, ...targets.map((pair) => pair.slice(source.length + 1))];
  if (!targets.length) {
    const error = source
      ? `No installed model translates from “${source}” (there are: ${INSTALLED_PAIRS.join(', ')}).`
      : 'Its language is unknown: set lang on <html>, or from on <treeling-switch>.';
    show({ languages: [], chosen: 'en', phase: 'failed', error });
    return;
  }
  glossaryUrl = element.getAttribute('glossary');
  quality = (element.getAttribute('quality')?.trim().toLowerCase() || undefined) as Quality | undefined;
  const follow = () => {
    const chosen = languages.find((language) => language === remembered()) ?? source;
    if (chosen !== state?.chosen) choose(languages, chosen);
  };
  follow();
  // The back button may bring this page back as it was before a choice on another.
  addEventListener('pageshow', ({ persisted }) => persisted && follow());
}

class TreelingSwitch extends HTMLElement {
  readonly #view = createView(this.attachShadow({ mode: 'open' }), (language) => {
    remembered(language);
    choose(state?.languages ?? [], language);
  });

  connectedCallback(): void {
    views.set(this, this.#view);
    if (state) this.#view(state);
    else begin(this);
  }

  disconnectedCallback(): void {
    views.delete(this);
  }
}

if (!customElements.get('treeling-switch')) customElements.define('treeling-switch', TreelingSwitch);

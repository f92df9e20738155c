import { create, element } from './dom.js';
import { recall, remember } from './storage.js';

/** The pairs that the build installed, such as "es-en". */
declare const PAIRS: string[];

export interface Pair {
  from: string;
  to: string;
}

interface Prompts {
  placeholder: string;
  glossary: string;
  examples: string[];
}

const prompts: Record<string, Prompts> = {
  de: {
    placeholder: 'Hier schreiben…',
    glossary: 'Treeling,',
    examples: ['Wo ist der Bahnhof?', 'Der Hund hat die Tür geöffnet.'],
  },
  en: {
    placeholder: 'Type here…',
    glossary: 'Green Street,',
    examples: ['Where is the station?', 'The dog opened the door.', 'I would like a cup of coffee, please.'],
  },
  es: {
    placeholder: 'Escribe aquí…',
    glossary: 'perro, hound\nCasa Blanca,',
    examples: [
      '¿Dónde está la estación?',
      'El perro negro duerme en el jardín.',
      'La energía solar es cada vez más barata.',
    ],
  },
  fr: {
    placeholder: 'Écrivez ici…',
    glossary: 'Treeling,',
    examples: ['Où est la gare ?', 'Le chien a ouvert la porte.'],
  },
};

export const promptsFor = (language: string): Prompts =>
  prompts[language] ?? { placeholder: '', glossary: 'Treeling,', examples: [] };

const names = new Intl.DisplayNames('en', { type: 'language' });
export const nameOf = (language: string) => names.of(language) ?? language;
export const tagOf = ({ from, to }: Pair) => `${from}-${to}`;

export const pairs = PAIRS.map((tag): Pair => {
  const [from = '', to = ''] = tag.split('-');
  return { from, to };
});
const find = (tag: string) => pairs.find((pair) => tagOf(pair) === tag);

function offer(select: HTMLSelectElement, languages: string[], chosen: string): void {
  const options = [...new Set(languages)].map((value) => create('option', { value }, nameOf(value)));
  select.replaceChildren(...options.sort((a, b) => a.text.localeCompare(b.text)));
  select.value = chosen;
}

/** Runs the two menus and the swap button. `onChange` hears of the first pair too. */
export function chooseLanguages(onChange: (pair: Pair, swapped: boolean) => void): void {
  const from = element<HTMLSelectElement>('from');
  const to = element<HTMLSelectElement>('to');
  const swap = element<HTMLButtonElement>('swap');

  function choose(pair: Pair | undefined, swapped = false): void {
    if (!pair) return;
    const sources = pairs.map((other) => other.from);
    const targets = pairs.filter((other) => other.from === pair.from).map((other) => other.to);
    offer(from, sources, pair.from);
    offer(to, targets, pair.to);
    const reverse = find(`${pair.to}-${pair.from}`);
    swap.disabled = !reverse;
    swap.onclick = () => choose(reverse, true);
    from.onchange = to.onchange = () =>
      choose(
        find(`${from.value}-${to.value}`) ??
          find(`${from.value}-${pair.from}`) ??
          pairs.find((other) => other.from === from.value),
      );
    remember('pair', tagOf(pair));
    onChange(pair, swapped);
  }

  choose(find(recall('pair')) ?? find('es-en') ?? pairs[0]);
}

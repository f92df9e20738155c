// The Train part: a corpus goes in, and a model comes out.
import { describe } from '../../../jsbridge/src/errors.js';
import { button, create } from '../dom.js';
import type { Lab } from './lab.js';
import { type Corpus, corpusCard } from './train-corpus.js';
import { modelCard, type Report } from './train-model.js';
import { card, sentence } from './train-parts.js';

const kinds = {
  hiero: ['Hierarchical', 'Phrases with gaps. The usual choice.'],
  tuple: ['Tuple', 'An n-gram model of translation units.'],
  crf: ['CRF', 'A random field chooses the phrases.'],
};

function kindChoice() {
  const options = Object.entries(kinds).map(([value, [name, about]]) =>
    create(
      'label',
      {},
      create('input', { type: 'radio', name: 'train-kind', value, checked: value === 'hiero' }),
      create('strong', {}, name ?? value),
      create('span', { className: 'note' }, about ?? ''),
    ),
  );
  return create('fieldset', { id: 'train-kinds' }, create('legend', {}, 'Kind of model'), ...options);
}

export function mount(element: HTMLElement, lab: Lab): void {
  let corpus: Corpus | undefined;
  let running: AbortController | undefined;
  let trained = 0;
  const choice = kindChoice();
  const start = create('button', { id: 'train-start', className: 'primary', disabled: true }, 'Train');
  const cancel = button('Cancel', () => running?.abort(), { hidden: true });
  const bar = create('progress', { hidden: true, ariaLabel: 'Training' });
  const step = create('p', { id: 'train-step', className: 'note' });
  const outcome = create('p', { id: 'train-outcome', role: 'status' });
  const result = create('div');
  const source = corpusCard(lab, (chosen) => {
    corpus = chosen;
    start.disabled = !chosen;
  });

  function setBusy(busy: boolean) {
    const hadFocus = document.activeElement === (busy ? start : cancel);
    start.hidden = choice.disabled = source.disabled = result.inert = busy;
    cancel.hidden = bar.hidden = !busy;
    bar.value = 0;
    step.textContent = '';
    if (hadFocus) (busy ? cancel : start).focus();
  }

  function say(text: string, className = '') {
    Object.assign(outcome, { textContent: text, className });
  }

  start.onclick = async () => {
    if (!corpus) return;
    const { files, ...request } = corpus;
    const kind = choice.querySelector<HTMLInputElement>(':checked')?.value;
    const began = performance.now();
    const onProgress = (now: { step: string; share: number }) => {
      bar.value = Math.max(bar.value, now.share);
      step.textContent = sentence(now.step, '…');
    };
    running = new AbortController();
    const { signal } = running;
    setBusy(true);
    say('');
    try {
      const made = await lab.call<Report, { step: string; share: number }>(
        'train.train',
        { ...request, kind },
        { files, onProgress, signal },
      );
      const name = `my-${request.from}-${request.to}-${kind}${trained++ ? `-${trained}` : ''}`;
      const model = { name, files: made.files };
      lab.addModel(model);
      result.replaceChildren(modelCard(lab, model, made.json, request));
      say(`Trained in ${((performance.now() - began) / 1000).toFixed(1)} seconds.`);
    } catch (error) {
      if (signal.aborted) say('Cancelled.');
      else say(sentence(describe(error)), 'error');
    }
    setBusy(false);
  };

  const controls = create('div', { className: 'row' }, start, bar, cancel, outcome);
  element.id = 'train';
  element.append(source, card('2. Train', choice, controls, step), result);
}

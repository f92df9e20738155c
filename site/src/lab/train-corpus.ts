// Choosing files, and what was read from them.
import { describe } from '../../../jsbridge/src/errors.js';
import { create } from '../dom.js';
import type { Files, Lab } from './lab.js';
import { card, count, field, sampleTable, sentence } from './train-parts.js';

export type Corpus = { names: string[]; from: string; to: string; files: Files };
type Survey = {
  from: string;
  to: string;
  limit: string;
  problem?: string;
  command?: string;
  pairs: number;
  skipped?: string[];
  samples?: string[][];
};

const problem = (text: string) => create('p', { className: 'error' }, sentence(text));

function describeSurvey(survey: Survey): Node[] {
  const skipped = (survey.skipped ?? []).map((line) => create('li', {}, line));
  const skips = skipped.length ? [create('ul', {}, ...skipped)] : [];
  if (survey.command) {
    const advice = 'The command line has no such limit. It takes text files named like news.es and news.en.';
    return [problem(survey.problem ?? ''), create('p', {}, advice), create('pre', {}, survey.command)];
  }
  if (survey.problem) return [problem(survey.problem), ...skips];
  const total = create('strong', {}, `${count(survey.pairs, 'pair')} to learn from.`);
  return [
    create('p', {}, total, skipped.length ? '' : ' Nothing was skipped.'),
    ...skips,
    sampleTable('Some of the pairs', [survey.from, survey.to], survey.samples),
  ];
}

const languageInput = (id: string, placeholder: string) =>
  create('input', { id, placeholder, size: 7, spellcheck: false, autocapitalize: 'off' });

/** `onChange` gets the corpus, or nothing while there is none to train on. */
export function corpusCard(lab: Lab, onChange: (corpus?: Corpus) => void): HTMLFieldSetElement {
  let chosen: File[] = [];
  let latest = 0;
  const picker = create('input', { id: 'train-files', type: 'file', multiple: true, className: 'unseen' });
  const formats = 'TMX, XLIFF, PO, CSV or TSV, or two text files that match line by line.';
  const limit = create('span', { className: 'note' });
  const names = create('strong', {}, 'Drop files here, or choose them');
  const zone = create('label', { id: 'train-drop' }, picker, names, create('span', {}, formats), limit);
  const from = languageInput('train-from', 'es');
  const to = languageInput('train-to', 'en');
  const swap = create('button', { ariaLabel: 'Swap the languages' }, '⇄');
  const languages = create(
    'div',
    { className: 'row', hidden: true },
    field('From', from),
    swap,
    field('To', to),
  );
  const report = create('div', { id: 'train-survey', role: 'status' });
  const whole = create('fieldset', {}, card('1. Your text', zone, languages, report));

  async function survey(): Promise<[Survey, Corpus?]> {
    const request = { names: chosen.map(({ name }) => name), from: from.value.trim(), to: to.value.trim() };
    if (new Set(request.names).size < chosen.length) throw new Error('two of the files have the same name');
    const bytes = chosen.reduce((sum, { size }) => sum + size, 0);
    const contents = chosen.map((file) => async () => [file.name, new Uint8Array(await file.arrayBuffer())]);
    const admitted = await lab.call<Survey>('train.admit', { ...request, bytes });
    if (admitted.json.problem) return [admitted.json];
    const files: Files = Object.fromEntries(await Promise.all(contents.map((load) => load())));
    const { json } = await lab.call<Survey>('train.read', request, { files });
    return [json, json.problem ? undefined : { ...request, from: json.from, to: json.to, files }];
  }

  async function read() {
    const turn = ++latest;
    const guessing = !from.value && !to.value;
    onChange();
    report.replaceChildren(create('p', {}, 'Reading…'));
    try {
      const [found, corpus] = await survey();
      if (turn !== latest) return;
      if (guessing) [from.value, to.value] = [found.from, found.to];
      languages.hidden = false;
      report.replaceChildren(...describeSurvey(found));
      onChange(corpus);
    } catch (error) {
      if (turn === latest) report.replaceChildren(problem(describe(error)));
    }
  }

  function choose(list?: FileList | null) {
    if (!list?.length || whole.disabled) return;
    chosen = Array.from(list);
    names.textContent = chosen.map(({ name }) => name).join(', ');
    from.value = to.value = picker.value = '';
    read();
  }

  picker.onchange = () => choose(picker.files);
  from.onchange = to.onchange = read;
  swap.onclick = () => {
    [from.value, to.value] = [to.value, from.value];
    chosen.reverse();
    read();
  };
  // A file that misses the zone would otherwise replace the page, and the model with it.
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!zone.checkVisibility() || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      zone.classList.toggle('over', type === 'dragover');
      if (type === 'drop') choose(event.dataTransfer.files);
    });
  }
  lab.call<Survey>('train.admit', {}).then(
    ({ json }) => limit.append(`At most ${json.limit}.`),
    (error) => report.replaceChildren(problem(describe(error))),
  );
  return whole;
}

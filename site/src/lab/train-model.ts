// A trained model: its score, a box to try it in, and its download.
import { describe } from '../../../jsbridge/src/errors.js';
import { button, create } from '../dom.js';
import { download } from './download.js';
import type { Lab, Model } from './lab.js';
import { card, count, field, sampleTable, sentence } from './train-parts.js';

export type Report = {
  pairs: number;
  rules: number;
  size: number;
  tunedOn: number;
  tested: number;
  bleu: number;
  samples?: string[][];
};
type Languages = { from: string; to: string };

const LONGEST_TRIAL = 5000;

function figures({ bleu, tested, rules, size }: Report) {
  const one = (value: string, label: string) => create('li', {}, create('strong', {}, value), ` ${label}`);
  return create(
    'ul',
    { id: 'train-figures' },
    ...(tested ? [one(bleu.toFixed(1), `BLEU on ${count(tested, 'held-out line')}`)] : []),
    one(rules.toLocaleString('en'), 'rules'),
    one(`${Math.ceil(size / 1000).toLocaleString('en')} kB`, 'gzipped'),
  );
}

function method({ pairs, tested, tunedOn }: Report) {
  const test = tested
    ? 'The score is from before the model learnt the held-out lines; it was neither trained nor tuned on them.'
    : 'There are too few sentences to hold some out for a score.';
  const tuning = tunedOn
    ? `It was tuned on ${count(tunedOn, 'other line')}.`
    : 'There are too few to tune on.';
  return create('p', {}, `${test} ${tuning} The finished model has learnt from all ${count(pairs, 'pair')}.`);
}

function trial(lab: Lab, model: Model, { from, to }: Languages, fail: (error: unknown) => void) {
  const input = create('textarea', { id: 'train-try', rows: 3, dir: 'auto', maxLength: LONGEST_TRIAL });
  const output = create('output', { id: 'train-translation', dir: 'auto' });
  let openedAt = -1;
  let waiting = false;
  input.oninput = async () => {
    if (waiting) return;
    waiting = true;
    try {
      // Only the newest text is worth translating.
      for (let text: string | undefined; text !== input.value; ) {
        text = input.value;
        const files = openedAt === lab.restarts ? {} : model.files;
        output.value = (await lab.call<string>('train.translate', text, { files })).json;
        openedAt = lab.restarts;
      }
    } catch (error) {
      fail(error);
    }
    waiting = false;
  };
  return create(
    'div',
    { id: 'train-trial' },
    field(`Try it (${from})`, input),
    field(`Translation (${to})`, output),
  );
}

export function modelCard(lab: Lab, model: Model, report: Report, languages: Languages): HTMLElement {
  const problem = create('p', { className: 'error', role: 'alert' });
  const fail = (error: unknown) => problem.replaceChildren(sentence(describe(error)));
  async function save() {
    const { json: name, files } = await lab.call<string>('train.zip', model.name, { files: model.files });
    download(new Blob([files[name] as Uint8Array<ArrayBuffer>], { type: 'application/zip' }), name);
  }
  const options = `sourceLanguage: '${languages.from}', targetLanguage: '${languages.to}', modelUrl: '/${model.name}/'`;
  return card(
    '3. Your model',
    figures(report),
    method(report),
    sampleTable('Some of the held-out lines', ['Source', 'The model', 'Your translation'], report.samples),
    trial(lab, model, languages, fail),
    create(
      'div',
      { className: 'row' },
      button('Download the model', () => save().catch(fail), { className: 'primary' }),
      button('See why it translates so', () => lab.show('why')),
    ),
    problem,
    create('p', {}, 'Unzip it and use the folder. A model that you publish reveals phrases of your text.'),
    create('pre', {}, `await Translator.create({ ${options} });`),
    create('pre', {}, `treeling translate --model ${model.name}`),
  );
}

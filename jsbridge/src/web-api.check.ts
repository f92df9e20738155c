// Only tsc reads this file: it fails if code written for the web's APIs would not compile against ours.
/// <reference types="dom-chromium-ai" />
import type * as ours from './index.js';

type Fits<Ours extends Web, Web> = Ours;

/** As properties, since TypeScript compares the parameters of methods loosely. */
type Strict<T> = { [K in keyof T]: T[K] extends (...args: infer A) => infer R ? (...args: A) => R : T[K] };

/** The specification has null for no languages, which the published types leave out. */
type Detector = Omit<LanguageDetector, 'expectedInputLanguages'> & {
  readonly expectedInputLanguages: readonly string[] | null;
};

export type Checks = [
  Fits<ours.Translator, Strict<Translator>>,
  Fits<typeof ours.Translator, Strict<Pick<typeof Translator, 'create' | 'availability'>>>,
  Fits<ours.LanguageDetector, Strict<Detector>>,
  Fits<typeof ours.LanguageDetector, Strict<Pick<typeof LanguageDetector, 'availability'>>>,
  Fits<typeof ours.LanguageDetector.create, (options?: LanguageDetectorCreateOptions) => Promise<Detector>>,
];

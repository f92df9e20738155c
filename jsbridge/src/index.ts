export { type Detection, type DetectorOptions, LanguageDetector } from './detector.js';
export type * from './explanation.js';
export type { Glossary } from './glossary.js';
export type { Quality } from './manifest.js';
export type { CreateMonitor } from './monitor.js';
export { type PageOptions, type PageTranslator, type TranslatedPage, translatePage } from './page/index.js';
export type { Availability } from './session.js';
export { type CreateOptions, type ExplainOptions, type TranslateOptions, Translator } from './translator.js';

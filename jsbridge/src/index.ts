export { type CreateOptions, type TranslateOptions, Translator } from './translator.js';

// Makes Translator and LanguageDetector global, where the browser has none of its own.
import { LanguageDetector, Translator } from './index.js';

for (const [name, value] of Object.entries({ Translator, LanguageDetector })) {
  if (typeof Reflect.get(globalThis, name) !== 'function')
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

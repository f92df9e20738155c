// Filled in by jsbridge/build.js, so that a bridge only ever runs the module it was built with.
declare const MODULE_DIGEST: import('./files.js').Digest;
/** The package's version and a hash of the module, such as 0.1.0+1a2b3c4d. */
declare const VERSION: string;
declare const SHIPPED_PAIRS: string[];
declare const DETECTED_LANGUAGES: string[];

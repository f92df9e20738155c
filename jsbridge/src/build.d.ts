// Filled in by jsbridge/build.js, so that a bridge only ever runs the module it was built with.
declare const MODULE_DIGEST: import('./files.js').Digest;
declare const SHIPPED_PAIRS: string[];

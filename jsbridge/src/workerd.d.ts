// What host-workerd.ts gets from its runtime.
declare module 'cloudflare:workers' {
  export const env: { ASSETS?: { fetch: typeof fetch } };
}
declare module '*.wasm' {
  const module: WebAssembly.Module;
  export default module;
}

/** The platform compiles an imported module; a worker may not compile bytes itself. */
declare module '*.wasm' {
  const module: WebAssembly.Module;
  export default module;
}

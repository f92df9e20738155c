//go:build wasip1

// Module is treeling.wasm: a WASI reactor that holds one model. docs/abi.md
// describes its exports. It links no fmt, os or JSON, to stay small.
package main

import "github.com/treeling-mt/treeling/wasm/guest"

var model = session{blobs: guest.Blobs}

func main() {}

//go:wasmexport open
func Open() *byte { return guest.Serve(model.open) }

//go:wasmexport wanted
func Wanted() *byte { return guest.Serve(model.listWanted) }

//go:wasmexport translate
func Translate() *byte { return guest.Serve(model.translate) }

//go:wasmexport glossary
func SetGlossary() *byte { return guest.Serve(model.setGlossary) }

//go:wasmexport explain
func Explain() *byte { return guest.Serve(model.explain) }

//go:wasmexport detect
func DetectLanguages() *byte { return guest.Serve(detectEach) }

//go:wasmexport languages
func Languages() *byte { return guest.Serve(listLanguages) }

//go:wasmexport decode
func Decode() *byte { return guest.Serve(model.decode) }

// Package bundle carries treeling.wasm inside a Go binary. The module is a
// build output: `make build` leaves it in this folder before it links.
package bundle

import (
	"embed"
	"errors"
)

// A pattern must match something, so naming the module would break a plain
// `go build`; this one always matches at least the file that it stands in.
//
//go:embed *
var folder embed.FS

// Module returns the bytes of treeling.wasm.
func Module() ([]byte, error) {
	module, err := folder.ReadFile("treeling.wasm")
	if err != nil {
		return nil, errors.New("this binary was built without treeling.wasm: run `make build` in a clone and use bin/treeling")
	}
	return module, nil
}

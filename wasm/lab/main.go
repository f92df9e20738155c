//go:build wasip1

// Lab is lab.wasm: package lab as a WASI reactor. docs/lab.md describes its export.
package main

import (
	"errors"
	"runtime/debug"
	"unsafe"

	"github.com/treeling-mt/treeling/lab"
	"github.com/treeling-mt/treeling/wasm/abi"
	"github.com/treeling-mt/treeling/wasm/guest"
)

// Near this size the collector works harder, since a module can have no more than 4 GiB.
const memoryLimit = 2 << 30

func main() {}

// Unlike translation, training makes garbage from its first call on, however short the request.
func init() {
	guest.GCPercent = 100
	debug.SetGCPercent(int(guest.GCPercent))
	debug.SetMemoryLimit(memoryLimit)
}

//go:wasmimport host report
func report(json *byte, size uint32)

//go:wasmexport call
func Call() *byte { return guest.Serve(serve) }

// serve takes a call's name and request, and the blobs supplied since the last call as its files.
// It replies with JSON, then the name and content of each file.
func serve(reply []byte, name string, in []string) ([]byte, error) {
	c := lab.Call{Files: guest.Blobs, Report: func(json []byte) { report(unsafe.SliceData(json), uint32(len(json))) }}
	guest.Blobs = map[string][]byte{}
	if len(in) != 1 {
		return nil, errors.New("a call has a name and a request")
	}
	json, err := lab.Serve(name, []byte(in[0]), &c)
	if err != nil {
		return nil, err
	}
	reply = abi.Append(reply, json)
	for name, content := range c.Attached {
		reply = abi.Append(abi.Append(reply, name), content)
	}
	return reply, nil
}

//go:build wasip1

// Module is treeling.wasm: a WASI reactor that holds one model. docs/abi.md
// describes its exports. It links no fmt, os or JSON, to stay small.
package main

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/treeling-mt/treeling/wasm/abi"
)

// An instance serves one call at a time, and a host finds all of its state here.
var (
	request, reply []byte
	model          = session{blobs: map[string][]byte{}}
)

func main() {}

//go:wasmexport abi_version
func abiVersion() uint32 { return abi.Version }

//go:wasmexport request
func reserveRequest(size uint32) *byte {
	request = slices.Grow(request[:0], int(size)+1)[:size]
	return unsafe.SliceData(request)
}

//go:wasmexport blob
func reserveBlob(size uint32) *byte {
	names, err := abi.Split(request)
	if err != nil || len(names) != 1 {
		return nil
	}
	// Blobs are viewed in place as arrays of words, so they must be aligned like them.
	start := (*byte)(unsafe.Pointer(&make([]uint64, size/8+1)[0]))
	model.blobs[names[0]] = unsafe.Slice(start, size)
	return start
}

//go:wasmexport open
func open() *byte { return serve(model.open) }

//go:wasmexport wanted
func wanted() *byte { return serve(model.listWanted) }

//go:wasmexport translate
func translate() *byte { return serve(model.translate) }

//go:wasmexport glossary
func setGlossary() *byte { return serve(model.setGlossary) }

//go:wasmexport explain
func explain() *byte { return serve(model.explain) }

//go:wasmexport detect
func detectLanguages() *byte { return serve(detectEach) }

//go:wasmexport languages
func languages() *byte { return serve(listLanguages) }

//go:wasmexport decode
func decode() *byte { return serve(model.decode) }

// serve lets handle answer the request by appending strings to the reply.
func serve(handle func(reply []byte, settings string, inputs []string) ([]byte, error)) *byte {
	tendCollector(len(request))
	reply = append(reply[:0], make([]byte, abi.HeaderSize)...)
	inputs, err := abi.Split(request)
	if err == nil {
		settings := ""
		if len(inputs) > 0 {
			settings, inputs = inputs[0], inputs[1:]
		}
		var answered []byte
		if answered, err = handle(reply, settings, inputs); err == nil {
			reply = answered
		}
	}
	if err != nil {
		reply = abi.Append(reply, err.Error())
		binary.LittleEndian.PutUint32(reply, abi.Failed)
	}
	binary.LittleEndian.PutUint32(reply[4:], uint32(len(reply)-abi.HeaderSize))
	return &reply[0]
}

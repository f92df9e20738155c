//go:build wasip1

// Package guest is the modules' side of the ABI in docs/abi.md: the exports that every module has,
// and the way in which its own exports answer.
package guest

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/treeling-mt/treeling/wasm/abi"
)

// An instance serves one call at a time.
var request, reply []byte

// Blobs holds what the host has supplied, by file name.
var Blobs = map[string][]byte{}

// ABIVersion lets a host refuse a module of another release.
//
//go:wasmexport abi_version
func ABIVersion() uint32 { return abi.Version }

// ReserveRequest returns where the host must write its next request.
//
//go:wasmexport request
func ReserveRequest(size uint32) *byte {
	request = slices.Grow(request[:0], int(size)+1)[:size]
	return unsafe.SliceData(request)
}

// ReserveBlob returns where the host must write the blob that the request names.
//
//go:wasmexport blob
func ReserveBlob(size uint32) *byte {
	names, err := abi.Split(request)
	if err != nil || len(names) != 1 {
		return nil
	}
	// Blobs are viewed in place as arrays of words, so they must be aligned like them.
	start := (*byte)(unsafe.Pointer(&make([]uint64, size/8+1)[0]))
	Blobs[names[0]] = unsafe.Slice(start, size)
	return start
}

// Serve lets handle answer the request by appending strings to the reply.
func Serve(handle func(reply []byte, settings string, inputs []string) ([]byte, error)) *byte {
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

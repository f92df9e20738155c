// Package abi is the wire format between treeling.wasm and its hosts, shared by
// the module and the wazero host. docs/abi.md describes it.
package abi

import (
	"encoding/binary"
	"errors"
)

// Version changes whenever a host of the previous version would break.
const Version = 1

// A reply starts with two little-endian words: its status and the size of its strings.
const (
	HeaderSize = 8
	OK         = 0
	Failed     = 1 // the only string says why
)

// Append adds a string to a list: its length as a little-endian word, then its bytes.
func Append[T string | []byte](list []byte, s T) []byte {
	return append(binary.LittleEndian.AppendUint32(list, uint32(len(s))), s...)
}

// Split returns the strings of a list.
func Split(list []byte) ([]string, error) {
	var all []string
	for len(list) > 0 {
		if len(list) < 4 || uint64(binary.LittleEndian.Uint32(list)) > uint64(len(list)-4) {
			return nil, errors.New("malformed list: a string runs past its end")
		}
		end := 4 + int(binary.LittleEndian.Uint32(list))
		all = append(all, string(list[4:end]))
		list = list[end:]
	}
	return all, nil
}

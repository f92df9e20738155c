package main

import (
	"bytes"
	"encoding/binary"
)

// The layout of the runtime's table of functions, from pcHeader and _func in Go's runtime package.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	functionCountAt, programsAt, functionsAt = 8, 56, 64

	stackSizesAt, filesAt, linesAt, dataCountAt, startLineAt, dataAt = 16, 20, 24, 28, 36, 44
	inliningData                                                     = 2
)

// stripLines blanks the tables that give each instruction's file and line. Only stack traces
// read them, and hosts show just the first line of a panic. A table of another layout is left alone.
func stripLines(memory []byte) {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 {
		return
	}
	table, word := memory[start:], binary.LittleEndian.Uint32
	programs, functions := table[word(table[programsAt:]):word(table[functionsAt:])], table[word(table[functionsAt:]):]
	kept := make([]byte, len(programs))
	keep := func(field []byte) {
		if at := word(field); at != 0 {
			copy(kept[at:], program(programs[at:]))
		}
	}
	for i := range word(table[functionCountAt:]) {
		function := functions[word(functions[8*i+4:]):]
		keep(function[stackSizesAt:])
		for _, at := range []int{filesAt, linesAt, startLineAt} {
			clear(function[at:][:4])
		}
		for k := range word(function[dataCountAt:]) {
			if field := function[dataAt+4*k:][:4]; k == inliningData {
				clear(field)
			} else {
				keep(field)
			}
		}
	}
	copy(programs, kept)
}

// program returns the pairs of numbers at the start of data: a change of value, and of the
// instruction counter. A change of 0 ends them, unless it is the first.
func program(data []byte) []byte {
	r := reader{rest: data}
	for first := true; r.err == nil && (r.number() != 0 || first); first = false {
		r.number()
	}
	return data[:len(data)-len(r.rest)]
}

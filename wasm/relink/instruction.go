package main

import (
	"encoding/binary"
	"errors"
)

const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opLastNumeric  = 0xc4
	opI32Sub       = 0x6b
	opExtended     = 0xfc

	memoryCopy, memoryFill = 10, 11 // after opExtended; the codes below 8 are conversions

	noResult = 0x40 // the type of a block
)

type instruction struct {
	op      byte
	operand int   // the first one; of a constant, only if it is not negative
	table   []int // of br_table, with the default last
	bytes   []byte
}

// A reader consumes the binary format. After an error it is empty.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail() { r.rest, r.err = nil, errors.New("malformed or unknown encoding") }

func (r *reader) take(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.fail()
		return []byte{0}
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) byte() byte { return r.take(1)[0] }

// number reads LEB128. It skips a signed number correctly too.
func (r *reader) number() int {
	size := 0
	for size < len(r.rest) && r.rest[size] >= 0x80 {
		size++
	}
	n, _ := binary.Uvarint(r.take(size + 1))
	return int(n)
}

// instruction reads one of those that Go's compiler writes.
func (r *reader) instruction() (in instruction) {
	start := r.rest
	switch in.op = r.byte(); {
	case in.op == opBrTable:
		for n := r.number(); n >= 0 && r.err == nil; n-- {
			in.table = append(in.table, r.number())
		}
	case in.op >= opBlock && in.op <= opIf, in.op == opBr, in.op == opBrIf, in.op == opCall,
		in.op >= opLocalGet && in.op <= opGlobalSet, in.op >= opMemorySize && in.op <= opI64Const:
		in.operand = r.number()
	case in.op == opCallIndirect, in.op >= opFirstLoad && in.op <= opLastStore:
		r.number()
		r.number()
	case in.op == opF32Const:
		r.take(4)
	case in.op == opF64Const:
		r.take(8)
	case in.op == opExtended:
		switch code := r.number(); {
		case code == memoryCopy:
			r.take(2)
		case code == memoryFill:
			r.take(1)
		case code >= 8:
			r.fail()
		}
	case in.op <= opNop, in.op == opElse, in.op == opEnd, in.op == opReturn, in.op == opDrop, in.op == opSelect,
		in.op > opF64Const && in.op <= opLastNumeric:
	default:
		r.fail()
	}
	in.bytes = start[:len(start)-len(r.rest)]
	return in
}

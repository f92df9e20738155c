package wasm

import "github.com/tetratelabs/wazero/experimental"

// usualMemory holds a shipped model at work. Pages that are never touched cost nothing.
const usualMemory = 64 << 20

// A memory is an instance's. Left to itself, wazero copies all of it at nearly every step of its growth.
type memory struct {
	bytes []byte
	limit uint64
}

func newMemory(_, limit uint64) experimental.LinearMemory { return &memory{limit: limit} }

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		m.bytes = append(make([]byte, 0, min(max(size+size/2, usualMemory), m.limit)), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *memory) Free() { m.bytes = nil }

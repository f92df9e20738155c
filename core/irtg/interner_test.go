package irtg

import (
	"math/rand/v2"
	"testing"
)

func TestInternerAgreesWithAMap(t *testing.T) {
	r, got, want := rand.New(rand.NewPCG(1, 2)), newInterner[int](), map[int]State{}
	for range 10 * blockSize {
		key := r.IntN(5 * blockSize)
		if _, known := want[key]; !known {
			want[key] = State(len(want))
		}
		if number := got.number(key); number != want[key] || got.key(number) != key {
			t.Fatalf("%d has the number %d, want %d", key, number, want[key])
		}
	}
}

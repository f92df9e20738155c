package blob

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func sample() []byte {
	var w Writer
	w.Column("small", []int32{0, 7, 255})
	w.Column("wide", []int32{1, 300, 70_000, 1 << 25})
	w.Keys("keys", []int32{1, 300, 70_000, 1 << 23})
	w.Column("lengths", []int32{2, 0, 2})
	w.Floats("floats", []float32{-1.5, 0.25, -1.5})
	w.Strings("strings", []string{"año", "", "b"})
	return w.Finish("test")
}

func TestSectionsComeBack(t *testing.T) {
	r := Open(sample(), "test")
	small, wide, floats, words := r.Column("small", 256), r.Column("wide", 1<<26), r.Floats("floats"), r.Strings("strings")
	keys := r.Keys("keys", 1<<23+1)
	starts := r.Starts("lengths", 1, 5)
	if r.Err() != nil {
		t.Fatal(r.Err())
	}
	if small.At(2) != 255 || wide.At(2) != 70_000 || floats.At(1) != 0.25 || floats.At(2) != -1.5 {
		t.Error("numbers changed")
	}
	if !slices.Equal(words.All(), []string{"año", "", "b"}) || !slices.Equal(starts, Starts{1, 3, 3, 5}) {
		t.Errorf("got %q and %v", words.All(), starts)
	}
	for value, want := range map[int32]int32{0: -1, 1: 0, 300: 1, 301: -1, 1 << 23: 3} {
		if got := keys.Find(0, 4, value); got != want {
			t.Errorf("Find(%d) = %d, want %d", value, got, want)
		}
	}
}

func TestRangeCheckAgainstMaximum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		numbers, bound := make([]int32, 1+r.IntN(20)), int32(1)<<(1+r.IntN(30))
		for i := range numbers {
			numbers[i] = r.Int32N(bound)
		}
		c, largest := ColumnOf(numbers), uint64(slices.Max(numbers))
		if c.allBelow(0) || c.allBelow(largest) || !c.allBelow(largest+1) {
			t.Fatalf("wrong about %v", numbers)
		}
	}
}

func TestEveryCutAndEveryFlippedByteIsRefused(t *testing.T) {
	data := sample()
	for n := range data {
		if err := Open(data[:n], "test").Err(); err == nil || !strings.HasPrefix(err.Error(), "cut short") {
			t.Fatalf("cut to %d bytes: %v", n, err)
		}
		damaged := slices.Clone(data)
		damaged[n] ^= 1
		if Open(damaged, "test").Err() == nil {
			t.Fatalf("a change of byte %d went unnoticed", n)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	newer := sample()
	newer[versionAt]++
	tooLarge, badSum, missing := Open(sample(), "test"), Open(sample(), "test"), Open(sample(), "test")
	largeKey := Open(sample(), "test")
	largeKey.Keys("keys", 1<<23)
	tooLarge.Column("small", 255)
	badSum.Starts("lengths", 0, 5)
	missing.Bytes("absent")
	for want, r := range map[string]*Reader{
		"newer Treeling":      Open(newer, "test"),
		"not a Treeling blob": Open([]byte("<!doctype html>"), "test"),
		"kind other":          Open(sample(), "other"),
		"section keys":        largeKey,
		"section small":       tooLarge,
		"section lengths":     badSum,
		"section absent":      missing,
	} {
		if r.Err() == nil || !strings.Contains(r.Err().Error(), want) {
			t.Errorf("got %v, want %q", r.Err(), want)
		}
	}
}

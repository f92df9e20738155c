package blob

import (
	"slices"
	"testing"
)

func TestFindAgreesWithAScan(t *testing.T) {
	var all []int32
	for i := range int32(300) {
		all = append(all, i*i*3+1)
	}
	var w Writer
	w.Keys("keys", all)
	keys := Open(w.Finish("test"), "test").Keys("keys", 1<<24)
	const from = 2
	for to := from; to <= len(all); to++ {
		for _, near := range all {
			for key := near - 1; key <= near+1; key++ {
				want := slices.Index(all[from:to], key)
				if want >= 0 {
					want += from
				}
				if got := keys.Find(from, int32(to), key); int(got) != want {
					t.Fatalf("key %d below %d is at %d, not %d", key, to, want, got)
				}
			}
		}
	}
}

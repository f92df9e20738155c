package tuples

import (
	"maps"
	"slices"
	"testing"
)

func TestOnlyTheCommonestTuplesOfRulesAreKnown(t *testing.T) {
	all := inventory{names: []string{"rare", "in no rule", "common", "usual"}, tuples: []tally{{count: 1}, {count: 99}, {count: 9}, {count: 5}}}
	runs := [][]int32{{0, 2}, nil, {2, 3, 0}}
	for limit, want := range map[int][]string{2: {"common", "usual"}, 9: {"common", "rare", "usual"}} {
		if got := slices.Sorted(maps.Keys(all.commonest(runs, limit))); !slices.Equal(got, want) {
			t.Errorf("at most %d: got %q, want %q", limit, got, want)
		}
	}
}

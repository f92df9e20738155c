package tag

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestBestIsTheFirstGreatestSum(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for _, size := range [][2]int{{1, 0}, {9, 40}, {17, 5000}, {MaxTags, MaxFeatures}} {
		tags, rows := size[0], map[int32][]byte{}
		for len(rows) < size[1] {
			weights := make([]byte, tags)
			for i := range weights {
				weights[i] = byte(min(MaxWeight, random.IntN(2*MaxWeight)))
			}
			rows[random.Int32N(1<<KeyBits)] = weights
		}
		keys := slices.Sorted(maps.Keys(rows))
		var weights []byte
		for _, key := range keys {
			weights = append(weights, rows[key]...)
		}
		tagger, err := Open(Pack(make([]string, tags), keys, weights))
		if err != nil {
			t.Fatal(err)
		}
		for range 2000 {
			var features Features
			sums := make([]int, tags)
			for i := range features {
				key := random.Int32N(1 << KeyBits)
				if len(keys) > 0 && random.IntN(8) > 0 {
					key = keys[random.IntN(len(keys))]
				}
				features[i] = uint32(key)
				for tag, weight := range rows[key] {
					sums[tag] += int(weight)
				}
			}
			if got := tagger.best(features[:]); int(got) != slices.Index(sums, slices.Max(sums)) {
				t.Fatalf("chose tag %d of the sums %v", got, sums)
			}
		}
	}
}

func TestOpenRefusesWhatDoesNotFit(t *testing.T) {
	two := []string{"A", "B"}
	crowded := make([]int32, 2*longestProbe)
	for i := range crowded {
		crowded[i] = int32(i)
	}
	for _, c := range []struct {
		blob []byte
		want string
	}{
		{Pack(nil, nil, nil), "names"},
		{Pack(make([]string, MaxTags+1), nil, nil), "names"},
		{Pack(two, []int32{5}, []byte{1}), "weights"},
		{Pack(two, []int32{5}, []byte{1, byte(MaxWeight + 1)}), "weights"},
		{Pack(two, []int32{5, 5}, []byte{1, 2, 3, 4}), "keys"},
		{Pack(two, crowded, bytes.Repeat([]byte{1, 2}, len(crowded))), "keys"},
		{Pack(two, []int32{5}, []byte{1, 2})[:60], "cut short"},
	} {
		if _, err := Open(c.blob); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want a fault about %s", err, c.want)
		}
	}
}

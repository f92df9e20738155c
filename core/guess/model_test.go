package guess

import (
	"math"
	"testing"
)

func TestChancesSurvivePacking(t *testing.T) {
	for chance := float32(1); chance > leastChance; chance *= 0.93 {
		if got := chanceOf(codeOf(chance)); got < chance*0.87 || got > chance*1.13 {
			t.Errorf("%v comes back as %v", chance, got)
		}
		if got, want := Log(chance), math.Log10(float64(chance)); math.Abs(float64(got)-want) > 0.03 {
			t.Errorf("Log(%v) = %v, want %v", chance, got, want)
		}
	}
}

func TestSpellingsComeLikeliestFirst(t *testing.T) {
	table := Table{Spellings: map[string][]Edit{
		"f":   {{Chance: 0.75}, {"f", "ph", 0.25}},
		"fot": {{"f", "ph", 0.875}, {Chance: 0.125}}, // the longer context counts
		"ó":   {{"ón$", "on$", 0.5}, {"ós", "os", 0.25}},
	}}
	m, err := Open(table.Pack())
	if err != nil {
		t.Fatal(err)
	}
	var s speller
	for word, want := range map[string][]string{"fotón": {"photon$", "foton$"}, "fe": {"fe$", "phe$"}} {
		last := s.search(&m.spellings, []byte(word))
		if last.len != len(want) {
			t.Fatalf("%s has %d spellings, want %d", word, last.len, len(want))
		}
		for rank := range want {
			if got := string(s.appendSpelling(nil, &m.spellings, len(word)+1, rank)); got != want[rank] {
				t.Errorf("spelling %d of %s is %s, want %s", rank, word, got, want[rank])
			}
		}
	}
}

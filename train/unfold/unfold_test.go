package unfold_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/unfold"
)

// links reads pairs of digits.
func links(text string) (all []align.Link) {
	for pair := range strings.FieldsSeq(text) {
		all = append(all, align.Link{Source: uint16(pair[0] - '0'), Target: uint16(pair[1] - '0')})
	}
	return all
}

func TestKnownUnfoldings(t *testing.T) {
	for _, c := range [][4]string{
		{"programa ambicioso y realista", "ambitious and realistic programme", "03 10 21 32", "ambicioso:ambitious|y:and|realista:realistic|programa:programme"},
		{"je ne sais pas", "I do not know", "00 12 23 32", "je:I|ne pas:do not|sais:know"},
		{"je ne sais pas", "I do not know", "00 23 32", "je:I|ne:|pas:do not|sais:know"},
		{"et pomme de terre", "potato too", "10 30", "et:|pomme de terre:potato too"},
		{"éteins ça", "turn it off", "00 02 11", "éteins ça:turn it off"},
		{"oui", "no", "", ""},
	} {
		source, target := strings.Fields(c[0]), strings.Fields(c[1])
		u := unfold.Pair(len(source), len(target), links(c[2]))
		var tuples []string
		for _, tu := range u.Tuples {
			var words []string
			for _, word := range u.Order[tu.Source.Start:tu.Source.End] {
				words = append(words, source[word])
			}
			tuples = append(tuples, strings.Join(words, " ")+":"+strings.Join(target[tu.Target.Start:tu.Target.End], " "))
		}
		if got := strings.Join(tuples, "|"); got != c[3] {
			t.Errorf("got %s, want %s", got, c[3])
		}
	}
}

func TestTuplesPartitionBothSidesAndAreMinimal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		source, target := 1+random.IntN(8), 1+random.IntN(8)
		var given, found []align.Link
		for cell := range source * target {
			if random.IntN(max(source, target)) == 0 {
				given = append(given, align.Link{Source: uint16(cell / target), Target: uint16(cell % target)})
			}
		}
		u := unfold.Pair(source, target, given)
		if sorted := slices.Compact(slices.Sorted(slices.Values(u.Order))); len(u.Order) != source || len(sorted) != source || int(sorted[source-1]) != source-1 {
			t.Fatalf("%v: the order %v is no permutation", given, u.Order)
		}
		var read, written uint16
		for _, tu := range u.Tuples {
			if tu.Source.Start != read || tu.Source.End <= read || tu.Target.Start != written || tu.Target.End < written {
				t.Fatalf("%v: the tuples %v do not follow each other", given, u.Tuples)
			}
			read, written = tu.Source.End, tu.Target.End
			if canSplit(tu) || len(tu.Links) == 0 && (tu.Target.Start != written || tu.Source.Start+1 != read) {
				t.Fatalf("%v: %v is not minimal", given, tu)
			}
			for _, l := range tu.Links {
				if tu.Source.Start+l.Source >= read || tu.Target.Start+l.Target >= written {
					t.Fatalf("%v: a link leaves %v", given, tu)
				}
				found = append(found, align.Link{Source: u.Order[tu.Source.Start+l.Source], Target: tu.Target.Start + l.Target})
			}
		}
		slices.SortStableFunc(found, func(a, b align.Link) int { return int(a.Source) - int(b.Source) })
		if !slices.Equal(found, given) || len(given) > 0 && (int(read) != source || int(written) != target) {
			t.Fatalf("%v: %v loses words or links", given, u)
		}
	}
}

// canSplit tries every cut of the target that has links on both sides, and no source word on both.
func canSplit(tu unfold.Tuple) bool {
	for cut := range tu.Target.End - tu.Target.Start {
		var before, after uint
		for _, l := range tu.Links {
			if l.Target < cut {
				before |= 1 << l.Source
			} else {
				after |= 1 << l.Source
			}
		}
		if before != 0 && after != 0 && before&after == 0 {
			return true
		}
	}
	return false
}

func TestRulesCountUsesAndOccurrences(t *testing.T) {
	const noun, adjective, verb = 0, 1, 2
	c := align.Corpus{SourceWords: []string{"w"}}
	var tags [][]uint8
	var unfoldings []unfold.Unfolding
	for _, text := range []string{"00 12 21", "00 12 21", "00 12 21", "00 11 22", "02 10 21", ""} {
		c.Source, tags = append(c.Source, make([]int32, 3)), append(tags, []uint8{verb, noun, adjective})
		unfoldings = append(unfoldings, unfold.Pair(3, 3, links(text)))
	}
	rules, err := tuple.OpenRules(unfold.Rules(c, tags, unfoldings))
	if err != nil {
		t.Fatal(err)
	}
	var g tuple.Graph
	g.Build(rules, []tuple.Word{{Symbol: verb}, {Symbol: noun}, {Symbol: adjective}})
	// Three uses in five occurrences and two unseen; the rule that was used once is gone.
	applied := slices.DeleteFunc(g.Steps, func(s tuple.Step) bool { return !s.Ends })
	if len(applied) != 1 || applied[0].Word != 1 || math.Abs(float64(applied[0].Odds)-math.Log10(3.0/4)) > 1.0/32 {
		t.Errorf("got %+v", applied)
	}
}

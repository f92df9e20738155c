package align

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/train/metrics"
)

// toyText translates word for word between two made-up languages with no
// letters in common, except that nouns and adjectives swap and that one
// language has a particle that the other lacks.
func toyText(pairs int) (sources, targets []string, gold []metrics.Gold[Link]) {
	random := rand.New(rand.NewPCG(1, 2))
	for range pairs {
		var from, to []string
		links := metrics.Gold[Link]{}
		for range 1 + random.IntN(5) {
			if random.IntN(3) == 0 {
				from = append(from, "ú")
			}
			i, j := uint16(len(from)), uint16(len(to))
			noun, adjective := random.Int32N(40), 40+random.Int32N(15)
			from, to = append(from, string('一'+noun)), append(to, string('ぁ'+noun))
			if random.IntN(2) == 0 {
				links[Link{i, j}] = true
				continue
			}
			from, to = append(from, string('一'+adjective)), slices.Insert(to, int(j), string('ぁ'+adjective))
			links[Link{i, j + 1}], links[Link{i + 1, j}] = true, true
		}
		sources, targets, gold = append(sources, strings.Join(from, " ")), append(targets, strings.Join(to, " ")), append(gold, links)
	}
	return sources, targets, gold
}

func alignLines(sources, targets []string) [][]Link {
	return Align(NewCorpus(sources, targets), Options{}, nil)
}

func TestLearnsFromTwoHundredLines(t *testing.T) {
	sources, targets, gold := toyText(200)
	if score := metrics.AER(alignLines(sources, targets), gold); score.ErrorRate > 0.03 {
		t.Errorf("got %+v", score)
	}
}

func TestSpellingLinksWordsSeenOnce(t *testing.T) {
	sources, targets, _ := toyText(200)
	got := alignLines(append(sources, "Gómez universidad 1984"), append(targets, "1984 university GOMEZ"))
	if diff := cmp.Diff([]Link{{0, 2}, {1, 1}, {2, 0}}, got[200]); diff != "" {
		t.Error(diff)
	}
}

func TestWordListsAreLinked(t *testing.T) {
	sources, targets, _ := toyText(200)
	links := alignLines(append(sources, "perro"), append(targets, "dog"))
	if got := links[200]; !slices.Equal(got, []Link{{0, 0}}) {
		t.Errorf("got %v", got)
	}
}

func TestThreadsDoNotChangeTheResult(t *testing.T) {
	sources, targets, _ := toyText(2000)
	// Mismatched pairs are close calls, which a change in rounding would tip.
	slices.Reverse(targets[:1000])
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := alignLines(sources, targets)
	runtime.GOMAXPROCS(5)
	if diff := cmp.Diff(want, alignLines(sources, targets)); diff != "" {
		t.Error(diff)
	}
}

func TestUnalignablePairsChangeNothing(t *testing.T) {
	sources, targets, _ := toyText(200)
	want := append([][]Link{nil, nil, nil, nil}, alignLines(sources, targets)...)
	got := alignLines(
		append([]string{"", "ú", "", strings.Repeat("ú ", MaxWords+1)}, sources...),
		append([]string{"x", "", "", "x"}, targets...))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := alignLines(nil, nil); len(got) != 0 {
		t.Errorf("an empty corpus gave %v", got)
	}
}

func TestLongestSentence(t *testing.T) {
	var line string
	var want []Link
	for i := range uint16(MaxWords) {
		line, want = line+fmt.Sprint(i%50, " "), append(want, Link{i, i})
	}
	if diff := cmp.Diff([][]Link{want}, alignLines([]string{line}, []string{line})); diff != "" {
		t.Error(diff)
	}
}

func TestProgressAddsUp(t *testing.T) {
	sources, targets, _ := toyText(300)
	var left atomic.Int64
	steps := 0
	Align(NewCorpus(sources, targets), Options{}, func(_ string, total int) func(int) {
		steps++
		left.Add(int64(total))
		return func(units int) { left.Add(-int64(units)) }
	})
	if steps != 1 || left.Load() != 0 {
		t.Errorf("%d steps, with %d units left", steps, left.Load())
	}
}

func TestGoldFiles(t *testing.T) {
	gold, err := ReadGold(strings.NewReader("0-0 1?2 1p1 0?0\r\n\n"))
	if diff := cmp.Diff([]metrics.Gold[Link]{{{0, 0}: true, {1, 2}: false, {1, 1}: false}, {}}, gold); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for _, bad := range []string{"1", "1-", "-1", "a-b", "1-2-3", "1-70000", "é"} {
		if _, err := ReadGold(strings.NewReader("0-0\n" + bad)); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
			t.Errorf("%q: got %v", bad, err)
		}
	}
	if err := NewCorpus(make([]string, 3), make([]string, 3)).CheckGold(gold); err == nil || !strings.Contains(err.Error(), "blank last line") {
		t.Errorf("got %v", err)
	}
	gold = gold[:1]
	for target, fits := range map[string]bool{"x y z": true, "x y": false} {
		if err := NewCorpus([]string{"", "a b"}, []string{"", target}).CheckGold(gold); (err == nil) != fits {
			t.Errorf("%q: got %v", target, err)
		}
	}
	if NewCorpus(nil, nil).CheckGold(gold) == nil {
		t.Error("accepted more gold lines than text")
	}
}

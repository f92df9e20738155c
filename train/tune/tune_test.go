package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/train/metrics"
)

// A world is a toy decoder: each sentence has fixed candidates, which are its
// reference with words changed, dropped and added.
type world struct {
	Problem
	candidates [][]Candidate
}

// The features are two noisy counts of errors, the length, a constant, and noise.
func newWorld(sentences, size, k int, scales ...float64) *world {
	random := rand.New(rand.NewPCG(1, 2))
	w := &world{}
	w.Features, w.Anchor = []string{"Weak", "Strong", "Length", "Constant"}, "Weak"
	for len(w.Features) < len(scales) {
		w.Features = append(w.Features, fmt.Sprint("Noise", len(w.Features)))
	}
	for f, scale := range scales {
		w.Start = append(w.Start, []float64{1, 0, -2, 0.5, 1}[min(f, 4)]/scale)
	}
	for s := range sentences {
		reference := make([]string, []int{7, 25}[s%2])
		for i := range reference {
			reference[i] = fmt.Sprint("w", i)
		}
		list := make([]Candidate, size)
		for c := range list {
			list[c] = garble(reference, scales, random)
		}
		w.References, w.Sets = append(w.References, strings.Join(reference, " ")), append(w.Sets, s%2)
		w.candidates = append(w.candidates, list)
	}
	w.Decoder = func(weights []float64) (func(int) []Candidate, error) {
		return func(s int) []Candidate { return w.best(s, weights)[:k] }, nil
	}
	return w
}

func garble(reference []string, scales []float64, random *rand.Rand) Candidate {
	var words []string
	wrong := 0.0
	for _, word := range reference {
		switch random.IntN(10) {
		case 0:
		case 1:
			words, wrong = append(words, word, "extra"), wrong+1
		case 2, 3:
			words, wrong = append(words, "other"), wrong+1
		default:
			words = append(words, word)
		}
	}
	features := []float64{3*random.NormFloat64() - wrong, random.NormFloat64() - wrong, float64(len(words)), 7}
	for len(features) < len(scales) {
		features = append(features, 2*random.NormFloat64())
	}
	for f, scale := range scales {
		features[f] *= scale
	}
	return Candidate{strings.Join(words, " "), features}
}

func (w *world) best(sentence int, weights []float64) []Candidate {
	score := func(c Candidate) (sum float64) {
		for f, value := range c.Features {
			sum += value * weights[f]
		}
		return sum
	}
	return slices.SortedStableFunc(slices.Values(w.candidates[sentence]), func(a, b Candidate) int {
		return cmp.Compare(score(b), score(a))
	})
}

// evaluate returns the mean BLEU of the two sets, and the ratio of all lengths.
func (w *world) evaluate(weights []float64) (bleu, ratio float64) {
	var sets [2]metrics.Stats
	for s, reference := range w.References {
		sets[w.Sets[s]].Add(metrics.NewReference(reference, metrics.Tokenised).Stats(w.best(s, weights)[0].Text), 1)
	}
	return math.Sqrt((sets[0].BLEU()+1)*(sets[1].BLEU()+1)) - 1, (sets[0].Totals[0] + sets[1].Totals[0]) / (sets[0].RefLength + sets[1].RefLength)
}

func (w *world) tune(t *testing.T) Result {
	t.Helper()
	result, err := Run(w.Problem, Options{Iterations: 20}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTuningBeatsAGridSearch(t *testing.T) {
	w := newWorld(300, 60, 15, 1, 1, 1, 1, 1)
	result := w.tune(t)
	grid := 0.0
	for _, strong := range []float64{3, 9, 27} {
		for _, length := range []float64{0.25, 0.5, 0.75, 1} {
			bleu, _ := w.evaluate([]float64{1, strong, strong * length, 0, 0})
			grid = max(grid, bleu)
		}
	}
	bleu, ratio := w.evaluate(result.Weights)
	if bleu < grid-0.5 || math.Abs(bleu-result.BLEU) > 1e-9 || result.BLEU != slices.Max(result.History) {
		t.Errorf("BLEU %v, reported %v; the grid's best is %v", bleu, result, grid)
	}
	if math.Abs(ratio-1) > 0.03 {
		t.Errorf("length ratio %v", ratio)
	}
	if result.Weights[0] != 1 || result.Weights[3] != 0.5 {
		t.Errorf("the anchor or the constant moved: %v", result.Weights)
	}
	if len(result.History) == 20 {
		t.Error("did not stop early")
	}
}

func TestScalesAndCoresChangeNothing(t *testing.T) {
	scales := []float64{1 << 10, 1.0 / (1 << 20), -1, 4, 1 << 16}
	want := newWorld(60, 30, 10, 1, 1, 1, 1, 1).tune(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	got := newWorld(60, 30, 10, scales...).tune(t)
	for f, scale := range scales {
		got.Weights[f] *= scale
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnchorSurvivesListsThatOpposeIt(t *testing.T) {
	w := newWorld(60, 30, 10, 1, 1, 1, 1, 1)
	w.Start[0] = -1
	if result := w.tune(t); result.Weights[0] != -1 || result.BLEU < result.History[0]+10 {
		t.Errorf("got %v", result)
	}
}

func TestNothingToChooseKeepsTheStart(t *testing.T) {
	for k := range 2 {
		w := newWorld(4, 1, k, 1, 1, 1, 1)
		if result := w.tune(t); !slices.Equal(result.Weights, w.Start) || len(result.History) != 2 {
			t.Errorf("%d candidates: got %v", k, result)
		}
	}
}

func TestBadProblems(t *testing.T) {
	for want, spoil := range map[string]func(*world){
		"no sentences":                 func(w *world) { w.References = nil },
		`anchor "Strong"`:              func(w *world) { w.Anchor = "Strong" },
		"sentence 2: feature 1 is NaN": func(w *world) { w.candidates[1][0].Features[1] = math.NaN() },
		"no decoder": func(w *world) {
			w.Decoder = func([]float64) (func(int) []Candidate, error) { return nil, errors.New("no decoder") }
		},
	} {
		w := newWorld(4, 2, 2, 1, 1, 1, 1)
		spoil(w)
		if _, err := Run(w.Problem, Options{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkOptimise(b *testing.B) {
	w := newWorld(1000, 100, 100, slices.Repeat([]float64{1}, 16)...)
	p := newPool(w.Problem)
	if _, _, err := p.collect(func(s int) []Candidate { return w.candidates[s] }, func(int) {}); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		p.optimise(w.Start, 0, rand.New(rand.NewPCG(1, 2)))
	}
}

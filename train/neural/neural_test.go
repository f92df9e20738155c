package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/internal/vector"
)

const sourceWords, firstTarget = 6, 3

// toy translates word by word. Each word has two translations: the second is for before an odd word.
func toy(pairs int) *Corpus {
	c := &Corpus{SourceWords: strings.Fields("a b c d e f"), TargetWords: strings.Fields("<unk> <s> </s> a1 a2 b1 b2 c1 c2 d1 d2 e1 e2 f1 f2")}
	random := rand.New(rand.NewPCG(1, 1))
	for range pairs {
		source, target := make([]int32, 3+random.IntN(9)), []joint.Word(nil)
		for i := range source {
			source[i] = random.Int32N(sourceWords)
		}
		for i, word := range source {
			target = append(target, joint.Word{ID: firstTarget + 2*word + source[min(i+1, len(source)-1)]%2, At: int32(i)})
		}
		c.Pairs = append(c.Pairs, NewPair(source, target, 1))
	}
	return c
}

func TestGradientIsThatOfTheLikelihood(t *testing.T) {
	c := toy(20)
	n, _ := newNetworks(c, 1e5)
	noise, random := newNoise(c, rand.New(rand.NewPCG(0, 0))), rand.New(rand.NewPCG(2, 2))
	for direction := range joint.Directions {
		l := n.newLearner(direction, nil)
		for row := range l.rows {
			for i := range vector.Width {
				l.rows[row][i] += (random.Float32() - 0.5) / 2
			}
		}
		evaluate := func() (likelihood float64, gradient []vector.Vector) {
			gradient = make([]vector.Vector, len(l.rows))
			l.noise, l.random = noise.fork(), rand.New(rand.NewPCG(3, 3))
			l.update = func(row int, scale float32, by *vector.Vector, _ float32) { gradient[row].AddScaled(scale, by) }
			l.observe = func(odds float32) { likelihood -= math.Log1p(math.Exp(-float64(odds))) }
			l.learn(&c.Pairs[0])
			return likelihood, gradient
		}
		_, gradient := evaluate()
		var errors, squares float64
		for row := range l.rows {
			for _, i := range []int{0, 1 + random.IntN(vector.Width-1), 1 + random.IntN(vector.Width-1)} {
				const step = 1.0 / 1024
				l.rows[row][i] += step
				above, _ := evaluate()
				l.rows[row][i] -= 2 * step
				below, _ := evaluate()
				l.rows[row][i] += step
				slope := (above - below) / (2 * step)
				errors, squares = errors+math.Pow(slope-float64(gradient[row][i]), 2), squares+slope*slope
			}
		}
		if squares < 1 || errors > squares/1000 {
			t.Errorf("direction %d: squared errors of %g, for squared slopes of %g", direction, errors, squares)
		}
	}
}

func trainedScorer(t *testing.T, c *Corpus) *joint.Scorer {
	t.Helper()
	model, err := joint.Open(Train(c, 1e5, nil).Round(0.3).Pack(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return joint.NewScorer(model)
}

// score builds words up from pieces, cutting each where cut says.
func score(s *joint.Scorer, words []joint.Word, cut func(n int) int, values *joint.Features) *joint.Piece {
	if at := cut(len(words)); at > 0 && at < len(words) {
		left, right := score(s, words[:at], cut, values), score(s, words[at:], cut, values)
		s.AddPiece(left)
		s.AddPiece(right)
	} else {
		for _, word := range words {
			s.AddWord(word, values)
		}
	}
	piece := &joint.Piece{}
	s.Finish(piece, 0, values)
	return piece
}

func TestScorerKnowsWhatWasLearnt(t *testing.T) {
	c := toy(1050)
	unseen := c.Pairs[1000:]
	c.Pairs = c.Pairs[:1000]
	s, random := trainedScorer(t, c), rand.New(rand.NewPCG(4, 4))
	whole := func(words []joint.Word) (values joint.Features) {
		score(s, words, func(int) int { return 0 }, &values)
		return values
	}
	for _, p := range unseen {
		s.Read(p.Source)
		right := whole(p.Target)

		var pieced joint.Features
		score(s, p.Target, random.IntN, &pieced)
		for f, name := range joint.FeatureNames() {
			if math.Abs(pieced[f]-right[f]) > 1e-3 {
				t.Errorf("%s is %g in pieces and %g as a whole", name, pieced[f], right[f])
			}
		}

		i := 1 + random.IntN(len(p.Target)-3)
		mistaken, swapped := slices.Clone(p.Target), slices.Clone(p.Target)
		mistaken[i].ID = firstTarget + ((mistaken[i].ID - firstTarget) ^ 1)
		swapped[i], swapped[i+1] = swapped[i+1], swapped[i]
		for name, wrong := range map[string][]joint.Word{"BestChoice": mistaken, "BestFluency": mistaken, "BestJump": swapped} {
			if f := slices.Index(joint.FeatureNames(), name); whole(wrong)[f] >= right[f] {
				t.Errorf("%s gives %v no more than %v", name, p.Target, wrong)
			}
		}
	}
}

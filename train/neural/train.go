package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/internal/parallel"
	"github.com/treeling-mt/treeling/internal/vector"
	"github.com/treeling-mt/treeling/train/progress"
)

// How long a network learns, and how fast.
const (
	epochs    = 4
	mostWords = 18e6

	rate         = 0.15
	gateRate     = 0.5 // times rate
	firstSquares = 3   // a rare word's first steps are small
)

const frequent = 100 // uses of a row

// Bytes of the blob for each row of a network's vocabulary.
const (
	sourceRowBytes = 310
	targetRowBytes = 470
)

// Networks are trained, but not yet rounded.
type Networks struct {
	Table  joint.Table
	Rows   [joint.Directions][]vector.Vector
	Counts []float64 // by row: how often the corpus uses it
}

// Train learns the networks of a corpus that is not empty, for a blob of about the given size.
func Train(c *Corpus, size int, report progress.Reporter) *Networks {
	n, words := newNetworks(c, size)
	noise := newNoise(c, rand.New(rand.NewPCG(0, 0)))
	total := int(min(epochs*words, mostWords))
	advance := report.Begin("training the neural model", joint.Directions*total)
	parallel.Each(joint.Directions, func() func(int) {
		return func(direction int) {
			l := n.newLearner(direction, noise.fork())
			l.run(c, total, advance)
			n.Rows[direction] = l.rows
		}
	})
	return n
}

// newNetworks counts the corpus's words, and shares the rows out among them.
func newNetworks(c *Corpus, size int) (n *Networks, words float64) {
	source, target := make([]float64, len(c.SourceWords)-joint.Boundary), make([]float64, len(c.TargetWords))
	jumps := make([]float64, joint.Jumps)
	for _, p := range c.Pairs {
		weight := float64(p.Weight)
		for _, word := range p.Source {
			source[word-joint.Boundary] += weight
		}
		for i, word := range p.Target[1:] {
			target[word.ID] += weight
			jumps[joint.Jump(p.Target[i], word)] += weight
			words += weight
		}
	}
	target[ngram.Begin] = target[ngram.End]

	n = &Networks{}
	t := &n.Table
	t.Source, t.Layout.Source = shareRows(slices.Concat([]string{"<s>", "<unk>"}, c.SourceWords), source, size/sourceRowBytes)
	t.Target, t.Layout.Target = shareRows(c.TargetWords, target, size/targetRowBytes)
	t.Priors, t.JumpPriors = logFrequencies(target, words, 0.25), logFrequencies(jumps, words, 1.0/64)
	// The unknown word stands for many rare ones.
	t.Priors[ngram.Unknown] = slices.Min(t.Priors)
	n.Counts = make([]float64, t.Layout.Rows())
	for i, row := range t.Source {
		n.Counts[joint.FixedRows+int(row)] += source[i/2]
	}
	for first := t.Layout.Input(); first < t.Layout.Rows(); first += t.Layout.Target {
		for i, row := range t.Target {
			n.Counts[first+int(row)] += target[i/2]
		}
	}
	return n, words
}

func logFrequencies(counts []float64, total, step float64) (logs []float32) {
	for _, count := range counts {
		logs = append(logs, blob.Quantise(math.Log((count+1)/total), step))
	}
	return logs
}

func (n *Networks) newLearner(direction int, noise *noise) *learner {
	layout := n.Table.Layout
	l := &learner{
		table: &n.Table, direction: direction, rows: make([]vector.Vector, layout.Rows()),
		noise: noise, random: rand.New(rand.NewPCG(1, uint64(direction))),
	}
	randomise := func(row int, spread float32) {
		for i := range l.rows[row] {
			l.rows[row][i] = spread * (float32(2*l.random.Float32()) - 1)
		}
	}
	for layer := range joint.Layers {
		for offset := -joint.Reach; offset <= joint.Reach; offset++ {
			randomise(joint.SourceGate(layer, offset), 1.5/float32(1+max(offset, -offset)))
		}
		// The gates for one word of the history start alike, wherever it is from.
		for back := range joint.History {
			first, last := joint.TargetGate(layer, back, -joint.Reach), joint.TargetGate(layer, back, joint.Reach)
			randomise(first, 1.5/float32(1+back))
			for row := first; row <= last; row++ {
				l.rows[row] = l.rows[first]
			}
		}
	}
	// A rare word starts from nothing, or it would keep its noise.
	for row := joint.FixedRows; row < layout.Output(0); row++ {
		if n.Counts[row] >= frequent {
			randomise(row, 0.1)
		}
	}
	return l
}

// run is Adagrad with one sum of squares for each row, and a rate that falls to nothing.
func (l *learner) run(c *Corpus, words int, advance func(int)) {
	squares := slices.Repeat([]float32{firstSquares}, len(l.rows))
	var current float32
	l.update = func(row int, scale float32, gradient *vector.Vector, square float32) {
		squares[row] += float32(scale * scale * square / vector.Width)
		step := current * scale / float32(math.Sqrt(float64(squares[row])))
		if row < joint.JumpRow {
			step *= gateRate
		}
		l.rows[row].AddScaled(step, gradient)
	}
	for left := words; left > 0; {
		for _, p := range c.sample(l.random) {
			current = rate * min(1, 2*float32(left)/float32(words))
			l.learn(p)
			advance(min(left, len(p.Target)-1))
			if left -= len(p.Target) - 1; left <= 0 {
				break
			}
		}
	}
}

// Round returns the networks in four bits a weight. A row that is used once is rounded
// to multiples of about coarseness, and those that are used more are kept more exactly.
func (n *Networks) Round(coarseness float64) *joint.Table {
	const largest = 7
	t := n.Table
	for direction, rows := range n.Rows {
		for row := range joint.FixedRows {
			for i, value := range rows[row] {
				t.Fixed[direction][row][i] = blob.Quantise(float64(value), 1.0/128)
			}
		}
		for row := joint.FixedRows; row < len(rows); row++ {
			step := max(1e-3, coarseness/math.Sqrt(math.Sqrt(1+n.Counts[row])))
			for _, value := range rows[row] {
				step = max(step, math.Abs(float64(value))/(largest+0.49))
			}
			// Few distinct steps take few bytes.
			fraction, exponent := math.Frexp(step)
			step = math.Ldexp(math.Ceil(16*fraction)/16, exponent)
			t.Steps = append(t.Steps, float32(step))
			code := func(i int) byte { return byte(int8(math.Round(float64(rows[row][i])/step))) & 15 }
			for i := 0; i < vector.Width; i += 2 {
				t.Codes = append(t.Codes, code(i)|code(i+1)<<4)
			}
		}
	}
	return &t
}

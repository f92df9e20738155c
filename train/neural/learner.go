package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/internal/vector"
)

// Samples of noise for each prediction.
const (
	choiceNoise  = 4 // all but one are translations of the same source word
	fluencyNoise = 6
	jumpNoise    = 3
)

const (
	dropout  = 0.1 // how often only a word's ending is seen
	cutOneIn = 32  // how rarely a history is cut short at each of its words
)

// A learner is one direction's network while it is trained.
type learner struct {
	table     *joint.Table
	direction int
	rows      []vector.Vector
	noise     *noise
	random    *rand.Rand

	// update moves a row along scale times gradient, whose squared length is given.
	update func(row int, scale float32, gradient *vector.Vector, square float32)
	// observe, if not nil, is told the log odds that each prediction gave to the truth.
	observe func(odds float32)

	// The current sentence. Whatever many of its words use is updated once, at its end.
	source, inputs []unit
	windows        [][joint.Layers]unit
	gates          [joint.JumpRow]vector.Vector // gradients
	words          []joint.Word
	hidden         unit
	square         float32 // of the hidden layer's length
}

// A unit is a vector in the network, with the gradient of the log likelihood by it.
type unit struct {
	value, gradient vector.Vector
	rows            []int32 // of which it is the sum
}

func resize[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// learn takes one step on a pair.
func (l *learner) learn(p *Pair) {
	if l.words = append(l.words[:0], p.Target...); l.direction > 0 {
		slices.Reverse(l.words)
	}
	l.source, l.windows, l.inputs = resize(l.source, len(p.Source)), resize(l.windows, len(p.Source)), resize(l.inputs, len(l.words))
	for i, word := range p.Source {
		l.embed(&l.source[i], joint.FixedRows, l.table.Source, word-joint.Boundary)
	}
	for i, word := range l.words {
		l.embed(&l.inputs[i], l.table.Layout.Input(), l.table.Target, word.ID)
	}
	l.eachSourceGate(func(window, source *unit, gate int) { window.value.AddProduct(&l.rows[gate], &source.value) })

	for i := 1; i < len(l.words); i++ {
		l.predictWord(p, i)
	}
	for at, linked := range p.Linked {
		l.forward(joint.Here, int32(at), 0, 0)
		l.judge(joint.LinkedRow, []int32{0}, linked, 0)
		l.backward(joint.Here, int32(at), 0, 0)
	}

	l.eachSourceGate(l.propagate)
	for i := range l.source {
		l.updateRows(&l.source[i], joint.FixedRows)
	}
	for i := range l.inputs {
		l.updateRows(&l.inputs[i], l.table.Layout.Input())
	}
	for row := range l.gates {
		if square := l.gates[row].Dot(&l.gates[row]); square > 0 {
			l.update(row, 1, &l.gates[row], square)
			l.gates[row] = vector.Vector{}
		}
	}
}

func (l *learner) embed(u *unit, first int, rows []int32, word int32) {
	// Dropout keeps a network from learning its corpus by heart.
	if u.rows = rows[2*word:][:2]; l.random.Float32() < dropout {
		u.rows = u.rows[1:]
	}
	for _, row := range u.rows {
		u.value.AddScaled(1, &l.rows[first+int(row)])
	}
}

func (l *learner) updateRows(u *unit, first int) {
	square := u.gradient.Dot(&u.gradient)
	for _, row := range u.rows {
		l.update(first+int(row), 1, &u.gradient, square)
	}
}

func (l *learner) eachSourceGate(visit func(window, source *unit, gate int)) {
	for i := range l.windows {
		for layer := range joint.Layers {
			for j := max(0, i-joint.Reach); j <= min(len(l.source)-1, i+joint.Reach); j++ {
				visit(&l.windows[i][layer], &l.source[j], joint.SourceGate(layer, j-i))
			}
		}
	}
}

// propagate passes a sum's gradient on to one of its gated inputs.
func (l *learner) propagate(sum, input *unit, gate int) {
	input.gradient.AddProduct(&sum.gradient, &l.rows[gate])
	l.gates[gate].AddProduct(&sum.gradient, &input.value)
}

func (l *learner) predictWord(p *Pair, i int) {
	word, last, layout := l.words[i], l.words[i-1], l.table.Layout
	// The decoder scores a piece's first words before it knows their history.
	history := min(i, joint.History)
	if cut := int(l.random.Uint32() % cutOneIn); cut < history {
		history = cut
	}
	rowsOf := func(word int32) []int32 { return l.table.Target[2*word:][:2] }
	if p.Source[word.At+1] != joint.Boundary {
		l.forward(joint.Here, word.At, i, history)
		translations := &l.noise.translations[p.Source[word.At+1]-joint.Boundary]
		l.judge(layout.Output(joint.Here), rowsOf(word.ID), true, logs[choiceNoise])
		for range choiceNoise - 1 {
			l.judge(layout.Output(joint.Here), rowsOf(translations.draw()), false, logs[choiceNoise])
		}
		l.judge(layout.Output(joint.Here), rowsOf(l.noise.words.draw()), false, logs[choiceNoise])
		l.backward(joint.Here, word.At, i, history)
	}

	history = max(1, history)
	l.forward(joint.Before, last.At, i, history)
	l.judge(layout.Output(joint.Before), rowsOf(word.ID), true, logs[fluencyNoise])
	for range fluencyNoise {
		other := l.noise.words.draw()
		if other == ngram.End && l.direction > 0 {
			other = ngram.Begin
		}
		l.judge(layout.Output(joint.Before), rowsOf(other), false, logs[fluencyNoise])
	}
	l.judge(joint.JumpRow, []int32{joint.Jump(last, word)}, true, logs[jumpNoise])
	for range jumpNoise {
		other := l.noise.jumps.draw()
		if l.direction > 0 {
			other = joint.Jumps - 1 - other
		}
		l.judge(joint.JumpRow, []int32{other}, false, logs[jumpNoise])
	}
	l.backward(joint.Before, last.At, i, history)
}

// forward computes a hidden layer that looks at a source position, and at some words before the ith.
func (l *learner) forward(layer int, at int32, i, history int) {
	h := &l.hidden
	h.value, h.gradient = l.windows[at+1][layer].value, vector.Vector{}
	h.value.AddScaled(1, &l.rows[joint.BiasRow+layer])
	for back := range history {
		h.value.AddProduct(&l.rows[joint.TargetGate(layer, back, l.words[i-1-back].At-at)], &l.inputs[i-1-back].value)
	}
	joint.Activate(&h.value)
	l.square = h.value.Dot(&h.value)
}

func (l *learner) backward(layer int, at int32, i, history int) {
	h := &l.hidden
	h.gradient[0] = 0
	h.gradient.KeepWherePositive(&h.value)
	l.windows[at+1][layer].gradient.AddScaled(1, &h.gradient)
	l.gates[joint.BiasRow+layer].AddScaled(1, &h.gradient)
	for back := range history {
		l.propagate(h, &l.inputs[i-1-back], joint.TargetGate(layer, back, l.words[i-1-back].At-at))
	}
}

// judge is logistic regression from the hidden layer to whether the output that
// is the sum of rows is from the text. The handicap is the log of the noise's share.
func (l *learner) judge(first int, rows []int32, isText bool, handicap float32) {
	odds := -handicap
	for _, row := range rows {
		odds += l.hidden.value.Dot(&l.rows[first+int(row)])
	}
	sign := float32(1)
	if !isText {
		odds, sign = -odds, -1
	}
	if l.observe != nil {
		l.observe(odds)
	}
	if odds > certain {
		return
	}
	slope := sign * sigmoid(-odds)
	for _, row := range rows {
		l.hidden.gradient.AddScaled(slope, &l.rows[first+int(row)])
		l.update(first+int(row), slope, &l.hidden.value, l.square)
	}
}

// certain is the log odds beyond which there is nothing to learn.
const certain = 6

// Tables, because math.Exp differs between processors in the last bit of a float64.
const sigmoidSteps = 128 // for each unit

var (
	sigmoids = tabulate(2*certain*sigmoidSteps+1, func(i float64) float64 { return 1 / (1 + math.Exp(certain-i/sigmoidSteps)) })
	logs     = tabulate(16, math.Log)
)

func tabulate(n int, f func(float64) float64) (table []float32) {
	for i := range n {
		table = append(table, float32(f(float64(i))))
	}
	return table
}

// sigmoid is for x from -certain on.
func sigmoid(x float32) float32 {
	return sigmoids[min(len(sigmoids)-1, int(float32((x+certain)*sigmoidSteps)+0.5))]
}

package joint

import (
	"slices"

	"github.com/treeling-mt/treeling/internal/vector"
)

// A network evaluates one direction of a model for one sentence at a time.
type network struct {
	model     *Model
	direction int
	fixed     *[FixedRows]vector.Vector

	source  []vector.Vector         // by position, from -1
	windows [][Layers]vector.Vector // what the source around a position adds to each layer
	hidden  vector.Vector

	sentence   uint32
	embeddings [1 << embeddingBits]embedding
	memo       [1 << memoBits]memoised
}

const (
	embeddingBits = 10
	memoBits      = 13
)

// Scores are counted from about their means. Otherwise they would all
// follow the number of words, and tuning could hardly tell them apart.
const (
	usualFluency = -3.5
	usualJump    = -0.8
	usualLinked  = 4 // of both directions together
)

type embedding struct {
	word    int32 // plus one
	input   vector.Vector
	outputs [Layers]vector.Vector
}

// A gram is a word and then its history, the nearest first, as far as that is known.
type gram [1 + History]Word

var absent = Word{ID: -1}

type scores [jump + 1]float32

type memoised struct {
	gram     gram
	sentence uint32
	scores   scores
}

// read starts on a sentence, whose words are given with a Boundary at each end.
func (n *network) read(source []int32) {
	m := n.model
	if n.sentence++; n.sentence == 0 {
		n.sentence = 1
		clear(n.memo[:])
	}
	n.source = slices.Grow(n.source[:0], len(source))[:len(source)]
	n.windows = slices.Grow(n.windows[:0], len(source))[:len(source)]
	for i, word := range source {
		if int(word-Boundary) >= m.source.Len()/2 {
			word = Unknown
		}
		m.embed(&n.source[i], n.direction, FixedRows, &m.source, word-Boundary)
	}
	for i := range source {
		for layer := range Layers {
			window := &n.windows[i][layer]
			*window = n.fixed[BiasRow+layer]
			for j := max(0, i-Reach); j <= min(len(source)-1, i+Reach); j++ {
				window.AddProduct(&n.fixed[SourceGate(layer, j-i)], &n.source[j])
			}
		}
	}
}

// linked is the log odds that some word translates the one at a position.
func (n *network) linked(at int) float32 {
	n.hidden = n.windows[at+1][Here]
	Activate(&n.hidden)
	return n.hidden.Dot(&n.fixed[LinkedRow])
}

// embedding is valid until the next call.
func (n *network) embedding(word int32) *embedding {
	e, m := &n.embeddings[uint32(word)*0x9e3779b1>>(32-embeddingBits)], n.model
	if e.word != word+1 {
		e.word = word + 1
		m.embed(&e.input, n.direction, m.layout.Input(), &m.target, word)
		for layer := range Layers {
			m.embed(&e.outputs[layer], n.direction, m.layout.Output(layer), &m.target, word)
		}
	}
	return e
}

func (n *network) score(g *gram) *scores {
	var hash uint64
	for _, word := range g {
		hash = (hash + uint64(word.ID)<<12 + uint64(word.At)) * 0x9e3779b97f4a7c15
	}
	slot := &n.memo[hash>>(64-memoBits)]
	if slot.sentence != n.sentence || slot.gram != *g {
		*slot = memoised{*g, n.sentence, n.evaluate(g)}
	}
	return &slot.scores
}

func (n *network) evaluate(g *gram) (s scores) {
	word, last := g[0], g[1]
	if word.At >= 0 && int(word.At) < len(n.source)-2 {
		s[choice] = n.layer(Here, word.At, g).Dot(&n.embedding(word.ID).outputs[Here])
	}
	s[fluency] = float32(n.model.priors.At(word.ID)) - usualFluency
	if last != absent {
		hidden, distance := n.layer(Before, last.At, g), Jump(last, word)
		s[fluency] += hidden.Dot(&n.embedding(word.ID).outputs[Before])
		s[jump] = hidden.Dot(&n.fixed[JumpRow+distance])
		if n.direction > 0 {
			distance = Jump(word, last)
		}
		s[jump] += float32(n.model.jumpPriors.At(distance)) - usualJump
	}
	return s
}

func (n *network) layer(layer int, at int32, g *gram) *vector.Vector {
	n.hidden = n.windows[at+1][layer]
	for back, word := range g[1:] {
		if word == absent {
			break
		}
		n.hidden.AddProduct(&n.fixed[TargetGate(layer, back, word.At-at)], &n.embedding(word.ID).input)
	}
	Activate(&n.hidden)
	return &n.hidden
}

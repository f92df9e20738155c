package joint

import (
	"slices"

	"github.com/treeling-mt/treeling/core/ngram"
)

// A Scorer scores the pieces of one sentence's translations as they are put together.
// It is for one goroutine.
type Scorer struct {
	networks [Directions]network
	length   int32
	longness float64   // from -1 to 1
	linked   []float32 // by source position

	// The piece that is being built.
	words    []Word
	isScored []uint8 // by word: a bit for each direction in which it has had all its history
	estimate scores
	places   []int32
}

// A Piece is what later scores need to know of some words.
type Piece struct {
	words  [2 * History]Word // all of them, or the first and the last
	length int32
	// estimate is what the words at the ends, whose history is not yet whole, have been given.
	estimate scores
}

// middleLength is that of a source sentence that is neither short nor long.
const middleLength = 12

// NewScorer returns a Scorer for a model.
func NewScorer(m *Model) *Scorer {
	s := &Scorer{}
	for direction := range s.networks {
		n := &s.networks[direction]
		n.model, n.direction, n.fixed = m, direction, &m.fixed[direction]
	}
	return s
}

// Read starts on a sentence, whose words are given with a Boundary at each end.
func (s *Scorer) Read(source []int32) {
	s.length, s.linked = int32(len(source)-2), s.linked[:0]
	s.longness = float64(min(s.length, 2*middleLength)-middleLength) / middleLength
	for direction := range s.networks {
		s.networks[direction].read(source)
	}
	for at := range int(s.length) {
		s.linked = append(s.linked, s.networks[0].linked(at)+s.networks[1].linked(at)-usualLinked)
	}
}

// AddWord adds a word, which may be Unlinked, to the piece that is being built.
func (s *Scorer) AddWord(word Word, values *Features) {
	if int(word.ID) >= s.networks[0].model.priors.Len() {
		word.ID = 0
	}
	if word.At >= 0 && word.At < s.length && !slices.Contains(s.places, word.At) {
		s.places = append(s.places, word.At)
		values[linked] += float64(s.linked[word.At])
	}
	if word.ID == ngram.Unknown {
		values[unknownWords]++
	}
	values[words]++
	values[longWords] += s.longness
	s.words, s.isScored = append(s.words, word), append(s.isScored, 0)
}

// AddPiece adds an earlier piece to the one that is being built.
func (s *Scorer) AddPiece(p *Piece) {
	for i, word := range p.words[:p.length] {
		var isScored uint8
		if i >= History {
			isScored = 1
		}
		if int(p.length)-i > History {
			isScored |= 2
		}
		s.words, s.isScored = append(s.words, word), append(s.isScored, isScored)
	}
	for i, value := range p.estimate {
		s.estimate[i] += value
	}
}

// Finish sets p to the piece that was built, and adds to values what it has over its
// parts. Unlinked words at its end are taken to stand at the given place.
func (s *Scorer) Finish(p *Piece, at int32, values *Features) {
	Affiliate(s.words, at)
	count := len(s.words)
	*p = Piece{length: int32(min(count, 2*History))}
	copy(p.words[:], s.words)
	if count > 2*History {
		copy(p.words[History:], s.words[count-History:])
	}
	var sum scores
	for direction := range s.networks {
		first, step, opening := 0, 1, ngram.Begin
		if direction > 0 {
			first, step, opening = count-1, -1, ngram.End
		}
		g := gram{absent, absent, absent, absent}
		for seen := range count {
			i := first + seen*step
			g = gram{s.words[i], g[0], g[1], g[2]}
			if s.isScored[i]>>direction&1 != 0 || g[0].ID == opening {
				continue
			}
			for f, value := range s.networks[direction].score(&g) {
				if sum[f] += value; seen < History {
					p.estimate[f] += value
				}
			}
		}
	}
	for f, value := range sum {
		values[f] += float64(value - s.estimate[f])
	}
	s.words, s.isScored, s.places, s.estimate = s.words[:0], s.isScored[:0], s.places[:0], scores{}
}

package lm

import (
	"math"

	"github.com/treeling-mt/treeling/core/ngram"
)

// A Scorer scores sentences with the packed form of a model, as the decoder does, and keeps totals.
type Scorer struct {
	Predictions int // words and sentence ends
	Unknown     int

	total    float64
	model    *ngram.Model
	ids      map[string]int32
	sentence []int32
}

// NewScorer packs table without loss.
func NewScorer(table *ngram.Table) (*Scorer, error) {
	packed, err := ngram.Pack(table, nil, 0)
	if err != nil {
		return nil, err
	}
	s := &Scorer{ids: make(map[string]int32, len(table.Words))}
	for id, word := range table.Words {
		s.ids[word] = int32(id)
	}
	s.model, err = ngram.Open(packed)
	return s, err
}

// Score returns the log10 probability of a sentence, and how many of its words counted as <unk>.
func (s *Scorer) Score(words [][]byte) (score float64, unknown int) {
	s.sentence = s.sentence[:0]
	for _, word := range words {
		id := s.ids[string(word)] // Unknown is zero
		if s.sentence = append(s.sentence, id); id == ngram.Unknown {
			unknown++
		}
	}
	score = s.model.Sentence(s.sentence)
	s.total, s.Predictions, s.Unknown = s.total+score, s.Predictions+len(words)+1, s.Unknown+unknown
	return score, unknown
}

// Perplexity is that of all sentences scored so far, unknown words included.
func (s *Scorer) Perplexity() float64 { return math.Pow(10, -s.total/float64(s.Predictions)) }

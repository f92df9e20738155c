package core

import "github.com/treeling-mt/treeling/core/decoder"

// A Candidate is one of the translations of a sentence.
type Candidate struct {
	Text     string
	Score    float64
	Features []float64 // by Translator.FeatureNames
}

// FeatureNames names the values of Candidate.Features.
func (t *Translator) FeatureNames() []string { return t.model.Features }

// Candidates returns the translations by the k best derivations of a text, best
// first; several may have the same words. Of a text with several sentences, the
// longest is varied and the others have their best translation.
func (t *Translator) Candidates(text string, k int) []Candidate { return t.CandidatesAt(Fast, text, k) }

// CandidatesAt is Candidates at a quality. Those of Best have further features, after the model's.
func (t *Translator) CandidatesAt(quality Quality, text string, k int) []Candidate {
	if !t.hasLanguages() || t.checkSearch(Options{Quality: quality}) != nil {
		return nil
	}
	w := t.acquire(Options{Quality: quality})
	candidates := w.candidates(text, k)
	t.release(w)
	return candidates
}

func (w *workspace) candidates(source string, k int) []Candidate {
	varied := w.longestSentence(source)
	names, _ := w.decoder.Weights()
	rest := Candidate{Features: make([]float64, len(names))}
	var all []Candidate
	var others, buffer []byte // the text around the varied sentence, which belongs at split
	split, done := 0, 0
	// From a sentence that is too large to search, the text stays as it is.
	_ = w.eachSentence(source, &variation{varied, k}, func(start, end int, best *decoder.Translation) {
		others, done = append(others, w.gap(source, done, start)...), end
		for t, ok := best, true; ok; t, ok = w.decoder.Next() {
			buffer = w.appendSentence(buffer[:0], t)
			c := Candidate{string(buffer), t.Score, w.decoder.Features(nil)}
			if start == varied {
				all, split = append(all, c), len(others)
			} else {
				others = append(others, buffer...)
				rest.addScores(c)
			}
		}
	})
	others = append(others, source[done:]...)
	if all == nil {
		all = []Candidate{{Features: make([]float64, len(rest.Features))}}
	}
	for i := range all {
		all[i].Text = string(others[:split]) + all[i].Text + string(others[split:])
		all[i].addScores(rest)
	}
	return all
}

// longestSentence returns where the sentence with the most tokens starts.
func (w *workspace) longestSentence(source string) (start int) {
	most := 0
	for w.tokenizer.Reset(source); w.tokenizer.Next(); {
		if n := len(w.tokenizer.Tokens); n > most && w.tokenizer.HasWords() {
			most = n
			start, _ = w.tokenizer.Span()
		}
	}
	return start
}

func (c *Candidate) addScores(other Candidate) {
	c.Score += other.Score
	for i, value := range other.Features {
		c.Features[i] += value
	}
}

package align

// A model is the counts of one pass, made ready for the next.
type model struct {
	*text
	*counts
	stemTotals, wordTotals [2][]count   // by side: how many words each item generated
	alone                  [2][]float32 // by side and word: the weight of having no link
	jumpModels             [2]*jumpModel
}

// Priors, in occurrences.
const (
	stemPrior     = 1.0 // draws a stem's translations towards the frequencies of all stems
	wordPrior     = 8.0 // draws a word's translations towards its stem's
	spellingPrior = 2.0 // added to a pair of words spelt alike
	alonePrior    = 2.0
	aloneWeight   = 0.3
	discount      = 0.0
)

func newModel(t *text, c *counts) *model {
	m := &model{text: t, counts: c}
	for s, side := range t.sides {
		m.stemTotals[s] = c.stems.totals(s, len(side.stemCount))
		if c.words != nil {
			m.wordTotals[s] = c.words.totals(s, len(side.wordCount))
		}
		if c.jumps[s] != nil {
			m.jumpModels[s] = newJumpModel(c, s)
		}
		total := float32(1)
		{
			var sum uint64
			for _, n := range c.unlinked[s] {
				sum += uint64(n)
			}
			total += float32(sum) / float32(one)
		}
		m.alone[s] = make([]float32, len(side.wordCount))
		for word, n := range side.wordCount {
			m.alone[s][word] = aloneWeight * n * (c.unlinked[s][word].value()/total + alonePrior/side.length) / (n + alonePrior)
		}
	}
	return m
}

// A token is a word of the current pair, with what the model says of it.
type token struct {
	form
	frequency float32 // of its stem
	share     float32 // of its stem's occurrences that are this word
	perStem   float32 // turns a count of its stem's links into a probability
	perWord   float32 // the same for the word itself
	alone     float32 // the weight of having no link

	cutoff   float32 // emissions below it are not worth a cell
	cells    []*cell
	unlinked float32 // the probability that it has no link
	best     *cell   // its likeliest link, or nil
}

// A cell is a link that is likely enough to be weighed. All but at are by direction.
type cell struct {
	at        [2]uint16
	emission  [2]float32
	posterior [2]float32
	agreed    [2]float32
}

// A worker holds one sentence pair at a time, in memory that it reuses.
type worker struct {
	*model
	tokens [2][]token
	cells  []cell
	trellis
	seen observations
}

func (w *worker) load(line int) {
	for s := range w.sides {
		side := &w.sides[s]
		sentence := side.sentences[line]
		w.tokens[s] = resized(w.tokens[s], len(sentence))
		for i, index := range sentence {
			f, t := side.forms[index], &w.tokens[s][i]
			*t = token{
				form:      f,
				frequency: side.stemCount[f.stem] / side.length,
				share:     side.wordCount[f.word] / side.stemCount[f.stem],
				perStem:   1 / (w.stemTotals[s][f.stem].value() + stemPrior),
				alone:     w.alone[s][f.word],
				cells:     t.cells[:0],
			}
			t.cutoff = beam * t.alone
			if w.words != nil {
				t.perWord = 1 / (w.wordTotals[s][f.word].value() + wordPrior)
			}
		}
	}
}

const beam = 0.002 // a link is dropped if both of its words have one that much likelier

// findCells scores every pair of words, and keeps the few that stand a chance.
func (w *worker) findCells() {
	cells := w.cells[:0]
	for i := range w.tokens[source] {
		s := &w.tokens[source][i]
		for j := range w.tokens[target] {
			t := &w.tokens[target][j]
			stems := w.stems.find([2]int32{s.stem, t.stem}).counts
			alike := spellingPrior * s.spelling.likeness(&t.spelling)
			if stems == [2]count{} && alike == 0 {
				continue
			}
			toSource := (max(0, stems[source].value()-discount) + alike + stemPrior*s.frequency) * t.perStem * s.share
			toTarget := (max(0, stems[target].value()-discount) + alike + stemPrior*t.frequency) * s.perStem * t.share
			if toSource < s.cutoff && toTarget < t.cutoff {
				continue
			}
			if w.words != nil {
				words := w.words.find([2]int32{s.word, t.word}).counts
				toSource = (words[source].value() + alike + wordPrior*toSource) * t.perWord
				toTarget = (words[target].value() + alike + wordPrior*toTarget) * s.perWord
			}
			s.cutoff, t.cutoff = max(s.cutoff, beam*toSource), max(t.cutoff, beam*toTarget)
			cells = append(cells, cell{at: [2]uint16{uint16(i), uint16(j)}, emission: [2]float32{toSource, toTarget}})
		}
	}
	w.cells = cells[:0]
	for _, c := range cells {
		s, t := &w.tokens[source][c.at[source]], &w.tokens[target][c.at[target]]
		if c.emission[source] >= s.cutoff || c.emission[target] >= t.cutoff {
			w.cells = append(w.cells, c)
			kept := &w.cells[len(w.cells)-1]
			s.cells, t.cells = append(s.cells, kept), append(t.cells, kept)
		}
	}
}

// resized returns n elements with whatever they held before.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, 2*n)
	}
	return s[:n]
}

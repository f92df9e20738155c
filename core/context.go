package core

import (
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/core/text"
)

// The features that a lattice takes from the sentence as a whole.
const (
	swapCount    = iota // neighbouring phrases change places
	swapOdds            // the log odds of that
	crossedCut          // how sure it is that something should have crossed a place where pieces are glued
	longSentence        // output words, the more the longer the sentence: long sentences are translated more freely
	contextFeatureCount
)

var contextFeatureStarts = [contextFeatureCount]featureStart{
	swapCount:    {"SwapCount", 0},
	swapOdds:     {"SwapOdds", 0.25},
	crossedCut:   {"CrossedCut", -0.15},
	longSentence: {"LongSentence", 0},
}

// ContextWeights returns the features that a Translator takes from a whole sentence, with weights to start tuning from.
func ContextWeights() map[string]float64 { return weightsOf(contextFeatureStarts[:]) }

// Swaps that are less likely than this are not offered, nor any at a place that is surer than this to be a cut.
const leastSwapOdds, mostCutOdds = -4, 3

// A sentenceModel is the part of a model that looks at a whole sentence.
type sentenceModel struct {
	network  *order.Network
	features [contextFeatureCount]int32
}

// openSentenceModel returns nil for a model that has none.
func openSentenceModel(model *decoder.Model) (*sentenceModel, error) {
	data, ok := model.Extras[order.BlobName]
	var m sentenceModel
	if !ok || !findFeatures(m.features[:], contextFeatureStarts[:], model) {
		return nil, nil
	}
	var err error
	if m.network, err = order.Open(data); err != nil {
		return nil, &decoder.BlobError{Name: order.BlobName, Err: err}
	}
	return &m, nil
}

func (m *sentenceModel) feature(which int, value float32) lattice.Feature {
	return lattice.Feature{ID: m.features[which], Value: value}
}

// A sentenceReader holds the memory in which a sentenceModel works.
type sentenceReader struct {
	*sentenceModel
	reading order.Reading
	words   []order.Word
	nodes   []int32 // of the lattice, by place between tokens; None inside a term or a name
}

// readSentence lets the sentence model, if there is one, add to the lattice of so many tokens.
func (w *workspace) readSentence(tokens int) {
	r := &w.reader
	if r.sentenceModel == nil {
		return
	}
	r.words, r.nodes = r.words[:0], r.nodes[:0]
	for i := range tokens {
		r.words, r.nodes = append(r.words, order.WordOf(w.tokenizer.Key(i))), append(r.nodes, lattice.None)
	}
	for i := range w.lattice.Arcs {
		arc := &w.lattice.Arcs[i]
		token := int(arc.Token)
		if token < 0 {
			token = w.terms[^token].start
		}
		if token < tokens && !w.clings(token) && (r.nodes[token] == lattice.None || arc.From < r.nodes[token]) {
			r.nodes[token] = arc.From
		}
	}
	r.annotate(&w.lattice)
}

// clings reports a token that no swap may part from the one before it: the rest of a name,
// a number's unit or currency, or the next in a run of numbers, symbols and codes.
func (w *workspace) clings(token int) bool {
	s := &w.tokenizer.Sentence
	if token == 0 {
		return false
	}
	isSign := func(k text.Kind) bool {
		return k == text.Entity || k == text.Number || k == text.Verbatim || k == text.Symbol
	}
	this, last := &s.Tokens[token], &s.Tokens[token-1]
	return s.InsideName(token) || this.Kept && last.Kind == text.Number || isSign(this.Kind) && isSign(last.Kind)
}

// annotate adds the swaps and the features to the lattice of r.words.
func (r *sentenceReader) annotate(l *lattice.Lattice) {
	const short, long = 8, 24
	words := len(r.words)
	l.EachWord = append(l.EachWord, r.feature(longSentence, float32(min(max(words, short), long)-short)/(long-short)))
	r.nodes = append(r.nodes, l.Last())
	r.reading.Read(r.network, r.words)
	var hidden order.Layer
	for mid := 1; mid < words; mid++ {
		if r.nodes[mid] == lattice.None {
			continue
		}
		cut := r.reading.Cut(&hidden, mid)
		// Near to -ln p(cut), without a logarithm, which differs between machines.
		doubt := max(0, 2-cut)
		l.AddJoint(r.nodes[mid], r.feature(crossedCut, min(doubt*doubt/6, doubt)))
		for from := max(0, mid+1-order.MaxSpan); from < mid && cut < mostCutOdds; from++ {
			for to := mid + 1; to <= min(words, from+order.MaxSpan); to++ {
				if odds := r.reading.Swap(&hidden, from, mid, to); odds > leastSwapOdds && r.nodes[from] != lattice.None && r.nodes[to] != lattice.None {
					l.AddSwap(r.nodes[from], r.nodes[mid], r.nodes[to], r.feature(swapCount, 1), r.feature(swapOdds, odds))
				}
			}
		}
	}
}

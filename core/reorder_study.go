package core

import (
	"errors"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/tuple"
)

var errNoReordering = errors.New("this model has no reordering rules: train it with --kind tuple or --kind crf")

// Reorderings are the orders in which a sentence may be read: the paths from node 0 to the last step's To.
type Reorderings struct {
	Words []TaggedWord // a glossary's term is one
	Steps []tuple.Step
}

// A TaggedWord is a word of a text, with the name of its tag.
type TaggedWord struct {
	Span
	Text, Tag string
}

// Reorderings returns those of each sentence of a plain text.
func (t *Translator) Reorderings(source string, o Options) ([]Reorderings, error) {
	if t.reorder == nil || !t.hasLanguages() {
		return nil, errNoReordering
	}
	if len(source) > MaxExplained {
		return nil, errors.New("at most " + strconv.Itoa(MaxExplained>>10) + " KiB of text can be reordered at once")
	}
	w := t.acquire(Options{Glossary: o.Glossary})
	defer t.release(w)
	var all []Reorderings
	for w.tokenizer.Reset(source); w.tokenizer.Next(); {
		if !w.tokenizer.HasWords() {
			continue
		}
		w.buildLattice()
		r := &w.reorder
		sentence := Reorderings{Steps: slices.Clone(r.graph.Steps)}
		for i := range r.words {
			token := r.units[i].token
			span := w.tokenSpan(int(token), int(r.units[i+1].token))
			sentence.Words = append(sentence.Words, TaggedWord{span, source[span.Start:span.End], r.tagger.Name(r.tags[token])})
		}
		all = append(all, sentence)
	}
	return all, nil
}

// An Oracle is what a reference translation tells of a text's tokens, counted through all its sentences.
type Oracle struct {
	Order []int  // the tokens, as the reference has them
	Ends  []bool // optional, by token: whether a tuple ends with it
}

var errOracle = errors.New("the oracle's order is not a permutation of the text's tokens")

// TranslateWithOracle translates plain text in the order, and perhaps with the cuts, that it is told.
func (t *Translator) TranslateWithOracle(source string, oracle Oracle) (string, error) {
	if t.reorder == nil || !t.hasLanguages() {
		return "", errNoReordering
	}
	w := t.acquire(Options{})
	defer t.release(w)
	var out []byte
	done, before := 0, 0
	for w.tokenizer.Reset(source); w.tokenizer.Next(); {
		first, tokens := before, len(w.tokenizer.Tokens)
		if before += tokens; !w.tokenizer.HasWords() {
			continue
		}
		order, ok := oracle.within(first, tokens)
		if !ok {
			return "", errOracle
		}
		w.buildPlainLattice()
		w.readUnits(tokens)
		w.reorder.graph.Follow(order)
		w.followGraph()
		if oracle.Ends != nil {
			w.addCuts(order, oracle.Ends[first:])
		}
		if !w.decoder.Decode(&w.lattice, 1) && w.decoder.Err() != nil {
			return "", w.decoder.Err()
		}
		if best, ok := w.decoder.Next(); ok {
			start, end := w.tokenizer.Span()
			out, done = w.appendSentence(append(out, w.gap(source, done, start)...), best), end
		}
	}
	return string(append(out, source[done:]...)), nil
}

// within returns the order of one sentence's tokens, if each is there once.
func (o Oracle) within(first, tokens int) (order []int32, ok bool) {
	seen := make([]bool, tokens)
	for _, token := range o.Order {
		if token -= first; token >= 0 && token < tokens {
			order, seen[token] = append(order, int32(token)), true
		}
	}
	return order, len(order) == tokens && !slices.Contains(seen, false) && (o.Ends == nil || len(o.Ends) >= first+tokens)
}

// addCuts rewards a tuple that ends where the oracle's does, and charges one that ends elsewhere.
func (w *workspace) addCuts(order []int32, ends []bool) {
	for i, token := range order[:len(order)-1] {
		cut := lattice.Feature{ID: w.features[passThrough], Value: cutShare}
		if ends[token] {
			cut.Value = -cutShare
		}
		w.lattice.AddJoint(w.reorder.nodes[i+1], cut)
	}
}

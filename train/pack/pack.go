// Package pack turns a grammar, n-gram models and weights into a model's blobs.
// It does once all that does not depend on the input: it folds the weights and the
// n-grams inside each rule into one score, and sorts the rules by it.
package pack

import (
	"maps"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/search"
)

// A Model is all that is packed.
type Model struct {
	From, To string // language tags; empty for a model that knows only tokens
	Grammar  *grammar.Table
	NGrams   []NGram
	Weights  map[string]float64 // features that are not listed weigh 0
	Extras   map[string][]byte  // further blobs that translation needs, by file name

	Conventions decoder.Conventions
	// RulesPerSource, unless 0, keeps only so many of the rules that share a source side, by their scores.
	RulesPerSource int
}

// An NGram is one n-gram model and what it reads.
type NGram struct {
	Feature string // its name in the weights, such as "LanguageModel"
	Table   *ngram.Table
	// Stream is the output that it reads. Beyond stream 0, rules write indexes into Table.Words.
	Stream int
	// Classes, if not nil, gives the word of Table that stands for each target word.
	Classes map[string]string
}

// Options say what is kept.
type Options struct {
	// Lossless keeps every number as it is.
	Lossless bool
	// Features adds the optional blob of each rule's features.
	Features bool
}

// The grids that numbers are rounded to. Rule scores use a share of the first n-gram model's weight.
const (
	ngramStep = 1.0 / 8
	ruleStep  = 1.0 / 8
)

// Blobs returns a model's blobs by their file names.
func Blobs(m Model, o Options) (map[string][]byte, error) {
	p, err := NewPacker(m, o)
	if err != nil {
		return nil, err
	}
	return p.Blobs(m.Weights)
}

// A Packer holds the parts of a model that no weight changes, so that tuning packs them only once.
type Packer struct {
	model   Model
	options Options
	target  []string
	blobs   map[string][]byte
	header  decoder.Header
	ngrams  []search.Model
}

// NewPacker packs the n-gram models.
func NewPacker(m Model, o Options) (*Packer, error) {
	p := &Packer{model: m, options: o, target: targetWords(m), blobs: map[string][]byte{}}
	p.header = decoder.Header{From: m.From, To: m.To, Conventions: m.Conventions}
	for _, name := range slices.Sorted(maps.Keys(m.Extras)) {
		p.blobs[name] = m.Extras[name]
		p.header.Extras = append(p.header.Extras, decoder.Extra{Name: name, Checksum: blob.Checksum(m.Extras[name])})
	}
	for i, n := range m.NGrams {
		data, classes, err := packNGrams(n, i == wordModel(m), p.target, o)
		if err != nil {
			return nil, err
		}
		ngrams, err := ngram.Open(data)
		if err != nil {
			return nil, err
		}
		p.blobs[decoder.NGramBlob(i)] = data
		p.header.NGrams = append(p.header.NGrams, decoder.NGramEntry{Stream: n.Stream, Checksum: blob.Checksum(data), Classes: classes})
		p.ngrams = append(p.ngrams, search.Model{NGrams: ngrams, Stream: n.Stream, Classes: blob.ColumnOf(classes)})
	}
	return p, nil
}

// Blobs returns those of the model under some weights, by their file names.
func (p *Packer) Blobs(weights map[string]float64) (map[string][]byte, error) {
	m, o, blobs, header := p.model, p.options, maps.Clone(p.blobs), p.header
	m.Weights = weights
	header.Features = featureNames(m)
	for _, name := range header.Features {
		header.Weights = append(header.Weights, weights[name])
	}
	// Without languages there is no text to restore, which is what links are for.
	packing := grammar.Packing{Target: p.target, Renumber: grammar.Renumbering(m.Grammar.TargetWords, p.target), Links: m.From != ""}
	packing.Scores = scoreRules(m, decoder.NewScorer(header, slices.Clone(p.ngrams)), packing.Renumber, o)
	if m.RulesPerSource > 0 {
		m.Grammar, packing.Scores = bestRules(m.Grammar, packing.Scores, m.RulesPerSource)
	}
	var w blob.Writer
	order, err := grammar.Pack(&w, m.Grammar, packing)
	if err != nil {
		return nil, err
	}
	if o.Features {
		data := grammar.PackFeatures(m.Grammar, order, grammar.Renumbering(m.Grammar.Features, header.Features))
		blobs[decoder.FeaturesBlob] = data
		header.HasFeatures, header.FeaturesChecksum = true, blob.Checksum(data)
	}
	blobs[decoder.GrammarBlob] = header.Finish(&w)
	trees, err := grammar.PackTrees(m.Grammar, order, blob.Checksum(blobs[decoder.GrammarBlob]))
	if trees != nil {
		blobs[decoder.TreesBlob] = trees
	}
	return blobs, err
}

// featureNames lists the features in the order of decoder.Header.
func featureNames(m Model) []string {
	names := slices.Clone(decoder.OwnFeatures[:])
	for _, n := range m.NGrams {
		names = append(names, n.Feature, n.Feature+decoder.UnknownSuffix)
	}
	listed := map[string]bool{}
	for _, name := range names {
		listed[name] = true
	}
	for _, name := range slices.Concat(m.Grammar.Features, slices.Sorted(maps.Keys(m.Weights))) {
		if !listed[name] {
			names, listed[name] = append(names, name), true
		}
	}
	return names
}

// wordModel is the n-gram model that shares the target vocabulary's numbers, or -1.
func wordModel(m Model) int {
	return slices.IndexFunc(m.NGrams, func(n NGram) bool { return n.Stream == 0 && n.Classes == nil })
}

// targetWords lists the reserved words, those of the word model, and then the rules' other words.
func targetWords(m Model) []string {
	counts := make([]int, len(m.Grammar.TargetWords))
	for i := range m.Grammar.Rules {
		for _, symbol := range m.Grammar.Rules[i].Target {
			if symbol.IsWord() {
				counts[symbol]++
			}
		}
	}
	known, others := map[string]int{}, map[string]int{}
	if i := wordModel(m); i >= 0 {
		table := m.NGrams[i].Table
		uses := make([]int, len(table.Words))
		for n, listing := range table.Orders {
			for last := n; last < len(listing.Grams); last += n + 1 {
				uses[listing.Grams[last]]++
			}
		}
		for word, count := range uses {
			known[table.Words[word]] = count
		}
	}
	for word, count := range counts {
		if spelling := m.Grammar.TargetWords[word]; known[spelling] > 0 {
			known[spelling] += count
		} else if count > 0 {
			others[spelling] += count
		}
	}
	for _, word := range ngram.Reserved {
		delete(known, word)
		delete(others, word)
	}
	return slices.Concat(ngram.Reserved[:], grammar.Arrange(known), grammar.Arrange(others))
}

// packNGrams returns a model's blob and, unless it reads its stream's numbers as they are, its word for each.
func packNGrams(n NGram, isWordModel bool, target []string, o Options) (data []byte, classes []int32, err error) {
	var renumber []int32
	switch {
	case isWordModel:
		renumber = grammar.Renumbering(n.Table.Words, target)
	case n.Classes != nil:
		tokens := slices.Clone(target)
		for i := len(ngram.Reserved); i < len(tokens); i++ {
			tokens[i] = n.Classes[target[i]]
		}
		classes = grammar.Renumbering(tokens, n.Table.Words)
	case n.Stream == 0:
		classes = grammar.Renumbering(target, n.Table.Words)
	}
	step := ngramStep
	if o.Lossless {
		step = 0
	}
	data, err = ngram.Pack(n.Table, renumber, step)
	return data, classes, err
}

func scoreRules(m Model, scorer decoder.Scorer, renumber []int32, o Options) []float32 {
	var step float64
	if !o.Lossless && len(scorer.NGrams) > 0 {
		step = ruleStep * math.Abs(scorer.NGrams[0].Weight)
	}
	weights := make([]float64, len(m.Grammar.Features))
	for i, name := range m.Grammar.Features {
		weights[i] = m.Weights[name]
	}
	scores := make([]float32, len(m.Grammar.Rules))
	var target []forest.Symbol
	for i := range m.Grammar.Rules {
		rule := &m.Grammar.Rules[i]
		target = append(target[:0], rule.Target...)
		for k, symbol := range target {
			if symbol.IsWord() {
				target[k] = forest.Symbol(renumber[symbol])
			}
		}
		score := scorer.Outputs(func(stream int) []forest.Symbol {
			if stream == 0 {
				return target
			}
			return rule.Output(stream)
		})
		for _, f := range rule.Features {
			score += float64(weights[f.ID] * float64(f.Value))
		}
		scores[i] = blob.Quantise(score, step)
	}
	return scores
}

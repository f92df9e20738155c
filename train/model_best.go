package train

import (
	"errors"
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/neural"
	"github.com/treeling-mt/treeling/train/progress"
	"github.com/treeling-mt/treeling/train/tune"
)

const (
	bestRounds     = 5
	bestCandidates = 100
	leastBestWords = 3 // an entry of a word list has no context to learn from
)

// bestWeights are where tuning starts, by joint.FeatureNames.
var bestWeights = joint.Features{0.1, 0.035, 0.055, 0.055, -0.45, -0.03, -0.3, 0.2, -0.05, 0.3}

var errTooLittleForBest = errors.New("the quality best needs sentences to learn from and to tune on: give --dev, or at least 1,000 different sentences")

// bestTuning holds the weights for the quality best.
type bestTuning struct {
	dev     []devPair // nil once it has been tuned on
	weights joint.Features
	bleu    float64 // until then, that of the default search
}

// tuneEarly is for a model that will be made again from all of the corpus, after which dev is no fair test.
func (b *bestTuning) tuneEarly(m *model, seen *dataset, o Options) error {
	if !o.Best {
		return nil
	}
	blobs, _, err := m.finish(o)
	if err == nil {
		_, err = b.learn(blobs, seen, o)
	}
	return err
}

// learn returns the blob for the quality best of a finished model. The first call sets the weights.
func (b *bestTuning) learn(blobs map[string][]byte, data *dataset, o Options) ([]byte, error) {
	packed, err := decoder.Open(folder.InMemory(blobs))
	if err != nil {
		return nil, err
	}
	corpus := data.neuralCorpus(packed.Grammar)
	if len(corpus.Pairs) == 0 {
		return nil, errTooLittleForBest
	}
	table, err := fitBest(neural.Train(corpus, int(o.MaxSize), o.Progress), o.MaxSize)
	if err != nil {
		return nil, err
	}
	if table.Checksum = packed.Checksum; b.dev != nil {
		if err = b.tune(table, blobs, o.Progress); err != nil {
			return nil, err
		}
	}
	table.Weights = b.weights
	return table.Pack(), nil
}

// fitBest rounds the networks as finely as the size allows.
func fitBest(networks *neural.Networks, limit int64) (*joint.Table, error) {
	const weightBytes = 200 // which are yet to come
	for coarseness := 0.3; coarseness < 20; coarseness *= 1.2 {
		if table := networks.Round(coarseness); int64(len(folder.Gzip(table.Pack())))+weightBytes <= limit {
			return table, nil
		}
	}
	return nil, fmt.Errorf("no %s fits in %d bytes", core.BestBlob, limit)
}

// tune starts from the usual weights. If the networks have learnt so little that those
// end below the default search, it starts again from none.
func (b *bestTuning) tune(table *joint.Table, blobs map[string][]byte, p progress.Reporter) error {
	translator, err := core.Open(folder.InMemory(blobs))
	if err != nil {
		return err
	}
	dev, fast := b.dev, b.bleu
	b.dev = nil
	for _, table.Weights = range []joint.Features{bestWeights, {}} {
		result, err := tuneBest(table, translator, dev, p)
		if err != nil {
			return err
		}
		if b.weights, b.bleu = joint.Features(result.Weights), result.BLEU; b.bleu >= fast {
			break
		}
	}
	return nil
}

// neuralCorpus numbers the words as a packed model does, and gives each target word one of its links.
func (d *dataset) neuralCorpus(g *grammar.Grammar) *neural.Corpus {
	c := &neural.Corpus{SourceWords: spellings(&g.Source), TargetWords: spellings(&g.Target)}
	sourceIDs, targetIDs := lookUp(d.SourceWords, &g.Source, joint.Unknown), lookUp(d.TargetWords, &g.Target, ngram.Unknown)
	counts := make([]int, len(d.SourceWords))
	for _, sentence := range d.Source {
		for _, word := range sentence {
			counts[word]++
		}
	}
	var source []int32
	var target []joint.Word
	for i, sentence := range d.Source {
		if len(sentence) < leastBestWords {
			continue
		}
		source, target = source[:0], target[:0]
		for _, word := range sentence {
			source = append(source, sourceIDs[word])
		}
		for _, word := range d.Target[i] {
			target = append(target, joint.Word{ID: targetIDs[word], At: joint.Unlinked})
		}
		// A rule keeps the link with the likeliest translation, which is mostly that to the rarest word.
		for _, link := range d.links[i] {
			if at := &target[link.Target].At; *at == joint.Unlinked || counts[sentence[link.Source]] < counts[sentence[*at]] {
				*at = int32(link.Source)
			}
		}
		weight := float32(1)
		if d.weights != nil {
			weight = d.weights[i]
		}
		c.Pairs = append(c.Pairs, neural.NewPair(source, target, weight))
	}
	return c
}

func spellings(v *grammar.Vocabulary) (words []string) {
	for id := range int32(v.Len()) {
		words = append(words, v.Word(id))
	}
	return words
}

func lookUp(words []string, v *grammar.Vocabulary, unknown int32) (ids []int32) {
	for _, word := range words {
		id, known := v.Lookup([]byte(word))
		if !known {
			id = unknown
		}
		ids = append(ids, id)
	}
	return ids
}

// tuneBest weighs the table's features against the score of the default search.
func tuneBest(table *joint.Table, translator *core.Translator, dev []devPair, p progress.Reporter) (tune.Result, error) {
	const base = "Base"
	_, to := translator.Languages()
	problem := newProblem(append(joint.FeatureNames(), base), base, dev, to)
	problem.Start = slices.Concat(table.Weights[:], []float64{1})
	problem.Decoder = func(weights []float64) (func(int) []tune.Candidate, error) {
		table.Weights = joint.Features(weights)
		return func(sentence int) (list []tune.Candidate) {
			for _, c := range translator.CandidatesAt(core.Best, dev[sentence].Source, bestCandidates) {
				values := joint.Features(c.Features[len(translator.FeatureNames()):])
				list = append(list, tune.Candidate{Text: c.Text, Features: append(values[:], c.Score-values.Dot(&table.Weights))})
			}
			return list
		}, translator.OpenBest(table.Pack())
	}
	return tune.Run(problem, tune.Options{Iterations: bestRounds}, p)
}

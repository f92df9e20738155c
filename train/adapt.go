package train

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/memory"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/analogy"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/internal/domain"
	"github.com/treeling-mt/treeling/train/lm"
	"github.com/treeling-mt/treeling/train/pack"
)

const (
	// domainShare is how much of all text the mixed n-gram model takes to be like the corpus.
	domainShare = 0.2
	// ngramRoom is the most of the bytes over the base's that go to the corpus's n-grams.
	ngramRoom = 0.3
	// defaultRoom, and the length of the corpus, may be added to the base if Options.MaxSize is 0.
	defaultRoom = 1e6
)

// Adapt adds what a small corpus teaches to the blobs of a model, whose own corpora it does not need.
// The result has all of the base and remembers each pair. docs/adapting.md describes the method.
func Adapt(base map[string][]byte, corpora []corpus.Corpus, o Options) (*Result, error) {
	dev, err := devPairs(o.Dev)
	if err != nil {
		return nil, err
	}
	a, err := newAdapter(base, corpora, o)
	if err != nil {
		return nil, err
	}
	o.caser = domain.Truecaser(a.base.Grammar, o.To)
	data := tokenise(sorted(corpora), o)
	if err := data.checkNotEmpty(); err != nil {
		return nil, err
	}
	data.links = domain.Align(a.base.Grammar, data.Corpus, o.Progress)
	seen := data
	if len(dev) == 0 {
		dev, seen = data.holdOut()
	}
	result := &Result{Pairs: len(data.Source), Skipped: data.skipped, TunedOn: len(dev)}
	m, err := a.merge(seen)
	if err == nil && len(dev) > 0 {
		a.weights, result.BLEU, err = a.tune(m, dev)
	}
	if err == nil && seen != data {
		m, err = a.merge(data)
	}
	if err != nil {
		return nil, err
	}
	maps.Copy(a.memory, data.memory(o))
	m.Weights, m.Extras[memory.BlobName] = a.weights, memory.Pack(a.memory)
	if result.Blobs, result.Size, err = a.finish(m); err != nil {
		return nil, err
	}
	result.Rules, result.NGrams, result.Remembered = len(m.Grammar.Rules), m.ngrams(), len(a.memory)
	return result, nil
}

// An adapter holds a base, unpacked.
type adapter struct {
	Options
	translator *core.Translator // the base
	base       pack.Model
	memory     map[memory.Key]memory.Entry
	weights    map[string]float64
	room       int64 // bytes that may be added
}

func newAdapter(base map[string][]byte, corpora []corpus.Corpus, o Options) (*adapter, error) {
	defer o.Progress.Begin("unpacking the base", 1)(1)
	packed, err := decoder.Open(folder.InMemory(base))
	if err == nil {
		err = packed.Verify()
	}
	if err != nil {
		return nil, err
	}
	a := &adapter{Options: o, memory: map[memory.Key]memory.Entry{}}
	if a.translator, err = core.Open(folder.InMemory(base)); err != nil {
		return nil, err
	}
	size := folder.DownloadSize(base)
	a.MaxSize = cmp.Or(o.MaxSize, size+defaultRoom+textBytes(corpora))
	if a.room = a.MaxSize - size; a.room <= 0 {
		return nil, fmt.Errorf("no adapted model fits in %d bytes: it keeps all of the base, which has %d", o.MaxSize, size)
	}
	a.base = pack.Unpack(packed)
	a.base.From, a.base.To = o.From, o.To
	if g := packed.Grammar; len(g.Labels) != 1 || g.Streams() != 1 || len(a.base.NGrams) == 0 || a.base.NGrams[0].Classes != nil {
		return nil, errors.New("only a hiero model with an n-gram model over words can be adapted")
	}
	if data, ok := a.base.Extras[memory.BlobName]; ok {
		old, err := memory.Open(data)
		if err != nil {
			return nil, &decoder.BlobError{Name: memory.BlobName, Err: err}
		}
		a.memory = old.Entries()
		delete(a.base.Extras, memory.BlobName)
	}
	a.weights = maps.Clone(a.base.Weights)
	for _, feature := range domain.Features {
		a.weights[feature.Name] = feature.Weight
	}
	return a, nil
}

func textBytes(corpora []corpus.Corpus) (n int64) {
	for _, c := range corpora {
		for _, pair := range c.Pairs {
			n += int64(len(pair.Source) + len(pair.Target))
		}
	}
	return n
}

// merge returns the base with the rules and n-grams of a corpus. Its new rules come last, worthiest first.
func (a *adapter) merge(data *dataset) (*model, error) {
	options := hiero.DefaultOptions(length(data.Source))
	options.MaxRules = int((1-ngramRoom)*float64(a.room)/ruleBytes) + 1
	rules, err := hiero.Extract(hiero.Corpus{
		Corpus: data.Corpus, Links: data.links, Conserved: text.Conserved, Encloses: text.Encloses,
	}, options, a.Progress)
	if err != nil {
		return nil, err
	}
	analogy.KeepNames(rules)
	advance := a.Progress.Begin("merging with the base", 2)
	m, own := &model{Model: a.base}, domain.Corpus{Corpus: data.Corpus, Links: data.links}
	m.Grammar, m.Weights = domain.MergeRules(a.base.Grammar, rules, own, a.base.Weights), a.weights
	m.NGrams, m.Extras = slices.Clone(a.base.NGrams), maps.Clone(a.base.Extras)
	for i, n := range m.NGrams {
		if n.Classes != nil {
			m.NGrams[i].Classes = domain.Classify(a.base.Grammar, n.Classes, own)
		}
	}
	advance(1)
	words := &m.NGrams[0]
	counts := lm.Count(lm.Corpus{Words: data.TargetWords, Sentences: data.Target}, len(words.Table.Orders))
	words.Table = lm.Mix(words.Table, counts.Pruned(int(ngramRoom*float64(a.room)/ngramBytes)), domainShare)
	advance(1)
	return m, nil
}

// finish packs a merged model within the size, keeping all the rules of the base.
func (a *adapter) finish(m *model) (blobs map[string][]byte, size int64, err error) {
	blobs, size, err = m.packWithin(a.Options, len(a.base.Grammar.Rules), leastRuleBytes)
	if err == nil && size > a.MaxSize {
		return nil, 0, fmt.Errorf("no adapted model fits in %d bytes: the base with the corpus's sentences and words takes %d", a.MaxSize, size)
	}
	return blobs, size, err
}

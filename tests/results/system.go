package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/metrics"
)

// A task is the three parts of a corpus, in one direction.
type task struct {
	from, to         string
	train, dev, test []corpus.Corpus
}

// readTask reads the corpora train, dev and test of a folder of the data, whose files end as given.
func readTask(folder, from, to, ending string) (t task, err error) {
	t.from, t.to = from, to
	for name, part := range map[string]*[]corpus.Corpus{"train": &t.train, "dev": &t.dev, "test": &t.test} {
		if *part, err = corpus.ReadWithTrees([]string{dataPath(folder, name+"."+from+ending)}, from, to); err != nil {
			return t, err
		}
	}
	return t, nil
}

// A system is a model, and how it does on a task's test set.
type system struct {
	*train.Result
	testBLEU       float64
	wordsPerSecond int // of the source, on one thread
}

// run trains and tunes a system at the default size, and tests it.
func (t task) run(o train.Options) (s system, err error) {
	o.From, o.To, o.Dev, o.MaxSize = t.from, t.to, t.dev, 4e6
	if s.Result, err = train.Train(t.train, o); err != nil {
		return s, err
	}
	translator, err := open(s.Result)
	if err != nil {
		return s, err
	}
	s.testBLEU, s.wordsPerSecond, err = score(t.test[0].Pairs, t.to, 20, regular(translator))
	return s, err
}

func open(model *train.Result) (*core.Translator, error) {
	return core.Open(folder.InMemory(model.Blobs))
}

// A translation is a way to translate a pair's source. Only an oracle looks at its target.
type translation func(corpus.Pair) (string, error)

func regular(t *core.Translator) translation {
	return func(pair corpus.Pair) (string, error) { return t.Translate(pair.Source, core.Options{}) }
}

// score translates pairs into a language, so many times. The fastest pass is the one that other programs disturbed least.
func score(pairs []corpus.Pair, language string, passes int, translate translation) (bleu float64, wordsPerSecond int, err error) {
	translations, references := make([]string, len(pairs)), make([]string, len(pairs))
	for range passes {
		start, words := time.Now(), 0
		for i, pair := range pairs {
			if translations[i], err = translate(pair); err != nil {
				return 0, 0, err
			}
			references[i], words = pair.Target, words+len(strings.Fields(pair.Source))
		}
		wordsPerSecond = max(wordsPerSecond, int(float64(words)/time.Since(start).Seconds()))
	}
	return metrics.CorpusStats(translations, references, train.Tokeniser(language)).BLEU(), wordsPerSecond, nil
}

// systemHeading starts a table whose rows are some names and a system's figures.
func systemHeading(names ...any) {
	heading(append(names, "dev BLEU", "test BLEU", "rules", "gzipped", "words/s")...)
}

func (s system) row(names ...any) {
	row(append(names, s.BLEU, s.testBLEU, s.Rules, fmt.Sprintf("%.2f MB", float64(s.Size)/1e6), s.wordsPerSecond)...)
}

package main

import (
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

func init() { experiments["mbot"] = compareTransducers }

var onlyFrom = flag.String("from", "", "mbot: translate only from this `language`")

// compareTransducers sets STSG against MBOT against Hiero, in both directions.
func compareTransducers() error {
	heading("direction", "kind", "dev BLEU", "test BLEU", "further BLEU", "rules", "discontiguous rules used", "sentences with one", "words/s")
	for _, pair := range [][2]string{{"de", "en"}, {"en", "de"}} {
		if *onlyFrom != "" && *onlyFrom != pair[0] {
			continue
		}
		t, err := readTask("trees/tatoeba-de-en", pair[0], pair[1], ".conllu.gz")
		if err != nil {
			return err
		}
		further, err := t.furtherPairs()
		if err != nil {
			return err
		}
		o := train.Options{From: t.from, To: t.to, Dev: t.dev, MaxSize: 4e6, TuningRounds: 4}
		experiment, err := train.NewExperiment(t.train, o)
		if err != nil {
			return err
		}
		for _, s := range []struct {
			name      string
			kind      train.Kind
			fragments int
		}{{"STSG", "mbot", 1}, {"MBOT", "mbot", 0}, {"Hiero", "hiero", 0}} {
			o.Kind, o.Fragments = s.kind, s.fragments
			result, err := experiment.Train(o)
			if err != nil {
				return err
			}
			if err := t.transducerRow(s.name, result, further); err != nil {
				return err
			}
		}
	}
	return nil
}

// furtherPairs is a test set large enough for differences of half a point: a seventh
// of the Tatoeba pairs that have no trees, without those that share a side with the task's.
func (t task) furtherPairs() (further []corpus.Pair, err error) {
	all, err := corpus.Read([]string{dataPath("de-en", "train", "tatoeba.de.gz")}, t.from, t.to)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, pair := range slices.Concat(t.train[0].Pairs, t.dev[0].Pairs, t.test[0].Pairs) {
		seen[pair.Source], seen[pair.Target] = true, true
	}
	for i, pair := range all[0].Pairs {
		if i%7 == 3 && !seen[pair.Source] && !seen[pair.Target] {
			further = append(further, pair)
		}
	}
	log.Printf("(%d further pairs)", len(further))
	return further, nil
}

func (t task) transducerRow(name string, result *train.Result, further []corpus.Pair) error {
	translator, err := open(result)
	if err != nil {
		return err
	}
	bleu, wordsPerSecond, err := score(t.test[0].Pairs, t.to, 5, regular(translator))
	if err != nil {
		return err
	}
	furtherBLEU, _, err := score(further, t.to, 1, regular(translator))
	if err != nil {
		return err
	}
	rules, sentences, err := discontiguous(translator, t.test[0].Pairs)
	if err != nil {
		return err
	}
	percent := func(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
	row(t.from+"→"+t.to, name, result.BLEU, bleu, furtherBLEU, result.Rules, percent(rules), percent(sentences), wordsPerSecond)
	return nil
}

// discontiguous returns the share of the rules used that write two fragments, and of the pairs that use such a rule.
func discontiguous(translator *core.Translator, pairs []corpus.Pair) (rules, sentences float64, err error) {
	var all float64
	var count func(core.Step)
	count = func(step core.Step) {
		if step.Kind == "rule" {
			all++
		}
		if step.Discontiguous() {
			rules++
		}
		for _, child := range step.Children {
			count(child)
		}
	}
	for _, pair := range pairs {
		explained, err := translator.Explain(pair.Source, 1, core.Options{})
		if err != nil {
			return 0, 0, err
		}
		before := rules
		for _, sentence := range explained.Sentences {
			count(sentence.Derivation)
		}
		if rules > before {
			sentences++
		}
	}
	return rules / all, sentences / float64(len(pairs)), nil
}

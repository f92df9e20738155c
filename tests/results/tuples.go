package main

import (
	"flag"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/crf"
)

func init() { experiments["tuples"] = compareTuples }

var (
	slice  = flag.Int("pairs", 0, "tuples: train on only so many pairs, for a trial")
	rounds = flag.Int("rounds", 4, "tuples: the most rounds of tuning for each system")
)

// A tupleRow is one of the systems of Lavergne, Crego, Allauzen and Yvon (2011).
type tupleRow struct {
	name        string
	options     train.Options
	order, cuts bool // whether they give it an oracle for its reordering, and for its segmentation too
	result      *train.Result
	translator  *core.Translator
}

func tupleRows() []*tupleRow {
	plain := func(features string) train.Options {
		return train.Options{Kind: "crf", CRF: crf.Options{Plain: true, Features: features}}
	}
	return []*tupleRow{
		{name: "Hiero", options: train.Options{Kind: "hiero"}},
		{name: "n-gram (2g, 3g)", options: train.Options{Kind: "tuple", TupleOrder: 2}, order: true},
		{name: "n-gram (3g, 3g)", options: train.Options{Kind: "tuple", TupleOrder: 3}, order: true},
		{name: "CRF (trs, trg)", options: plain("trs,trg"), order: true, cuts: true},
		{name: "CRF + ctx", options: plain("trs,trg,ctx"), order: true, cuts: true},
		{name: "CRF + ix, ord, seg", options: plain("trs,trg,ctx,ix,ord,seg"), order: true, cuts: true},
		{name: "CRF + ix, ord, seg + 3g", options: plain("trs,trg,ctx,ix,ord,seg,lm")},
		{name: "CRF, our default", options: train.Options{Kind: "crf"}},
	}
}

// tupleTask is French to English on Tatoeba.
type tupleTask struct {
	train   []corpus.Corpus
	held    [4][]corpus.Pair // dev, and the test sets
	options train.Options
}

func readTupleTask() (t tupleTask, err error) {
	t.options = train.Options{From: "fr", To: "en", MaxSize: 4e6}
	for i, name := range []string{"dev/tatoeba", "test/tatoeba", "test/flores", "train/mt-geneval", "train/tatoeba"} {
		corpora, err := corpus.Read([]string{dataPath("fr-en", name+".fr.gz")}, "fr", "en")
		if err != nil {
			return t, err
		}
		if i == len(t.held) {
			t.train = corpora
		} else if t.held[i] = corpora[0].Pairs; i == 0 {
			t.options.Dev = corpora
		}
	}
	if all := t.train[0].Pairs; *slice > 0 && *slice < len(all) {
		t.train = []corpus.Corpus{{Pairs: make([]corpus.Pair, *slice)}}
		for i := range *slice {
			t.train[0].Pairs[i] = all[i*len(all) / *slice]
		}
	}
	t.options.Treebank, err = files.Parse(dataPath("trees", "fr-gsd", "dev.conllu.gz"), tree.ReadCoNLLU)
	return t, err
}

// compareTuples prints the paper's two tables, with Hiero in the place of Moses.
func compareTuples() error {
	t, err := readTupleTask()
	if err != nil {
		return err
	}
	experiment, err := train.NewExperiment(t.train, t.options)
	if err != nil {
		return err
	}
	rows := tupleRows()
	columns := []any{"system", "dev", "Tatoeba test", "FLORES test", "MT-GenEval", "features", "words/s"}
	heading(columns...)
	for _, r := range rows {
		start, o := time.Now(), r.options
		o.From, o.To, o.MaxSize, o.Treebank = t.options.From, t.options.To, t.options.MaxSize, t.options.Treebank
		o.TuningRounds = *rounds
		if r.result, err = experiment.Train(o); err != nil {
			return err
		}
		if r.translator, err = open(r.result); err != nil {
			return err
		}
		cells, err := t.cells(r, regular(r.translator))
		if err != nil {
			return err
		}
		row(cells...)
		log.Printf("(%s took %.0f s)", r.name, time.Since(start).Seconds())
	}

	oracles := train.Oracles(t.train, slices.Concat(t.held[:]...), t.options)
	fmt.Println()
	heading(columns...)
	row("*with the reference's segmentation and reordering*")
	if err := t.oracleRows(rows, oracles, true); err != nil {
		return err
	}
	row("*with the reference's reordering*")
	return t.oracleRows(rows, oracles, false)
}

func (t tupleTask) oracleRows(rows []*tupleRow, oracles map[corpus.Pair]core.Oracle, cuts bool) error {
	for _, r := range rows {
		if !r.order || cuts && !r.cuts {
			continue
		}
		cells, err := t.cells(r, func(pair corpus.Pair) (string, error) {
			oracle, ok := oracles[pair]
			if !ok {
				return regular(r.translator)(pair)
			}
			if !cuts {
				oracle.Ends = nil
			}
			return r.translator.TranslateWithOracle(pair.Source, oracle)
		})
		if err != nil {
			return err
		}
		row(cells...)
	}
	return nil
}

// cells scores a system on each set. Its speed is that on the last, which is the largest.
func (t tupleTask) cells(r *tupleRow, translate translation) ([]any, error) {
	cells, speed := []any{r.name}, 0
	for _, pairs := range t.held {
		bleu, wordsPerSecond, err := score(pairs, t.options.To, 1, translate)
		if err != nil {
			return nil, err
		}
		cells, speed = append(cells, bleu), wordsPerSecond
	}
	if r.result.Features == 0 {
		return append(cells, "", speed), nil
	}
	return append(cells, r.result.Features, speed), nil
}

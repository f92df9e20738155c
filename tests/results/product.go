package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/pack"
)

func init() { experiments["product"] = productTable }

// The exact product of a whole sentence does not fit in memory, so the inputs are the beginnings of sentences.
var productInputs = []struct{ words, count int }{{3, 200}, {4, 100}, {5, 20}}

// productTable compares the exact product with beam search on the Multi30k conformance kit.
func productTable() error {
	kit := func(name string) string { return dataPath("..", "conformance", "hiero", name) }
	model, err := packKit(kit)
	if err != nil {
		return err
	}
	sentences, err := files.Lines(kit("input.de"))
	if err != nil {
		return err
	}
	heading("words", "inputs", "beam", "ms an input", "mean score", "search errors")
	for _, size := range productInputs {
		var exact []float64
		inputs := beginnings(sentences, size.words, size.count)
		for _, beam := range []int{decoder.Unbounded, 1000, 100, 10, 1} {
			scores, took, err := bestScores(model, inputs, beam)
			if err != nil {
				return err
			}
			name := fmt.Sprint(beam)
			if beam == decoder.Unbounded {
				name, exact = "exact", scores
			}
			mean, missed := 0.0, 0
			for i, score := range scores {
				if mean += score / float64(len(scores)); score < exact[i]-1e-4 {
					missed++
				}
			}
			row(size.words, len(inputs), name, fmt.Sprintf("%.3f", 1000*took.Seconds()/float64(len(inputs))), fmt.Sprintf("%.4f", mean), missed)
		}
	}
	return nil
}

func packKit(path func(name string) string) (*decoder.Model, error) {
	grammar, err := files.Parse(path("grammar.gz"), scfg.Read)
	if err != nil {
		return nil, err
	}
	table, err := files.Parse(path("lm.arpa.gz"), arpa.Read)
	if err != nil {
		return nil, err
	}
	weights, err := files.Parse(path("weights.txt"), scfg.ReadWeights)
	if err != nil {
		return nil, err
	}
	model := pack.Model{Grammar: grammar, NGrams: []pack.NGram{{Feature: "LanguageModel", Table: table}}, Weights: weights}
	blobs, err := pack.Blobs(model, pack.Options{Lossless: true})
	if err != nil {
		return nil, err
	}
	return decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
}

// beginnings returns the first count different beginnings of the given length.
func beginnings(sentences []string, length, count int) (inputs []string) {
	seen := map[string]bool{}
	for _, sentence := range sentences {
		if words := strings.Fields(sentence); len(words) >= length && len(inputs) < count {
			if input := strings.Join(words[:length], " "); !seen[input] {
				inputs, seen[input] = append(inputs, input), true
			}
		}
	}
	return inputs
}

func bestScores(model *decoder.Model, inputs []string, beam int) (scores []float64, took time.Duration, err error) {
	options := decoder.DefaultOptions()
	options.Beam = beam
	d, start := decoder.NewLines(decoder.New(model, options)), time.Now()
	for id, input := range inputs {
		entry, err := d.AppendLine(nil, id, input, 1)
		if err != nil {
			return nil, 0, fmt.Errorf("%s: %w", input, err)
		}
		var score float64
		if _, err := fmt.Sscan(strings.Split(string(entry), " ||| ")[3], &score); err != nil {
			return nil, 0, err
		}
		scores = append(scores, score)
	}
	return scores, time.Since(start), nil
}

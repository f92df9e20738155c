package conformance

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/train/crf"
	"github.com/treeling-mt/treeling/train/pack"
)

// The grammar is not a chain, so each of its derivations becomes one arc.
func TestCRFLossOnCdecGradient(t *testing.T) {
	c := cdecCase{t, "mcle_gradient"}
	decode := c.decoder(c.rules("test.grammar.gz"), c.weights(), false, decoder.StudyOptions{})
	objective, gradient := 0.0, map[string]float64{}
	for _, line := range c.lines("input.txt") {
		source, reference, _ := strings.Cut(line, " ||| ")
		derivations := decode(source, 1000)
		var trellis crf.Trellis
		for _, d := range derivations {
			trellis.Arcs = append(trellis.Arcs, crf.Arc{To: 1, Score: d.score, Reference: d.text == reference})
		}
		objective += trellis.Loss(crf.NewBigrams(nil))
		for i, d := range derivations {
			for name, value := range d.features {
				gradient[name] -= value * trellis.Arcs[i].Gradient
			}
		}
	}
	c.matchGradient(objective, gradient)
}

// A chainCase is one of cdec's taggers as a CRF whose segments are single words.
type chainCase struct {
	cdecCase
	labels  []string
	bigrams *crf.Bigrams
}

func newChainCase(c cdecCase, tagset string) chainCase {
	tags, weights := strings.Fields(c.lines(tagset)[0]), c.weights()
	names := slices.Concat([]string{"", "BOS", "EOS"}, tags)
	var pairs [][2]int32
	for n := range int32(len(names) * len(names)) {
		pairs = append(pairs, [2]int32{n / int32(len(names)), n % int32(len(names))})
	}
	bigrams := crf.NewBigrams(pairs)
	for i, pair := range pairs {
		bigrams.Set(i, weights["Bi:"+names[pair[0]]+"_"+names[pair[1]]])
	}
	return chainCase{c, slices.Concat(ngram.Reserved[:], tags), bigrams}
}

// check decodes with the bigrams as an n-gram model, as a trained CRF does, and
// wants the known count and best tags, with the probability that training gives them.
func (c chainCase) check(line, words int, best string, features func(position int, tag string) []string) {
	weights, tags := c.weights(), strings.Fields(best)
	rules := &grammar.Table{Labels: []string{grammar.PieceLabel}, TargetWords: c.labels, Features: []string{"Field"}}
	var trellis crf.Trellis
	for position := range int32(words) {
		rules.SourceWords = append(rules.SourceWords, fmt.Sprint("w", position))
		for label := int32(len(ngram.Reserved)); int(label) < len(c.labels); label++ {
			arc := crf.Arc{From: position, To: position + 1, Label: label, Reference: c.labels[label] == tags[position]}
			for _, name := range features(int(position), c.labels[label]) {
				arc.Score += weights[name]
			}
			output := []forest.Symbol{forest.Symbol(label)}
			trellis.Arcs, rules.Rules = append(trellis.Arcs, arc), append(rules.Rules, grammar.Rule{
				Source: []int32{position}, Target: output, Streams: [][]forest.Symbol{output}, Features: []grammar.Feature{{Value: float32(arc.Score)}},
			})
		}
	}
	model, _ := open(c, pack.Model{
		Grammar: rules, Weights: map[string]float64{"Field": 1, "Bigram": math.Ln10},
		NGrams: []pack.NGram{{Feature: "Bigram", Table: c.bigrams.Table(c.labels, 0), Stream: 1}},
	}, pack.Options{Lossless: true})
	options := decoder.DefaultOptions()
	options.PassThrough, options.Beam = false, 0
	out, err := decoder.NewStudy(decoder.New(model, options), decoder.StudyOptions{Goal: options.Goal}).AppendLine(nil, 0, strings.Join(rules.SourceWords, " "), 1000)
	if err != nil {
		c.Fatal(err)
	}
	all, sum := c.entries(slices.Collect(strings.Lines(string(out)))), 0.0
	if want := c.statistics("+lm_paths")[line]; float64(len(all)) != want || all[0].text != best {
		c.Fatalf("%d sequences from %q on, want %g from %q on", len(all), all[0].text, want, best)
	}
	for _, entry := range all {
		sum += math.Exp(entry.score - all[0].score)
	}
	if loss := trellis.Loss(c.bigrams); !sixDigits(loss, math.Log(sum)) {
		c.Errorf("the loss of %q is %f in training and %f in decoding", best, loss, math.Log(sum))
	}
}

func TestCdecTagger(t *testing.T) {
	c := newChainCase(cdecCase{t, "tagger"}, "tagset")
	for i, line := range c.lines("input.txt") {
		words := strings.Fields(line)
		c.check(i, len(words), c.lines("gold.stdout")[i], func(position int, tag string) []string {
			return []string{"Uni:" + tag, "Id:" + words[position] + ":" + tag}
		})
	}
}

func TestCdecCoNLL(t *testing.T) {
	c := newChainCase(cdecCase{t, "conll"}, "tagset.txt")
	best := slices.DeleteFunc(c.lines("gold.statistics"), func(line string) bool { return !strings.HasPrefix(line, "+lm_trans ") })
	for i, line := range c.lines("input.txt") {
		quoted := strings.Split(line, `"`)
		lemmas, parts := strings.Fields(quoted[3]), strings.Fields("<s> "+quoted[5])
		c.check(i, len(lemmas), strings.TrimPrefix(best[i], "+lm_trans "), func(position int, tag string) []string {
			return []string{"xy:" + lemmas[position] + ":" + tag, "xxy:" + parts[position] + "_" + parts[position+1] + ":" + tag}
		})
	}
}

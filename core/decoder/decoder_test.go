package decoder_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/internal/toy"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/train/pack"
)

func packRules(t *testing.T, rules string, weights map[string]float64, ngrams ...pack.NGram) map[string][]byte {
	t.Helper()
	table, err := scfg.Read(strings.NewReader(rules))
	if err != nil {
		t.Fatal(err)
	}
	blobs, err := pack.Blobs(pack.Model{Grammar: table, NGrams: ngrams, Weights: weights}, pack.Options{Lossless: true, Features: true})
	if err != nil {
		t.Fatal(err)
	}
	return blobs
}

func open(t *testing.T, blobs map[string][]byte) *decoder.Model {
	t.Helper()
	m, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestLabelledGrammarHasExactlyItsDerivations(t *testing.T) {
	m := open(t, packRules(t, `
		[S] ||| [NP,1] が [VP,2] ||| [1] [2]
		[VP] ||| [NP,1] を [V,2] ||| [2] [1]
		[VP] ||| [PP,1] [V,2] ||| [2] [1] ||| Good=1
		[VP] ||| [NP,1] [V,2] ||| [2] [1]
		[NP] ||| [NP,1] の [NP,2] ||| [2] of [1]
		[PP] ||| [NP,1] の [P,2] ||| [2] [1]
		[V] ||| 座った ||| sat
		[P] ||| 上に ||| on
		[NP] ||| 犬 ||| the dog
		[NP] ||| 本 ||| the book
		[NP] ||| 上に ||| the upper`, map[string]float64{"Good": 2}))
	options := decoder.DefaultOptions()
	options.Glue, options.PassThrough = false, false
	d := decoder.NewLines(decoder.New(m, options))
	for line, want := range map[string]string{
		"犬 が 本 の 上に 座った": "3 ||| the dog sat on the book ||| WordPenalty=-2.60577 Good=1 ||| 2\n" +
			"3 ||| the dog sat the upper of the book ||| WordPenalty=-3.47436 ||| 0\n",
		"犬 が": "3 |||  |||  ||| -inf\n",
		"":    "3 |||  |||  ||| -inf\n",
	} {
		if got, err := d.AppendLine(nil, 3, line, 10); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", line, got, err, want)
		}
	}
}

func TestBlobsOfDifferentModelsDoNotMix(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	newBlobs := func() map[string][]byte {
		return packRules(t, "[X] ||| a ||| w0", nil, pack.NGram{Feature: "LM", Table: toy.NGrams(r, 2, 2)})
	}
	blobs := newBlobs()
	blobs["ngram.bin"] = newBlobs()["ngram.bin"]
	_, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err == nil || err.Error() != "ngram.bin: belongs to another model than grammar.bin" {
		t.Errorf("got %v", err)
	}
}

// A toyRule's sides are words, and on the source side labels, on the target side gap numbers.
type toyRule struct {
	label          string
	source, target []string
	value          float64
}

var toyLabels = []string{"Y", "X", "S"}

func randomRules(r *rand.Rand) (rules []toyRule, text string) {
	for range 12 {
		head := r.IntN(3)
		rule := toyRule{label: toyLabels[head], value: float64(r.IntN(2000)) / 1000}
		length := 1 + r.IntN(3)
		for range length {
			if label := r.IntN(4); label < 2 && (length > 1 || label < head) {
				rule.source = append(rule.source, "["+toyLabels[label]+"]")
				rule.target = append(rule.target, fmt.Sprintf("[%d]", len(rule.target)+1))
			} else {
				rule.source = append(rule.source, "w"+fmt.Sprint(r.IntN(2)))
			}
		}
		for range r.IntN(3) {
			rule.target = append(rule.target, "w"+fmt.Sprint(r.IntN(4)))
		}
		r.Shuffle(len(rule.target), func(i, j int) { rule.target[i], rule.target[j] = rule.target[j], rule.target[i] })
		rules = append(rules, rule)
		text += fmt.Sprintf("[%s] ||| %s ||| %s ||| Value=%f\n", rule.label, strings.Join(rule.source, " "), strings.Join(rule.target, " "), rule.value)
	}
	return rules, text
}

type output struct {
	words []string
	score float64
}

var toyWeights = map[string]float64{"Value": -1, "Glue": -0.3, "PassThrough": -0.7, "WordPenalty": -0.5, "LM": 0.6, "LM_OOV": -0.2, "Classes": 0.4, "Path": 1}

// derive enumerates the derivations of words from a label, by the definition.
func derive(rules []toyRule, label string, words []string) (all []output) {
	if label == "X" && len(words) == 1 {
		all = append(all, output{words, toyWeights["PassThrough"]})
	}
	for _, rule := range rules {
		if rule.label != label {
			continue
		}
		for _, children := range match(rules, rule.source, words) {
			o := output{score: toyWeights["Value"] * rule.value}
			for _, symbol := range rule.target {
				if symbol[0] == '[' {
					child := children[symbol[1]-'1']
					o.words, o.score = append(o.words, child.words...), o.score+child.score
				} else {
					o.words = append(o.words, symbol)
				}
			}
			all = append(all, o)
		}
	}
	return all
}

func match(rules []toyRule, source, words []string) (all [][]output) {
	switch {
	case len(source) == 0 && len(words) == 0:
		return [][]output{nil}
	case len(source) == 0 || len(words) < len(source):
		return nil
	case source[0] == words[0]:
		return match(rules, source[1:], words[1:])
	}
	for end := 1; source[0][0] == '[' && end <= len(words); end++ {
		for _, rest := range match(rules, source[1:], words[end:]) {
			for _, first := range derive(rules, source[0][1:2], words[:end]) {
				all = append(all, append([]output{first}, rest...))
			}
		}
	}
	return all
}

func glue(rules []toyRule, words []string, maxSpan int) (all []output) {
	if len(words) <= maxSpan {
		all = append(derive(rules, "X", words), derive(rules, "S", words)...)
	}
	for cut := max(1, len(words)-maxSpan); cut < len(words); cut++ {
		for _, left := range glue(rules, words[:cut], maxSpan) {
			for _, piece := range derive(rules, "X", words[cut:]) {
				all = append(all, output{slices.Concat(left.words, piece.words), left.score + piece.score + toyWeights["Glue"]})
			}
		}
	}
	return all
}

func TestLatticesAgainstEnumeration(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	classOf := map[string]string{"w0": "w1", "w1": "w0", "w2": "w0", "w3": "w1"}
	for range 150 {
		rules, text := randomRules(r)
		wordTable, classTable := toy.NGrams(r, 3, 3), toy.NGrams(r, 2, 4)
		m := open(t, packRules(t, text, toyWeights, pack.NGram{Feature: "LM", Table: wordTable}, pack.NGram{Feature: "Classes", Table: classTable, Classes: classOf}))
		options := decoder.DefaultOptions()
		options.Beam, options.MaxSpan = decoder.Unbounded, 10

		// Half the inputs are plain sentences under a tight span limit, and half are lattices.
		var l lattice.Lattice
		length, extraArcs := 1+r.Int32N(4), r.IntN(2)*2
		if extraArcs == 0 {
			options.MaxSpan = 2 + r.IntN(2)
		}
		readings := make([][]output, length+1)
		readings[0] = []output{{}}
		path, _ := m.Feature("Path")
		for from := range length {
			for i := range 1 + r.IntN(1+extraArcs)/2 {
				word, to, value := "w"+fmt.Sprint(r.IntN(2)), min(length, from+1+int32(i*r.IntN(2))), float32(r.IntN(8))/8
				source, copied := m.Words([]byte(word))
				l.Add(lattice.Arc{From: from, To: to, Word: source, Copy: copied}, lattice.Feature{ID: path, Value: value})
				for _, reading := range readings[from] {
					readings[to] = append(readings[to], output{append(slices.Clone(reading.words), word), reading.score + float64(value)})
				}
			}
		}

		var want []float64
		for _, reading := range readings[length] {
			for _, o := range glue(rules, reading.words, options.MaxSpan) {
				score := reading.score + o.score - toyWeights["WordPenalty"]*float64(len(o.words))/math.Ln10
				words, classes := []int32{ngram.Begin}, []int32{ngram.Begin}
				for _, word := range o.words {
					words = append(words, int32(max(0, slices.Index(wordTable.Words, word))))
					classes = append(classes, int32(slices.Index(classTable.Words, classOf[word])))
					if word == "w3" {
						score += toyWeights["LM_OOV"]
					}
				}
				want = append(want, score+toyWeights["LM"]*toy.Score(wordTable, append(words, ngram.End))+toyWeights["Classes"]*toy.Score(classTable, append(classes, ngram.End)))
			}
		}
		slices.SortFunc(want, func(a, b float64) int { return cmp.Compare(b, a) })

		d := decoder.New(m, options)
		d.Decode(&l, len(want)+1)
		for rank, score := range want {
			translation, ok := d.Next()
			if !ok || math.Abs(translation.Score-score) > 1e-4 {
				t.Fatalf("derivation %d is %v, want the score %f, with\n%s%v", rank, translation, score, text, l.Arcs)
			}
			for feature, value := range d.Features(nil) {
				score -= m.Weights[feature] * value
			}
			if math.Abs(score) > 1e-4 {
				t.Fatalf("the features of derivation %d miss its score by %f", rank, score)
			}
		}
		if _, ok := d.Next(); ok {
			t.Fatalf("more than the %d derivations that there are", len(want))
		}
	}
}

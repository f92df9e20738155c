package crf

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/unfold"
)

// toy has pairs of four words, of which the middle two may swap. Word w is translated as w, or as w+4
// after word 0. The rules give both, and two phrases. In every tenth pair the last word becomes 8, which no rule writes.
func toy(pairs int) (*grammar.Table, *Corpus) {
	words := strings.Fields("a b c d e f g h i")
	rules, c := &grammar.Table{SourceWords: words, TargetWords: words}, &Corpus{}
	for w := range int32(8) {
		rules.Rules = append(rules.Rules, grammar.Rule{Source: []int32{w % 4}, Target: []forest.Symbol{forest.Symbol(w)}})
	}
	rules.Rules = append(rules.Rules,
		grammar.Rule{Source: []int32{1, 2}, Target: []forest.Symbol{1, 2}}, grammar.Rule{Source: []int32{3, 3}, Target: []forest.Symbol{7}})
	c.SourceWords, c.TargetWords = words, words
	random := rand.New(rand.NewPCG(1, 2))
	for pair := range pairs {
		source, target, links := make([]int32, 4), make([]int32, 4), []align.Link(nil)
		for i, j := range [][]uint16{{0, 1, 2, 3}, {0, 2, 1, 3}}[pair%2] {
			source[i], links = random.Int32N(4), append(links, align.Link{Source: uint16(i), Target: j})
			if target[j] = source[i]; i > 0 && source[i-1] == 0 {
				target[j] += 4
			}
		}
		if pair%10 == 0 {
			source[3], target[3] = 0, 8
		}
		c.Source, c.Target, c.Tags = append(c.Source, source), append(c.Target, target), append(c.Tags, []uint8{0, 1, 2, 1})
		c.Unfoldings = append(c.Unfoldings, unfold.Pair(4, 4, links))
	}
	return rules, c
}

func TestGradientIsTheNumericalOne(t *testing.T) {
	rules, c := toy(20)
	c.Weights = slices.Repeat([]float32{1, 0.5}, 10)
	l := newLearner(rules, c, Options{}, 100) // so small a table that features collide
	set := func(i int, weight float32) {
		l.weights[i] = weight
		l.moved(int32(i), weight)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for i := range l.weights {
		set(i, float32(random.IntN(65)-32)/64)
	}
	e, checked := &example{learner: l}, 0
	for pair := range 4 {
		gradient := make([]float64, len(l.weights))
		terms, _ := e.gradient(nil, pair, 0)
		for _, term := range terms {
			gradient[term.Index] += float64(term.Value)
		}
		for i, weight := range l.weights {
			const h = 1.0 / 1024
			set(i, weight+h)
			_, above := e.gradient(terms[:0], pair, 1)
			set(i, weight-h)
			_, below := e.gradient(terms[:0], pair, 1)
			set(i, weight)
			if want := (above - below) / (2 * h); !near(gradient[i], want, 1e-4) {
				t.Fatalf("pair %d, weight %d: the gradient is %g, want %g", pair, i, gradient[i], want)
			}
			if int32(i) >= l.firstBigram && gradient[i] != 0 {
				checked++
			}
		}
	}
	if checked == 0 {
		t.Error("no bigram has a gradient")
	}
}

func TestAPairCountsByItsWeight(t *testing.T) {
	rules, c := toy(20)
	e := &example{learner: newLearner(rules, c, Options{}, 100)}
	_, plain := e.gradient(nil, 1, 0)
	c.Weights = slices.Repeat([]float32{4}, 20)
	if _, loss := e.gradient(nil, 1, 0); plain == 0 || loss != 4*plain {
		t.Errorf("the loss is %g, and %g at four times the weight", plain, loss)
	}
}

func TestOnlyContextTellsTheTranslationsApart(t *testing.T) {
	loss := func(features string) (mean float64) {
		rules, c := toy(400)
		l := newLearner(rules, c, Options{Features: features, Plain: true}, 1e5)
		l.optimise(nil)
		for pair := range c.Source {
			_, loss := (&example{learner: l}).gradient(nil, pair, 0)
			mean += loss / float64(len(c.Source))
		}
		return mean
	}
	// Three words follow another, which is word 0 a quarter of the time: 0.56 nats each.
	if alone, with := loss("trs"), loss("trs,ctx"); alone < 1.5 || with > 0.2 {
		t.Errorf("the loss is %g with trs, and %g with ctx too", alone, with)
	}
}

func TestUnreachableReferencesAreCounted(t *testing.T) {
	rules, c := toy(200)
	if f := Learn(rules, c, Options{}, 1e5, nil); f.Unreachable != 20 || f.LeftOut != 20 || f.Words != 800 {
		t.Errorf("got %+v", f.Report)
	}
}

func TestARuleFromOnePairIsLeftOutOfIt(t *testing.T) {
	for plain, want := range map[bool]int{true: 0, false: 1} {
		rules, c := toy(10)
		for pair := range c.Source[1:] {
			c.Source[pair+1], c.Target[pair+1], c.Unfoldings[pair+1] = c.Source[1], c.Target[1], c.Unfoldings[1]
		}
		rules.Rules = append(rules.Rules, grammar.Rule{Source: []int32{0}, Target: []forest.Symbol{8}})
		if got := Learn(rules, c, Options{Plain: plain}, 1e5, nil).Unreachable; got != want {
			t.Errorf("plain is %v: %d references are out of reach, want %d", plain, got, want)
		}
	}
}

func TestTheFieldIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	rules, c := toy(6000)
	one := Learn(rules, c, Options{}, 1e5, nil)
	runtime.GOMAXPROCS(4)
	again, _ := toy(0)
	if four := Learn(again, c, Options{}, 1e5, nil); !reflect.DeepEqual(one, four) || !reflect.DeepEqual(rules, again) {
		t.Error("the fields differ")
	}
}

func TestL1LeavesWeakFeaturesAtZero(t *testing.T) {
	o := optimiser{rate: 0.5, l1: 1, l2: 2, sparse: 2, weights: make([]float32, 2), states: make([]state, 2)}
	o.add([]Term{{0, 0.5}, {1, -1}, {0, 0.25}, {1, -2}})
	o.step(func(int32, float32) {})
	if want := (3.0 - 1) / ((1+3)/0.5 + 2); o.weights[0] != 0 || math.Abs(float64(o.weights[1])-want) > 1e-6 {
		t.Errorf("got %v, want 0 and %g", o.weights, want)
	}
}

func TestDamagedBlobsAreRefused(t *testing.T) {
	labels := make([]crf.Label, 3)
	good := crf.Pack(1, make([]byte, 8), labels)
	if _, err := crf.Open(good); err != nil {
		t.Fatal(err)
	}
	for _, bad := range [][]byte{
		crf.Pack(1, make([]byte, 6), labels), crf.Pack(1, nil, labels), crf.Pack(1, make([]byte, 8), nil),
		good[:len(good)-1], bytes.Replace(good, []byte("labels"), []byte("libels"), 1),
	} {
		if _, err := crf.Open(bad); err == nil {
			t.Errorf("%q was opened", bad)
		}
	}
}

func TestFeatureLists(t *testing.T) {
	if o := (Options{Features: "TRS, trg"}); o.Check() != nil || o.Families() != 1<<crf.Translation|1<<crf.Bigram || o.UsesLM() {
		t.Errorf("got %b, %v", o.Families(), o.Check())
	}
	for _, list := range []string{"trs,context", "lm", ","} {
		if (Options{Features: list}).Check() == nil {
			t.Errorf("%q was accepted", list)
		}
	}
}

package lm

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/shared"
)

func corpusOf(t testing.TB, sentences ...string) (c Corpus) {
	t.Helper()
	if err := c.Read(strings.NewReader(strings.Join(sentences, "\n"))); err != nil {
		t.Fatal(err)
	}
	return c
}

// A model looks up n-grams by their spelling, as plainly as can be.
type model map[string]struct{ prob, backoff float64 }

func modelOf(table *ngram.Table) model {
	m := model{}
	for _, listing := range table.Orders {
		for i := range listing.Len() {
			var words []string
			for _, word := range listing.Gram(i) {
				words = append(words, table.Words[word])
			}
			m[strings.Join(words, " ")] = struct{ prob, backoff float64 }{float64(listing.Probs[i]), float64(listing.Backoffs[i])}
		}
	}
	return m
}

func (m model) score(gram []string) float64 {
	if entry, listed := m[strings.Join(gram, " ")]; listed {
		return entry.prob
	}
	return m[strings.Join(gram[:len(gram)-1], " ")].backoff + m.score(gram[1:])
}

// perplexity leaves out unknown words.
func (m model) perplexity(sentences []string) float64 {
	sum, count := 0.0, 0.0
	for _, sentence := range sentences {
		words := strings.Fields("<s> " + sentence + " </s>")
		for i := 1; i < len(words); i++ {
			if _, known := m[words[i]]; known {
				sum, count = sum+m.score(words[max(0, i-3):i+1]), count+1
			}
		}
	}
	return math.Pow(10, -sum/count)
}

func checkSound(t *testing.T, table *ngram.Table) {
	t.Helper()
	m, extended := modelOf(table), map[string]bool{}
	for gram := range m {
		if words := strings.Fields(gram); len(words) > 1 {
			context, suffix := strings.Join(words[:len(words)-1], " "), strings.Join(words[1:], " ")
			extended[context] = true
			if m[context].prob == 0 || m[suffix].prob == 0 {
				t.Fatalf("%q lacks its context or suffix", gram)
			}
		}
	}
	for context, entry := range m {
		if !extended[context] && entry.backoff != 0 {
			t.Fatalf("%q is never extended but has a back-off", context)
		}
		if !extended[context] && context != "</s>" { // which stands for the empty context
			continue
		}
		sum := 0.0
		for _, word := range table.Words {
			if word != "<s>" {
				sum += math.Pow(10, m.score(strings.Fields(context+" "+word)))
			}
		}
		if !(math.Abs(sum-1) < 1e-4) {
			t.Fatalf("the probabilities after %q sum to %v", context, sum)
		}
	}
}

func TestAgreesWithKenLM(t *testing.T) {
	reference, err := files.Parse(shared.Path(t, "conformance/hiero/lm.arpa.gz"), arpa.Read)
	if err != nil {
		t.Fatal(err)
	}
	got, want := modelOf(Count(corpusOf(t, shared.Lines(t, "data/multi30k/train.en.gz")...), 4).Table()), modelOf(reference)
	if len(got) != len(want) {
		t.Errorf("%d n-grams, want %d", len(got), len(want))
	}
	for gram, w := range want {
		if g := got[gram]; !(math.Abs(g.prob-w.prob) < 1e-4 && math.Abs(g.backoff-w.backoff) < 1e-4) {
			t.Fatalf("%s: got %v, want %v", gram, g, w)
		}
	}
}

func TestTinyCorpusByHand(t *testing.T) {
	m := modelOf(Count(corpusOf(t, "a b", "a a"), 2).Table())
	// Continuation counts: a 2, b 1, </s> 2. Half of their mass is spread over these and <unk>.
	unigramB := 0.5/5 + 0.5/4
	for gram, want := range map[string]float64{"<unk>": 0.5 / 4, "b": unigramB, "a b": 0.5/3 + 0.5*unigramB, "b b": 0.5 * unigramB} {
		if got := math.Pow(10, m.score(strings.Fields(gram))); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: got %v, want %v", gram, got, want)
		}
	}
}

func TestEverySizeIsSound(t *testing.T) {
	rhyme := []string{"the cat sat on the mat", "the cat sat", "a cat sat on a cat", "the the the the", "mat", "the cat sat"}
	weighted, limited := corpusOf(t, rhyme...), corpusOf(t, rhyme...)
	weighted.Weights = []float32{1, 0.1, 30, 1, 2, 5}
	limited.Keep = func(word string) bool { return word != "cat" && word != "mat" }
	for name, corpus := range map[string]Corpus{
		"empty": {}, "blank": {Sentences: [][]int32{{}}}, "reserved": corpusOf(t, "<unk> <UNK> a"),
		"plain": corpusOf(t, rhyme...), "weighted": weighted, "limited": limited,
	} {
		for _, order := range []int{1, 2, 4, 12} {
			t.Run(fmt.Sprint(name, order), func(t *testing.T) {
				counts := Count(corpus, order)
				for limit := range counts.Len() + 2 {
					table := counts.Pruned(limit)
					checkSound(t, table)
					if size := len(modelOf(table)); size != min(max(limit, len(table.Words)), counts.Len()) {
						t.Fatalf("%d n-grams for a limit of %d", size, limit)
					}
					if !reflect.DeepEqual(table, Count(corpus, order).Pruned(limit)) {
						t.Fatalf("earlier calls changed the model of %d n-grams", limit)
					}
				}
			})
		}
	}
}

func TestVocabularyAndWeights(t *testing.T) {
	corpus := corpusOf(t, "a b", "a c", "a rare")
	corpus.Words = append(corpus.Words, "unused")
	corpus.Keep = func(word string) bool { return word != "rare" }
	corpus.Weights = []float32{3, 1, 1}
	table := Count(corpus, 2).Table()
	if want := []string{"<unk>", "<s>", "</s>", "a", "b", "c"}; !slices.Equal(table.Words, want) {
		t.Errorf("got %v, want %v", table.Words, want)
	}
	if m := modelOf(table); m["a <unk>"].prob != m["a c"].prob || m["a b"].prob < m["a c"].prob+0.3 {
		t.Errorf("got %v", m)
	}
}

func TestPruningKeepsPerplexityLow(t *testing.T) {
	counts := Count(corpusOf(t, shared.Lines(t, "data/multi30k/train.en.gz")...), 4)
	dev := shared.Lines(t, "data/multi30k/val.en.gz")
	whole, tenth := modelOf(counts.Table()).perplexity(dev), modelOf(counts.Pruned(counts.Len()/10)).perplexity(dev)
	if tenth > 1.11*whole {
		t.Errorf("perplexity rose from %v to %v", whole, tenth)
	}
}

func TestRead(t *testing.T) {
	want := corpusOf(t, "a b", "b\u00a0c")
	if got := corpusOf(t, "<s> a\tb </s>\r", "", " b\u00a0c "); !reflect.DeepEqual(got, want) || len(got.Words) != 3 {
		t.Errorf("got %v, want %v", got, want)
	}
	if err := want.Read(strings.NewReader("b a\nb </s> a")); err == nil || !strings.HasPrefix(err.Error(), "line 2: </s>") {
		t.Errorf("got %v", err)
	}
	if err := want.Read(strings.NewReader("a\rb\n")); err == nil || !strings.HasPrefix(err.Error(), "line 1: a carriage return") {
		t.Errorf("got %v", err)
	}
	if got := want.Sentences[2]; !slices.Equal(got, []int32{1, 0}) {
		t.Errorf("a second file's words are numbered %v", got)
	}
}

func BenchmarkEstimateAndPrune(b *testing.B) {
	corpus := corpusOf(b, shared.Lines(b, "data/multi30k/train.en.gz")...)
	for b.Loop() {
		Count(corpus, 4).Pruned(50_000)
	}
}

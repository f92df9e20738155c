package train_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/metrics"
)

// madeUp is a toy Spanish, whose adjectives follow their nouns, and its English.
func madeUp(seed uint64, pairs int) corpus.Corpus {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) (es, en string) {
		list := strings.Fields(words)
		es, en, _ = strings.Cut(list[random.IntN(len(list))], "=")
		return es, en
	}
	phrase := func() (es, en string) {
		article, the := pick("el=the un=a este=this")
		noun, thing := pick("perro=dog gato=cat libro=book coche=car niño=boy barco=boat caballo=horse")
		if random.IntN(3) == 0 {
			return article + " " + noun, the + " " + thing
		}
		adjective, kind := pick("rojo=red grande=big nuevo=new blanco=white lento=slow")
		return article + " " + noun + " " + adjective, the + " " + kind + " " + thing
	}
	c := corpus.Corpus{Name: fmt.Sprint("toy", seed)}
	for range pairs {
		es, en := phrase()
		verb, does := pick("ve=sees tiene=has busca=seeks quiere=wants")
		object, thing := phrase()
		if n := 2 + random.IntN(90); n < 30 {
			object, thing = fmt.Sprint(n, " casas"), fmt.Sprint(n, " houses")
		}
		c.Pairs = append(c.Pairs, corpus.Pair{
			Source: strings.ToUpper(es[:1]) + es[1:] + " " + verb + " " + object + ".",
			Target: strings.ToUpper(en[:1]) + en[1:] + " " + does + " " + thing + ".",
		})
	}
	return c
}

func mustTrain(t *testing.T, o train.Options, corpora ...corpus.Corpus) *train.Result {
	t.Helper()
	result, err := train.Train(corpora, o)
	if err != nil {
		t.Fatal(err)
	}
	if size := folder.DownloadSize(result.Blobs); size > o.MaxSize || size != result.Size {
		t.Fatalf("the model has %d bytes, reports %d, and may have %d", size, result.Size, o.MaxSize)
	}
	return result
}

func open(t *testing.T, model *train.Result) *core.Translator {
	t.Helper()
	translator, err := core.Open(folder.InMemory(model.Blobs))
	if err != nil {
		t.Fatal(err)
	}
	return translator
}

func TestLearnsAToyLanguage(t *testing.T) {
	for name, test := range map[string]struct {
		pairs, tunedOn int
		size           int64
		dev            []corpus.Corpus
	}{
		"too small to tune": {pairs: 200, size: 1e6},
		"held out":          {pairs: 1500, size: 1e6, tunedOn: 100},
		"pruned":            {pairs: 1500, size: 4000, tunedOn: 50, dev: []corpus.Corpus{madeUp(2, 50)}},
	} {
		model := mustTrain(t, train.Options{From: "es", To: "en", MaxSize: test.size, Dev: test.dev}, madeUp(1, test.pairs))
		if model.Pairs != test.pairs || model.TunedOn < test.tunedOn || model.TunedOn > 2*test.tunedOn {
			t.Errorf("%s: learnt from %d pairs and tuned on %d", name, model.Pairs, model.TunedOn)
		}
		got, err := open(t, model).Translate("El caballo lento busca un barco rojo. Este gato tiene 731 casas.", core.Options{})
		if want := "The slow horse seeks a red boat. This cat has 731 houses."; got != want {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, want)
		}
	}
}

func TestSameBytesInAnyOrderOnAnyCores(t *testing.T) {
	a, b, devs := madeUp(1, 1200), madeUp(2, 300), []corpus.Corpus{madeUp(3, 30), madeUp(4, 30)}
	o := train.Options{From: "es", To: "en", MaxSize: 6000, Dev: devs}
	want := mustTrain(t, o, a, b)
	slices.Reverse(o.Dev)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		if !reflect.DeepEqual(mustTrain(t, o, b, a), want) {
			t.Errorf("the model differs on %d cores", cores)
		}
	}
}

func TestSaysWhatItSkips(t *testing.T) {
	c := madeUp(1, 20)
	c.Pairs[2].Source, c.Pairs[9].Target = " ", ""
	c.Pairs[4].Source = strings.Repeat("perro ", 300)
	c.Pairs[5].Target = strings.Repeat("dog ", 100)
	o := train.Options{From: "es", To: "en", MaxSize: 1e6}
	want := "[toy1: skipped 2 with an empty side, first at line 3 toy1: skipped 1 with more than 255 words, first at line 5 " +
		"toy1: skipped 1 with sides of very unequal length, first at line 6]"
	if got := fmt.Sprint(mustTrain(t, o, c).Skipped); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	c.Pairs = c.Pairs[2:3]
	if _, err := train.Hiero([]corpus.Corpus{c}, o); err == nil || !strings.Contains(err.Error(), "an empty side") {
		t.Errorf("with nothing to learn from, got %v", err)
	}
}

func TestMulti30k(t *testing.T) {
	if testing.Short() {
		t.Skip("trains a real model")
	}
	read := func(name string) []corpus.Corpus {
		corpora, err := corpus.Read([]string{shared.Path(t, "data/multi30k/"+name+".de.gz")}, "de", "en")
		if err != nil {
			t.Fatal(err)
		}
		return corpora
	}
	model := mustTrain(t, train.Options{From: "de", To: "en", MaxSize: 4e6, Dev: read("val")}, read("train")...)
	d := open(t, model).NewDecoder(decoder.DefaultOptions())
	var output []string
	for id, line := range shared.Lines(t, "data/multi30k/test2016.de.gz") {
		entry, err := d.AppendLine(nil, id, line, 1)
		if err != nil {
			t.Fatal(err)
		}
		output = append(output, strings.Split(string(entry), " ||| ")[1])
	}
	bleu := metrics.CorpusStats(output, shared.Lines(t, "data/multi30k/test2016.en.gz"), metrics.Tokenised).BLEU()
	t.Logf("BLEU %.2f", bleu)
	if bleu < 39.8 {
		t.Errorf("BLEU is %.2f, below the 39.8 of cdec's pipeline", bleu)
	}
}

func TestEveryPartIsTunedThoughHoldingOutLeavesFewWords(t *testing.T) {
	for _, kind := range []train.Kind{"hiero", "tuple"} {
		// Just over 30,000 words, and under them without the pairs to tune and test on.
		result := mustTrain(t, train.Options{Kind: kind, From: "es", To: "en", MaxSize: 400_000, TuningRounds: 1}, madeUp(1, 4300))
		e, err := open(t, result).Explain("El perro ve un gato rojo.", 1, core.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if i := slices.Index(e.Features, "ClassModel"); i < 0 || e.Weights[i] == 0 {
			t.Errorf("%s: the class model has no weight: %v %v", kind, e.Features, e.Weights)
		}
	}
}

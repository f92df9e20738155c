package race

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/edge"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/wasm"
	"github.com/treeling-mt/treeling/wasm/bundle"
)

const (
	users = 4
	text  = "El <b>perro</b> de Ana abrió 3 puertas. ¿Dónde están las descalcificadoras?"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(name string) ([]byte, error) { return must(folder.Open("../../models/es-en")).Read(name) }

func open() (*core.Translator, error) {
	translator := must(core.Open(read))
	return translator, translator.OpenBest(must(read(core.BestBlob)))
}

// agree runs the jobs for several users at once, and then alone: the answers must be the same.
// The users come first, so that they meet over whatever is set up on first use.
func agree[T any](t *testing.T, users int, jobs ...func() T) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4)) // so that work is split on any machine
	got := make([]T, users*len(jobs))
	var group sync.WaitGroup
	for i := range got {
		group.Go(func() { got[i] = jobs[i%len(jobs)]() })
	}
	group.Wait()
	for j, job := range jobs {
		want := job()
		for i := j; i < len(got); i += len(jobs) {
			if !reflect.DeepEqual(got[i], want) {
				t.Errorf("job %d gave %.200v among others, and %.200v alone", j, got[i], want)
			}
		}
	}
}

type translator interface {
	Translate(text string, o core.Options) (string, error)
	AppendExplanation(dst []byte, text string, alternatives int, o core.Options) ([]byte, error)
}

// uses returns a job for each way to use a translator.
func uses(t translator) (jobs []func() string) {
	terms := must(glossary.New("es", "en", []glossary.Term{{Source: "perro", Target: "hound"}}))
	for _, o := range []core.Options{{}, {Format: core.HTML}, {Glossary: terms}, {Quality: core.Best}} {
		jobs = append(jobs, func() string { return must(t.Translate(text, o)) })
	}
	return append(jobs, func() string { return string(must(t.AppendExplanation(nil, text, 3, core.Options{}))) })
}

func TestOneTranslator(t *testing.T) { agree(t, users, uses(must(open()))...) }

func TestOneModule(t *testing.T) {
	code, err := bundle.Module()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	module := must(wasm.Compile(code, wasm.Options{}))
	defer module.Close()
	ownInstance := func() string {
		own := must(module.Open(read))
		defer own.Close()
		return must(own.Translate(text, core.Options{}))
	}
	agree(t, users, append(uses(must(module.Open(read))), ownInstance)...)
}

func TestOneHandler(t *testing.T) {
	api := edge.NewHandler(edge.Lazy(map[edge.Pair]func() (*core.Translator, error){{From: "es", To: "en"}: open}), edge.Options{Workers: 3})
	var jobs []func() string
	for _, target := range []string{"/translate?source=auto", "/translate?source=es&format=html", "/translate?source=es&alternatives=2", "/detect?"} {
		jobs = append(jobs, func() string {
			reply := httptest.NewRecorder()
			api.ServeHTTP(reply, httptest.NewRequest("POST", target+"&target=en&q="+url.QueryEscape(strings.Repeat(text+"\n", 5)), nil))
			if reply.Code != 200 || !json.Valid(reply.Body.Bytes()) {
				t.Errorf("%s: %d %s", target, reply.Code, reply.Body)
			}
			return reply.Body.String()
		})
	}
	agree(t, users, jobs...)
}

func TestTrainingsFromOneCorpus(t *testing.T) {
	es, en := strings.Fields("perro gato libro coche niño barco caballo"), strings.Fields("dog cat book car boy boat horse")
	var pairs []corpus.Pair
	for i := range 330 {
		a, b := i%7, i/7%7
		pairs = append(pairs, corpus.Pair{
			Source: fmt.Sprintf("El %s rojo ve un %s y %d casas.", es[a], es[b], i),
			Target: fmt.Sprintf("The red %s sees a %s and %d houses.", en[a], en[b], i),
		})
	}
	corpora, dev := []corpus.Corpus{{Pairs: pairs[10:]}}, []corpus.Corpus{{Pairs: pairs[:10]}}
	var jobs []func() map[string][]byte
	for _, kind := range []train.Kind{"hiero", "tuple", "crf"} {
		jobs = append(jobs, func() map[string][]byte {
			return must(train.Train(corpora, train.Options{Kind: kind, From: "es", To: "en", Dev: dev, MaxSize: train.DefaultSize})).Blobs
		})
	}
	agree(t, 1, jobs...)
}

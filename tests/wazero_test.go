package tests

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/models"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/wasm"
	"github.com/treeling-mt/treeling/wasm/bundle"
)

const (
	question     = "¿Dónde está la estación?"
	memoryBudget = 40 << 20
)

type reader = func(name string) ([]byte, error)

var compileOnce = sync.OnceValues(func() (*wasm.Module, error) {
	module, err := bundle.Module()
	if err != nil {
		return nil, err
	}
	return wasm.Compile(module, wasm.Options{MaxMemory: 2 * memoryBudget})
})

// needModule skips a test that `make build` has not prepared for, except in CI.
func needModule(t *testing.T) {
	t.Helper()
	if _, err := bundle.Module(); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
}

func compiled(t *testing.T) *wasm.Module {
	t.Helper()
	needModule(t)
	return must(compileOnce())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func shipped(from, to string) reader {
	return must(folder.OpenFS(must(models.Open(from, to)), from+"-"+to)).Read
}

// both opens a model natively and in wazero.
func both(t *testing.T, read reader) (*core.Translator, *wasm.Translator) {
	t.Helper()
	hosted := must(compiled(t).Open(read))
	t.Cleanup(hosted.Close)
	return must(core.Open(read)), hosted
}

func TestFLORESComesOutAsItDoesNatively(t *testing.T) {
	for _, pair := range models.Pairs() {
		t.Run(pair, func(t *testing.T) {
			t.Parallel()
			from, to, _ := strings.Cut(pair, "-")
			corpus := pair
			if from == "en" {
				corpus = to + "-en"
			}
			lines := shared.Lines(t, "data/"+corpus+"/test/flores."+from+".gz")
			native, hosted := both(t, shipped(from, to))
			for i, got := range must(hosted.TranslateAll(lines, core.Options{})) {
				if want := must(native.Translate(lines[i], core.Options{})); got != want {
					t.Fatalf("line %d:\n got %s\nwant %s", i+1, got, want)
				}
			}
		})
	}
}

func TestMemoryIsLevelAndInBudget(t *testing.T) {
	t.Parallel()
	lines := shared.Lines(t, "data/es-en/dev/flores.es.gz")
	_, hosted := both(t, shipped("es", "en"))
	var early int
	for i, words := 0, 0; words < 100_000; i++ {
		line := lines[i%len(lines)]
		must(hosted.Translate(line, core.Options{}))
		if words += len(strings.Fields(line)); words < 50_000 {
			early = hosted.Memory()
		}
	}
	t.Logf("%.1f MiB after 100,000 words", float64(hosted.Memory())/(1<<20))
	if late := hosted.Memory(); late > memoryBudget || late > early+1<<20 {
		t.Errorf("memory went from %d to %d bytes", early, late)
	}
}

func TestOddTextAndOptionsCrossTheBoundary(t *testing.T) {
	native, hosted := both(t, shipped("es", "en"))
	if from, to := hosted.Languages(); from != "es" || to != "en" {
		t.Errorf("languages: %s, %s", from, to)
	}
	long := "Aunque llovía mucho, los niños que vivían en la casa roja salieron a buscar al perro de su abuela."
	for _, o := range []core.Options{{}, {Beam: 1}} {
		for _, text := range []string{"", " \r\n", "\ufeffHola 🌱\x00 mundo\xff.\r\n\r\nAdiós.\n", long} {
			if got, want := must(hosted.Translate(text, o)), must(native.Translate(text, o)); got != want {
				t.Errorf("%q with %+v: got %q, want %q", text, o, got, want)
			}
		}
	}
}

func TestDecodeObeysEveryOption(t *testing.T) {
	read := shipped("es", "en")
	native := must(core.Open(read))
	const line = "el perro negro de mi hermana abrió la puerta de zxqv ."
	for name, change := range map[string]func(*decoder.Options){
		"defaults":     func(*decoder.Options) {},
		"beam":         func(o *decoder.Options) { o.Beam = 1 },
		"goal":         func(o *decoder.Options) { o.Goal, o.Glue = "X", false },
		"max span":     func(o *decoder.Options) { o.MaxSpan = 1 },
		"glue":         func(o *decoder.Options) { o.Glue = false },
		"pass through": func(o *decoder.Options) { o.PassThrough = false },
	} {
		o := decoder.DefaultOptions()
		change(&o)
		hosted := must(compiled(t).OpenDecoder(read, o))
		for _, line := range []string{line, "el perro", ""} {
			got, want := must(hosted.AppendLine(nil, 7, line, 5)), must(native.NewDecoder(o).AppendLine(nil, 7, line, 5))
			if diff := cmp.Diff(string(want), string(got)); diff != "" {
				t.Errorf("%s: (-native +wazero)\n%s", name, diff)
			}
		}
		hosted.Close()
	}
}

func TestASpoiltBlobGivesTheNativeError(t *testing.T) {
	faults := map[string]func([]byte) ([]byte, error){
		"missing": func([]byte) ([]byte, error) { return nil, fs.ErrNotExist },
		"empty":   func([]byte) ([]byte, error) { return nil, nil },
		"cut":     func(b []byte) ([]byte, error) { return b[:len(b)/2], nil },
		"corrupt": func(b []byte) ([]byte, error) {
			b = bytes.Clone(b)
			b[len(b)/2] ^= 1
			return b, nil
		},
	}
	whole := shipped("es", "en")
	for _, victim := range []string{"grammar.bin", "ngram.bin"} {
		for fault, spoil := range faults {
			read := func(name string) ([]byte, error) {
				if name == victim {
					return spoil(must(whole(name)))
				}
				return whole(name)
			}
			_, want := core.Open(read)
			if _, got := compiled(t).Open(read); got == nil || want == nil || got.Error() != want.Error() {
				t.Errorf("%s %s: got %v, want %v", fault, victim, got, want)
			}
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	if _, err := wasm.Compile([]byte("<!doctype html>"), wasm.Options{}); err == nil {
		t.Error("a web page compiled")
	}
	empty := must(wasm.Compile([]byte("\x00asm\x01\x00\x00\x00"), wasm.Options{}))
	defer empty.Close()
	if _, err := empty.Open(shipped("es", "en")); err == nil || !strings.Contains(err.Error(), "not treeling.wasm") {
		t.Errorf("an empty module: %v", err)
	}
}

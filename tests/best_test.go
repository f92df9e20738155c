package tests

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/shared"
)

var best = core.Options{Quality: core.Best}

func TestQualityBestComesOutAsItDoesNatively(t *testing.T) {
	read := shipped("es", "en")
	native, hosted := both(t, read)
	if err := native.OpenBest(must(read(core.BestBlob))); err != nil {
		t.Fatal(err)
	}
	// Natively the lines come last first, so no cache may let one sentence sway another.
	lines := shared.Lines(t, "data/es-en/dev/flores.es.gz")[:100]
	text := strings.Join(lines, "\n")
	for i, line := range slices.Backward(lines) {
		lines[i] = must(native.Translate(line, best))
	}
	want := strings.Join(lines, "\n")
	if want == must(hosted.Translate(text, core.Options{})) {
		t.Error("the quality makes no difference")
	}
	if diff := cmp.Diff(want, must(hosted.Translate(text, best))); diff != "" {
		t.Error(diff)
	}
	explained := string(must(hosted.AppendExplanation(nil, question, 5, best)))
	if diff := cmp.Diff(string(must(native.AppendExplanation(nil, question, 5, best))), explained); diff != "" {
		t.Error(diff)
	}
}

func TestQualityFastOutlivesAFaultyBestBlob(t *testing.T) {
	for want, readBest := range map[string]reader{
		core.ErrNoBest.Error():     func(string) ([]byte, error) { return nil, fs.ErrNotExist },
		"belongs to another model": shipped("en", "es"),
	} {
		native, hosted := both(t, func(name string) ([]byte, error) {
			if name == core.BestBlob {
				return readBest(name)
			}
			return shipped("es", "en")(name)
		})
		if _, err := hosted.Translate(question, best); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if got := must(hosted.Translate(question, core.Options{})); got != must(native.Translate(question, core.Options{})) {
			t.Errorf("after that, got %q", got)
		}
	}
}

package wasm

import (
	"bytes"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/wasm/bundle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestATrapFailsOnlyItsOwnCall(t *testing.T) {
	const limit, question = 80 << 20, "¿Dónde está la estación?"
	module := must(Compile(must(bundle.Module()), Options{MaxMemory: limit}))
	defer module.Close()
	translator := must(module.Open(must(folder.Open("../models/es-en")).Read))
	terms := must(glossary.New("es", "en", []glossary.Term{{Source: "estación", Target: "depot"}}))
	o := core.Options{Quality: core.Best, Glossary: terms}
	want := must(translator.Translate(question, o))

	fails := func(text, cause string) {
		t.Helper()
		if _, err := translator.Translate(text, o); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, cause)
		}
		if got := must(translator.Translate(question, o)); got != want || !strings.Contains(got, "depot") {
			t.Errorf("after %q: got %q, want %q", cause, got, want)
		}
	}
	fails(strings.Repeat(" ", limit), "out of memory")
	// Go's own data lies first in the memory. Without it, not even the cause can be read.
	translator.instance.module.Memory().Write(0, bytes.Repeat([]byte{0xf0}, 1<<20))
	fails(question, "treeling.wasm stopped")

	translator.Close()
	if _, err := translator.Translate(question, o); err == nil {
		t.Error("a closed translator translated")
	}
}

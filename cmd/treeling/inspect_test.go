package main

import (
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/internal/engine"
)

func TestInspectABuiltInModel(t *testing.T) {
	f, err := engine.BuiltInFolder("en", "es")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := inspect(&out, f); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"en to es", "grammar.bin", "LanguageModel", f.Credits[0].Credit} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
	blob := f.Blobs["ngram.bin"]
	blob.SHA256 = f.Blobs["grammar.bin"].SHA256
	f.Blobs["ngram.bin"] = blob
	if err := inspect(&out, f); err == nil || !strings.Contains(err.Error(), "ngram.bin: corrupt") {
		t.Errorf("got %v", err)
	}
}

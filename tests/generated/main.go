// Command generated makes up texts and HTML fragments from a seed, for the tests that hold every kind of
// model to the invariants of translation. It prints a sample as JSON, with what this machine makes of it,
// so that a browser can be held to the same bytes. Run it in its own folder.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/models/folder"
)

// sampleSize is how many inputs of each model go to the other hosts.
const sampleSize = 200

// A subject is a model under test.
type subject struct {
	*core.Translator
	folder   string
	read     func(name string) ([]byte, error)
	glossary *core.Glossary
	words    []string // that it knows
}

const shippedFolder = "../../models/es-en"

// openSubjects returns the small model of each kind that reads raw text, and last a shipped one.
func openSubjects() (all []subject) {
	for _, manifest := range append(must(filepath.Glob("../testdata/models/*/model.json")), shippedFolder+"/model.json") {
		s := subject{folder: filepath.Dir(manifest)}
		s.read = must(folder.Open(s.folder)).Read
		s.Translator = must(core.Open(s.read))
		if from, to := s.Languages(); from != "" {
			s.glossary, s.words = must(glossary.Read(from, to, glossaryTable())), wordsOf(must(decoder.Open(s.read)))
			all = append(all, s)
		}
	}
	return all
}

func (s subject) options(format core.Format) core.Options {
	return core.Options{Format: format, Glossary: s.glossary}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	cases := map[string][]map[string]any{}
	for _, s := range openSubjects() {
		for seed := range uint64(sampleSize) {
			in := generate(s.words, seed)
			translation := must(s.Translate(in.source, s.options(in.format)))
			cases[s.folder] = append(cases[s.folder], map[string]any{"source": in.source, "format": in.format, "translation": translation})
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"glossary": glossaryTable(), "cases": cases}); err != nil {
		log.Fatal(err)
	}
}

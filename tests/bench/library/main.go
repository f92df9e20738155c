// Command library makes one call of the Go API, for the survey to time: library MODEL CALL.json.
package main

import (
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/detect"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/models/folder"
)

type call struct {
	Method, Text, Glossary string
	Format                 core.Format
	Quality                core.Quality
}

func main() {
	var c call
	check(json.Unmarshal(must(os.ReadFile(os.Args[2])), &c))
	if c.Method == "detect" {
		for line := range strings.Lines(c.Text) {
			detect.Detect(line)
		}
		return
	}
	model := must(folder.Open(os.Args[1]))
	translator := must(core.Open(model.Read))
	options := core.Options{Format: c.Format, Quality: c.Quality}
	if c.Quality == core.Best {
		check(translator.OpenBest(must(model.Read(core.BestBlob))))
	}
	if c.Glossary != "" {
		options.Glossary = must(glossary.Read(model.From, model.To, c.Glossary))
	}
	if c.Method == "explain" {
		must(translator.Explain(c.Text, core.DefaultAlternatives, options))
	} else {
		must(translator.Translate(c.Text, options))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

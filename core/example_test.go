package core_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/pack"
)

// A model of a dozen rules is packed in memory here. For a model's folder, give
// Open the Read method of what folder.Open returns.
func Example() {
	translator, err := core.Open(smallModel("es", "en"))
	if err != nil {
		log.Fatal(err)
	}
	translation, err := translator.Translate("La casa blanca es grande. Tengo 1.500 libros 😆", core.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(translation)
	// Output: The white house is big. I have 1,500 books 😆
}

func smallModel(from, to string) (read func(name string) ([]byte, error)) {
	rules, err := files.Parse("testdata/es-en.grammar", scfg.Read)
	if err != nil {
		log.Fatal(err)
	}
	weights := core.PassThroughWeights()
	weights["Good"] = 1
	blobs, err := pack.Blobs(pack.Model{From: from, To: to, Grammar: rules, Weights: weights}, pack.Options{Lossless: true, Features: true})
	if err != nil {
		log.Fatal(err)
	}
	return func(name string) ([]byte, error) {
		if blob, ok := blobs[name]; ok {
			return blob, nil
		}
		return nil, fs.ErrNotExist
	}
}

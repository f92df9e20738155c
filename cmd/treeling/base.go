package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/internal/engine"
	"github.com/treeling-mt/treeling/models"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

// openBase opens the model that --base names, and takes the languages from it. A folder wins over a built-in pair.
func (f *trainFlags) openBase() (*folder.Folder, error) {
	base, err := folder.Open(f.base)
	if errors.Is(err, fs.ErrNotExist) && slices.Contains(models.Pairs(), strings.ToLower(f.base)) {
		from, to, _ := strings.Cut(f.base, "-")
		base, err = engine.BuiltInFolder(from, to)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("--base %w", err)
	case base.Kind != "hiero" || base.From == "" || base.To == "":
		return nil, fmt.Errorf("--base %s: only a hiero model made by train can be adapted", f.base)
	}
	f.from, f.to = cmp.Or(f.from, base.From), cmp.Or(f.to, base.To)
	if models.Language(f.from) != models.Language(base.From) || models.Language(f.to) != models.Language(base.To) {
		return nil, fmt.Errorf("--base %s translates %s to %s, not %s to %s", f.base, base.From, base.To, f.from, f.to)
	}
	return base, nil
}

// adapt trains from a base, whose licence and credits it adds to the manifest.
func adapt(base *folder.Folder, m *folder.Manifest, corpora []corpus.Corpus, o train.Options, log io.Writer) (*train.Result, error) {
	blobs, err := base.ReadAll()
	if err != nil {
		return nil, err
	}
	result, err := train.Adapt(blobs, corpora, o)
	if err != nil {
		return nil, engine.WithPath(base.Path(""), err)
	}
	for _, name := range slices.Sorted(maps.Keys(base.Blobs)) {
		if result.Blobs[name] == nil {
			fmt.Fprintf(log, "left out the base's optional %s, which does not fit the adapted model\n", name)
		}
	}
	m.Inherit(base.Manifest)
	return result, nil
}

package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime/debug"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/models"
	"github.com/treeling-mt/treeling/models/folder"
)

// A Model is blobs that are ready to be opened.
type Model struct {
	Name string // for messages
	Read func(name string) ([]byte, error)
}

// InFolder returns the model in a folder on disk.
func InFolder(dir string) (Model, error) {
	f, err := folder.Open(dir)
	if err != nil {
		return Model{}, err
	}
	return Model{dir, f.Read}, nil
}

// BuiltInFolder returns the folder of a shipped model.
func BuiltInFolder(from, to string) (*folder.Folder, error) {
	files, err := models.Open(from, to)
	if err != nil {
		return nil, err
	}
	return folder.OpenFS(files, "built-in model "+from+"-"+to)
}

// BuiltIn returns a shipped model.
func BuiltIn(from, to string) (Model, error) {
	f, err := BuiltInFolder(from, to)
	if err != nil {
		return Model{}, err
	}
	return Model{f.Path(""), f.Read}, nil
}

// Open checks the model natively, so that a fault reads the same on both engines.
func (m Model) Open() (*core.Translator, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // loading makes no garbage
	translator, err := core.Open(m.Read)
	return translator, WithPath(m.Name, err)
}

// OpenBest adds what the quality best needs.
func (m Model) OpenBest(translator *core.Translator) error {
	data, err := m.Read(core.BestBlob)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", m.Name, core.ErrNoBest)
	} else if err != nil {
		return err
	}
	return WithPath(m.Name, translator.OpenBest(data))
}

// OpenTrees adds the trees of explanations, if the model has them.
func (m Model) OpenTrees(translator *core.Translator) error {
	data, err := m.Read(core.TreesBlob)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return WithPath(m.Name, translator.OpenTrees(data))
}

// WithPath puts the path of the blob on an error that names one, given the name of its model.
func WithPath(model string, err error) error {
	if fault, ok := errors.AsType[*decoder.BlobError](err); ok {
		return fmt.Errorf("%s: %w", filepath.Join(model, fault.Name), fault.Err)
	}
	return err
}

package engine

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/treeling-mt/treeling/core/lattice/plf"
	"github.com/treeling-mt/treeling/wasm"
	"github.com/treeling-mt/treeling/wasm/bundle"
)

// compileModule prepares the module inside this binary, through the user's cache folder.
func compileModule() (*wasm.Module, error) {
	module, err := bundle.Module()
	if err != nil {
		return nil, err
	}
	// The cache only saves time: one that is missing, read-only or damaged stops nothing.
	if cache, err := os.UserCacheDir(); err == nil {
		if compiled, err := wasm.Compile(module, wasm.Options{CacheDir: filepath.Join(cache, "treeling")}); err == nil {
			return compiled, nil
		}
	}
	return wasm.Compile(module, wasm.Options{})
}

// unconstrained is a decoder in the module, which has no code for references.
type unconstrained struct{ lineDecoder }

func (u unconstrained) AppendLine(dst []byte, id int, text string, k int) ([]byte, error) {
	line, err := plf.Split(text, id)
	if err != nil {
		return dst, err
	}
	if line.HasReference {
		return dst, errors.New("a reference after ||| needs --engine native")
	}
	return u.lineDecoder.AppendLine(dst, line.ID, line.Source, k)
}

package main

import (
	"os"
	"path/filepath"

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

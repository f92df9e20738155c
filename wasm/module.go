// Package wasm runs treeling.wasm, the very file that browsers load, in wazero.
// Its Translator and Decoder give the same bytes as those of package core.
package wasm

import (
	"context"
	"fmt"
	"runtime"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

const pageSize = 64 << 10

// Options say how a module is compiled and run. The zero value is ready for use.
type Options struct {
	// CacheDir, if set, is a folder that keeps the machine code between runs.
	CacheDir string
	// MaxMemory, if set, bounds the bytes of each instance. A call that needs more fails.
	MaxMemory int
}

// A Module is treeling.wasm as machine code. It is safe for concurrent use.
type Module struct {
	runtime wazero.Runtime
	code    wazero.CompiledModule
}

// Compile prepares the bytes of treeling.wasm. That takes a second or two,
// unless Options.CacheDir holds the result of an earlier run.
func Compile(module []byte, o Options) (*Module, error) {
	ctx := context.Background()
	config := wazero.NewRuntimeConfig()
	if o.MaxMemory > 0 {
		config = config.WithMemoryLimitPages(uint32(min(o.MaxMemory/pageSize, 1<<16)))
	}
	if o.CacheDir != "" {
		cache, err := wazero.NewCompilationCacheWithDir(o.CacheDir)
		if err != nil {
			return nil, fmt.Errorf("cache for treeling.wasm: %w", err)
		}
		config = config.WithCompilationCache(cache)
	}
	m := &Module{runtime: wazero.NewRuntimeWithConfig(ctx, config)}
	_, err := wasi_snapshot_preview1.Instantiate(ctx, m.runtime)
	if err == nil {
		m.code, err = m.runtime.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), module)
	}
	if err != nil {
		m.Close()
		return nil, fmt.Errorf("treeling.wasm: %w", err)
	}
	return m, nil
}

// Close frees the module and everything that was opened from it.
func (m *Module) Close() {
	_ = m.runtime.Close(context.Background()) // it holds no files, so nothing can be lost
}

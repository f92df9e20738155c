// Package engine opens a model for the command line, natively or in WebAssembly, as a worker for each core.
package engine

import (
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/internal/stream"
)

// An Engine runs a model natively or in WebAssembly, on some number of threads.
type Engine struct {
	Name    string // native or wasm
	Threads int    // 0 for one a core
}

// Check refuses bad flags, before anything is loaded.
func (e *Engine) Check() error {
	if e.Name != "native" && e.Name != "wasm" {
		return fmt.Errorf("--engine is native or wasm, not %q", e.Name)
	}
	if e.Threads < 0 {
		return fmt.Errorf("--threads cannot be %d", e.Threads)
	}
	return nil
}

// workers makes one for each thread. More threads than cores would only take memory.
func (e *Engine) workers(newWorker func() (stream.Worker, error)) ([]stream.Worker, error) {
	count := runtime.GOMAXPROCS(0)
	if e.Threads > 0 {
		count = min(count, e.Threads)
	}
	workers := make([]stream.Worker, count)
	for i := range workers {
		var err error
		if workers[i], err = newWorker(); err != nil {
			return nil, err
		}
	}
	return workers, nil
}

// A Translator is a core.Translator on either engine.
type Translator interface {
	Append(dst []byte, text string, o core.Options) ([]byte, error)
	AppendExplanation(dst []byte, text string, alternatives int, o core.Options) ([]byte, error)
}

// Translators returns workers that answer raw text, each with a translator that is native or like it.
func (e *Engine) Translators(model Model, native *core.Translator, answer func(t Translator, dst []byte, text string) ([]byte, error)) ([]stream.Worker, error) {
	open := func() (Translator, error) { return native, nil }
	if e.Name == "wasm" {
		module, err := compileModule()
		if err != nil {
			return nil, err
		}
		open = func() (Translator, error) { return module.Open(model.Read) }
	}
	return e.workers(func() (stream.Worker, error) {
		openOnce := sync.OnceValues(open) // a short input needs only one instance of the module
		return func(dst []byte, _ int, line string) ([]byte, error) {
			t, err := openOnce()
			if err != nil {
				return dst, err
			}
			return answer(t, dst, line)
		}, nil
	})
}

type lineDecoder interface {
	AppendLine(dst []byte, id int, line string, k int) ([]byte, error)
}

// Decoders returns workers, fully loaded, that give the k best derivations of tokenised lines.
func (e *Engine) Decoders(model Model, native *core.Translator, o decoder.Options, asked decoder.StudyOptions, k int) ([]stream.Worker, error) {
	open := func() (lineDecoder, error) { return native.NewDecoder(o).Study(asked), nil }
	if e.Name == "wasm" {
		module, err := compileModule()
		if err != nil {
			return nil, err
		}
		open = func() (lineDecoder, error) {
			d, err := module.OpenDecoder(model.Read, o)
			return unconstrained{d}, err
		}
	}
	return e.workers(func() (stream.Worker, error) {
		d, err := open()
		return func(dst []byte, id int, line string) ([]byte, error) {
			return d.AppendLine(dst, id, strings.TrimRight(line, "\r\n"), k)
		}, err
	})
}

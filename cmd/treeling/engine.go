package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/models"
	"github.com/treeling-mt/treeling/models/folder"
)

// A blobSource is a model that is ready to be opened.
type blobSource struct {
	name string // for messages
	read func(name string) ([]byte, error)
}

func folderBlobs(dir string) (blobSource, error) {
	f, err := folder.Open(dir)
	if err != nil {
		return blobSource{}, err
	}
	return blobSource{dir, f.Read}, nil
}

func builtInFolder(from, to string) (*folder.Folder, error) {
	files, err := models.Open(from, to)
	if err != nil {
		return nil, err
	}
	return folder.OpenFS(files, "built-in model "+from+"-"+to)
}

func builtInBlobs(from, to string) (blobSource, error) {
	f, err := builtInFolder(from, to)
	if err != nil {
		return blobSource{}, err
	}
	return blobSource{f.Path(""), f.Read}, nil
}

func memoryBlobs(name string, blobs map[string][]byte) blobSource {
	return blobSource{name, func(blob string) ([]byte, error) {
		if data, ok := blobs[blob]; ok {
			return data, nil
		}
		return nil, fmt.Errorf("%s: %w", blob, fs.ErrNotExist)
	}}
}

// open checks the model natively, so that a fault reads the same on both engines.
func (s blobSource) open() (*core.Translator, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // loading makes no garbage
	translator, err := core.Open(s.read)
	return translator, s.withPath(err)
}

func (s blobSource) openBest(translator *core.Translator) error {
	data, err := s.read(core.BestBlob)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", s.name, core.ErrNoBest)
	} else if err != nil {
		return err
	}
	return s.withPath(translator.OpenBest(data))
}

// openTrees does nothing if the model has none.
func (s blobSource) openTrees(translator *core.Translator) error {
	data, err := s.read(core.TreesBlob)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return s.withPath(translator.OpenTrees(data))
}

func (s blobSource) withPath(err error) error {
	if fault, ok := errors.AsType[*decoder.BlobError](err); ok {
		return fmt.Errorf("%s: %w", filepath.Join(s.name, fault.Name), fault.Err)
	}
	return err
}

// An engine runs a model natively or in WebAssembly, on some number of threads.
type engine struct {
	name    string
	threads int
}

func engineFlags(cmd *cobra.Command) *engine {
	var e engine
	cmd.Flags().StringVar(&e.name, "engine", "native", "`native` code, or wasm: the module that browsers load")
	cmd.Flags().IntVar(&e.threads, "threads", 0, "how many lines to work on at once (default: one a core)")
	return &e
}

// check refuses bad flags, before anything is loaded.
func (e *engine) check() error {
	if e.name != "native" && e.name != "wasm" {
		return fmt.Errorf("--engine is native or wasm, not %q", e.name)
	}
	if e.threads < 0 {
		return fmt.Errorf("--threads cannot be %d", e.threads)
	}
	return nil
}

// workers makes one for each thread. More threads than cores would only take memory.
func (e *engine) workers(newWorker func() (lineWorker, error)) ([]lineWorker, error) {
	count := runtime.GOMAXPROCS(0)
	if e.threads > 0 {
		count = min(count, e.threads)
	}
	workers := make([]lineWorker, count)
	for i := range workers {
		var err error
		if workers[i], err = newWorker(); err != nil {
			return nil, err
		}
	}
	return workers, nil
}

// A translator is a core.Translator on either engine.
type translator interface {
	Append(dst []byte, text string, o core.Options) ([]byte, error)
	AppendExplanation(dst []byte, text string, alternatives int, o core.Options) ([]byte, error)
}

// translators returns workers that answer raw text, each with a translator that is native or like it.
func (e *engine) translators(model blobSource, native *core.Translator, answer func(t translator, dst []byte, text string) ([]byte, error)) ([]lineWorker, error) {
	open := func() (translator, error) { return native, nil }
	if e.name == "wasm" {
		module, err := compileModule()
		if err != nil {
			return nil, err
		}
		open = func() (translator, error) { return module.Open(model.read) }
	}
	return e.workers(func() (lineWorker, error) {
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

// decoders returns workers, fully loaded, that give the k best derivations of tokenised lines.
func (e *engine) decoders(model blobSource, o decoder.Options, asked decoder.StudyOptions, k int) ([]lineWorker, error) {
	native, err := model.open()
	if err != nil {
		return nil, err
	}
	open := func() (lineDecoder, error) { return native.NewDecoder(o).Study(asked), nil }
	if e.name == "wasm" {
		module, err := compileModule()
		if err != nil {
			return nil, err
		}
		open = func() (lineDecoder, error) {
			d, err := module.OpenDecoder(model.read, o)
			return unconstrained{d}, err
		}
	}
	return e.workers(func() (lineWorker, error) {
		d, err := open()
		return func(dst []byte, id int, line string) ([]byte, error) {
			return d.AppendLine(dst, id, strings.TrimRight(line, "\r\n"), k)
		}, err
	})
}

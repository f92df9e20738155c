package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/document"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/mirror"
	"github.com/treeling-mt/treeling/internal/stream"
	"github.com/treeling-mt/treeling/models/folder"
)

// planFolder returns nil if files are to be translated, and not a folder.
func (t *translation) planFolder(cmd *cobra.Command, paths []string) (*mirror.Plan, error) {
	if !cmd.Flags().Changed("out") {
		for _, path := range paths {
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				return nil, fmt.Errorf("%s is a folder: say where its translated copy goes with --out", path)
			}
		}
		return nil, nil
	} else if len(paths) != 1 || t.out == "" {
		return nil, errors.New("--out copies one folder: treeling translate FOLDER --out DIR")
	} else if t.options.Format != "" && t.options.Format != core.HTML {
		return nil, fmt.Errorf("--out translates a folder's HTML, not %s", t.options.Format)
	}
	t.options.Format = core.HTML
	return mirror.New(paths[0], t.out)
}

func (t *translation) translateFolder(cmd *cobra.Command, site *mirror.Plan, workers []stream.Worker) error {
	changes := make([]mirror.Change, len(workers))
	for i, worker := range workers {
		documents := t.documents
		documents.Engine = pageEngine(worker)
		changes[i] = func(path string) (io.ReadCloser, error) { return translatedFile(documents, path) }
	}
	failures, err := site.Write(changes)
	for _, failure := range failures {
		cmd.PrintErrln("treeling:", failure)
	}
	if len(failures) > 0 {
		return fmt.Errorf("%s has all but the %d named above", t.out, len(failures))
	}
	return err
}

// A pageEngine is a worker, which has its options already, as a document.Engine.
type pageEngine stream.Worker

func (w pageEngine) Append(dst []byte, text string, _ core.Options) ([]byte, error) {
	return w(dst, 0, text)
}

// translatedFile returns a page translated, and any other file as it is.
func translatedFile(documents document.Translator, path string) (io.ReadCloser, error) {
	isPage := func(path string) bool { return namedFormats[files.Extension(path)] == core.HTML }
	packing := strings.ToLower(filepath.Ext(path))
	if (packing == ".br" || packing == ".zst") && isPage(path[:len(path)-len(packing)]) {
		// A host would send the untranslated copy in place of the page.
		return nil, fmt.Errorf("%s: a compressed page: compress the site after translating it", path)
	} else if !isPage(path) {
		return os.Open(path)
	}
	page, err := stream.ReadBytes(path)
	if err != nil {
		return nil, err
	}
	if page, err = documents.Page(page); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if packing == ".gz" {
		return io.NopCloser(bytes.NewReader(folder.Gzip([]byte(page)))), nil
	}
	return io.NopCloser(strings.NewReader(page)), nil
}

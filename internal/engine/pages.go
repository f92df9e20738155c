package engine

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/document"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/mirror"
	"github.com/treeling-mt/treeling/internal/stream"
	"github.com/treeling-mt/treeling/models/folder"
)

// IsPage tells by its name whether a file is HTML, gzipped or not.
func IsPage(path string) bool {
	return slices.Contains([]string{".html", ".htm", ".xhtml"}, files.Extension(path))
}

// Pages returns, for each worker, the change that translates a site's pages and keeps its other files.
func Pages(documents document.Translator, workers []stream.Worker) (changes []mirror.Change) {
	for _, worker := range workers {
		own := documents
		own.Engine = pageEngine(worker)
		changes = append(changes, func(path string) (io.ReadCloser, error) { return translatedFile(own, path) })
	}
	return changes
}

// A pageEngine is a worker, which has its options already, as a document.Engine.
type pageEngine stream.Worker

func (w pageEngine) Append(dst []byte, text string, _ core.Options) ([]byte, error) {
	return w(dst, 0, text)
}

// translatedFile returns a page translated, and any other file as it is.
func translatedFile(documents document.Translator, path string) (io.ReadCloser, error) {
	packing := strings.ToLower(filepath.Ext(path))
	if (packing == ".br" || packing == ".zst") && IsPage(path[:len(path)-len(packing)]) {
		// A host would send the untranslated copy in place of the page.
		return nil, fmt.Errorf("%s: a compressed page: compress the site after translating it", path)
	} else if !IsPage(path) {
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

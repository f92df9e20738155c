// Package folder keeps a model as files: model.json beside the blobs that it lists.
package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
)

const (
	// ManifestName is the file that describes a model.
	ManifestName = "model.json"
	// Format is the version of the manifest that this package reads and writes.
	Format = 1
)

// A Manifest is the content of model.json.
type Manifest struct {
	Format  int             `json:"format"`
	Kind    string          `json:"kind"`
	From    string          `json:"from"`
	To      string          `json:"to"`
	Licence string          `json:"licence,omitempty"`
	Credits []Credit        `json:"credits,omitempty"`
	Blobs   map[string]Blob `json:"blobs"`
}

// A Blob describes one file of a model. Translation needs no optional blob.
type Blob struct {
	Size     int64  `json:"size"`
	SHA256   string `json:"sha256"`
	Optional bool   `json:"optional,omitempty"`
}

// isOptional holds the usual blobs, and whether translation can do without each.
var isOptional = map[string]bool{"grammar.bin": false, "ngram.bin": false, "best.bin": true, "features.bin": true, "lexicon.bin": true, "trees.bin": true}

// Names lists the blobs in alphabetical order.
func (m *Manifest) Names() []string { return slices.Sorted(maps.Keys(m.Blobs)) }

// Describe fills in Format and Blobs, and returns the text of model.json.
func (m *Manifest) Describe(blobs map[string][]byte) ([]byte, error) {
	m.Format, m.Blobs = Format, map[string]Blob{}
	for name, data := range blobs {
		m.Blobs[name] = Blob{Size: int64(len(data)), SHA256: checksum(data), Optional: isOptional[name]}
	}
	if err := m.checkBlobs(); err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(m, "", "  ")
	return append(text, '\n'), err
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func parseManifest(data []byte) (m Manifest, err error) {
	if data, err = unicode.UTF8BOM.NewDecoder().Bytes(data); err != nil {
		return m, err
	}
	// The version comes first: a newer manifest may fail to fit these fields.
	switch err = json.Unmarshal(data, &m); {
	case m.Format > Format:
		return m, fmt.Errorf("format %d is from a newer Treeling; this one reads up to format %d", m.Format, Format)
	case err != nil:
		return m, fmt.Errorf("damaged, or not a Treeling model: %w", err)
	case m.Format != Format || len(m.Blobs) == 0:
		return m, errors.New(`not a Treeling model: it needs "format" and "blobs"`)
	}
	return m, m.checkBlobs()
}

// checkBlobs keeps every path that is made from the manifest inside its folder.
func (m *Manifest) checkBlobs() error {
	for _, name := range m.Names() {
		if !filepath.IsLocal(name) || filepath.Base(name) != name || name[0] == '.' || name == ManifestName {
			return fmt.Errorf("%q cannot be the name of a blob", name)
		}
		if sum, err := hex.DecodeString(m.Blobs[name].SHA256); err != nil || len(sum) != sha256.Size {
			return fmt.Errorf("%q has no valid SHA-256", name)
		}
	}
	return nil
}

// Package decoder joins the steps from a lattice to its best translations: parse,
// multiply by the n-gram models, and spell out the best derivations.
package decoder

import (
	"errors"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/search"
)

// A Model is a grammar, its n-gram models and their weights. It never changes.
type Model struct {
	// From and To are language tags, or empty if the model knows only tokens.
	From, To string
	Grammar  *grammar.Grammar
	Scorer
	Conventions Conventions
	// Extras are the further blobs that the grammar lists, by name. Their readers check them.
	Extras     map[string][]byte
	ExtraNames []string // in the order of the list
	// Checksum is that of the grammar's blob, and so stands for the whole model.
	Checksum uint32

	ruleFeatures *grammar.Features // nil without the optional blob
	orientations *orientations     // nil unless it is a tuple model
}

// A BlobError is a fault in one of a model's blobs.
type BlobError struct {
	Name string
	Err  error
}

func (e *BlobError) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *BlobError) Unwrap() error { return e.Err }

// inBlob puts a blob's name on an error, if there is one.
func inBlob(name string, err error) error {
	if err == nil {
		return nil
	}
	return &BlobError{name, err}
}

var errOtherModel = errors.New("belongs to another model than " + GrammarBlob)

// Open reads a model's blobs, by their file names, and checks them. The bytes are
// used in place, and must not change. An error from read is returned as it is.
func Open(read func(name string) ([]byte, error)) (*Model, error) {
	data, err := read(GrammarBlob)
	if err != nil {
		return nil, err
	}
	r := blob.Open(data, grammarKind)
	header := readHeader(r)
	m := &Model{From: header.From, To: header.To, Grammar: grammar.Open(r), Conventions: header.Conventions}
	r.Require(m.Grammar.Target.Len() >= len(ngram.Reserved), "target")
	if r.Err() != nil {
		return nil, &BlobError{GrammarBlob, r.Err()}
	}

	blobs, err := readAll(read, header)
	if err != nil {
		return nil, err
	}
	m.Checksum, m.Extras = blob.Checksum(data), map[string][]byte{}
	for _, extra := range header.Extras {
		m.ExtraNames = append(m.ExtraNames, extra.Name)
		if m.Extras[extra.Name] = blobs[extra.Name]; blob.Checksum(blobs[extra.Name]) != extra.Checksum {
			return nil, &BlobError{extra.Name, errOtherModel}
		}
	}
	var models []search.Model
	for i, entry := range header.NGrams {
		name := NGramBlob(i)
		ngrams, err := ngram.Open(blobs[name])
		if err == nil && blob.Checksum(blobs[name]) != entry.Checksum {
			err = errOtherModel
		}
		if err != nil {
			return nil, &BlobError{name, err}
		}
		models = append(models, search.Model{NGrams: ngrams, Stream: entry.Stream})
		if r.Has(classesSection(i)) {
			models[i].Classes = r.Column(classesSection(i), int(ngrams.Words()))
		}
		if !r.Require(entry.Stream < m.Grammar.Streams(), "ngram.streams") {
			return nil, &BlobError{GrammarBlob, r.Err()}
		}
	}
	m.Scorer = NewScorer(header, models)
	if err := m.openOrientations(); err != nil {
		return nil, err
	}
	return m, m.openFeatures(read, header)
}

// readAll asks for every needed blob even after one is missing, so that a host learns of them all at once.
func readAll(read func(name string) ([]byte, error), header Header) (blobs map[string][]byte, failure error) {
	var names []string
	for i := range header.NGrams {
		names = append(names, NGramBlob(i))
	}
	for _, extra := range header.Extras {
		names = append(names, extra.Name)
	}
	blobs = map[string][]byte{}
	for _, name := range names {
		var err error
		if blobs[name], err = read(name); failure == nil {
			failure = err
		}
	}
	return blobs, failure
}

// openFeatures reads the optional blob if it is there. If not, the rules' features count as one.
func (m *Model) openFeatures(read func(name string) ([]byte, error), header Header) error {
	if header.HasFeatures {
		data, err := read(FeaturesBlob)
		if err == nil {
			m.ruleFeatures, err = grammar.OpenFeatures(data, m.Grammar.Len(), len(m.Features))
			if err == nil && blob.Checksum(data) != header.FeaturesChecksum {
				err = errOtherModel
			}
			return inBlob(FeaturesBlob, err)
		} else if _, ok := err.(blob.SizeError); ok { //nolint:errorlint // errors.As would add kilobytes to the module
			return err
		}
	}
	m.Features, m.Weights = append(m.Features, foldedRules), append(m.Weights, 1)
	return nil
}

// Verify checks at once what decoding checks only as it meets it, and what can spoil only scores.
func (m *Model) Verify() error {
	for i := range m.NGrams {
		if err := m.NGrams[i].NGrams.Verify(); err != nil {
			return &BlobError{NGramBlob(i), err}
		}
	}
	return inBlob(GrammarBlob, m.Grammar.Verify())
}

// OpenTrees checks the optional TreesBlob against the model.
func (m *Model) OpenTrees(data []byte) (*grammar.Shapes, error) {
	shapes, owner, err := grammar.OpenShapes(data)
	if err == nil && (owner != m.Checksum || shapes.Len() != m.Grammar.Len()) {
		err = errOtherModel
	}
	if err != nil {
		return nil, &BlobError{TreesBlob, err}
	}
	return shapes, nil
}

// Feature returns a feature's index in Features and Weights.
func (m *Model) Feature(name string) (id int32, ok bool) {
	i := slices.Index(m.Features, name)
	return int32(i), i >= 0
}

// Words returns the numbers that a lattice's arc needs for a word: its own in the
// source vocabulary, or lattice.None, and the target word that copying it writes.
func (m *Model) Words(word []byte) (source, copied int32) {
	source, _ = m.Grammar.Source.Lookup(word)
	if copied, _ = m.Grammar.Target.Lookup(word); copied <= ngram.End {
		copied = ngram.Unknown
	}
	return source, copied
}

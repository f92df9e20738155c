//go:build wasip1

package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/wasm/abi"
)

var errNotOpen = errors.New("no model is open")

// A session holds the blobs that the host supplied and what was opened from them.
type session struct {
	blobs      map[string][]byte
	wanted     []string // asked for by the latest open, but not supplied
	translator *core.Translator
	glossary   *core.Glossary
	decoder    *core.Decoder
	options    decoder.Options // of decoder
	output     []byte
}

func (s *session) read(name string) ([]byte, error) {
	blob, ok := s.blobs[name]
	if !ok {
		s.wanted = append(s.wanted, name)
		return nil, errors.New(name + ": missing from the model")
	}
	return blob, nil
}

func (s *session) listWanted(reply []byte, _ string, _ []string) ([]byte, error) {
	for _, name := range s.wanted {
		reply = abi.Append(reply, name)
	}
	return reply, nil
}

// open keeps the model that is open if it fails, so that a faulty optional blob does not end translation.
func (s *session) open(reply []byte, _ string, _ []string) ([]byte, error) {
	s.wanted = nil
	translator, err := core.Open(s.read)
	if best, supplied := s.blobs[core.BestBlob]; supplied && err == nil {
		err = translator.OpenBest(best)
	}
	if trees, supplied := s.blobs[core.TreesBlob]; supplied && err == nil {
		err = translator.OpenTrees(trees)
	}
	if err != nil {
		return nil, err
	}
	s.translator, s.decoder, s.glossary = translator, nil, nil
	from, to := s.translator.Languages()
	return abi.Append(abi.Append(reply, from), to), nil
}

func (s *session) translate(reply []byte, settings string, texts []string) (_ []byte, err error) {
	if s.translator == nil {
		return nil, errNotOpen
	}
	options := core.Options{Glossary: s.glossary}
	if err := abi.Translate(&options).Parse(settings); err != nil {
		return nil, err
	}
	for _, text := range texts {
		if s.output, err = s.translator.Append(s.output[:0], text, options); err != nil {
			return nil, err
		}
		reply = abi.Append(reply, s.output)
	}
	return reply, nil
}

func (s *session) setGlossary(reply []byte, settings string, inputs []string) (_ []byte, err error) {
	if s.translator == nil {
		return nil, errNotOpen
	}
	form := "pairs"
	if err := abi.Glossary(&form).Parse(settings); err != nil {
		return nil, err
	}
	from, to := s.translator.Languages()
	var next *core.Glossary
	// The inputs lie in the request, which the next call overwrites.
	switch {
	case len(inputs) == 0:
	case form == "table" && len(inputs) == 1:
		next, err = glossary.Read(from, to, strings.Clone(inputs[0]))
	case form == "pairs" && len(inputs)%2 == 0:
		var terms []glossary.Term
		for pair := range slices.Chunk(inputs, 2) {
			terms = append(terms, glossary.Term{Source: strings.Clone(pair[0]), Target: strings.Clone(pair[1])})
		}
		next, err = glossary.New(from, to, terms)
	default:
		err = errors.New("a glossary is one table, or pairs of source and target")
	}
	if err == nil {
		s.glossary = next
	}
	return reply, err
}

func (s *session) explain(reply []byte, settings string, texts []string) (_ []byte, err error) {
	if s.translator == nil {
		return nil, errNotOpen
	}
	alternatives, options := core.DefaultAlternatives, core.Options{Glossary: s.glossary}
	if err := abi.Explain(&alternatives, &options).Parse(settings); err != nil {
		return nil, err
	}
	for _, text := range texts {
		if s.output, err = s.translator.AppendExplanation(s.output[:0], text, alternatives, options); err != nil {
			return nil, err
		}
		reply = abi.Append(reply, s.output)
	}
	return reply, nil
}

func (s *session) decode(reply []byte, settings string, lines []string) (_ []byte, err error) {
	if s.translator == nil {
		return nil, errNotOpen
	}
	id, k, options := 0, 1, decoder.DefaultOptions()
	if err := abi.Decode(&id, &k, &options).Parse(settings); err != nil {
		return nil, err
	}
	if s.decoder == nil || s.options != options {
		s.decoder, s.options = s.translator.NewDecoder(options), options
	}
	for i, line := range lines {
		if s.output, err = s.decoder.AppendLine(s.output[:0], id+i, line, k); err != nil {
			return nil, err
		}
		reply = abi.Append(reply, s.output)
	}
	return reply, nil
}

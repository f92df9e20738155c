//go:build wasip1

package main

import (
	"errors"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/wasm/abi"
)

var errNotOpen = errors.New("no model is open")

// A session holds the blobs that the host supplied and what was opened from them.
type session struct {
	blobs      map[string][]byte
	wanted     []string // asked for by the latest open, but not supplied
	translator *core.Translator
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

func (s *session) open(reply []byte, _ string, _ []string) (_ []byte, err error) {
	s.wanted, s.decoder = nil, nil
	if s.translator, err = core.Open(s.read); err != nil {
		return nil, err
	}
	from, to := s.translator.Languages()
	return abi.Append(abi.Append(reply, from), to), nil
}

func (s *session) translate(reply []byte, settings string, texts []string) (_ []byte, err error) {
	if s.translator == nil {
		return nil, errNotOpen
	}
	var options core.Options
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

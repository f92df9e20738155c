package wasm

import (
	"errors"
	"io/fs"
	"sync"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
)

// A session keeps a model open in an instance, and in a new one after a trap.
type session struct {
	module   *Module
	read     func(name string) ([]byte, error)
	optional bool // whether to load optional blobs too

	mutex    sync.Mutex
	instance *instance       // nil once closed
	glossary *core.Glossary  // the one that the instance has
	sought   map[string]bool // the optional blobs that the instance has, or that the model lacks
}

func (s *session) open() ([]string, error) {
	in, err := s.module.start()
	if err != nil {
		return nil, err
	}
	reply, err := s.load(in)
	if err != nil {
		in.close()
		return nil, err
	}
	s.instance, s.glossary, s.sought = in, nil, map[string]bool{}
	return reply, nil
}

// load supplies blobs and opens the model, until the module wants none that can be had.
func (s *session) load(in *instance) (reply []string, failure error) {
	unreadable := map[string]error{}
	wanted := []string{decoder.GrammarBlob, decoder.NGramBlob(0)} // a guess that saves two rounds
	for round := 0; ; round++ {
		supplied := false
		for _, name := range wanted {
			if unreadable[name] != nil {
				continue
			}
			var blob []byte
			if blob, unreadable[name] = s.read(name); unreadable[name] == nil {
				if err := in.supply(name, blob); err != nil {
					return nil, err
				}
				supplied = true
			}
		}
		if round > 0 && !supplied {
			if failure != nil && len(wanted) > 0 {
				// The reader knows the path and the cause; the module only missed a blob.
				return nil, unreadable[wanted[len(wanted)-1]]
			}
			return reply, failure
		}
		if reply, failure = in.call("open"); in.module.IsClosed() || failure == nil && !s.optional {
			return reply, failure
		}
		var err error
		if wanted, err = in.call("wanted"); err != nil {
			return nil, err
		}
	}
}

// call runs an export, once the instance has the glossary and the blobs that the options need.
func (s *session) call(name, settings string, o core.Options, inputs ...string) ([]string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.instance == nil {
		return nil, errors.New("the model has been closed")
	}
	if s.instance.module.IsClosed() {
		if _, err := s.open(); err != nil {
			return nil, err
		}
	}
	if o.Quality == core.Best {
		if err := s.add(core.BestBlob); err != nil {
			return nil, err
		}
	}
	if name == "explain" {
		if err := s.add(decoder.FeaturesBlob, core.TreesBlob); err != nil {
			return nil, err
		}
	}
	if g := o.Glossary; g != s.glossary {
		request := []string{""}
		for _, term := range g.Terms() {
			request = append(request, term.Source, term.Target)
		}
		if _, err := s.instance.call("glossary", request...); err != nil {
			return nil, err
		}
		s.glossary = g
	}
	return s.instance.call(name, append([]string{settings}, inputs...)...)
}

// add opens the model again with those of some optional blobs that it has.
func (s *session) add(names ...string) error {
	for _, name := range names {
		if s.sought[name] {
			continue
		}
		blob, err := s.read(name)
		if err == nil {
			if err = s.instance.supply(name, blob); err == nil {
				_, err = s.instance.call("open")
			}
			if s.glossary = nil; err != nil {
				s.instance.close() // the next call starts another, without the faulty blob
			}
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		s.sought[name] = true
	}
	return nil
}

// Memory is the size of the instance's memory in bytes. It never shrinks.
func (s *session) Memory() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.instance == nil {
		return 0
	}
	return int(s.instance.module.Memory().Size())
}

// Close frees the model. Later calls fail.
func (s *session) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.instance != nil {
		s.instance.close()
		s.instance = nil
	}
}

//go:build wasip1

package main

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/edge"
	"github.com/treeling-mt/treeling/wasm/guest"
)

// budget bounds the blobs of the open models. With its offsets and caches, a model takes twice as much.
const budget = 35_000_000

var errNotOpen = errors.New("the model is not open")

// A shelf holds the open models. Go cannot wait for the host's downloads, so asking
// for any other model fails, and notes what the host must open before it tries again.
type shelf struct {
	pairs  []edge.Pair
	held   []model // the least recently used first
	wanted string
}

type model struct {
	pair       edge.Pair
	size       int
	translator *core.Translator
}

func (s *shelf) Pairs() []edge.Pair { return s.pairs }

func (s *shelf) Translator(_ context.Context, pair edge.Pair) (*core.Translator, error) {
	i := slices.IndexFunc(s.held, func(m model) bool { return m.pair == pair })
	if i < 0 {
		s.wanted = pair.String()
		return nil, errNotOpen
	}
	used := s.held[i]
	s.held = append(slices.Delete(s.held, i, i+1), used)
	return used.translator, nil
}

// makeRoom takes the size of the next model, and evicts until it fits. Half the budget is the most
// for one model, so that the two of a pivot never evict each other.
func (s *shelf) makeRoom(reply []byte, _ string, in []string) ([]byte, error) {
	if len(in) != 1 {
		return nil, errors.New("room takes one size")
	}
	total, err := strconv.Atoi(in[0])
	if err != nil || total > budget/2 {
		return nil, errors.New("the model has " + in[0] + " bytes, and the worker's limit is " + strconv.Itoa(budget/2))
	}
	for _, m := range s.held {
		total += m.size
	}
	if total > budget {
		for total > budget {
			total -= s.held[0].size
			s.held = slices.Delete(s.held, 0, 1)
		}
		runtime.GC()
	}
	return reply, nil
}

// open takes the name of a pair, and makes its model from the blobs supplied since the last call.
func (s *shelf) open(reply []byte, _ string, in []string) ([]byte, error) {
	defer clear(guest.Blobs)
	var m model
	for _, blob := range guest.Blobs {
		m.size += len(blob)
	}
	var err error
	m.translator, err = core.Open(func(name string) ([]byte, error) {
		if blob, ok := guest.Blobs[name]; ok {
			return blob, nil
		}
		return nil, errors.New(name + ": missing from the model")
	})
	if err != nil {
		return nil, err
	}
	m.pair.From, m.pair.To = m.translator.Languages()
	if !slices.Equal(in, []string{m.pair.String()}) {
		return nil, errors.New("the folder holds a model for " + m.pair.String())
	} else if !slices.Contains(s.pairs, m.pair) { // or the host would load it for ever
		return nil, errors.New("the model's tags must be spelt like pt-BR, with the region in capitals")
	}
	s.held = append(s.held, m)
	return reply, nil
}

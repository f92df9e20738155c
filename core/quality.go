package core

import (
	"errors"
	"strconv"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/joint"
)

// A Quality is a trade between speed and the worth of a translation.
type Quality string

// The qualities.
const (
	Fast Quality = "fast"
	Best Quality = "best" // a wider search, rescored by a neural model: it needs OpenBest
)

// BestBlob is the name of the optional blob that OpenBest takes.
const BestBlob = "best.bin"

// byLength stands for the default beam, which depends on the sentence. Only short
// sentences gain from a wide search, and they have few spans to spend it on.
const byLength = -1

func defaultBeam(tokens int) int {
	if tokens <= 12 {
		return 60
	}
	return 16
}

// bestBeam is as wide as pays: the models, not the search, make the remaining errors.
const bestBeam = 100

// MaxBeam is the widest Options.Beam. It bounds the memory that the longest sentence can take.
const MaxBeam = 2000

// ErrNoBest is the error for the quality Best on a model that has no blob for it.
var ErrNoBest = errors.New("this model has no " + BestBlob + " for the quality best: train it with --quality best, or use fast")

// Check refuses a quality that is none of these.
func (q Quality) Check() error {
	if q != "" && q != Fast && q != Best {
		return errors.New("the quality is fast or best, not " + string(q))
	}
	return nil
}

// OpenBest checks the model's BestBlob, and allows the quality Best. The bytes are used in place, and must not change.
func (t *Translator) OpenBest(data []byte) error {
	model, err := joint.Open(data, t.model.Checksum)
	if err == nil && t.model.Grammar.Discontiguous() {
		err = errors.New("cannot score rules of several fragments")
	}
	if err != nil {
		return &decoder.BlobError{Name: BestBlob, Err: err}
	}
	t.best.Store(model)
	return nil
}

// checkSearch refuses the Options that searchOptions cannot serve.
func (t *Translator) checkSearch(o Options) error {
	switch {
	case o.Beam > MaxBeam:
		return errors.New("the beam may be at most " + strconv.Itoa(MaxBeam))
	case o.Quality == Best && t.best.Load() == nil:
		return ErrNoBest
	}
	return o.Quality.Check()
}

// searchOptions are for Options that have been checked.
func (t *Translator) searchOptions(o Options) decoder.Options {
	search := decoder.DefaultOptions()
	search.Beam = byLength
	if o.Quality == Best {
		search.Beam, search.Joint = bestBeam, t.best.Load()
	}
	if o.Beam > 0 {
		search.Beam = o.Beam
	}
	return search
}

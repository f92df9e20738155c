package decoder

import (
	"math"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/blob"
)

// The names of a model's blobs.
const (
	GrammarBlob  = "grammar.bin"
	FeaturesBlob = "features.bin"
	TreesBlob    = "trees.bin"
)

// NGramBlob names the blob of a model's i-th n-gram model.
func NGramBlob(i int) string {
	if i == 0 {
		return "ngram.bin"
	}
	return "ngram" + strconv.Itoa(i+1) + ".bin"
}

const grammarKind = "grammar"

// maxBlobs bounds a model's n-gram models, and its extras.
const maxBlobs = 32

// isBlobName keeps a name from leading a host out of the model's folder.
func isBlobName(name string) bool {
	stem, ok := strings.CutSuffix(name, ".bin")
	return ok && stem != "" && strings.Trim(stem, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

// A Header is what the grammar's blob says about the model as a whole.
type Header struct {
	From, To string
	// Features start with OwnFeatures. Two for each n-gram model follow: its score and its unknown words.
	Features []string
	Weights  []float64
	NGrams   []NGramEntry
	// Extras are further blobs that translation needs, for steps before and after the search.
	Extras      []Extra
	Conventions Conventions

	HasFeatures      bool
	FeaturesChecksum uint32
}

// An Extra ties a further blob to the grammar.
type Extra struct {
	Name     string
	Checksum uint32
}

// An NGramEntry ties an n-gram model's blob to the grammar.
type NGramEntry struct {
	Stream   int
	Checksum uint32
	Classes  []int32 // for writing: the model's word for each target word, if they differ
}

func classesSection(i int) string { return "classes" + strconv.Itoa(i) }

// Finish adds the header to the grammar's sections and returns the blob.
func (h *Header) Finish(w *blob.Writer) []byte {
	var weights, streams, checksums []int32
	for _, weight := range h.Weights {
		bits := math.Float64bits(weight)
		weights = append(weights, int32(bits), int32(bits>>32))
	}
	for i, entry := range h.NGrams {
		streams, checksums = append(streams, int32(entry.Stream)), append(checksums, int32(entry.Checksum))
		if entry.Classes != nil {
			w.Column(classesSection(i), entry.Classes)
		}
	}
	if h.HasFeatures {
		checksums = append(checksums, int32(h.FeaturesChecksum))
	}
	if len(h.Extras) > 0 {
		var names []string
		var sums []int32
		for _, extra := range h.Extras {
			names, sums = append(names, extra.Name), append(sums, int32(extra.Checksum))
		}
		w.Strings("extras", names)
		w.Column("extras.checksums", sums)
	}
	h.Conventions.write(w)
	w.Strings("languages", []string{h.From, h.To})
	w.Strings("features", h.Features)
	w.Column("weights", weights)
	w.Column("ngram.streams", streams)
	w.Column("checksums", checksums)
	return w.Finish(grammarKind)
}

func readHeader(r *blob.Reader) (h Header) {
	languages, features := r.Strings("languages"), r.Strings("features")
	weights, streams, checksums := r.Bits("weights"), r.Column("ngram.streams", 1<<8), r.Bits("checksums")
	r.Require(languages.Len() == 2, "languages")
	r.Require(features.Len() >= len(OwnFeatures)+2*streams.Len() && weights.Len() == 2*features.Len(), "weights")
	r.Require(streams.Len() <= maxBlobs, "ngram.streams")
	if !r.Require(checksums.Len() >= streams.Len(), "checksums") {
		return h
	}
	h = Header{From: languages.At(0), To: languages.At(1), Features: features.All(), Conventions: readConventions(r)}
	for i := range int32(features.Len()) {
		weight := math.Float64frombits(uint64(uint32(weights.At(2*i))) | uint64(weights.At(2*i+1))<<32)
		r.Require(math.Abs(weight) <= math.MaxFloat32, "weights")
		h.Weights = append(h.Weights, weight)
	}
	for i := range int32(streams.Len()) {
		h.NGrams = append(h.NGrams, NGramEntry{Stream: int(streams.At(i)), Checksum: uint32(checksums.At(i))})
	}
	if r.Has("extras") {
		names, sums := r.Strings("extras"), r.Bits("extras.checksums")
		for i := int32(0); r.Require(names.Len() == sums.Len() && names.Len() <= maxBlobs, "extras") && int(i) < names.Len(); i++ {
			r.Require(isBlobName(names.At(i)), "extras")
			h.Extras = append(h.Extras, Extra{names.At(i), uint32(sums.At(i))})
		}
	}
	if h.HasFeatures = checksums.Len() > streams.Len(); h.HasFeatures {
		h.FeaturesChecksum = uint32(checksums.At(int32(streams.Len())))
	}
	return h
}

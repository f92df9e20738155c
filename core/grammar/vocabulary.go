package grammar

import (
	"cmp"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
)

// A Vocabulary numbers words. They stand in a few runs, frequent words first and
// each run sorted: small numbers and shared prefixes both compress well, and a
// binary search finds a word with no index to store, or to build before the first sentence.
type Vocabulary struct {
	words blob.Strings
	runs  blob.Starts
	index *lazyIndex
}

func openVocabulary(r *blob.Reader, name string) Vocabulary {
	words := r.Strings(name)
	return Vocabulary{words, r.Starts(name+"/runs", 0, words.Len()), new(lazyIndex)}
}

// Len is the number of words.
func (v *Vocabulary) Len() int { return v.words.Len() }

// Word spells a number.
func (v *Vocabulary) Word(id int32) string { return v.words.At(id) }

// Lookup returns a word's number, or -1 and false.
func (v *Vocabulary) Lookup(word []byte) (id int32, ok bool) {
	if index := v.index.worthwhile(&v.words); index != nil {
		return index.lookup(word)
	}
	for run := range v.runs.Len() {
		low, high := v.runs[run], v.runs[run+1]
		for low < high {
			if middle := (low + high) >> 1; before(v.words.At(middle), word) {
				low = middle + 1
			} else {
				high = middle
			}
		}
		if low < v.runs[run+1] && v.words.At(low) == string(word) {
			return low, true
		}
	}
	return -1, false
}

// before is a < b. Most pairs differ within two bytes, sooner than a call to the runtime's comparison returns.
func before(a string, b []byte) bool {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return a[i] < b[i]
		}
	}
	return len(a) < len(b)
}

func writeVocabulary(w *blob.Writer, name string, words []string) {
	var runs []int32
	for i, word := range words {
		if i == 0 || word < words[i-1] {
			runs = append(runs, 0)
		}
		runs[len(runs)-1]++
	}
	w.Strings(name, words)
	w.Column(name+"/runs", runs)
}

// Arrange lists words in the order that suits a Vocabulary, given how often a model names each.
func Arrange(uses map[string]int) []string {
	words := make([]string, 0, len(uses))
	for word := range uses {
		words = append(words, word)
	}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	start := 0
	for _, end := range []int{240, 2048, 8192, len(words)} {
		end = min(end, len(words))
		slices.Sort(words[start:max(start, end)])
		start = end
	}
	return words
}

package train

import (
	"slices"

	"github.com/treeling-mt/treeling/train/hiero"
	"github.com/treeling-mt/treeling/train/internal/compounds"
)

// splitCompounds replaces rare compounds in the source by their parts.
// A word that is seen once seldom gets all its links, and its parts learn nothing from it.
// Left unknown, it is read in parts when it is translated. Word lists keep theirs whole.
func (d *dataset) splitCompounds(language string) {
	parts, lists := compounds.Parts(d.SourceWords, d.Source, language), d.wordLists()
	d.compounds = map[string]int{}
	for id, word := range d.SourceWords {
		if parts[id] != nil {
			d.compounds[word] = len(parts[id])
		}
	}
	for i, sentence := range d.Source {
		if lists[d.origins[i]] {
			continue
		}
		split := make([]int32, 0, len(sentence))
		for _, word := range sentence {
			if parts[word] == nil {
				split = append(split, word)
			}
			split = append(split, parts[word]...)
		}
		if len(split) > len(sentence) && len(split) <= hiero.MaxWords {
			d.Source[i] = split
		}
	}
}

// wordsOf returns how many words of a pair's source, from a position on, come from the token with this key.
func (d *dataset) wordsOf(key []byte, pair, position int) int {
	if d.SourceWords[d.Source[pair][position]] == string(key) {
		return 1
	}
	return d.compounds[string(key)]
}

// wordLists says which corpora are dictionaries: their entries are too short for sentences.
func (d *dataset) wordLists() []bool {
	const longestEntry = 2.5 // words, on average
	excess := make([]float64, slices.Max(d.origins)+1)
	for i, origin := range d.origins {
		excess[origin] += float64(min(len(d.Source[i]), len(d.Target[i]))) - longestEntry
	}
	lists := make([]bool, len(excess))
	for origin := range lists {
		lists[origin] = excess[origin] < 0
	}
	return lists
}

package treerules

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/progress"
)

// NewPairs pairs the trees of two files in order, as yet without links.
func NewPairs(sources, targets []tree.Parsed) ([]Pair, error) {
	if len(sources) != len(targets) {
		return nil, fmt.Errorf("the source has %d trees and the target %d: write () for a sentence without a tree", len(sources), len(targets))
	}
	pairs := make([]Pair, len(sources))
	for i := range pairs {
		pairs[i] = Pair{Source: sources[i].Tree, Target: targets[i].Tree}
	}
	return pairs, nil
}

// Align links the words of the pairs with the aligner.
func Align(pairs []Pair, report progress.Reporter) {
	for i, links := range align.Align(leaves(pairs), align.Options{}, report) {
		pairs[i].Links = links
	}
}

// ReadLinks gives the pairs their links, from a line each in the Pharaoh format.
func ReadLinks(pairs []Pair, r io.Reader) error {
	corpus := leaves(pairs)
	// The length of a sentence without a tree is unknown, so any link may be its own.
	anyLength := make([]int32, math.MaxUint16+1)
	for i, pair := range pairs {
		if pair.Source == nil || pair.Target == nil {
			corpus.Source[i], corpus.Target[i] = anyLength, anyLength
		}
	}
	all, err := corpus.ReadLinks(r)
	for i, links := range all {
		pairs[i].Links = links
	}
	return err
}

// leaves returns the text of the pairs, with a token for each leaf even if that holds a space.
func leaves(pairs []Pair) align.Corpus {
	var text [2][]string
	for _, pair := range pairs {
		for s, t := range []*tree.Tree{pair.Source, pair.Target} {
			var words []string
			if t != nil {
				words = t.Yield()
			}
			for i, word := range words {
				if fields := strings.Fields(word); len(fields) != 1 {
					words[i] = "_" + strings.Join(fields, "_")
				}
			}
			text[s] = append(text[s], strings.Join(words, " "))
		}
	}
	return align.NewCorpus(text[source], text[target])
}

// sides numbers the nodes of both trees, and checks the pair's size and links.
func (p Pair) sides(label func(string) int32) ([2]side, error) {
	sides := [2]side{newSide(p.Source, label), newSide(p.Target, label)}
	if longest := max(sides[source].words(), sides[target].words()); longest > MaxWords {
		return sides, fmt.Errorf("a tree has %d words, and the limit is %d", longest, MaxWords)
	}
	for _, link := range p.Links {
		if err := link.Check(sides[source].words(), sides[target].words()); err != nil {
			return sides, err
		}
	}
	return sides, nil
}

package train

import (
	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/unfold"
)

// Oracles returns the order and the cuts of the references of some held-out pairs, but for those that training would skip.
// They come from aligning these pairs together with the corpora, in a run that no model learns from.
func Oracles(corpora []corpus.Corpus, held []corpus.Pair, o Options) map[corpus.Pair]core.Oracle {
	data := tokenise(append(sorted(corpora), corpus.Corpus{Pairs: held}), o)
	oracles := map[corpus.Pair]core.Oracle{}
	for i, links := range align.Align(data.Corpus, align.Options{}, o.Progress) {
		if data.origins[i] < len(corpora) {
			continue
		}
		u := unfold.Pair(len(data.Source[i]), len(data.Target[i]), links)
		var oracle core.Oracle
		for _, word := range u.Order {
			oracle.Order = append(oracle.Order, int(word))
		}
		if len(u.Tuples) > 0 {
			oracle.Ends = make([]bool, len(u.Order))
		}
		for _, t := range u.Tuples {
			oracle.Ends[u.Order[t.Source.End-1]] = true
		}
		oracles[data.raw[i]] = oracle
	}
	return oracles
}

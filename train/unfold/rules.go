package unfold

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/align"
)

// What is kept of the rules.
const (
	leastCount  = 2
	leastChance = 0.05
	mostRules   = 20000 // the commonest
	oddsStep    = 1.0 / 16
)

// A tag does not tell "pas" from other adverbs, or an object pronoun from a subject, so the commonest words stand for themselves.
const ownSymbols, leastOwnCount = 100, 100

// A Rule lets words with these symbols be read in another order.
type Rule struct {
	Symbols []int32
	Order   []int
	Chance  float64 // that they are, above 0 and below 1
}

// A pattern is symbols, each plus 1, and then zeros.
type pattern [tuple.MaxRule]uint16

type reordering struct {
	pattern
	order tuple.Order
}

// Rules learns reordering rules from the unfoldings of a corpus and the tags of its source, and returns their blob.
// Each shortest span that an unfolding permutes within itself is one use of a rule.
func Rules(c align.Corpus, tags [][]uint8, unfoldings []Unfolding) []byte {
	words, own := commonest(c)
	symbols := make([][]uint16, len(unfoldings))
	uses := map[reordering]int{}
	for i, u := range unfoldings {
		if len(u.Tuples) == 0 {
			continue
		}
		symbols[i] = make([]uint16, len(u.Order))
		for j, word := range c.Source[i] {
			symbols[i][j] = 1 + cmp.Or(own[word], uint16(tags[i][j]))
		}
		countUses(uses, symbols[i], u.Order)
	}
	maps.DeleteFunc(uses, func(_ reordering, count int) bool { return count < leastCount })
	seen := countPatterns(uses, symbols)

	var rules []Rule
	for _, r := range slices.SortedFunc(maps.Keys(uses), func(a, b reordering) int {
		return cmp.Or(uses[b]-uses[a], slices.Compare(a.pattern[:], b.pattern[:]), cmp.Compare(a.order, b.order))
	}) {
		rule := Rule{Chance: float64(uses[r]) / float64(*seen[r.pattern]+2)} // two unseen uses temper a rare pattern
		for i := 0; i < tuple.MaxRule && r.pattern[i] != 0; i++ {
			rule.Symbols, rule.Order = append(rule.Symbols, int32(r.pattern[i]-1)), append(rule.Order, r.order.At(i))
		}
		if rule.Chance >= leastChance && len(rules) < mostRules {
			rules = append(rules, rule)
		}
	}
	return Pack(words, rules)
}

// commonest returns the words that stand for themselves, sorted, and by source word its symbol or 0.
func commonest(c align.Corpus) (words []string, symbols []uint16) {
	counts := make([]int, len(c.SourceWords))
	for _, sentence := range c.Source {
		for _, word := range sentence {
			counts[word]++
		}
	}
	var ids []int
	for id, count := range counts {
		if count >= leastOwnCount {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b int) int { return counts[b] - counts[a] })
	ids = ids[:min(len(ids), ownSymbols)]
	slices.SortFunc(ids, func(a, b int) int { return cmp.Compare(c.SourceWords[a], c.SourceWords[b]) })
	symbols = make([]uint16, len(counts))
	for i, id := range ids {
		words, symbols[id] = append(words, c.SourceWords[id]), uint16(tuple.FirstWord+i)
	}
	return words, symbols
}

func countUses(uses map[reordering]int, symbols, order []uint16) {
	start, end := 0, 0
	for i, word := range order {
		if end = max(end, int(word)+1); end > i+1 {
			continue
		}
		if end-start > 1 && end-start <= tuple.MaxRule {
			var r reordering
			copy(r.pattern[:], symbols[start:end])
			for j, word := range order[start:end] {
				r.order = r.order.With(j, int(word)-start)
			}
			uses[r]++
		}
		start = end
	}
}

// countPatterns counts how often the rules' patterns, and their beginnings, occur.
func countPatterns(rules map[reordering]int, sentences [][]uint16) map[pattern]*int {
	seen := map[pattern]*int{}
	for r := range rules {
		for p, i := r.pattern, tuple.MaxRule-1; i >= 0; p[i], i = 0, i-1 {
			if seen[p] == nil {
				seen[p] = new(int)
			}
		}
	}
	for _, sentence := range sentences {
		for start := range sentence {
			var p pattern
			for i, symbol := range sentence[start:min(len(sentence), start+tuple.MaxRule)] {
				p[i] = symbol
				count := seen[p]
				if count == nil {
					break
				}
				*count++
			}
		}
	}
	return seen
}

// Pack returns the blob of some rules, in which the sorted words are the symbols from tuple.FirstWord on.
func Pack(words []string, rules []Rule) []byte {
	type node struct {
		depth int
		below []Rule // those whose symbols lead through it
	}
	rules = slices.Clone(rules)
	slices.SortStableFunc(rules, func(a, b Rule) int { return slices.Compare(a.Symbols, b.Symbols) })
	nodes, symbols := []node{{0, rules}}, []int32{0}
	var children, counts, orders []int32
	var odds []float32
	for at := 0; at < len(nodes); at++ {
		depth, below := nodes[at].depth, nodes[at].below
		firstRule, firstChild := len(orders), len(nodes)
		for ; len(below) > 0 && len(below[0].Symbols) == depth; below = below[1:] {
			order, chance := tuple.Order(0), below[0].Chance
			for i, word := range below[0].Order {
				order = order.With(i, word)
			}
			orders, odds = append(orders, int32(order)), append(odds, blob.Quantise(math.Log10(chance/(1-chance)), oddsStep))
		}
		for len(below) > 0 {
			symbol, end := below[0].Symbols[depth], 1
			for end < len(below) && below[end].Symbols[depth] == symbol {
				end++
			}
			nodes, symbols, below = append(nodes, node{depth + 1, below[:end]}), append(symbols, symbol), below[end:]
		}
		children, counts = append(children, int32(len(nodes)-firstChild)), append(counts, int32(len(orders)-firstRule))
	}
	var w blob.Writer
	w.Strings("words", words)
	w.Column("symbols", symbols)
	w.Column("children", children)
	w.Column("rules", counts)
	w.Column("orders", orders)
	w.Floats("odds", odds)
	return w.Finish(tuple.RulesKind)
}

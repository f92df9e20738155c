package grammar

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/forest"
)

// A Packing says how a Table's rules are scored and its target words numbered.
type Packing struct {
	Scores   []float32 // by rule
	Target   []string  // the packed target vocabulary
	Renumber []int32   // from the table's target words to Target
	Links    bool      // whether to keep the links inside rules
}

// Pack adds a table's sections to w. It returns the table's rules in their packed order.
func Pack(w *blob.Writer, t *Table, p Packing) (order []int32, err error) {
	labels, relabel, err := orderLabels(t)
	if err != nil {
		return nil, err
	}
	source, resource := arrangeSource(t)
	sides := make([][]int32, len(t.Rules))
	var arena []int32
	for i := range t.Rules {
		if len(t.Rules[i].Source) == 0 {
			return nil, errors.New("a rule has an empty source side")
		}
		if len(t.Rules[i].Source) > MaxSource {
			return nil, errors.New("a rule has more than " + strconv.Itoa(MaxSource) + " symbols on its source side")
		}
		start := len(arena)
		for _, symbol := range t.Rules[i].Source {
			if symbol < 0 {
				symbol = Gap(relabel[Gap(symbol)])
			} else {
				symbol = resource[symbol]
			}
			arena = append(arena, trieSymbol(symbol, len(labels)))
		}
		sides[i] = arena[start:]
	}

	order = writeTrie(w, sides, func(a, b int32) int {
		return cmp.Or(cmp.Compare(relabel[t.Rules[a].Label], relabel[t.Rules[b].Label]),
			cmp.Compare(p.Scores[b], p.Scores[a]), cmp.Compare(a, b))
	})
	w.Strings("labels", labels)
	writeVocabulary(w, "source", source)
	writeVocabulary(w, "target", p.Target)
	writeRules(w, t, p, order, relabel)
	return order, nil
}

// orderLabels numbers the labels so that unary rules lead upwards.
func orderLabels(t *Table) (labels []string, relabel []int32, err error) {
	below := make([][]int32, len(t.Labels))
	for i := range t.Rules {
		if r := &t.Rules[i]; len(r.Source) == 1 && r.Source[0] < 0 {
			below[r.Label] = append(below[r.Label], Gap(r.Source[0]))
		}
	}
	const unseen, open = -1, -2
	relabel = slices.Repeat([]int32{unseen}, len(t.Labels))
	var visit func(label int32)
	visit = func(label int32) {
		switch relabel[label] {
		case open:
			err = errors.New("unary rules form a cycle through [" + t.Labels[label] + "]")
		case unseen:
			relabel[label] = open
			for _, lower := range below[label] {
				visit(lower)
			}
			relabel[label] = int32(len(labels))
			labels = append(labels, t.Labels[label])
		}
	}
	for label := range t.Labels {
		visit(int32(label))
	}
	if len(labels) == 0 {
		labels = []string{PieceLabel}
	}
	return labels, relabel, err
}

// arrangeSource returns the source words that rules use, and each table word's place among them.
func arrangeSource(t *Table) (words []string, renumber []int32) {
	counts := make([]int, len(t.SourceWords))
	for i := range t.Rules {
		for _, symbol := range t.Rules[i].Source {
			if symbol >= 0 {
				counts[symbol]++
			}
		}
	}
	uses := map[string]int{}
	for word, count := range counts {
		if count > 0 {
			uses[t.SourceWords[word]] += count
		}
	}
	words = Arrange(uses)
	return words, Renumbering(t.SourceWords, words)
}

// Renumbering gives each word of from its index in to, or 0 if it has none.
func Renumbering(from, to []string) []int32 {
	index := make(map[string]int32, len(to))
	for i, word := range to {
		index[word] = int32(i)
	}
	renumber := make([]int32, len(from))
	for i, word := range from {
		renumber[i] = index[word]
	}
	return renumber
}

// writeTrie writes the trie of the source sides, breadth first, and returns the
// rules in the order of their nodes, those of one node sorted by compare.
func writeTrie(w *blob.Writer, sides [][]int32, compare func(a, b int32) int) (order []int32) {
	// A key is a rule in its low half and, in its high half, 1 + its symbol at the current depth.
	keys := make([]uint64, len(sides))
	for i := range keys {
		keys[i] = uint64(i)
	}
	type node struct{ first, end, depth int }
	nodes := []node{{0, len(keys), 0}}
	symbols := []int32{0}
	var children, rules []int32
	for i := 0; i < len(nodes); i++ {
		n, nodesBefore, rulesBefore := nodes[i], len(nodes), len(order)
		for k := n.first; k < n.end; k++ {
			keys[k] = uint64(uint32(keys[k]))
			if side := sides[keys[k]]; n.depth < len(side) {
				keys[k] |= uint64(side[n.depth]+1) << 32
			}
		}
		slices.Sort(keys[n.first:n.end])
		for k := n.first; k < n.end; k++ {
			switch symbol := int32(keys[k]>>32) - 1; {
			case symbol < 0:
				order = append(order, int32(keys[k]))
			case len(nodes) > nodesBefore && symbols[len(symbols)-1] == symbol:
				nodes[len(nodes)-1].end++
			default:
				nodes, symbols = append(nodes, node{k, k + 1, n.depth + 1}), append(symbols, symbol)
			}
		}
		slices.SortFunc(order[rulesBefore:], compare)
		children, rules = append(children, int32(len(nodes)-nodesBefore)), append(rules, int32(len(order)-rulesBefore))
	}
	w.Keys("trie.symbols", symbols)
	w.Column("trie.children", children)
	w.Column("trie.rules", rules)
	return order
}

func writeRules(w *blob.Writer, t *Table, p Packing, order, relabel []int32) {
	var labels, links []int32
	var scores []float32
	streams := 0
	for _, i := range order {
		r := &t.Rules[i]
		labels, scores = append(labels, relabel[r.Label]), append(scores, p.Scores[i])
		streams = max(streams, len(r.Streams))
		for position := range r.Target {
			links = append(links, 0)
			if position < len(r.Links) {
				links[len(links)-1] = int32(r.Links[position]) + 1
			}
		}
	}
	w.Floats("rule.scores", scores)
	if len(relabel) > 1 {
		w.Column("rule.labels", labels)
	}
	if p.Links {
		w.Column("rule.links", links)
	}
	writeStream(w, t, order, 0, p.Renumber)
	for stream := range streams {
		writeStream(w, t, order, 1+stream, nil)
	}
}

func writeStream(w *blob.Writer, t *Table, order []int32, stream int, renumber []int32) {
	var specials, lengths, codes []int32
	for _, i := range order {
		output := t.Rules[i].Output(stream)
		lengths = append(lengths, int32(len(output)))
		for _, symbol := range output {
			codes = append(codes, int32(symbol))
			if !symbol.IsWord() && !slices.Contains(specials, int32(^symbol)) {
				specials = append(specials, int32(^symbol))
			}
		}
	}
	for i, code := range codes {
		switch {
		case !forest.Symbol(code).IsWord():
			codes[i] = int32(slices.Index(specials, ^code))
		case renumber != nil:
			codes[i] = renumber[code] + int32(len(specials))
		default:
			codes[i] = code + int32(len(specials))
		}
	}
	name := streamName(stream)
	w.Column(name+"/specials", specials)
	w.Column(name+"/n", lengths)
	w.Column(name, codes)
}

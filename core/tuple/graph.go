package tuple

// MaxMatches is how many rules, the likeliest, may apply from one word on.
const MaxMatches = 4

// The bounds on a Graph, for each word. At most MaxRule nodes lie at the place before a word, one for each
// word that may have been read last; from each of them it is read in order, or a rule starts.
const (
	NodesPerWord = 1 + MaxMatches*MaxRule
	StepsPerWord = MaxRule*(1+MaxMatches) + MaxMatches*(MaxRule-1)
)

// A Word is a word of a sentence, as reordering sees it.
type Word struct {
	Symbol int32
	Clings bool // it must be read right after the word before it
	Fixed  bool // it stays, and nothing crosses it
}

// A Step reads one word.
type Step struct {
	From, To int32
	Word     int32
	Jump     int32   // the words between the one read before and this: 0 in order, negative backwards
	Ends     bool    // whether it completes a rule
	Odds     float32 // of that rule, as log10
}

// A Graph holds the reorderings of a sentence, each as one path from node 0 to the highest: the
// sentence in order, with rules applied to any spans that do not overlap. Its memory is reused.
type Graph struct {
	Steps []Step // sorted by To

	nodes   []graphNode
	places  []nodeRange // by place between words: the nodes at which all before it, and nothing else, is read
	matches []match     // by start
}

type graphNode struct {
	last  int32 // the word that was read to get here
	start int32 // inside a rule, where that starts; else -1
	read  Order // inside a rule, its words so far
	depth int32
}

type nodeRange struct{ first, end int32 }

type match struct {
	start, words int
	order        Order
	odds         float32
	at           int32 // the node before its last word
}

func (m *match) word(i int) int32 { return int32(m.start + m.order.At(i)) }

func (g *Graph) reset() {
	g.Steps, g.matches = g.Steps[:0], g.matches[:0]
	g.nodes, g.places = append(g.nodes[:0], graphNode{last: -1, start: -1}), append(g.places[:0], nodeRange{0, 1})
}

// Build makes the graph of a sentence.
func (g *Graph) Build(r *Rules, words []Word) {
	g.reset()
	open := 0 // the first match that may be incomplete
	for place := range words {
		g.match(r, words, place)
		for open < len(g.matches) && g.matches[open].start+g.matches[open].words <= place {
			open++
		}
		g.reach(place+1, g.matches[open:], place+1 == len(words))
	}
}

// Follow makes the graph of one given order.
func (g *Graph) Follow(order []int32) {
	g.reset()
	for i, word := range order {
		g.step(nodeRange{int32(i), int32(i) + 1}, g.node(graphNode{last: word}), word)
	}
}

// match adds the likeliest rules that apply from start on.
func (g *Graph) match(r *Rules, words []Word, start int) {
	first, node := len(g.matches), int32(0)
	for end := start + 1; end <= len(words) && !words[start].Clings && !words[end-1].Fixed; end++ {
		if node = r.child(node, words[end-1].Symbol); node == 0 {
			return
		}
		for rule := r.rules[node]; rule < r.rules[node+1] && (end == len(words) || !words[end].Clings); rule++ {
			m := match{start: start, words: end - start, order: Order(r.orders.At(rule)), odds: float32(r.odds.At(rule))}
			if m.parts(words) {
				continue
			}
			g.matches = append(g.matches, m)
			for i := len(g.matches) - 1; i > first && m.odds > g.matches[i-1].odds; i-- {
				g.matches[i], g.matches[i-1] = g.matches[i-1], m
			}
			g.matches = g.matches[:min(len(g.matches), first+MaxMatches)]
		}
	}
}

// parts reports whether m takes a word from the one that it clings to.
func (m *match) parts(words []Word) bool {
	for i := range m.words {
		if word := m.word(i); words[word].Clings && (i == 0 || m.word(i-1) != word-1) {
			return true
		}
	}
	return false
}

// reach adds the nodes at a place: one for each word that may be read last, so that the next jump is known.
func (g *Graph) reach(place int, matches []match, final bool) {
	for i := range matches {
		if m := &matches[i]; m.start+m.words == place {
			m.at = g.approach(m)
		}
	}
	last := int32(place - 1)
	first := g.node(graphNode{last: last, start: -1})
	g.step(g.places[last], first, last)
	for word := last - 1; word > last-MaxRule; word-- {
		for i := range matches {
			m := &matches[i]
			if m.start+m.words != place || m.word(m.words-1) != word {
				continue
			}
			if !final && g.nodes[len(g.nodes)-1].last != word {
				g.node(graphNode{last: word, start: -1})
			}
			g.step(nodeRange{m.at, m.at + 1}, int32(len(g.nodes)-1), word)
			g.Steps[len(g.Steps)-1].Ends, g.Steps[len(g.Steps)-1].Odds = true, m.odds
		}
	}
	g.places = append(g.places, nodeRange{first, int32(len(g.nodes))})
}

// approach returns the node before a match's last word. Rules that start alike share their nodes.
func (g *Graph) approach(m *match) int32 {
	from, read := g.places[m.start], Order(0)
	for i := range m.words - 1 {
		read = read.With(i, m.order.At(i))
		wanted, to := graphNode{m.word(i), int32(m.start), read, int32(i)}, from.end
		for int(to) < len(g.nodes) && g.nodes[to] != wanted {
			to++
		}
		if int(to) == len(g.nodes) {
			g.step(from, g.node(wanted), wanted.last)
		}
		from = nodeRange{to, to + 1}
	}
	return from.first
}

func (g *Graph) node(n graphNode) int32 {
	g.nodes = append(g.nodes, n)
	return int32(len(g.nodes) - 1)
}

func (g *Graph) step(from nodeRange, to, word int32) {
	for node := from.first; node < from.end; node++ {
		g.Steps = append(g.Steps, Step{From: node, To: to, Word: word, Jump: word - g.nodes[node].last - 1})
	}
}

package irtg

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// A ruleIndex is a trie of the rules' operations, read from left to right. Since trees are spelt as
// strings, it serves every algebra.
type ruleIndex struct {
	grammar    *Grammar
	in         *Interpretation
	tokens     map[Piece]int32 // the words and brackets
	scans      numbering       // prefixes, by the one before and a token
	prefixes   []prefix        // the empty one first
	categories []category
	finals     []int32  // categories
	starts     [][]move // by port: the moves that bind it at the start of an operation
	uses       []use
	copies     bool
	builders   sync.Pool // of *chartBuilder, for their memory
}

// A category is a state, of whose fragments the input shows only some: the others are deleted further up.
// One that shows nothing spans the empty string.
type category struct {
	state State
	shown uint32 // a bit for each fragment
	port  int32  // the first of the numbers that its shown fragments have among all categories'
	// inner is false for one that can only start the input, such as the head of left-recursive glue.
	inner bool
}

func (c category) width() int32 { return int32(max(1, bits.OnesCount32(c.shown))) }

// A prefix is a node of the trie. The words that follow it are in ruleIndex.scans.
type prefix struct {
	moves   []move
	endings []ending
}

// An ending lists the rules of one category whose operations end at a prefix.
type ending struct {
	category int32
	uses     []int32 // best first
}

// A move reads a piece that is no word or bracket.
type move struct {
	kind moveKind
	hold bool  // the child occurs again
	port int32 // to bind
	// The fragment to recall or copy: which held child it is of, and which it is, both from the last.
	child, fragment int32
	next            int32
}

type moveKind uint8

const (
	bindMove   moveKind = iota // a child's first occurrence
	recallMove                 // another fragment of a held child, which must lie here
	copyMove                   // a fragment once more, which must read the same here
	breakMove
)

type indexBuilder struct {
	*ruleIndex
	categoryNumbers map[uint64]int32
	moves           map[move]int32 // with the prefix that they leave as next
	endings         map[uint64]int
	corners         [][2]int32 // a category, and that of the child which starts one of its rules
}

func newRuleIndex(g *Grammar, in *Interpretation) (*ruleIndex, error) {
	operations, widths, err := g.Operations(in)
	if err != nil {
		return nil, err
	}
	b := indexBuilder{
		&ruleIndex{grammar: g, in: in, tokens: map[Piece]int32{}, prefixes: make([]prefix, 1), uses: make([]use, 0, len(g.Rules))},
		map[uint64]int32{}, map[move]int32{}, map[uint64]int{}, nil,
	}
	for _, final := range g.Final {
		if widths[final] > 0 {
			b.category(final, 1<<widths[final]-1)
		}
	}
	for c := range b.categories {
		b.finals = append(b.finals, int32(c))
	}
	rules := newEdgeIndex(int32(len(g.States)), func(add func(state, rule int32)) {
		for r := range g.Rules {
			if !slices.ContainsFunc(g.Rules[r].Children, func(child State) bool { return widths[child] == 0 }) {
				add(g.Rules[r].State, int32(r))
			}
		}
	})
	for c := 0; c < len(b.categories); c++ { //nolint:intrange // the rules add categories
		state, shown := b.categories[c].state, b.categories[c].shown
		for _, r := range rules.of(state) {
			b.add(int32(c), r, operations[r].only(shown))
			if len(b.uses)+len(b.prefixes) > MaxChartSize {
				return nil, errLargeChart
			}
		}
	}
	for _, p := range b.prefixes {
		for _, e := range p.endings {
			slices.SortStableFunc(e.uses, func(u, v int32) int { return cmp.Compare(b.uses[v].logWeight, b.uses[u].logWeight) })
		}
	}
	b.spreadInner()
	return b.ruleIndex, nil
}

// spreadInner marks what starts the rules of an inner category as inner too.
func (b *indexBuilder) spreadInner() {
	corners := newEdgeIndex(int32(len(b.categories)), func(add func(head, child int32)) {
		for _, corner := range b.corners {
			add(corner[0], corner[1])
		}
	})
	var inner []int32
	for number, c := range b.categories {
		if c.inner {
			inner = append(inner, int32(number))
		}
	}
	for i := 0; i < len(inner); i++ {
		for _, child := range corners.of(inner[i]) {
			if !b.categories[child].inner {
				b.categories[child].inner, inner = true, append(inner, child)
			}
		}
	}
}

// only keeps the fragments whose bits are set.
func (o Operation) only(shown uint32) Operation {
	if shown == 1<<o.Width()-1 {
		return o
	}
	var kept Operation
	for i, fragment := range o.fragments() {
		if shown>>i&1 != 0 {
			kept = append(append(kept, fragment...), Piece{Kind: Break})
		}
	}
	return kept[:max(len(kept)-1, 0)]
}

func (b *indexBuilder) category(state State, shown uint32) int32 {
	key := pack2(state, int32(shown))
	number, ok := b.categoryNumbers[key]
	if !ok {
		c := category{state, shown, int32(len(b.starts)), bits.OnesCount32(shown) != 1}
		number = int32(len(b.categories))
		b.categoryNumbers[key], b.categories = number, append(b.categories, c)
		b.starts = append(b.starts, make([][]move, c.width())...)
	}
	return number
}

func (b *indexBuilder) add(head, r int32, operation Operation) {
	rule := &b.grammar.Rules[r]
	children := make([]struct {
		shown, met uint32
		left       int
	}, len(rule.Children))
	for _, piece := range operation {
		if piece.Kind == Fragment {
			children[piece.Child].shown |= 1 << piece.Fragment
			children[piece.Child].left++
		}
	}
	at, order := int32(0), make([]int32, 0, len(children))
	var held []int
	for i, piece := range operation {
		switch piece.Kind {
		case Break:
			at = b.follow(at, move{kind: breakMove})
		case Fragment:
			child, bit := &children[piece.Child], uint32(1)<<piece.Fragment
			child.left--
			number := b.category(rule.Children[piece.Child], child.shown)
			m, c := move{hold: child.left > 0}, &b.categories[number]
			if c.inner = c.inner || i > 0; !c.inner {
				b.corners = append(b.corners, [2]int32{head, number})
			}
			fragment := int32(bits.OnesCount32(child.shown & (bit - 1)))
			if child.met == 0 {
				m.port, order = c.port+fragment, append(order, int32(piece.Child))
				held = append(held, piece.Child)
			} else {
				m.kind, m.child, m.fragment = recallMove, int32(len(held)-1-slices.Index(held, piece.Child)), c.width()-1-fragment
			}
			if child.met&bit != 0 {
				m.kind, b.copies = copyMove, true
			}
			if !m.hold {
				held = slices.DeleteFunc(held, func(other int) bool { return other == piece.Child })
			}
			child.met |= bit
			at = b.follow(at, m)
		default:
			at = b.scan(at, piece)
		}
	}
	for i, child := range children {
		if child.shown == 0 {
			hidden := b.category(rule.Children[i], 0)
			at, order = b.follow(at, move{port: b.categories[hidden].port}), append(order, int32(i))
		}
	}
	p := &b.prefixes[at]
	e, ok := b.endings[pack2(at, head)]
	if !ok {
		e, p.endings = len(p.endings), append(p.endings, ending{category: head})
		b.endings[pack2(at, head)] = e
	}
	p.endings[e].uses = append(p.endings[e].uses, int32(len(b.uses)))
	b.uses = append(b.uses, use{r, order, math.Log(rule.Weight)})
}

func (b *indexBuilder) newPrefix() int32 {
	b.prefixes = append(b.prefixes, prefix{})
	return int32(len(b.prefixes) - 1)
}

func (b *indexBuilder) scan(from int32, piece Piece) int32 {
	token, ok := b.tokens[piece]
	if !ok {
		token = int32(len(b.tokens))
		b.tokens[piece] = token
	}
	next, fresh := b.scans.add(key{a: pack2(from, token)}, int32(len(b.prefixes)))
	if fresh {
		b.newPrefix()
	}
	return next
}

func (b *indexBuilder) follow(from int32, m move) int32 {
	m.next = from
	if next, ok := b.moves[m]; ok {
		return next
	}
	next := b.newPrefix()
	b.moves[m], m.next = next, next
	if from == 0 && m.kind == bindMove {
		b.starts[m.port] = append(b.starts[m.port], m)
	} else {
		b.prefixes[from].moves = append(b.prefixes[from].moves, m)
	}
	return next
}

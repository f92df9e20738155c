// Package search multiplies a forest by n-gram models.
//
// A state of the product is a node of the forest together with the margins of its
// output under each model. With the Exact beam all reachable states are built:
// that is the product. Any other beam builds the most promising of them, in the
// same way and with the same weights.
package search

import (
	"math"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/internal/queue"
	"github.com/treeling-mt/treeling/core/ngram"
)

// Rules tells the search what a forest's edges stand for. An edge is labelled with
// a rule, and its weight includes that rule's Score.
type Rules interface {
	// Alternatives returns the end of the run of rules, from the edge's label on,
	// that can stand at the edge. They are in order of falling Score.
	Alternatives(edge int32) (end int32)
	// Score includes every model's Estimate of the rule's output.
	Score(rule int32) float64
	// Output appends one of a rule's outputs to dst. It uses a fragment of a child at most once.
	Output(dst []forest.Symbol, rule int32, stream int) []forest.Symbol
}

// A Search holds the arenas for one product at a time. It is for one goroutine.
type Search struct {
	// Limit is the most hypotheses that a Run may make. It starts as forest.MaxSize.
	Limit int

	models []Model
	memos  []*ngram.Memo

	forest          *forest.Forest
	rules           Rules
	inside, outside []float64
	setback         float64

	firstItem  []int32 // by node
	items      []item
	margins    []ngram.Margins
	hypotheses []hypothesis
	children   []int32 // items

	queue    queue.Queue
	states   stateTable
	programs programs
	product  product
}

// An item is a state of the product. A node's items lie together, best first, and
// end with a sentinel that scores -Inf.
type item struct {
	score   float64
	margins int32 // where they start in Search.margins: by fragment, then by model
	best    int32 // the first of its hypotheses
}

// A hypothesis is a rule of the product: an edge, one of its rules, and an item of each tail.
type hypothesis struct {
	score    float64 // of its best derivation; until it is evaluated, without what its joins gain
	edge     int32
	rule     int32
	children int32 // where they start in Search.children
	next     int32 // the item's next hypothesis, or none
}

const none = -1

var impossible = math.Inf(-1)

// New returns a Search for the product with all of models. With none it only spells out alternatives.
func New(models []Model) *Search {
	s := &Search{Limit: forest.MaxSize, models: models}
	for _, m := range models {
		s.memos = append(s.memos, ngram.NewMemo(m.NGrams))
	}
	return s
}

// Run multiplies f by the models, and reports whether it found a derivation. It gives up when TooLarge.
func (s *Search) Run(f *forest.Forest, rules Rules, beam Beam) bool {
	s.forest, s.rules, s.setback = f, rules, beam.Unit*outdoneSetback
	s.firstItem, s.items, s.margins = s.firstItem[:0], s.items[:0], s.margins[:0]
	s.hypotheses, s.children = s.hypotheses[:0], s.children[:0]
	s.programs.reset()
	if f.Nodes() == 0 {
		return false
	}

	// The forest alone says how far from the best each edge leads, before any join is scored.
	s.inside = f.Inside(forest.Viterbi, s.inside)
	best := s.inside[f.Goal()]
	floor := best - beam.slack()
	s.outside = f.Outside(forest.Viterbi, s.inside, floor, s.outside)

	for node := range f.Nodes() {
		s.firstItem = append(s.firstItem, int32(len(s.items)))
		if outside := s.outside[node]; outside > impossible {
			s.seed(node, floor-outside)
			pops, width := beam.at(best - outside - s.inside[node])
			s.fill(node, pops, width)
		}
		if s.TooLarge() {
			return false
		}
		s.items = append(s.items, item{score: impossible})
	}
	return s.items[s.firstItem[f.Goal()]].score > impossible
}

// Memo returns the joins that the search remembers of a model, which are most of those in its derivations.
func (s *Search) Memo(model int) *ngram.Memo { return s.memos[model] }

// TooLarge reports whether the last Run went past the Limit.
func (s *Search) TooLarge() bool { return len(s.hypotheses) > s.Limit }

// seed queues the best hypothesis of each of the node's edges that weigh at least floor.
func (s *Search) seed(node int32, floor float64) {
	f := s.forest
	s.queue = s.queue[:0]
	for edge, end := f.Incoming(node); edge < end; edge++ {
		e := &f.Edges[edge]
		// The node's best edge stays whatever rounding did to floor, or a derivation would be lost.
		if below := f.Below(e, s.inside); below < floor && below < s.inside[node] {
			continue
		}
		h := hypothesis{e.Weight, edge, e.Label, int32(len(s.children)), none}
		for _, tail := range f.Tails(e) {
			child := s.firstItem[tail]
			s.children = append(s.children, child)
			h.score += s.items[child].score
		}
		if h.score > impossible {
			s.offer(h, h.score)
		}
	}
}

func (s *Search) offer(h hypothesis, priority float64) {
	s.queue.Push(queue.Entry{Priority: priority, ID: int32(len(s.hypotheses))})
	s.hypotheses = append(s.hypotheses, h)
}

// fill makes the node's items from the queue. This is cube pruning (Chiang 2007),
// except that a hypothesis is evaluated when it leaves the queue, not when it enters.
func (s *Search) fill(node int32, pops int, width float64) {
	s.states.clear()
	best, isGoal := impossible, node == s.forest.Goal()
	for ; pops > 0 && len(s.queue) > 0 && s.queue[0].Priority >= best-width && !s.TooLarge(); pops-- {
		id := s.queue.Pop().ID
		h, state := s.hypotheses[id], len(s.margins)
		gain := s.evaluate(&h, isGoal)
		score := h.score + gain
		s.hypotheses[id].score = score
		if score > best {
			best = score
		}
		luck := float64(gain * inheritedGain)
		// Unlike a priority, a score is certain, so it may be cut closer.
		if score < best-float64(width*keptShare) {
			s.margins = s.margins[:state]
		} else if !s.merge(id, state) {
			luck -= s.setback
		}
		s.offerSuccessors(&h, luck, best-width)
	}
	sortItems(s.items[s.firstItem[node]:])
}

// offerSuccessors queues the hypotheses that take the next item at one tail, or the
// next rule. Stopping at the first tail that has moved gives each one predecessor.
func (s *Search) offerSuccessors(h *hypothesis, luck, floor float64) {
	tails := s.forest.Tails(&s.forest.Edges[h.edge])
	for t, tail := range tails {
		child := s.children[int(h.children)+t]
		score := h.score - s.items[child].score + s.items[child+1].score
		if score+luck > floor {
			children := len(s.children)
			for _, same := range s.children[h.children:][:len(tails)] { //nolint:staticcheck // a loop beats a call to memmove for so few
				s.children = append(s.children, same)
			}
			s.children[children+t]++
			s.offer(hypothesis{score, h.edge, h.rule, int32(children), none}, score+luck)
		}
		if child != s.firstItem[tail] {
			return
		}
	}
	if next := h.rule + 1; next < s.rules.Alternatives(h.edge) {
		if score := h.score - s.rules.Score(h.rule) + s.rules.Score(next); score+luck > floor {
			s.offer(hypothesis{score, h.edge, next, h.children, none}, score+luck)
		}
	}
}

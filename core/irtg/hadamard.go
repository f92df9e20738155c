package irtg

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// DefaultLimit is the most rules that a product may have, unless another limit is given.
const DefaultLimit = 2_000_000

// ErrTooLarge is the cause of every refusal to go past a limit.
var ErrTooLarge = errors.New("the product is too large")

// Per rule of the limit, so that neither long rules nor rules that come to weigh 0 escape it.
const (
	childrenPerRule = 4
	triesPerRule    = 8
)

// Hadamard returns the grammar in which each derivation weighs its weight in g times its weight in a:
// step 3 of the component product. A state of it is a pair, named like NP[the … dog].
//
// Pairs are built bottom-up, so only those that derive something exist, and those that no final state
// reaches are then dropped. It gives up with ErrTooLarge when it has built limit rules, or DefaultLimit for 0.
func Hadamard(g *RTG, a Automaton[string], limit int) (*RTG, error) {
	if limit <= 0 {
		limit = DefaultLimit
	}
	h := &hadamard{
		g: g, a: a, limit: min(limit, math.MaxInt32/(2*childrenPerRule)),
		pairs: newInterner[statePair](), done: make([][]State, len(g.States)),
	}
	if err := h.saturate(); err != nil {
		return nil, err
	}
	return h.finish()
}

type hadamard struct {
	g            *RTG
	a            Automaton[string]
	limit, tries int

	pairs    *interner[statePair] // the states of the product, and its agenda
	done     [][]State            // by state of g: its pairs that have left the agenda
	rules    []pairedRule
	children []State

	// The combination that is being tried: pairs, and their states in a.
	chosen, seconds []State
}

type statePair struct{ first, second State }

type pairedRule struct {
	state          State
	rule, children int32 // the rule of g, and where its children start
	weight         float64
}

// An occurrence is a place among the children of a rule.
type occurrence struct{ rule, place int32 }

// saturate tries each combination of pairs once: when the last of them leaves the agenda, at its first place.
func (h *hadamard) saturate() error {
	occurrences := make([][]occurrence, len(h.g.States))
	for _, r := range h.g.usefulRules() {
		children := h.g.Rules[r].Children
		for place, child := range children {
			occurrences[child] = append(occurrences[child], occurrence{r, int32(place)})
		}
		if len(children) == 0 {
			if err := h.combine(occurrence{rule: r}, Undecided); err != nil {
				return err
			}
		}
	}
	for newest := State(0); newest < h.pairs.count; newest++ {
		first := h.pairs.key(newest).first
		h.done[first] = append(h.done[first], newest)
		for _, at := range occurrences[first] {
			if err := h.combine(at, newest); err != nil {
				return err
			}
		}
	}
	return nil
}

// combine applies a rule in all ways that have the newest pair at the given place, and at none before it.
func (h *hadamard) combine(at occurrence, newest State) error {
	h.chosen, h.seconds = h.chosen[:0], h.seconds[:0]
	for _, child := range h.g.Rules[at.rule].Children {
		if len(h.done[child]) == 0 {
			return nil
		}
		h.chosen, h.seconds = append(h.chosen, newest), append(h.seconds, Undecided)
	}
	if newest != Undecided {
		h.seconds[at.place] = h.pairs.key(newest).second
	}
	return h.choose(at, 0)
}

// choose decides the children from place on. The automaton is asked after each, to leave a dead end early.
func (h *hadamard) choose(at occurrence, place int32) error {
	rule := &h.g.Rules[at.rule]
	if place == at.place {
		place++
	}
	complete := int(place) >= len(rule.Children)
	if h.tries += 1 + len(rule.Children)/childrenPerRule; h.tries/triesPerRule > h.limit {
		return fmt.Errorf("%w: it takes more than %d tries for each rule of the limit, %d", ErrTooLarge, triesPerRule, h.limit)
	}
	if complete || len(rule.Children) > 2 {
		second, weight, err := h.a.Step(rule.Label, h.seconds)
		if err != nil {
			return rule.fault(err)
		}
		if weight == 0 {
			return nil
		}
		if complete {
			return h.add(statePair{rule.State, second}, at.rule, rule.Weight, weight)
		}
	}
	for _, pair := range h.done[rule.Children[place]] {
		if place < at.place && pair == h.chosen[at.place] {
			break
		}
		h.chosen[place], h.seconds[place] = pair, h.pairs.key(pair).second
		if err := h.choose(at, place+1); err != nil {
			return err
		}
	}
	h.seconds[place] = Undecided
	return nil
}

// add makes a rule over the chosen children.
func (h *hadamard) add(head statePair, rule int32, weight, factor float64) error {
	if len(h.rules) >= h.limit || len(h.children)/childrenPerRule > h.limit {
		return fmt.Errorf("%w: it goes past the limit of %d rules", ErrTooLarge, h.limit)
	}
	if weight *= factor; !representable(weight) {
		return h.g.Rules[rule].fault(errWeightRange)
	}
	h.rules = append(h.rules, pairedRule{h.pairs.number(head), rule, int32(len(h.children)), weight})
	h.children = append(h.children, h.chosen...)
	return nil
}

func (h *hadamard) childrenOf(r pairedRule) []State {
	end := int(r.children) + len(h.g.Rules[r.rule].Children)
	return h.children[r.children:end:end]
}

// atRoot is the second half of a pair that has paid the automaton's final weight.
const atRoot State = -2

// finals returns the final pairs. An RTG has no final weights, and a pair may also stand inside
// a derivation, where it owes none. So a root of its own takes weighted copies of the pair's rules.
func (h *hadamard) finals() (finals []State, err error) {
	isFinal := make([]bool, len(h.g.States))
	for _, state := range h.g.Final {
		isFinal[state] = true
	}
	owed := make([]float64, h.pairs.count)
	for id := range h.pairs.count {
		if pair := h.pairs.key(id); isFinal[pair.first] {
			owed[id] = h.a.Final(pair.second)
		}
	}
	for _, r := range h.rules {
		if factor := owed[r.state]; factor != 0 && factor != 1 {
			h.chosen = h.childrenOf(r)
			if err := h.add(statePair{h.pairs.key(r.state).first, atRoot}, r.rule, r.weight, factor); err != nil {
				return nil, err
			}
		}
	}
	for id := range h.pairs.count {
		if int(id) >= len(owed) || owed[id] == 1 {
			finals = append(finals, id)
		}
	}
	return finals, nil
}

// finish writes out what the final pairs reach, from the top down.
func (h *hadamard) finish() (*RTG, error) {
	finals, err := h.finals()
	if err != nil {
		return nil, err
	}
	first, next := make([]int32, h.pairs.count), make([]int32, len(h.rules)) // lists of rules, counted from 1
	for r, rule := range slices.Backward(h.rules) {
		next[r], first[rule.state] = first[rule.state], int32(r+1)
	}
	var reached []State
	numbers := make([]State, h.pairs.count) // from 1
	reach := func(pairs []State) []State {
		for i, pair := range pairs {
			if numbers[pair] == 0 {
				reached = append(reached, pair)
				numbers[pair] = State(len(reached))
			}
			pairs[i] = numbers[pair] - 1
		}
		return pairs
	}
	product := &RTG{Final: reach(finals)}
	for state := State(0); int(state) < len(reached); state++ {
		product.States = append(product.States, h.name(h.pairs.key(reached[state])))
		for r := first[reached[state]]; r != 0; r = next[r-1] {
			paired := h.rules[r-1]
			rule := h.g.Rules[paired.rule]
			rule.State, rule.Children, rule.Weight = state, reach(h.childrenOf(paired)), paired.weight
			product.Rules = append(product.Rules, rule)
		}
	}
	return product, nil
}

func (h *hadamard) name(pair statePair) string {
	if pair.second == atRoot {
		return h.g.States[pair.first]
	}
	return h.g.States[pair.first] + "[" + h.a.Name(pair.second) + "]"
}

// usefulRules lists the rules of non-zero weight that a final state reaches.
func (g *RTG) usefulRules() (useful []int32) {
	byState := make([][]int32, len(g.States))
	for r, rule := range g.Rules {
		if rule.Weight != 0 {
			byState[rule.State] = append(byState[rule.State], int32(r))
		}
	}
	reach := func(states []State) {
		for _, state := range states {
			useful, byState[state] = append(useful, byState[state]...), nil
		}
	}
	reach(g.Final)
	for i := 0; i < len(useful); i++ { //nolint:intrange // the list grows
		reach(g.Rules[useful[i]].Children)
	}
	slices.Sort(useful)
	return useful
}

package mbot

import (
	"fmt"
	"slices"

	"github.com/treeling-mt/treeling/core/tree"
)

// This file turns a grammar of tuples of trees into a grammar of trees. Its grammars have no input side,
// and a state may have no fragments: then it only adds its weight.

// liveOutput returns the output side of a grammar without useless rules. A state is copied for each set of
// its fragments that reaches the root, and has only those, so no fragment is deleted.
func liveOutput(g *Grammar, limit int) (*Grammar, error) {
	type view struct {
		state State
		live  []int
	}
	var views []view
	result, index, byState := &Grammar{}, map[string]State{}, g.rulesOfStates()
	find := func(v view) State {
		key := fmt.Sprint(v.state, v.live)
		if _, found := index[key]; !found {
			index[key], views = result.AddState(g.States[v.state]), append(views, v)
		}
		return index[key]
	}
	for _, final := range g.Final {
		result.Final = append(result.Final, find(view{final, []int{0}}))
	}
	for state := State(0); int(state) < len(views); state++ { // find adds to views
		for _, rule := range byState[views[state].state] {
			var output []*tree.Tree
			for _, fragment := range views[state].live {
				output = append(output, rule.Output[fragment])
			}
			live, children := make([][]int, len(rule.Children)), make([]State, len(rule.Children))
			for _, variable := range variablesOf(output...) {
				child, fragment := Ref(variable)
				live[child] = append(live[child], fragment)
			}
			for i, child := range rule.Children {
				slices.Sort(live[i])
				children[i] = find(view{child, live[i]})
			}
			output = substitute(output, func(c, f int) *tree.Tree { return Var(c, slices.Index(live[c], f)) })
			result.Rules = append(result.Rules, Rule{State: state, Children: children, Weight: rule.Weight, Output: output})
		}
		if len(result.Rules) > limit {
			return nil, imageTooLarge(limit)
		}
	}
	return result, nil
}

func imageTooLarge(limit int) error {
	return tooLargeError(fmt.Sprintf("the image takes more than %d rules", limit))
}

// noPart marks a fragment that is not split off, and a child that no one fragment owns.
const noPart = -1

// A variant holds those derivations of a state in which certain fragments are independent of the rest.
type variant struct {
	rest  State   // makes the other fragments
	parts []State // by fragment: the state that makes it, or noPart
}

// A splitter takes one step towards states of one fragment. A fragment that shares no child with another
// becomes a state of its own, and stays one for as long as rules above hand it on as a root.
// The derivations before and after correspond one to one.
type splitter struct {
	result   *Grammar
	variants [][]variant
	known    map[string]State // the rest of each variant
}

// A cutRule is a rule with the states of its independent fragments.
type cutRule struct {
	*Rule
	parts  []State // by fragment, or noPart
	owners []int   // by child: the independent fragment that holds it, or noPart
}

// splitFragments applies a splitter to what liveOutput returned.
func splitFragments(g *Grammar, limit int) (*Grammar, error) {
	s := splitter{&Grammar{States: slices.Clone(g.States), Final: g.Final}, make([][]variant, len(g.States)), map[string]State{}}
	_, widths := g.Widths()
	for state, width := range widths {
		if width <= 1 {
			s.variants[state] = []variant{{State(state), []State{noPart}}}
		}
	}
	rules := make([]cutRule, len(g.Rules))
	for i := range g.Rules {
		rules[i] = s.cut(&g.Rules[i])
	}
	// The pass that finds no new variant has made the rules for all of them.
	for known := -1; known < len(s.known); {
		known, s.result.Rules = len(s.known), s.result.Rules[:0]
		for _, rule := range slices.Backward(rules) {
			for owner := noPart; owner < len(rule.parts); owner++ {
				if (owner == noPart || rule.parts[owner] != noPart) && !s.addRules(rule, owner, limit) {
					return nil, imageTooLarge(limit)
				}
			}
		}
	}
	slices.Reverse(s.result.Rules)
	return liveOutput(s.result, limit)
}

func (s *splitter) cut(rule *Rule) cutRule {
	cut := cutRule{rule, slices.Repeat([]State{noPart}, len(rule.Output)), slices.Repeat([]int{noPart}, len(rule.Children))}
	if len(rule.Output) <= 1 {
		return cut
	}
	shared := make([]bool, len(rule.Output))
	for at, output := range rule.Output {
		for _, variable := range variablesOf(output) {
			child, _ := Ref(variable)
			if other := cut.owners[child]; other != noPart && other != at {
				shared[at], shared[other] = true, true
			}
			cut.owners[child] = at
		}
	}
	for child, owner := range cut.owners {
		if owner != noPart && shared[owner] {
			cut.owners[child] = noPart
		}
	}
	for at := range rule.Output {
		if !shared[at] {
			cut.parts[at] = s.result.AddState(s.result.States[rule.State])
		}
	}
	return cut
}

// addRules adds the rules for an independent fragment, or for the rest if owner is noPart,
// over all variants of the children. It reports whether they fit the limit.
func (s *splitter) addRules(rule cutRule, owner, limit int) bool {
	var choices [][]variant
	position := make([]int, len(rule.Children))
	for child, state := range rule.Children {
		if rule.owners[child] == owner {
			position[child], choices = len(choices), append(choices, s.variants[state])
		}
	}
	for below := range eachChoice(choices) {
		made := Rule{Weight: 1}
		if owner == noPart {
			made.Weight = rule.Weight
			made.State, made.Output = s.rest(rule, func(c, f int) State { return below[position[c]].parts[f] })
		} else {
			made.State, made.Output = rule.parts[owner], rule.Output[owner:owner+1]
		}
		for _, v := range below {
			made.Children = append(made.Children, v.rest)
		}
		made.Output = substitute(made.Output, func(child, fragment int) *tree.Tree {
			parts := below[position[child]].parts
			if parts[fragment] != noPart {
				made.Children = append(made.Children, parts[fragment])
				return Var(len(made.Children)-1, 0)
			}
			kept := 0
			for _, part := range parts[:fragment] {
				if part == noPart {
					kept++
				}
			}
			return Var(position[child], kept)
		})
		if s.result.Rules = append(s.result.Rules, made); len(s.result.Rules) > limit {
			return false
		}
	}
	return true
}

// rest returns the variant that a rule makes, given what its children split off, and the fragments that stay in it.
func (s *splitter) rest(rule cutRule, partOf func(child, fragment int) State) (_ State, kept []*tree.Tree) {
	if len(rule.Output) <= 1 {
		return rule.State, rule.Output
	}
	parts := slices.Clone(rule.parts)
	for at, output := range rule.Output {
		if parts[at] == noPart && output.Variable > 0 {
			parts[at] = partOf(Ref(output))
		}
		if parts[at] == noPart {
			kept = append(kept, output)
		}
	}
	key := fmt.Sprint(rule.State, parts)
	if _, found := s.known[key]; !found {
		s.known[key] = s.result.AddState(s.result.States[rule.State])
		s.variants[rule.State] = append(s.variants[rule.State], variant{s.known[key], parts})
	}
	return s.known[key], kept
}

package treerules

import (
	"encoding/binary"
	"strings"

	"github.com/treeling-mt/treeling/core/mbot"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/align"
)

// Start is the name of the state of whole pairs.
const Start = "START"

// A Rule is a rule of the table's Grammar, with what the corpus says of it.
type Rule struct {
	mbot.Rule
	Count float64
	Links []align.Link // between the words of the input and of the output; variables take no position
}

// Rule returns the i-th rule. It may be called from several goroutines.
func (t *Table) Rule(i int) Rule {
	rule := Rule{Rule: t.unpack(i, map[key]*tree.Tree{}), Count: t.rules[i].count}
	for links := key(t.rules[i].links); links != ""; links = links[tokenSize:] {
		from, to := split(links.at(0))
		rule.Links = append(rule.Links, align.Link{Source: uint16(from), Target: uint16(to)})
	}
	return rule
}

// Grammar returns all the rules, in the table's order.
func (t *Table) Grammar() *mbot.Grammar {
	g := &mbot.Grammar{Rules: make([]mbot.Rule, len(t.rules))}
	for _, rules := range t.states {
		g.AddState(t.stateName(t.rules[rules.from].key))
	}
	if len(g.States) > 0 {
		g.Final = []mbot.State{0} // the start's key sorts first
	}
	subtrees := map[key]*tree.Tree{}
	for i := range g.Rules {
		g.Rules[i] = t.unpack(i, subtrees)
	}
	return g
}

func (t *Table) stateName(k key) string {
	inputs, outputs := split(k.at(0))
	if inputs == 0 {
		return Start
	}
	var labels []string
	for i := range inputs + outputs {
		labels = append(labels, t.labels[k.at(1+i)])
	}
	return strings.Join(labels[:inputs], "+") + "~" + strings.Join(labels[inputs:], "+")
}

// unpack turns a key into a rule. It shares the subtrees that it is given, and adds its own to them.
func (t *Table) unpack(i int, subtrees map[key]*tree.Tree) mbot.Rule {
	k := t.rules[i].key
	rule := mbot.Rule{State: t.stateIDs[k.state()], Weight: t.rules[i].weight}
	inputs, outputs := split(k.at(0))
	inputs, outputs = max(inputs, 1), max(outputs, 1)
	var children [][2][]uint32 // their root labels
	fragments := make([]*tree.Tree, inputs+outputs)
	k = k[len(k.state()):]
	for f := range fragments {
		fragment, s := k.subtree(), min(f/inputs, target)
		fragments[f], k = t.subtree(fragment, subtrees), k[len(fragment):]
		for at := 0; at < fragment.len(); at += 2 {
			if place := fragment.at(at + 1); place >= variableFlag {
				child, _ := split(place)
				if child == len(children) {
					children = append(children, [2][]uint32{})
				}
				children[child][s] = append(children[child][s], fragment.at(at))
			}
		}
	}
	rule.Input, rule.Output = fragments[:inputs:inputs], fragments[inputs:]
	for _, labels := range children {
		state := binary.BigEndian.AppendUint32(make([]byte, 0, 32), join(len(labels[source]), len(labels[target])))
		for _, label := range append(labels[source], labels[target]...) {
			state = binary.BigEndian.AppendUint32(state, label)
		}
		rule.Children = append(rule.Children, t.stateIDs[key(state)])
	}
	return rule
}

func (t *Table) subtree(k key, known map[key]*tree.Tree) *tree.Tree {
	if found := known[k]; found != nil {
		return found
	}
	made := &tree.Tree{Label: t.labels[k.at(0)]}
	if place := k.at(1); place >= variableFlag {
		made.Variable = mbot.Var(split(place)).Variable
	}
	for rest := k[2*tokenSize:]; rest != ""; {
		child := rest.subtree()
		made.Children, rest = append(made.Children, t.subtree(child, known)), rest[len(child):]
	}
	known[k] = made
	return made
}

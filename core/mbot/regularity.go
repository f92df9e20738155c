package mbot

import (
	"fmt"
	"slices"
	"strings"
)

// A Property is a condition on the rules of Mᵏ under which an MBOT preserves regularity. Each implies the next.
type Property int

// The properties. A child's occurrences are its fragments on the output side of a rule.
const (
	FinitelyCollapsing    Property = iota // a child occurs at most once
	FiniteSynchronization                 // a child's occurrences lie in one tree
	CopyFree                              // those of a child's occurrences that are not roots lie in one tree
)

func (p Property) String() string {
	return [...]string{"finitely collapsing", "finite synchronization", "copy-free"}[p]
}

// A Verdict says whether a grammar has a property. It is exact: no bound on k is involved.
type Verdict struct {
	Property Property
	// K is the least k such that the condition holds in Mᵏ and all higher powers, or 0 if there is none.
	K int
	// If there is none, the condition fails in the rule that is composed, from the top down, of Above,
	// one or more rounds of Cycle, and Below.
	Above, Cycle, Below []Culprit
}

// A Culprit is a rule that helps to break a property.
type Culprit struct {
	Line int // or 0
	Text string
}

// Holds reports whether the grammar has the property.
func (v Verdict) Holds() bool { return v.K > 0 }

// String is one line if the property holds, and is otherwise followed by a line for each culprit.
func (v Verdict) String() string {
	if v.Holds() {
		return fmt.Sprintf("%s: yes, k = %d", v.Property, v.K)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: no, at any depth a state can %s", v.Property,
		[...]string{"occur twice", "lie in two output trees", "lie below the roots of two output trees"}[v.Property])
	if slices.Equal(v.Below, v.Cycle) {
		v.Below = nil
	}
	for i, culprits := range [][]Culprit{v.Above, v.Cycle, v.Below} {
		for _, c := range culprits {
			fmt.Fprintf(&text, "\n  %-6s  %s", [...]string{"first", "repeat", "then"}[i], c)
		}
	}
	return text.String()
}

func (c Culprit) String() string {
	if c.Line == 0 {
		return c.Text
	}
	return fmt.Sprintf("line %d: %s", c.Line, c.Text)
}

// A Report says what kind of grammar one has.
type Report struct {
	Class    Class      // the narrowest
	Verdicts [3]Verdict // by Property
}

// PreservesRegularity reports whether the properties show that the image of a regular tree language is regular.
// They show nothing of an STSSG, whose input side can test subtrees for equality.
func (r Report) PreservesRegularity() bool { return r.Class != STSSG && r.Verdicts[CopyFree].Holds() }

func (r Report) String() string {
	conclusion := "not guaranteed"
	if r.PreservesRegularity() {
		conclusion = "yes"
	} else if r.Class == STSSG {
		conclusion += ", as the properties show it only of an MBOT"
	}
	return fmt.Sprintf("class: %s\n%s\n%s\n%s\npreserves regularity: %s\n", r.Class, r.Verdicts[0], r.Verdicts[1], r.Verdicts[2], conclusion)
}

// Regularity decides the three properties without building a power, in time linear in the number of rules.
// Rules that no derivation uses do not count.
func Regularity(g *Grammar) Report {
	report := Report{Class: g.Class()}
	graph := newPairGraph(usefulPart(g))
	for p := range report.Verdicts {
		report.Verdicts[p] = graph.verdict(Property(p))
	}
	return report
}

// An occurrence says in which output tree of a rule a variable lies, and whether below its root.
type occurrence struct {
	tree   int32
	buried bool
}

// A pairPattern stands for the rules of a state, in any power, in which some child has these two occurrences.
// Two occurrences are enough to break any of the properties.
type pairPattern struct {
	state State
	a, b  occurrence
}

func (p pairPattern) breaks(property Property) bool {
	apart := p.a.tree != p.b.tree
	return [...]bool{true, apart, apart && p.a.buried && p.b.buried}[property]
}

// A pairEdge says that a rule over one with the pattern from has the pattern to.
type pairEdge struct{ from, to, rule int32 }

type pairNode struct {
	pairPattern
	out    []pairEdge
	origin pairEdge // by which it was first found; from is -1 for a pattern of M⁰
	power  int      // the highest that has the pattern, unless it recurs
	recurs bool     // there is no highest
	loop   pairEdge // if it recurs, an edge from another that does
}

// A pairGraph has a path of k edges from a pattern of M⁰, the bare fragments of a state, to each pattern of Mᵏ.
type pairGraph struct {
	grammar *Grammar
	nodes   []pairNode
}

// A childUse says where a rule puts the fragments of one child. A deleted one has the tree -1.
type childUse struct {
	rule   int32
	places []occurrence
}

// childUses lists the uses of each state.
func childUses(g *Grammar, widths []int) [][]childUse {
	uses := make([][]childUse, len(g.States))
	for i, rule := range g.Rules {
		places := make([][]occurrence, len(rule.Children))
		for child, state := range rule.Children {
			places[child] = slices.Repeat([]occurrence{{tree: -1}}, widths[state])
			uses[state] = append(uses[state], childUse{int32(i), places[child]})
		}
		for at, output := range rule.Output {
			for _, variable := range variablesOf(output) {
				child, fragment := Ref(variable)
				places[child][fragment] = occurrence{int32(at), output.Variable == 0}
			}
		}
	}
	return uses
}

func newPairGraph(g *Grammar) *pairGraph {
	graph, index := &pairGraph{grammar: g}, map[pairPattern]int32{}
	find := func(pattern pairPattern, from, rule int32) pairEdge {
		to, found := index[pattern]
		if !found {
			to = int32(len(graph.nodes))
			index[pattern] = to
			graph.nodes = append(graph.nodes, pairNode{pairPattern: pattern, origin: pairEdge{from, to, rule}})
		}
		return pairEdge{from, to, rule}
	}
	_, widths := g.Widths()
	for state, width := range widths {
		for b := range int32(width) {
			for a := range b {
				find(pairPattern{State(state), occurrence{tree: a}, occurrence{tree: b}}, -1, -1)
			}
		}
	}
	uses := childUses(g, widths)
	for from := int32(0); int(from) < len(graph.nodes); from++ {
		below := graph.nodes[from].pairPattern
		for _, use := range uses[below.state] {
			a, b := use.places[below.a.tree], use.places[below.b.tree]
			if a.tree < 0 || b.tree < 0 {
				continue
			}
			a.buried, b.buried = a.buried || below.a.buried, b.buried || below.b.buried
			if a.tree > b.tree {
				a, b = b, a
			}
			edge := find(pairPattern{g.Rules[use.rule].State, a, b}, from, use.rule)
			graph.nodes[from].out = append(graph.nodes[from].out, edge)
		}
	}
	graph.measure()
	return graph
}

// measure finds longest paths in topological order. What that order never reaches lies on or after a cycle.
func (p *pairGraph) measure() {
	waiting := make([]int, len(p.nodes))
	for _, node := range p.nodes {
		for _, edge := range node.out {
			waiting[edge.to]++
		}
	}
	var ready []int32
	for i := range p.nodes {
		if waiting[i] == 0 {
			ready = append(ready, int32(i))
		}
	}
	for i := 0; i < len(ready); i++ {
		node := &p.nodes[ready[i]]
		for _, edge := range node.out {
			p.nodes[edge.to].power = max(p.nodes[edge.to].power, node.power+1)
			if waiting[edge.to]--; waiting[edge.to] == 0 {
				ready = append(ready, edge.to)
			}
		}
	}
	for i, node := range p.nodes {
		for _, edge := range node.out {
			if to := &p.nodes[edge.to]; waiting[i] > 0 && !to.recurs {
				to.recurs, to.loop = true, edge
			}
		}
	}
}

func (p *pairGraph) verdict(property Property) Verdict {
	k := 1
	for i, node := range p.nodes {
		if !node.breaks(property) {
			continue
		} else if node.recurs {
			return p.refutation(property, int32(i))
		}
		k = max(k, node.power+1)
	}
	return Verdict{Property: property, K: k}
}

// refutation walks down from a recurring pattern until it has gone round a cycle, and from there to M⁰.
func (p *pairGraph) refutation(property Property, at int32) Verdict {
	var path []Culprit
	var writer textWriter
	for _, name := range p.grammar.States {
		writer.names = append(writer.names, quoteName(name, endsState))
	}
	input, output := p.grammar.Widths()
	step := func(edge pairEdge) {
		rule := &p.grammar.Rules[edge.rule]
		writer.Reset()
		if err := writer.rule(rule, input, output); err != nil {
			writer.WriteString("a rule of " + writer.names[rule.State])
		}
		path, at = append(path, Culprit{rule.Line, writer.String()}), edge.from
	}
	visited := map[int32]int{}
	for visited[at] == 0 {
		visited[at] = len(path) + 1
		step(p.nodes[at].loop)
	}
	start, end := visited[at]-1, len(path)
	for p.nodes[at].origin.from >= 0 {
		step(p.nodes[at].origin)
	}
	return Verdict{Property: property, Above: path[:start:start], Cycle: path[start:end:end], Below: path[end:]}
}

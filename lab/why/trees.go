package why

import (
	"slices"
	"strconv"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/dot"
)

// A Rule is a step of a derivation. Its place in the list is the number on its nodes; the root is 0.
type Rule struct {
	Kind          string  `json:"kind"`
	Text          string  `json:"text"`
	Score         float64 `json:"score"`
	Discontiguous bool    `json:"discontiguous"`
}

// A derivation numbers the steps, and makes a source and a target tree of them.
type derivation struct {
	source, target           words
	rules                    []Rule
	sourceLinks, targetLinks map[core.Span]int // the highest step with each span
}

// step returns the tree of a step's source, and one for each fragment of its target.
func (d *derivation) step(step *core.Step) (source *dot.Phrase, target []*dot.Phrase) {
	link, label := len(d.rules), "S"
	if link > 0 {
		label = strconv.Itoa(link)
	}
	d.rules = append(d.rules, Rule{step.Kind, step.Rule, step.Score, step.Discontiguous()})
	source = &dot.Phrase{Label: label, Link: link, Discontiguous: step.Discontiguous()}
	for i := range step.Target {
		fragment := *source
		if step.Discontiguous() {
			fragment.Label += "." + strconv.Itoa(i+1)
		}
		target = append(target, &fragment)
	}
	var readBelow, writtenBelow []core.Span
	for i := range step.Children {
		child := &step.Children[i]
		above, fragments := d.step(child)
		source.Children = append(source.Children, above)
		for j, span := range child.Target {
			parent := target[max(0, slices.IndexFunc(step.Target, func(outer core.Span) bool { return holds(outer, span) }))]
			parent.Children = append(parent.Children, fragments[j])
		}
		readBelow, writtenBelow = append(readBelow, read(child)...), append(writtenBelow, child.Target...)
	}
	source.Words = d.source.own(read(step), readBelow)
	for i, span := range step.Target {
		target[i].Words = d.target.own([]core.Span{span}, writtenBelow)
		if link > 0 {
			d.sourceLinks[step.Source], d.targetLinks[span] = link, link
		}
	}
	return source, target
}

// read returns the source of a step and its children. Other steps' words may lie between those of a tuple.
func read(step *core.Step) []core.Span {
	if step.Words != nil && len(step.Children) == 0 {
		return step.Words
	}
	return []core.Span{step.Source}
}

// syntax converts a tree of the model's own. The highest node with the span of a step takes that step's link.
func syntax(n *core.Node, w words, links map[core.Span]int) *dot.Phrase {
	p := &dot.Phrase{Label: n.Label, Link: links[n.Span], Discontiguous: n.Discontiguous}
	delete(links, n.Span)
	var below []core.Span
	for i := range n.Children {
		if child := &n.Children[i]; child.Children != nil {
			p.Children, below = append(p.Children, syntax(child, w, links)), append(below, child.Span)
		}
	}
	p.Words = w.own([]core.Span{n.Span}, below)
	return p
}

package dot

import (
	"fmt"
	"strings"
)

// A Phrase is an inner node of one of two linked trees.
type Phrase struct {
	Label string
	// Link is shared with its counterparts in the other tree, and is 0 if there are none. It gives a node its colour
	// and the class "link-N".
	Link          int
	Discontiguous bool
	Words         []int // those right below it, by their place in the sentence
	Children      []*Phrase
}

// A Side is a sentence and the tree above it.
type Side struct {
	Words []string
	Root  *Phrase
}

var linkColours = []string{"#bfdbfe", "#bbf7d0", "#fbcfe8", "#ddd6fe", "#fed7aa", "#a5f3fc", "#d9f99d", "#fecaca"}

const (
	paleGrey = "#e2e8f0"
	green    = "#1b7046"
	purple   = "#9333ea"
)

// Linked draws two trees with their words face to face, and a dotted line for each pair of a source and a target word.
func Linked(source, target Side, alignment [][2]int) string {
	g := newGraph(`nodesep=0.14, ranksep=0.26, ordering=""`)
	above, below := g.row(source.Words), g.row(target.Words)
	g.phrase(source.Root, above, false)
	g.phrase(target.Root, below, true)
	for _, link := range alignment {
		g.printf(`  n%d -> n%d [arrowhead=none, style=dashed, color="%s", minlen=2]`, above[link[0]], below[link[1]], green)
	}
	if len(above) > 0 && len(below) > 0 { // The rows face each other even if no word is linked.
		g.printf("  n%d -> n%d [style=invis, weight=0, minlen=2]", above[0], below[0])
	}
	return g.close()
}

// row sets words side by side, in order, and returns their nodes.
func (g *graph) row(words []string) (nodes []int) {
	g.printf("{ rank=same")
	for i, word := range words {
		nodes = append(nodes, g.node(escape(word), paleAmber, ", fontsize=14, class=word"))
		if i > 0 {
			g.printf("  n%d -> n%d [style=invis]", nodes[i-1], nodes[i])
		}
	}
	g.printf("}")
	return nodes
}

func (g *graph) phrase(p *Phrase, words []int, upsideDown bool) int {
	fill, attributes := paleGrey, ""
	if p.Link > 0 {
		fill, attributes = linkColours[(p.Link-1)%len(linkColours)], fmt.Sprintf(`, class="link-%d"`, p.Link)
	}
	if p.Discontiguous {
		attributes += `, style="rounded,filled,dashed", penwidth=1.5, color="` + purple + `"`
	}
	parent := g.node(escape(p.Label), fill, attributes)
	branch := func(child int) {
		from, to := parent, child
		if upsideDown {
			from, to = to, from
		}
		g.printf("  n%d -> n%d [arrowhead=none, weight=2]", from, to)
	}
	for _, word := range p.Words {
		branch(words[word])
	}
	for _, child := range p.Children {
		branch(g.phrase(child, words, upsideDown))
	}
	return parent
}

// An Arc of a lattice reads a word. Its Note stands below that.
type Arc struct {
	From, To   int
	Word, Note string
	Chosen     bool
}

// Lattice draws arcs from left to right. Those that are chosen stand out, and have the class "chosen".
func Lattice(arcs []Arc) string {
	g := newGraph(`rankdir=LR, nodesep=0.3, ranksep=0.2, ordering=""`)
	g.printf(`node [shape=point, width=0.09, height=0.09, color="%s", fillcolor="%s"]`, grey, grey)
	for _, arc := range arcs {
		label := strings.TrimSuffix(escape(arc.Word)+`\n`+escape(arc.Note), `\n`)
		look := `fontcolor="#56625a"`
		if arc.Chosen {
			look = `class=chosen, penwidth=2.5, weight=20, fontname="Helvetica-Bold", color="` + green + `", fontcolor="` + green + `"`
			g.printf(`  n%d, n%d [fillcolor="%s"]`, arc.From, arc.To, green)
		}
		g.printf(`  n%d -> n%d [label="%s", fontsize=11, arrowsize=0.45, %s]`, arc.From, arc.To, label, look)
	}
	return g.close()
}

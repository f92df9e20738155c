// Package dot draws grammars, charts, derivations and trees in Graphviz's DOT language.
// Each function returns the text of one graph, in which users' words stay text. Start with [Tree] or [Grammar].
package dot

import (
	"fmt"
	"strings"
	"unicode"
)

// Colours: states and inner nodes are blue, words are amber.
const (
	ink       = "#1f2937"
	grey      = "#94a3b8"
	paper     = "#f8fafc"
	blue      = "#2563eb"
	paleBlue  = "#dbeafe"
	paleAmber = "#fef3c7"
)

// maxLine is how many characters of a line are shown.
const maxLine = 200

type graph struct {
	strings.Builder
	nodes int
}

func newGraph(attributes string) *graph {
	g := new(graph)
	g.printf("digraph {")
	g.printf(`graph [fontname=Helvetica, fontsize=11, fontcolor="%s", ordering=out, pad=0.2, %s]`, ink, attributes)
	g.printf(`node [fontname=Helvetica, fontsize=12, fontcolor="%s", shape=box, style="rounded,filled", penwidth=0, width=0.3, height=0.3, margin="0.1,0.05"]`, ink)
	g.printf(`edge [fontname=Helvetica, fontsize=9, fontcolor="%s", color="%s", arrowsize=0.6]`, blue, grey)
	return g
}

func (g *graph) printf(format string, args ...any) { fmt.Fprintf(g, format+"\n", args...) }

func (g *graph) close() string { return g.String() + "}\n" }

// node adds a node and returns its number. Users' words are only ever labels.
func (g *graph) node(label, fill, attributes string) int {
	g.nodes++
	g.printf(`  n%d [label="%s", fillcolor="%s"%s]`, g.nodes, label, fill, attributes)
	return g.nodes
}

// escape makes a line stand for itself in a label, where Graphviz expands both backslashes and HTML entities.
func escape(line string) string {
	var escaped strings.Builder
	for i, r := range []rune(line) {
		switch {
		case i == maxLine:
			return escaped.String() + "…"
		case r == '\\' || r == '"':
			escaped.WriteString(`\` + string(r))
		case r == '&':
			escaped.WriteString("&amp;")
		case unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF: // SVG cannot hold them
			escaped.WriteRune(unicode.ReplacementChar)
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

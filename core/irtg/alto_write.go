package irtg

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/tree"
)

var errNothingToWrite = errors.New("the grammar has no derivation, so it cannot be written")

// A printer gathers a whole file, so that nothing is written if a part cannot be.
type printer struct {
	strings.Builder
	quote func(name string) (string, error)
	err   error
}

func (p *printer) print(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
}

func (p *printer) name(name string) string {
	quoted, err := p.quote(name)
	if p.err == nil {
		p.err = err
	}
	return quoted
}

// list prints n items in parentheses, or nothing if there are none.
func (p *printer) list(n int, separator string, item func(i int)) {
	before := "("
	for i := range n {
		p.print(before)
		item(i)
		before = separator
	}
	if n > 0 {
		p.print(")")
	}
}

// stateNames spells the states so that they differ from each other and from what is taken.
// Their names carry no meaning, so one that the format cannot hold is changed.
func (p *printer) stateNames(states []string, taken map[string]bool) []string {
	names := make([]string, len(states))
	for i, name := range states {
		if _, err := p.quote(name); err != nil {
			name = strings.NewReplacer(`"`, "''", "\n", " ").Replace(name)
		}
		for name == "" || taken[name] {
			name += "_" + strconv.Itoa(i)
		}
		taken[name], names[i] = true, p.name(name)
	}
	return names
}

func (p *printer) flush(w io.Writer) error {
	if p.err == nil {
		_, p.err = io.WriteString(w, p.String())
	}
	return p.err
}

// formatWeight is exact, and has no plus sign in its exponent, which Alto would refuse.
func formatWeight(weight float64) string {
	return strings.Replace(strconv.FormatFloat(weight, 'g', -1, 64), "+", "", 1)
}

func altoName(name string) (string, error) {
	if name == "interpretation" || name == "feature" {
		return "'" + name + "'", nil
	} else if strings.Contains(name, "'") && strings.Contains(name, `"`) || strings.Contains(name, "\n") {
		return "", fmt.Errorf("the symbol %q cannot be quoted in Alto's format", name)
	}
	return tree.Quote(name), nil
}

// WriteAlto writes g in Alto's .irtg format.
func (g *Grammar) WriteAlto(w io.Writer) error {
	if !slices.ContainsFunc(g.Rules, g.startsWith()) {
		return errNothingToWrite
	}
	p := printer{quote: altoName}
	for _, in := range g.Interpretations {
		p.print("interpretation ", p.name(in.Name), ": ", altoPackage, string(in.Algebra), "\n")
	}
	for _, feature := range g.Features {
		p.print("feature ", feature, "\n")
	}
	states, starts := p.stateNames(g.States, map[string]bool{}), g.startsWith()
	for _, rule := range g.Rules {
		p.print("\n", states[rule.State])
		if starts(rule) {
			p.print("!")
		}
		p.print(" -> ", p.name(rule.Label))
		p.list(len(rule.Children), ", ", func(i int) { p.print(states[rule.Children[i]]) })
		p.print(" [", formatWeight(rule.Weight), "]\n")
		for _, in := range g.Interpretations {
			p.print("  [", p.name(in.Name), "] ")
			p.altoTerm(in.Homomorphism[rule.Label])
			p.print("\n")
		}
	}
	return p.flush(w)
}

// startsWith returns a test of whether a rule is one of a final state.
func (g *RTG) startsWith() func(Rule) bool {
	final := make([]bool, len(g.States))
	for _, state := range g.Final {
		final[state] = true
	}
	return func(rule Rule) bool { return final[rule.State] }
}

func (p *printer) altoTerm(term *tree.Tree) {
	if term.Variable > 0 {
		p.print("?", strconv.Itoa(term.Variable))
		return
	}
	p.print(p.name(term.Label))
	p.list(len(term.Children), ", ", func(i int) { p.altoTerm(term.Children[i]) })
}

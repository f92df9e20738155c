package conformance

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/core/tree"
)

// A cdecIRTG restates one of cdec's other formalisms. Its labels are indexes into features.
type cdecIRTG struct {
	cdecCase
	alto     string
	features []map[string]float64
}

// add takes a rule whose output has [n] for its n-th child.
func (g *cdecIRTG) add(state string, children, output []string, features string) {
	values, score := g.cdecCase.features(features), 0.0
	for name, value := range values {
		score += g.weights()[name] * value
	}
	rule, term := tree.New("r"+strconv.Itoa(len(g.features))), tree.New("conc"+strconv.Itoa(len(output)))
	for _, child := range children {
		rule.Children = append(rule.Children, tree.New(child))
	}
	for _, word := range output {
		part := tree.New(word)
		if n, err := strconv.Atoi(strings.Trim(word, "[]")); err == nil {
			part = tree.Var(n)
		}
		term.Children = append(term.Children, part)
	}
	if state == "S" {
		state += "!"
	}
	g.alto += fmt.Sprintf("%s -> %s [%g]\n[out] %s\n", state, rule, math.Exp(score), term)
	g.features = append(g.features, values)
}

func (g *cdecIRTG) list(inputs map[string]irtg.Value) (all []cdecEntry) {
	grammar, err := irtg.ReadAlto(strings.NewReader(g.alto + "\n"))
	g.check(err)
	out, err := grammar.Interpretation("out")
	g.check(err)
	forest, err := grammar.ParseForest(inputs)
	g.check(err)
	for derivation, err := range forest.Derivations() {
		g.check(err)
		value, err := out.Evaluate(derivation.Tree)
		g.check(err)
		entry := cdecEntry{value.String(), map[string]float64{}, derivation.LogWeight}
		g.addFeatures(entry.features, derivation.Tree)
		all = append(all, entry)
	}
	return all
}

func (g *cdecIRTG) check(err error) {
	if err != nil {
		g.Fatalf("%v in\n%s", err, g.alto)
	}
}

func (g *cdecIRTG) addFeatures(sums map[string]float64, derivation *tree.Tree) {
	for name, value := range g.features[int(number(g, derivation.Label[1:]))] {
		sums[name] += value
	}
	for _, child := range derivation.Children {
		g.addFeatures(sums, child)
	}
}

const cdecOutput = "interpretation out: de.up.ling.irtg.algebra.WideStringAlgebra\n"

// monolingual lists the derivations of input.cfg.
func (c cdecCase) monolingual() []cdecEntry {
	g := cdecIRTG{cdecCase: c, alto: cdecOutput}
	for _, line := range c.lines("input.cfg") {
		fields := strings.Split(line+" |||", "|||")
		var children []string
		output := strings.Fields(fields[1])
		for i, word := range output {
			if word[0] == '[' {
				children = append(children, strings.Trim(word, "[]"))
				output[i] = fmt.Sprintf("[%d]", len(children))
			}
		}
		g.add(strings.Trim(fields[0], "[] "), children, output, fields[2])
	}
	return g.list(nil)
}

func TestCdecMonolingualGrammar(t *testing.T) {
	c := cdecCase{t, "cfg_rescore"}
	c.matchGold(c.monolingual())
}

// The forest's strings become the paths of a lattice, and the phrases rules that glue joins.
func TestCdecForestThroughPhraseTable(t *testing.T) {
	c := cdecCase{t, "ftrans"}
	paths, first, rest := c.monolingual(), "", ""
	for i, path := range paths {
		words, features := strings.Fields(path.text), ""
		for name, value := range path.features {
			features += fmt.Sprintf("'%s':%g,", name, value)
		}
		first += fmt.Sprintf("('%s',{%s},%d),", words[0], features, i+1)
		rest += fmt.Sprintf("(('%s',0,%d),),", words[1], len(paths)-i)
	}
	rules, err := scfg.Read(strings.NewReader("[X] ||| " + strings.Join(c.lines("ftrans.pt"), "\n[X] ||| ")))
	if err != nil {
		t.Fatal(err)
	}
	c.matchGold(c.decoder(rules, c.weights(), true, decoder.StudyOptions{})("(("+first+"),"+rest+")", 1000), "Glue", "WordPenalty")
}

// bracketed reads (S [NP] (PUNC .)), and returns the labels of its variables too.
func bracketed(text string) (whole *tree.Tree, variables []string) {
	stack := []*tree.Tree{{}}
	for token := range strings.FieldsSeq(strings.ReplaceAll(text, ")", " )")) {
		top, node := stack[len(stack)-1], tree.New(strings.TrimPrefix(token, "("))
		switch token[0] {
		case ')':
			stack = stack[:len(stack)-1]
			continue
		case '(':
			stack = append(stack, node)
		case '[':
			variables = append(variables, strings.Trim(token, "[]"))
			node = tree.Var(len(variables))
		}
		top.Children = append(top.Children, node)
	}
	return stack[0].Children[0], variables
}

func TestCdecTreeToString(t *testing.T) {
	c := cdecCase{t, "t2s"}
	const algebra = "de.up.ling.irtg.algebra.TreeAlgebra"
	g := cdecIRTG{cdecCase: c, alto: cdecOutput + "interpretation in: " + algebra + "\n"}
	for _, line := range c.lines("grammar.t2s") {
		fields := strings.Split(line, "|||")
		term, children := bracketed(fields[0])
		g.add(term.Label, children, strings.Fields(fields[1]), fields[2])
		g.alto += fmt.Sprintf("[in] %s\n", term)
	}
	input, _ := bracketed(c.lines("input.txt")[0])
	got := g.list(map[string]irtg.Value{"in": {Algebra: irtg.Trees, Trees: []*tree.Tree{input}}})
	if float64(len(got)) != c.statistics("-lm_paths")[0] || got[0].text != c.lines("gold.stdout")[0] {
		t.Errorf("got %v", got)
	}
}

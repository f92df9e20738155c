package scfg

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// A Format says how the lines of a rule table are laid out, and what their numbers mean.
type Format string

// The formats.
const (
	// ByShape is cdec's or Moses', whichever the first rule looks like. Joshua's look like cdec's.
	ByShape Format = ""
	// CDec tables have values that are used as they are. A phrase table leaves out the label.
	CDec Format = "cdec"
	// CFG is cdec's monolingual grammar: it leaves out the target side, which is the source side again.
	CFG Format = "cfg"
	// Joshua tables have costs: a bare value is negated.
	Joshua Format = "joshua"
	// Moses tables, hierarchical or of phrases, have probabilities: their natural logarithms are used.
	Moses Format = "moses"
)

// Check refuses a name that is not that of a format.
func (f Format) Check() error {
	if !slices.Contains([]Format{ByShape, CDec, CFG, Joshua, Moses}, f) {
		return fmt.Errorf("the format is cdec, cfg, joshua or moses, not %q", string(f))
	}
	return nil
}

// DensePrefix and a position from 0 name a value that has no name of its own.
const DensePrefix = "PhraseModel_"

// recognise chooses the reader of all rules by the first.
func (p *parser) recognise(fields [][]byte) error {
	first, rest, found := cut(fields)
	second, rest, _ := cut(rest)
	third, _, more := cut(rest)
	labelled := len(first) == 1 && endsInLabel(first)
	hierarchical := len(first) > 1 && endsInLabel(first) && endsInLabel(second)
	values, named := 0, 0
	for _, field := range third {
		equals := bytes.LastIndexByte(field, '=')
		if _, err := number(string(field[equals+1:])); err == nil {
			values, named = values+1, named+min(max(equals, 0), 1)
		}
	}
	switch {
	case labelled && string(first[0]) == "[MBOT]":
		return errors.New("an MBOT table has no synchronous context-free rules")
	case p.format == ByShape && isTree(first):
		return errors.New("a tree-to-string table has no synchronous context-free rules")
	case p.format == Moses && labelled:
		return errors.New("this rule starts with its label, as cdec's and Joshua's do, but the table should be Moses'")
	case p.format == CFG, p.format == ByShape && labelled && named > 0 && named == len(third) && !more:
		p.format, p.rule = CFG, p.monolingualRule
	case labelled, p.format != Moses && !hierarchical && (!found || values < len(third)):
		if p.rule = p.labelledRule; p.format == ByShape {
			p.format = CDec
		}
	case hierarchical:
		p.format, p.rule = Moses, p.mosesRule
	case p.format == CDec, p.format == ByShape && (named > 0 || values == 0):
		p.format, p.rule = CDec, p.phrase
	default:
		p.format, p.rule = Moses, p.mosesPhrase
	}
	return nil
}

func endsInLabel(side [][]byte) bool {
	if len(side) == 0 {
		return false
	}
	label, number, _ := nonterminal(side[len(side)-1])
	return len(label) > 0 && number == 0
}

// isTree tells (NP [DT] (NN casa)) from a tokenised phrase, whose brackets stand alone.
func isTree(side [][]byte) bool {
	return len(side) > 1 && len(side[0]) > 1 && side[0][0] == '(' && bytes.HasSuffix(side[len(side)-1], []byte(")"))
}

// Package xliff finds the segments of XLIFF 1.2 and 2.0 files.
package xliff

import (
	"cmp"

	"github.com/treeling-mt/treeling/internal/xmltree"
)

// The marks of a machine's translation: a state-qualifier in 1.2, and a subState in 2.0.
const (
	MachineQualifier = "mt-suggestion"
	MachineSubState  = "treeling:needs-review"
)

// A Unit is a trans-unit of 1.2 or a segment of 2.0.
type Unit struct {
	*xmltree.Node
	Source, Target *xmltree.Node // Source is the seg-source, if there is one; Target may be nil
	From, To       string        // as the file states them, if it does
}

// A Segment is an element with text, and the one with its translation or nil.
type Segment struct{ Source, Target *xmltree.Node }

// Each calls use for each unit in the text of a file.
func Each(text string, use func(Unit) error) error {
	return xmltree.Each(text, "xliff", []string{"trans-unit", "unit"}, func(n *xmltree.Node) error {
		nodes := []*xmltree.Node{n}
		if n.Name == "unit" {
			nodes = n.All("segment")
		}
		for _, n := range nodes {
			u := Unit{Node: n, Source: cmp.Or(n.First("seg-source"), n.First("source")), Target: n.First("target")}
			if u.Source == nil {
				continue
			}
			u.From = cmp.Or(n.Inherited("source-language"), n.Inherited("srcLang"), u.Source.Attribute("lang"))
			if u.To = cmp.Or(n.Inherited("target-language"), n.Inherited("trgLang")); u.To == "" && u.Target != nil {
				u.To = u.Target.Attribute("lang")
			}
			if err := use(u); err != nil {
				return err
			}
		}
		return nil
	})
}

// Version2 reports a unit of XLIFF 2.
func (u Unit) Version2() bool { return u.Name == "segment" }

// Locked reports a unit that is not to be translated.
func (u Unit) Locked() bool { return u.Inherited("translate") == "no" }

// State returns the state of the translation, and what qualifies it.
func (u Unit) State() (state, detail string) {
	if u.Version2() {
		return u.Attribute("state"), u.Attribute("subState")
	} else if u.Target == nil {
		return "", ""
	}
	return u.Target.Attribute("state"), u.Target.Attribute("state-qualifier")
}

// Segments pairs the marked segments of a unit by their ids. Unless both sides have some, the unit is one segment.
func (u Unit) Segments() (segments []Segment) {
	targets := map[string]*xmltree.Node{}
	for _, mark := range marks(nil, u.Target) {
		targets[mark.Attribute("mid")] = mark
	}
	for _, mark := range marks(nil, u.Source) {
		segments = append(segments, Segment{mark, targets[mark.Attribute("mid")]})
	}
	if len(segments) == 0 || len(targets) == 0 {
		return []Segment{{u.Source, u.Target}}
	}
	return segments
}

// IsSegment reports the mark of a segment in 1.2.
func IsSegment(n *xmltree.Node) bool { return n.Name == "mrk" && n.Attribute("mtype") == "seg" }

func marks(found []*xmltree.Node, n *xmltree.Node) []*xmltree.Node {
	if n == nil {
		return found
	} else if IsSegment(n) {
		return append(found, n)
	}
	for _, child := range n.Children {
		found = marks(found, child)
	}
	return found
}

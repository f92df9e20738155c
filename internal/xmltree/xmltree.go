// Package xmltree reads the units of an XML file one at a time, as trees that know where they stand in its text.
package xmltree

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/internal/charset"
)

// The limits that keep the time and memory for a file in step with its length.
const (
	MaxDepth      = 256
	MaxAttributes = 256     // of an element
	MaxUnitNodes  = 100_000 // elements and runs of text
)

// A Node is an element, or Text if it has no Name.
type Node struct {
	Name, Text string
	Parent     *Node
	Children   []*Node // only inside a unit
	Line       int
	// The start tag is at [Start, Inner), and the end tag, which <x/> lacks, at [Close, End).
	Start, Inner, Close, End int

	attributes []xml.Attr
}

// Attribute returns the value of an attribute, whatever its prefix, or "".
func (n *Node) Attribute(name string) string {
	for _, a := range n.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// Inherited returns an attribute of the nearest element that has it, from n outwards.
func (n *Node) Inherited(name string) string {
	for ; n != nil; n = n.Parent {
		if value := n.Attribute(name); value != "" {
			return value
		}
	}
	return ""
}

// All returns the children that have a name.
func (n *Node) All(name string) (found []*Node) {
	for _, child := range n.Children {
		if child.Name == name {
			found = append(found, child)
		}
	}
	return found
}

// First returns the first child that has a name, or nil.
func (n *Node) First(name string) *Node {
	if all := n.All(name); all != nil {
		return all[0]
	}
	return nil
}

var declaration = regexp.MustCompile(`\A\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// Decode returns the text of an XML file's bytes, and its encoding.
func Decode(data string) (string, encoding.Encoding, error) { return charset.Decode(data, declaration) }

// Each calls use for each element that is named as one of the units. The document's element must be root.
func Each(text, root string, units []string, use func(*Node) error) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // Decode has seen to it
	var open, unit *Node
	for depth, nodes, rooted := 0, 0, false; ; {
		line, _ := decoder.InputPos()
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		end := int(decoder.InputOffset())
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return &lines.Error{Line: syntax.Line, Err: errors.New("not well-formed XML: " + syntax.Msg)}
		} else if errors.Is(err, io.EOF) {
			if rooted {
				return nil
			}
			return fmt.Errorf("there is no <%s> element", root)
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = &Node{Name: token.Name.Local, Parent: open, Line: line, Start: start, Inner: end, attributes: token.Attr}
			if depth, rooted = depth+1, true; depth > MaxDepth {
				err = fmt.Errorf("elements nest more than %d deep", MaxDepth)
			} else if len(token.Attr) > MaxAttributes {
				err = fmt.Errorf("an element has more than %d attributes", MaxAttributes)
			} else if depth == 1 && open.Name != root {
				err = fmt.Errorf("expected <%s>, not <%s>", root, open.Name)
			} else if unit != nil {
				open.Parent.Children, nodes = append(open.Parent.Children, open), nodes+1
			} else if slices.Contains(units, open.Name) {
				unit, nodes = open, 0
			}
		case xml.EndElement:
			if open.Close, open.End = start, end; open == unit {
				line, unit, err = unit.Line, nil, use(unit)
			}
			open, depth = open.Parent, depth-1
		case xml.CharData:
			if unit != nil {
				open.Children = append(open.Children, &Node{Text: string(token), Parent: open, Start: start, End: end})
				nodes++
			}
		}
		if unit != nil && nodes > MaxUnitNodes {
			line, err = unit.Line, fmt.Errorf("this <%s> has more than %d elements and runs of text", unit.Name, MaxUnitNodes)
		}
		if err != nil {
			return &lines.Error{Line: line, Err: err}
		}
	}
}

package grammar

import (
	"errors"
	"strconv"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/tree"
)

const treesKind = "trees"

// The codes of a shape, which lists some trees in pre-order. Each further code opens a node with a label.
const (
	leafCode = iota
	closeCode
	firstLabelCode
)

// Shapes holds the Trees of a packed grammar's rules. Without their words few differ, and each is stored once.
type Shapes struct {
	labels         blob.Strings
	codes          blob.Column
	starts         blob.Starts
	source, target blob.Keys // by rule
}

// PackTrees returns the blob of the Trees of a table's rules, in the order that Pack returned, or
// nil if none has any. It is tied to the grammar's blob by that one's checksum.
func PackTrees(t *Table, order []int32, checksum uint32) ([]byte, error) {
	p := shapePacker{labelCodes: map[string]int32{}, shapes: map[string]int32{"": 0}, lengths: []int32{0}}
	source, target := make([]int32, len(order)), make([]int32, len(order))
	for id, i := range order {
		if rule := &t.Rules[i]; rule.Trees != nil {
			if !rule.treesFit() {
				return nil, errors.New("the leaves of rule " + strconv.Itoa(int(i)+1) + "'s trees are not its words and gaps")
			}
			source[id], target[id] = p.shape(rule.Trees.Source), p.shape(rule.Trees.Target)
		}
	}
	if len(p.codes) == 0 {
		return nil, nil
	}
	var w blob.Writer
	w.Column("grammar", []int32{int32(checksum)})
	w.Strings("labels", p.labels)
	w.Column("shapes", p.codes)
	w.Column("shapes/n", p.lengths)
	w.Keys("source", source)
	w.Keys("target", target)
	return w.Finish(treesKind), nil
}

func (r *Rule) treesFit() bool {
	source, rest := 0, r.Target
	for _, t := range r.Trees.Source {
		source += len(t.Leaves(nil))
	}
	skipBreaks := func() {
		for len(rest) > 0 && rest[0] == forest.Break {
			rest = rest[1:]
		}
	}
	for _, t := range r.Trees.Target {
		skipBreaks()
		for range t.Leaves(nil) {
			if len(rest) == 0 || rest[0] == forest.Break {
				return false
			}
			rest = rest[1:]
		}
	}
	skipBreaks()
	return source == len(r.Source) && len(rest) == 0
}

type shapePacker struct {
	labels             []string
	labelCodes, shapes map[string]int32
	codes, lengths     []int32
	key                []byte
}

// shape returns the number of the shape of some trees, which it adds if it is new.
func (p *shapePacker) shape(trees []*tree.Tree) int32 {
	start := len(p.codes)
	p.write(trees)
	p.key = p.key[:0]
	for _, code := range p.codes[start:] {
		p.key = append(p.key, byte(code), byte(code>>8), byte(code>>16), byte(code>>24))
	}
	id, known := p.shapes[string(p.key)]
	if known {
		p.codes = p.codes[:start]
		return id
	}
	id = int32(len(p.lengths))
	p.shapes[string(p.key)], p.lengths = id, append(p.lengths, int32(len(p.codes)-start))
	return id
}

func (p *shapePacker) write(trees []*tree.Tree) {
	for _, t := range trees {
		if len(t.Children) == 0 {
			p.codes = append(p.codes, leafCode)
			continue
		}
		if p.labelCodes[t.Label] == 0 {
			p.labelCodes[t.Label], p.labels = int32(firstLabelCode+len(p.labels)), append(p.labels, t.Label)
		}
		p.codes = append(p.codes, p.labelCodes[t.Label])
		p.write(t.Children)
		p.codes = append(p.codes, closeCode)
	}
}

// OpenShapes checks a blob made by PackTrees. It also returns the checksum of the grammar that it belongs to.
func OpenShapes(data []byte) (s *Shapes, checksum uint32, err error) {
	r := blob.Open(data, treesKind)
	s = &Shapes{labels: r.Strings("labels")}
	s.codes = r.Column("shapes", firstLabelCode+max(s.labels.Len(), 0))
	s.starts = r.Starts("shapes/n", 0, s.codes.Len())
	s.source, s.target = r.Keys("source", s.starts.Len()), r.Keys("target", s.starts.Len())
	owner := r.Bits("grammar")
	if r.Require(owner.Len() == 1, "grammar"); r.Require(s.source.Len() == s.target.Len(), "target") && r.Err() == nil {
		checksum = uint32(owner.At(0))
		r.Require(s.balanced(), "shapes")
	}
	return s, checksum, r.Err()
}

func (s *Shapes) balanced() bool {
	for shape := range s.starts.Len() {
		depth := 0
		for i := s.starts[shape]; i < s.starts[shape+1] && depth >= 0 && depth <= tree.MaxDepth; i++ {
			if code := s.codes.At(i); code == closeCode {
				depth--
			} else if code != leafCode {
				depth++
			}
		}
		if depth != 0 {
			return false
		}
	}
	return true
}

// Len is the number of rules.
func (s *Shapes) Len() int { return s.source.Len() }

// Source returns the shape of a rule's source side.
func (s *Shapes) Source(rule int32) Shape { return s.shape(s.source.At(rule)) }

// Target returns the shape of a rule's target side.
func (s *Shapes) Target(rule int32) Shape { return s.shape(s.target.At(rule)) }

func (s *Shapes) shape(id int32) Shape { return Shape{s, s.starts[id], s.starts[id+1]} }

// A Shape reads the trees of one side, leaf by leaf. The zero value has no nodes.
type Shape struct {
	shapes  *Shapes
	at, end int32
}

// Done reports whether nothing is left to read.
func (s *Shape) Done() bool { return s.at == s.end }

// Open returns the label of the next node that starts at the next leaf. If there is none, it passes that leaf.
func (s *Shape) Open() (label string, ok bool) {
	if s.Done() {
		return "", false
	}
	code := s.shapes.codes.At(s.at)
	if s.at++; code < firstLabelCode {
		return "", false
	}
	return s.shapes.labels.At(code - firstLabelCode), true
}

// Close reports whether one more node ends with the leaf that was passed.
func (s *Shape) Close() bool {
	if s.Done() || s.shapes.codes.At(s.at) != closeCode {
		return false
	}
	s.at++
	return true
}

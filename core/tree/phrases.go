package tree

import (
	"cmp"
	"slices"
	"strings"
)

// A Span is a label over the words from Start up to, and without, End.
type Span struct {
	Start, End int
	Label      string
}

// Spans returns the constituents of the tree, tags included, each after those that it contains.
func (t *Tree) Spans() []Span {
	if t == nil {
		return nil
	}
	spans, _ := t.appendSpans(nil, 0)
	return spans
}

func (t *Tree) appendSpans(spans []Span, start int) (_ []Span, end int) {
	if len(t.Children) == 0 {
		return spans, start + 1
	}
	end = start
	for _, child := range t.Children {
		spans, end = child.appendSpans(spans, end)
	}
	return append(spans, Span{start, end, t.Label}), end
}

// Tree returns the sentence as a phrase structure, or nil if it is not parsed. Each word stands under
// its tag, and heads a phrase that takes in its dependents. Arcs that cross are lifted, so the
// leaves are the words in their order.
func (s *Sentence) Tree() *Tree {
	if len(s.Words) == 0 || s.Words[0].Head == NoHead {
		return nil
	}
	dependents := s.projective()
	if roots := dependents[0]; len(roots) == 1 {
		return s.phrase(roots[0], dependents)
	}
	root := New("ROOT")
	for _, word := range dependents[0] {
		root.Children = append(root.Children, s.phrase(word, dependents))
	}
	return root
}

// projective returns the dependents of each word by its number, in order. From the leaves up, a word keeps
// the phrases below it that it reaches without a gap, and hands the others to its own head.
func (s *Sentence) projective() [][]int {
	dependents := make([][]int, len(s.Words)+1)
	for i, word := range s.Words {
		dependents[word.Head] = append(dependents[word.Head], i+1)
	}
	// A finished phrase is known at both its ends, and is offered to the words above it until one takes it.
	type phrase struct{ head, first, last, finished int }
	edges, clock := make([]phrase, len(s.Words)+2), 0
	var visit func(word int)
	visit = func(word int) {
		entered := clock
		for _, dependent := range dependents[word] {
			visit(dependent)
		}
		clock++
		p, kept := phrase{word, word, word, clock}, dependents[word][:0]
		for p.first > 0 && edges[p.first-1].finished > entered {
			kept, p.first = append(kept, edges[p.first-1].head), edges[p.first-1].first
		}
		slices.Reverse(kept)
		for edges[p.last+1].finished > entered {
			kept, p.last = append(kept, edges[p.last+1].head), edges[p.last+1].last
		}
		dependents[word], edges[p.first], edges[p.last] = kept, p, p
	}
	visit(0)
	return dependents
}

func (s *Sentence) phrase(head int, dependents [][]int) *Tree {
	word := &s.Words[head-1]
	tag := cmp.Or(word.UPOS, word.XPOS, "X")
	node, label := New(tag, New(word.Form)), phraseLabel(tag)
	below := dependents[head]
	if len(below) == 0 && label != "NP" {
		return node
	}
	var children []*Tree
	subject := -1
	at, _ := slices.BinarySearch(below, head)
	for i, number := range below {
		children = append(children, s.phrase(number, dependents))
		switch relation := s.relation(number); {
		case strings.Contains(relation, "subj") || relation == "expl" || relation == "sb":
			if label = "S"; i < at {
				subject = i
			}
		case relation == "case" && label == "NP" && s.Words[number-1].UPOS == "ADP":
			label = "PP"
		}
	}
	children = slices.Insert(children, at, node)
	switch {
	case subject >= 0:
		// The predicate runs from the subject to the punctuation that ends the clause.
		end := len(children)
		for end > at+1 && children[end-1].Label == "PUNCT" {
			end--
		}
		children = group(children, subject+1, end, "VP")
	case label == "PP" && at > 0 && children[0].Label == "ADP":
		children = group(children, 1, len(children), "NP")
	}
	return New(label, children...)
}

func group(children []*Tree, from, to int, label string) []*Tree {
	return slices.Replace(children, from, to, New(label, slices.Clone(children[from:to])...))
}

// relation is that of a word without its subtype: nsubj for nsubj:pass.
func (s *Sentence) relation(number int) string {
	relation, _, _ := strings.Cut(s.Words[number-1].Relation, ":")
	return strings.ToLower(relation)
}

// phraseLabel names the phrase that a tag heads. Few names make a grammar whose rules fit together.
func phraseLabel(tag string) string {
	switch tag {
	case "NOUN", "PROPN", "PRON":
		return "NP"
	case "VERB", "AUX":
		return "VP"
	case "ADP":
		return "PP"
	case "NUM":
		return "QP"
	}
	return tag + "P"
}

package grammar

import (
	"errors"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/forest"
)

// MaxSource is the most words and gaps on a rule's source side.
const MaxSource = 1000

// ErrMisfit is the error for a rule that Fits refuses.
var ErrMisfit = errors.New("corrupt: a rule's output does not fit its source side")

// isShallow reports whether the trie is whole levels, one after another, and no deeper than MaxSource.
func (g *Grammar) isShallow() bool {
	end := int32(1)
	for range MaxSource {
		end = g.children[end]
	}
	return int(end) == g.symbols.Len()
}

// unaryRulesLeadUp reports whether a parser that applies them in the order of labels comes to an end.
func (g *Grammar) unaryRulesLeadUp() bool {
	for below := range int32(len(g.Labels)) {
		unary := g.Extend(g.Root(), Gap(below))
		for rule := unary.FirstRule; rule < unary.EndRule; rule++ {
			if g.label(rule) <= below {
				return false
			}
		}
	}
	return true
}

// Discontiguous reports whether any rule may write several fragments.
func (g *Grammar) Discontiguous() bool { return slices.Contains(g.streams[0].specials, forest.Break) }

// countFragments takes each label's number from its first rule, and reports whether none is too large.
func (g *Grammar) countFragments() bool {
	g.fragments = slices.Repeat([]int{1}, len(g.Labels))
	if !g.Discontiguous() {
		return true
	}
	counted := make([]bool, len(g.Labels))
	for rule := range int32(g.Len()) {
		if label := g.label(rule); !counted[label] {
			counted[label] = true
			for _, symbol := range g.Output(nil, rule, 0) {
				if symbol == forest.Break {
					g.fragments[label]++
				}
			}
		}
	}
	return slices.Max(g.fragments) <= forest.MaxFragments
}

// Fragments is how many the rules of a label write.
func (g *Grammar) Fragments(label int32) int { return g.fragments[label] }

// Fits reports whether the rules [first, end) suit a source side of some length, whose gaps hold so many
// fragments each. A rule may use a fragment once, writes as many as its label has, and links within the side.
func (g *Grammar) Fits(first, end int32, length int, gaps []int) bool {
	var space [8]uint16
	for rule := first; rule < end; rule++ {
		for i := range g.streams {
			unused := space[:0]
			for _, fragments := range gaps {
				unused = append(unused, 1<<fragments-1)
			}
			if !g.streams[i].fits(rule, unused, g.fragments[g.label(rule)]) {
				return false
			}
		}
	}
	for i, last := g.streams[0].starts[first], g.streams[0].starts[end]; i < last && g.links.Len() > 0; i++ {
		if int(g.links.At(i)) > length {
			return false
		}
	}
	return true
}

// fits takes, for each gap, a bit for each of its fragments.
func (s *stream) fits(rule int32, unused []uint16, fragments int) bool {
	for i, end := s.starts[rule], s.starts[rule+1]; i < end; i++ {
		switch code := int(s.symbols.At(i)); {
		case code >= len(s.specials):
		case s.specials[code] == forest.Break:
			fragments--
		default:
			child, fragment := s.specials[code].Child()
			if child >= len(unused) || unused[child]>>fragment&1 == 0 {
				return false
			}
			unused[child] &^= 1 << fragment
		}
	}
	return fragments == 1
}

// findsAll reports whether each word is listed once, and where Lookup seeks it.
func (v *Vocabulary) findsAll() bool {
	for id := range int32(v.Len()) {
		if found, _ := v.Lookup([]byte(v.Word(id))); found != id {
			return false
		}
	}
	return true
}

// Verify checks the order of the words, and asks Fits of every rule.
func (g *Grammar) Verify() (err error) {
	if !g.Source.findsAll() {
		return blob.Misfit("source")
	} else if !g.Target.findsAll() {
		return blob.Misfit("target")
	}
	var gaps []int
	g.walk(0, make([]int32, 0, MaxSource), func(source []int32, first, end int32) {
		gaps = gaps[:0]
		for _, symbol := range source {
			if symbol < 0 {
				gaps = append(gaps, g.fragments[Gap(symbol)])
			}
		}
		if !g.Fits(first, end, len(source), gaps) {
			err = ErrMisfit
		}
	})
	return err
}

package analogy

import (
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/guess"
)

const (
	maxJoints    = 7
	longestJoint = 2 // bytes
)

// compounds learns what joins the parts of a compound, and how often a word that can be split means what its parts do.
func (l *lexicon) compounds() (joints []guess.Edit, parts [guess.LongPart + 1]float32) {
	right, tried := map[sides]float32{}, map[sides]float32{}
	var rightByLength, triedByLength [len(parts)]float32
	l.eachSplit(func(joint sides, shortest int, ok bool) {
		tried[joint]++
		plain := joint == sides{}
		if plain {
			triedByLength[shortest]++
		}
		if ok {
			if right[joint]++; plain {
				rightByLength[shortest]++
			}
		}
	})
	for length := guess.ShortestPart; length < len(parts); length++ {
		parts[length] = max(parts[length-1], rightByLength[length]/(triedByLength[length]+doubt))
	}
	chance := func(joint sides) float32 { return right[joint] / (tried[joint] + doubt) }
	for _, joint := range commonest(right, max(1, right[sides{}]/100), maxJoints) {
		joints = append(joints, joint.with(chance(joint)/max(chance(joint), chance(sides{}))))
	}
	return joints, parts
}

// eachSplit calls use for each way to read a word as two, and says whether its translation bears that out.
func (l *lexicon) eachSplit(use func(joint sides, shortest int, ok bool)) {
	// By a word without its last letter, which a compound may drop.
	clipped := map[string][]*entry{}
	for i, e := range l.entries {
		if stem := e.word[:len(e.word)-1]; e.word[len(stem)] < 0x80 {
			clipped[stem] = append(clipped[stem], &l.entries[i])
		}
	}
	for _, e := range l.entries {
		for cut := guess.ShortestPart; cut <= len(e.word)-guess.ShortestPart && !e.isName(); cut++ {
			head := l.byWord[e.word[cut:]]
			if head == nil {
				continue
			}
			try := func(first *entry, stem int) {
				shortest := min(stem, len(head.word), guess.LongPart)
				use(sides{e.word[stem:cut], first.word[stem:]}, shortest, e.joins(first, head))
			}
			found := false
			for stem := cut; stem >= max(guess.ShortestPart, cut-longestJoint); stem-- {
				if first := l.byWord[e.word[:stem]]; first != nil {
					found = true
					try(first, stem)
				}
			}
			for _, first := range clipped[e.word[:cut]] {
				if !found {
					try(first, cut)
				}
			}
		}
	}
}

// joins reports whether a translation has a word of its own for each of two parts.
func (e *entry) joins(first, second *entry) bool {
	return slices.ContainsFunc(e.translations, func(t translation) bool {
		a, b := first.foundIn(&t), second.foundIn(&t)
		return a >= 0 && b >= 0 && a != b
	})
}

// foundIn returns where a translation of e starts in another, or -1.
func (e *entry) foundIn(whole *translation) int {
	for _, t := range e.translations {
		if at := strings.Index(strings.ToLower(whole.text), strings.ToLower(t.text)); at >= 0 && len(t.text) >= guess.ShortestTargetStem {
			return at
		}
	}
	return -1
}

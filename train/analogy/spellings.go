package analogy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/guess"
)

const (
	maxContexts     = 5000
	shortestCognate = 5
	longCognate     = 8    // shorter words are seldom new
	commonEnding    = 30   // words
	mostEdited      = 0.45 // of a cognate's letters
	spellingsEach   = 6
	leastSpelling   = 0.015
	// A context's counts are mixed with those of the next shorter one, as if it had been seen so many more times.
	shorterWeight = 4
	leastGain     = 1.5 // in bits, for a context to be worth its bytes
)

// A step is what a cognate does at one place of a word.
type step struct {
	context string
	edit    int // 0 keeps the letter
}

// spellings learns how cognates are spelt, in the n contexts that say most, and the share of cognates by ending.
func (l *lexicon) spellings(n int) (spellings map[string][]guess.Edit, cognates map[string]float32) {
	s := speller{edits: []sides{{}}, numbers: map[sides]int{{}: 0}}
	cognates, words := map[string]float32{}, map[string]float32{}
	for _, e := range l.entries {
		if len(e.word) < shortestCognate || e.isName() {
			continue
		}
		isCognate := slices.ContainsFunc(e.translations, func(t translation) bool {
			return len(t.words) == 1 && s.addCognate(e.word, strings.ToLower(t.text))
		})
		for length := 2; length <= shortestCognate && len(e.word) >= longCognate; length++ {
			ending := e.word[len(e.word)-length:]
			if words[ending]++; isCognate {
				cognates[ending]++
			}
		}
	}
	for ending, count := range words {
		if cognates[ending] /= count; count < commonEnding {
			delete(cognates, ending)
		}
	}
	slices.SortFunc(s.steps, func(a, b step) int { return cmp.Compare(a.context, b.context) })
	s.grow(s.steps, 0, map[int]float32{0: 1})
	slices.SortStableFunc(s.contexts, func(a, b context) int { return cmp.Compare(b.gain, a.gain) })
	spellings = map[string][]guess.Edit{}
	for _, c := range s.contexts[:min(n, len(s.contexts))] {
		spellings[c.key] = c.edits
	}
	return spellings, cognates
}

type speller struct {
	steps    []step
	edits    []sides
	numbers  map[sides]int
	contexts []context
	costs    []int
}

type context struct {
	key   string
	edits []guess.Edit
	gain  float32
}

// addCognate adds the steps from a word to its translation, if they are few enough.
func (s *speller) addCognate(word, cognate string) bool {
	a, b := []rune(word+string(guess.End)), []rune(cognate+string(guess.End))
	cost := s.distances(a, b)
	if float32(cost(0, 0)) > mostEdited*float32(max(len(a), len(b))-1) {
		return false
	}
	for i, j, at := 0, 0, 0; i < len(a); {
		fromI, fromJ := i, j
		// Edits that touch are one, and an insertion takes in the next letter.
		for i < len(a) && (j == len(b) || a[i] != b[j] || cost(i, j) != cost(i+1, j+1)) {
			switch {
			case j < len(b) && cost(i, j) == cost(i+1, j+1)+1:
				i, j = i+1, j+1
			case cost(i, j) == cost(i+1, j)+1:
				i++
			default:
				j++
			}
		}
		if i == fromI {
			i, j = i+1, j+1
		}
		if i == len(a) {
			j = len(b)
		}
		edit := sides{string(a[fromI:i]), string(b[fromJ:j])}
		around := guess.Context([]byte(word), at)
		if at += len(edit.old); edit.old == edit.new {
			edit = sides{}
		}
		if _, ok := s.numbers[edit]; !ok {
			s.numbers[edit], s.edits = len(s.edits), append(s.edits, edit)
		}
		s.steps = append(s.steps, step{string(around[:]), s.numbers[edit]})
	}
	return true
}

// distances returns the edit distance between a from i on and b from j on.
func (s *speller) distances(a, b []rune) func(i, j int) int {
	width := len(b) + 1
	s.costs = slices.Grow(s.costs[:0], (len(a)+1)*width)[:(len(a)+1)*width]
	cost := func(i, j int) int { return s.costs[i*width+j] }
	for i := len(a); i >= 0; i-- {
		for j := len(b); j >= 0; j-- {
			switch {
			case i == len(a) || j == len(b):
				s.costs[i*width+j] = len(a) - i + len(b) - j
			case a[i] == b[j]:
				s.costs[i*width+j] = cost(i+1, j+1)
			default:
				s.costs[i*width+j] = 1 + min(cost(i+1, j+1), cost(i+1, j), cost(i, j+1))
			}
		}
	}
	return cost
}

// grow visits the contexts that are one byte longer than the one that these steps share.
func (s *speller) grow(steps []step, depth int, shorter map[int]float32) {
	for len(steps) > 0 && depth < len(steps[0].context) {
		key, n := steps[0].context[:depth+1], 1
		for n < len(steps) && steps[n].context[depth] == key[depth] {
			n++
		}
		if n > 1 {
			chances, gain := s.estimate(key, steps[:n], shorter)
			if gain < leastGain {
				chances = shorter
			} else {
				s.contexts = append(s.contexts, context{key, s.likeliest(chances), gain})
			}
			s.grow(steps[:n], depth+1, chances)
		}
		steps = steps[n:]
	}
}

// estimate returns each edit's chance in a context, and the bits that it saves on steps that it has not seen.
func (s *speller) estimate(key string, steps []step, shorter map[int]float32) (chances map[int]float32, gain float32) {
	const floor = leastSpelling / 4
	counts, chances := map[int]float32{}, map[int]float32{}
	for _, step := range steps {
		counts[step.edit]++
	}
	for edit, chance := range shorter {
		if edit == 0 || guess.Fits(key, s.edits[edit].old) {
			chances[edit] = shorterWeight * chance
		}
	}
	total := float32(len(steps) + shorterWeight)
	for _, edit := range slices.Sorted(maps.Keys(counts)) {
		unseen := (counts[edit] - 1 + chances[edit]) / (total - 1)
		gain += float32(counts[edit] * (guess.Log(max(unseen, floor)) - guess.Log(max(shorter[edit], floor))))
		chances[edit] += counts[edit]
	}
	for edit := range chances {
		if chances[edit] /= total; chances[edit] < floor {
			delete(chances, edit)
		}
	}
	return chances, gain / guess.Log(2)
}

func (s *speller) likeliest(chances map[int]float32) (edits []guess.Edit) {
	bySides := map[sides]float32{}
	for edit, chance := range chances {
		bySides[s.edits[edit]] = chance
	}
	for _, edit := range commonest(bySides, leastSpelling, spellingsEach) {
		edits = append(edits, edit.with(bySides[edit]))
	}
	return edits
}

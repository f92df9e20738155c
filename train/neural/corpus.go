// Package neural trains the networks of core/joint, by noise-contrastive estimation.
//
// Each direction learns on a goroutine of its own, one sentence after the other,
// so the result does not depend on the number of processors.
package neural

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"unicode"

	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/core/ngram"
)

// A Corpus is aligned text in the words of a packed model.
type Corpus struct {
	SourceWords, TargetWords []string
	Pairs                    []Pair
}

// A Pair is a sentence and its translation, both with their boundaries.
type Pair struct {
	Source []int32
	Target []joint.Word // affiliated
	Linked []bool       // by source position: whether a word is linked to it
	Weight float32
}

// NewPair adds the boundaries to a sentence and its translation, whose words may be joint.Unlinked.
func NewPair(source []int32, target []joint.Word, weight float32) Pair {
	p := Pair{
		Source: slices.Concat([]int32{joint.Boundary}, source, []int32{joint.Boundary}),
		Target: slices.Concat([]joint.Word{{ID: ngram.Begin, At: -1}}, target, []joint.Word{{ID: ngram.End, At: int32(len(source))}}),
		Linked: make([]bool, len(source)), Weight: weight,
	}
	for _, word := range target {
		if word.At != joint.Unlinked {
			p.Linked[word.At] = true
		}
	}
	joint.Affiliate(p.Target, 0)
	return p
}

// sample returns the pairs in random order, each about as often as it weighs.
func (c *Corpus) sample(random *rand.Rand) (pairs []*Pair) {
	for i := range c.Pairs {
		for range int(c.Pairs[i].Weight + random.Float32()) {
			pairs = append(pairs, &c.Pairs[i])
		}
	}
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	return pairs
}

const (
	stemLetters   = 5
	endingLetters = 3
	leastCount    = 4 // of what gets a row
)

// shareRows returns two rows for each word, out of at most limit. The first is
// its own, or its stem's if it is rare; the second is its ending's. Row 0 is for the rest.
func shareRows(words []string, counts []float64, limit int) (rows []int32, used int) {
	rows, used = make([]int32, 2*len(words)), 1
	assign := func(slot, most int, key func(word int, letters []rune) string) {
		groups, totals := map[string][]int{}, map[string]float64{}
		var keys []string
		for word, spelling := range words {
			if rows[2*word+slot] == 0 {
				k := key(word, []rune(spelling))
				if groups[k] == nil {
					keys = append(keys, k)
				}
				groups[k], totals[k] = append(groups[k], word), totals[k]+counts[word]
			}
		}
		slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(totals[b], totals[a]) })
		for _, k := range keys[:min(most, len(keys))] {
			if totals[k] >= leastCount {
				for _, word := range groups[k] {
					rows[2*word+slot] = int32(used)
				}
				used++
			}
		}
	}
	assign(0, limit*7/10, func(word int, _ []rune) string { return words[word] })
	assign(0, limit*2/10, func(_ int, letters []rune) string { return string(letters[:min(stemLetters, len(letters))]) })
	assign(1, limit/10, func(_ int, letters []rune) string {
		if len(letters) > 0 && unicode.IsUpper(letters[0]) {
			return "A" + string(letters[len(letters)-1:])
		}
		return string(letters[max(0, len(letters)-endingLetters):])
	})
	return rows, used
}

// An urn gives its contents in random order, again and again. That reads memory in order.
type urn struct {
	contents []int32
	next     int
}

func (u *urn) draw() int32 {
	if u.next++; u.next >= len(u.contents) {
		u.next = 0
	}
	return u.contents[u.next]
}

func (u *urn) shuffle(random *rand.Rand) {
	random.Shuffle(len(u.contents), func(i, j int) { u.contents[i], u.contents[j] = u.contents[j], u.contents[i] })
}

// noise is what a network learns to tell the text from.
type noise struct {
	translations []urn // by source word, from joint.Boundary
	words, jumps urn   // the jumps are from left to right
}

// fewPairs is the size of a corpus beyond which a sample of its words is noise enough.
const fewPairs = 1 << 14

func newNoise(c *Corpus, random *rand.Rand) *noise {
	n := &noise{translations: make([]urn, len(c.SourceWords)-joint.Boundary)}
	for i := range c.Pairs {
		p := &c.Pairs[i]
		// Every pair has a copy, so that no urn that it needs is empty.
		for copies := max(1, int(float32(2*p.Weight)+0.5)); copies > 0; copies-- {
			for j, word := range p.Target[1:] {
				u := &n.translations[p.Source[word.At+1]-joint.Boundary]
				u.contents = append(u.contents, word.ID)
				if len(c.Pairs) < fewPairs || random.IntN(8) == 0 {
					n.words.contents, n.jumps.contents = append(n.words.contents, word.ID), append(n.jumps.contents, joint.Jump(p.Target[j], word))
				}
			}
		}
	}
	for i := range n.translations {
		n.translations[i].shuffle(random)
	}
	n.words.shuffle(random)
	n.jumps.shuffle(random)
	return n
}

// fork returns the same noise for another goroutine.
func (n *noise) fork() *noise { return &noise{slices.Clone(n.translations), n.words, n.jumps} }

// Package classes groups words that occur in the same places, by the exchange
// algorithm (Kneser and Ney 1993): each word in turn moves to the class that makes
// the text likeliest under a bigram model of classes.
package classes

import (
	"cmp"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	passes = 6
	// Rarer words say too little about themselves, and move together with those of the same ending.
	leastCount = 8
)

// Induce returns the class of each word, from 0 to count-1.
func Induce(words []string, sentences [][]int32, count int) []int32 {
	unitOf, units := groupRare(words, sentences)
	e := newExchange(units, unitOf, sentences, count)
	for range passes {
		for u := range e.units[1:] {
			e.move(&e.units[1+u])
		}
	}
	classes := make([]int32, len(words))
	for word, u := range unitOf {
		classes[word] = e.units[u].class
	}
	return classes
}

// groupRare numbers the units that move, the most frequent first. Unit 0 is the boundary of sentences.
func groupRare(words []string, sentences [][]int32) (unitOf []int32, units int) {
	counts := make([]int, len(words))
	for _, sentence := range sentences {
		for _, word := range sentence {
			counts[word]++
		}
	}
	byCount := make([]int, len(words))
	for i := range byCount {
		byCount[i] = i
	}
	slices.SortFunc(byCount, func(a, b int) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(words[a], words[b])) })
	ids := map[string]int32{}
	unitOf = make([]int32, len(words))
	for _, word := range byCount {
		name := words[word]
		if counts[word] < leastCount {
			name = ending(name)
		}
		if ids[name] == 0 {
			ids[name] = int32(len(ids) + 1)
		}
		unitOf[word] = ids[name]
	}
	return unitOf, len(ids) + 1
}

// ending has a space in it, unlike any word.
func ending(word string) string {
	if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) {
		return "A " + word[max(0, len(word)-2):]
	}
	return "a " + word[max(0, len(word)-3):]
}

type unit struct {
	class, count, repeats int32
	neighbours            [2][]neighbour // on the right, and on the left; never the unit itself
}

type neighbour struct{ unit, count int32 }

type exchange struct {
	units   []unit
	classes int          // those that words may join; the boundary has one more to itself
	bigrams [2][][]int32 // by class and its neighbour on the right, and on the left
	counts  []int32      // by class
	logs    []float64    // n ln n

	near  [2][]int32 // by class: how often it is next to the unit that moves
	gains []float64
}

func newExchange(units int, unitOf []int32, sentences [][]int32, classes int) *exchange {
	e := &exchange{units: make([]unit, units), classes: classes, counts: make([]int32, classes+1), gains: make([]float64, classes)}
	for u := range e.units {
		e.units[u].class = int32(u % classes)
	}
	e.units[0].class = int32(classes)
	for side := range e.bigrams {
		e.near[side] = make([]int32, classes+1)
		for range classes + 1 {
			e.bigrams[side] = append(e.bigrams[side], make([]int32, classes+1))
		}
	}
	for n := range 1 << 16 {
		e.logs = append(e.logs, float64(n)*math.Log(max(1, float64(n))))
	}
	var pairs []uint64
	for _, sentence := range sentences {
		var last uint64
		for _, word := range sentence {
			pairs, last = append(pairs, last<<32|uint64(unitOf[word])), uint64(unitOf[word])
		}
		pairs = append(pairs, last<<32)
	}
	slices.Sort(pairs)
	for start, end := 0, 0; start < len(pairs); start = end {
		for end < len(pairs) && pairs[end] == pairs[start] {
			end++
		}
		e.addBigram(int32(pairs[start]>>32), int32(pairs[start]), int32(end-start))
	}
	return e
}

func (e *exchange) addBigram(first, second, count int32) {
	a, b := &e.units[first], &e.units[second]
	a.count += count
	e.counts[a.class] += count
	e.count(a.class, b.class, count)
	if first == second {
		a.repeats += count
		return
	}
	a.neighbours[0], b.neighbours[1] = append(a.neighbours[0], neighbour{second, count}), append(b.neighbours[1], neighbour{first, count})
}

func (e *exchange) count(left, right, n int32) {
	e.bigrams[0][left][right] += n
	e.bigrams[1][right][left] += n
}

// join adds a unit to its class's counts, or with a sign of -1 takes it out.
func (e *exchange) join(u *unit, sign int32) {
	for other := range int32(e.classes + 1) {
		e.count(u.class, other, sign*e.near[0][other])
		e.count(other, u.class, sign*e.near[1][other])
	}
	e.count(u.class, u.class, sign*u.repeats)
	e.counts[u.class] += sign * u.count
}

// growth is what n ln n gains when n grows by more.
func (e *exchange) growth(n, more int32) float64 {
	if int(n+more) < len(e.logs) {
		return e.logs[n+more] - e.logs[n]
	}
	return float64(n+more)*math.Log(float64(n+more)) - float64(n)*math.Log(max(1, float64(n)))
}

func (e *exchange) move(u *unit) {
	for side, neighbours := range u.neighbours {
		clear(e.near[side])
		for _, n := range neighbours {
			e.near[side][e.units[n.unit].class] += n.count
		}
	}
	e.join(u, -1)
	for class := range e.gains {
		// The bigrams inside a class grow from both sides at once; the loop below counts the sides apart.
		inside, right, left := e.bigrams[0][class][class], e.near[0][class], e.near[1][class]
		e.gains[class] = e.growth(inside, right+left+u.repeats) - e.growth(inside, right) - e.growth(inside, left) - 2*e.growth(e.counts[class], u.count)
	}
	for side, near := range e.near {
		for other, more := range near {
			if more == 0 {
				continue
			}
			for class, n := range e.bigrams[1-side][other][:e.classes] {
				e.gains[class] += e.growth(n, more)
			}
		}
	}
	u.class = int32(slices.Index(e.gains, slices.Max(e.gains)))
	e.join(u, 1)
}

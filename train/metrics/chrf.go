package metrics

import "strings"

const (
	charOrder = 6
	beta      = 2 // how many times recall outweighs precision
)

// ChrF is the character n-gram F-score, from 0 to 100, of translations, which
// has one entry for each reference.
func ChrF(translations, references []string) float64 {
	var orders [charOrder]struct{ matches, translated, expected float64 }
	unmatched := map[string]int{}
	for i, reference := range references {
		want, got := newCharacters(reference), newCharacters(translations[i])
		for n := 1; n <= min(charOrder, want.len()); n++ {
			order := &orders[n-1]
			clear(unmatched)
			for end := n; end <= want.len(); end++ {
				unmatched[want.slice(end-n, end)]++
				order.expected++
			}
			for end := n; end <= got.len(); end++ {
				order.translated++
				if ngram := got.slice(end-n, end); unmatched[ngram] > 0 {
					unmatched[ngram]--
					order.matches++
				}
			}
		}
	}
	var precision, recall, seen float64
	for _, order := range orders {
		if order.translated > 0 {
			precision += order.matches / order.translated
			recall += order.matches / order.expected
			seen++
		}
	}
	if precision == 0 {
		return 0
	}
	return 100 * (1 + beta*beta) * precision * recall / (beta*beta*precision + recall) / seen
}

// characters is a sentence without its spaces, indexed by code point.
type characters struct {
	text    string
	offsets []int
}

func newCharacters(sentence string) characters {
	c := characters{text: strings.Join(Tokenised(nil, sentence), "")}
	for offset := range c.text {
		c.offsets = append(c.offsets, offset)
	}
	c.offsets = append(c.offsets, len(c.text))
	return c
}

func (c characters) len() int { return len(c.offsets) - 1 }

func (c characters) slice(from, to int) string { return c.text[c.offsets[from]:c.offsets[to]] }

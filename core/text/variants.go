package text

import (
	"strings"
	"unicode/utf8"
)

// Variants calls try with the keys that might stand in for word i if a model does not know
// it, likeliest first, until try accepts one: other spellings, then other genders and numbers.
func (s *Sentence) Variants(i int, try func(key []byte) bool) {
	const shortest, shortestStem, longest = 4, 4, 30
	key := view(s.Key(i))
	if s.Tokens[i].Kind != Word || len(key) < shortest || len(key) > longest || s.IsName(i) {
		return
	}
	replace := func(at int, old, replacement string) bool {
		s.variant = append(append(append(s.variant[:0], key[:at]...), replacement...), key[at+len(old):]...)
		return try(s.variant)
	}
	for pair := range strings.FieldsSeq(s.language.respellings) {
		old, replacement, _ := strings.Cut(pair, ">")
		for at := range len(key) {
			if strings.HasPrefix(key[at:], old) && replace(at, old, replacement) {
				return
			}
		}
	}
	for pair := range strings.FieldsSeq(s.language.endings) {
		old, replacement, _ := strings.Cut(pair, ">")
		if stem, ok := strings.CutSuffix(key, old); ok && utf8.RuneCountInString(stem) >= shortestStem && replace(len(stem), old, replacement) {
			return
		}
	}
}

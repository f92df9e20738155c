package irtg

// UnknownWord returns the first word of a value that no term of the interpretation holds:
// the commonest reason why it has no parse.
func (in *Interpretation) UnknownWord(value Value) (word string, found bool) {
	known := map[string]bool{}
	for _, term := range in.Homomorphism {
		for _, leaf := range term.Leaves(nil) {
			known[leaf.Label] = true
		}
	}
	var words []string
	for _, part := range value.Strings {
		words = append(words, part...)
	}
	for _, t := range value.Trees {
		words = append(words, t.Yield()...)
	}
	for _, word := range words {
		if !known[word] && (in.Algebra != TreesWithArities || !known[word+"_0"]) {
			return word, true
		}
	}
	return "", false
}

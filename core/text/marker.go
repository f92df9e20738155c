package text

import "strings"

// endsMarker reports whether the tokens so far are the bullet, number or letter of a list
// item. A letter then stops being a word, so that it is not translated.
func (t *Tokenizer) endsMarker() bool {
	if len(t.Tokens) > 3 {
		return false
	}
	first := &t.Tokens[0]
	marker := t.Text[first.Start:t.Tokens[len(t.Tokens)-1].End]
	if r := firstRune(marker); len(t.Tokens) == 1 && first.Kind != Word {
		return first.Kind == Symbol && !isCurrency(r) || first.Kind == Verbatim && isEmoji(r)
	}
	last, label := marker[len(marker)-1], marker[:len(marker)-1]
	if first.Kind == Open && (last == ')' || last == ']') {
		label = label[1:]
	} else if last != '.' && last != ')' {
		return false
	}
	numbered := len(t.Tokens) == 2 && first.Kind == Number || label != "" && skipDigits(label, 0) == len(label)
	lettered := len(label) == 1 && (len(t.Tokens) > 1 || label <= "H") // "J." is more often an initial
	roman := label != "" && (strings.Trim(label, "ivx") == "" || strings.Trim(label, "IVX") == "")
	if !numbered && !lettered && !roman {
		return false
	}
	for i := range t.Tokens {
		if token := &t.Tokens[i]; token.Kind == Word {
			token.Kind, token.Case, token.keyStart = Verbatim, Lower, len(t.keys)
			t.keys = append(t.keys, verbatimWord...)
			token.keyEnd = len(t.keys)
		}
	}
	return true
}

package text

import "strings"

// shortStems end in ss since the spelling reform of 1996, and in ß before it.
const shortStems = "daß muß müß läß laß luß nuß chuß wuß wüß faß paß haß miß wiß riß giß zeß reß meß ruß"

// reform respells a German word in place, so that "daß" and "dass" are one word. Gruß and Spaß have long vowels.
func reform(word []byte) {
	text := view(word)
	if !strings.Contains(text, "ß") || list(" muße Muße müßig ruß Ruß ").has(text) {
		return
	}
	for i := range len(text) {
		if !strings.HasPrefix(text[i:], "ß") {
			continue
		}
		for stem := range strings.FieldsSeq(shortStems) {
			from := i + len("ß") - len(stem)
			if from >= 0 && strings.EqualFold(text[from:i+len("ß")], stem) &&
				(from == 0 || !strings.EqualFold(text[from-1:i], "gru") && !strings.EqualFold(text[from-1:i], "spa")) {
				copy(word[i:], "ss")
				break
			}
		}
	}
}

func agreeInGerman(pieces []piece) []piece {
	commasAfterQuotes(pieces)
	return pieces
}

// Joints lists what may stand between the parts of a language's compounds, if it writes them as one word.
func Joints(tag string) []string {
	if languageOf(tag) != &german {
		return nil
	}
	return []string{"", "s", "es", "n", "en"}
}

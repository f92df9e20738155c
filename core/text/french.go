package text

import (
	"slices"
	"strings"
)

// enclitics are the French words that a hyphen joins to a verb or a noun: dis-moi, vient-il, ce jour-là.
const enclitics list = " je tu il elle on nous vous ils elles ce moi toi lui leur le la les y en ci là "

// scanEnclitics adds a word that ends in enclitics as its parts, so that "peux-tu"
// shares what is known of "peux". The t of "a-t-il" is no part of a key.
func (t *Tokenizer) scanEnclitics(start, end int) bool {
	const wholes list = " est-ce rendez-vous celui-ci celui-là celle-ci celle-là ceux-ci ceux-là celles-ci celles-là "
	hyphen := start + strings.LastIndexByte(t.Text[start:end], '-')
	if hyphen <= start || !enclitics.has(t.keyOf(hyphen+1, end)) || wholes.has(t.keyOf(start, end)) {
		return false
	}
	stem := hyphen
	if stem-2 > start && strings.EqualFold(t.Text[stem-2:stem], "-t") {
		stem -= 2
	}
	// No verb has more than two, which also bounds the recursion.
	if strings.Count(t.Text[start:stem], "-") > 1 || !t.scanEnclitics(start, stem) {
		t.addWord(Word, start, stem)
	}
	t.addWord(Clitic, hyphen, end).Start = stem
	return true
}

// accentInitials reads the A of "A demain" as à: capitals often go without their accents.
func (s *Sentence) accentInitials() {
	for i := range s.Tokens {
		next := s.kindAt(i + 1)
		if token := &s.Tokens[i]; token.Initial && s.Spelling(i) == "A" && (next <= Elision || next == Number) && s.Spelling(i+1) != "est" {
			token.keyStart, s.keys = len(s.keys), append(s.keys, "à"...)
			token.keyEnd = len(s.keys)
		}
	}
}

// ligate respells "coeur" and "oeil" in place, with the œ that keyboards lack.
func ligate(word []byte) {
	if i := strings.Index(view(word), "oe"); i >= 0 && (byteAt(view(word), i+2) == 'u' || strings.HasPrefix(view(word[i:]), "oeil")) {
		copy(word[i:], "œ")
	}
}

// elided pairs a word's forms before a consonant and before a vowel.
const elided = "le>l' la>l' de>d' je>j' me>m' te>t' se>s' ne>n' que>qu' lorsque>lorsqu' puisque>puisqu' jusque>jusqu' ce>cet "

// beforeVowel and beforeConsonant return the form that a word takes there, or nothing if it has only one.
func beforeVowel(word string) string {
	switch word {
	case "du":
		return "de l'"
	case "au":
		return "à l'"
	}
	for pair := range strings.FieldsSeq(elided + "ma>mon ta>ton sa>son") {
		if full, short, _ := strings.Cut(pair, ">"); full == word {
			return short
		}
	}
	return ""
}

func beforeConsonant(word string) string {
	for pair := range strings.FieldsSeq(elided + "ce>c'") {
		if full, short, _ := strings.Cut(pair, ">"); short == word {
			return full
		}
	}
	return ""
}

// agreeInFrench elides before a vowel and only there, contracts "de le" and its like, and gives "a-t-il" its t.
func agreeInFrench(pieces []piece) []piece {
	commasAfterQuotes(pieces)
	for i := range pieces {
		p := &pieces[i]
		switch {
		case p.exact || p.term:
		case p.kind == Clitic && p.text[0] == '-':
			p.joinToVerb(pieces[:i])
		case i+1 < len(pieces):
			p.elide(&pieces[i+1])
		}
	}
	for i := 0; i+2 < len(pieces); i++ {
		p, article, next := &pieces[i], pieces[i+1], pieces[i+2].text
		// Before an infinitive, le and les are pronouns.
		if p.exact || p.term || article.exact || article.term || len(next) > 2 && list(" er ir re ").has(next[len(next)-2:]) {
			continue
		}
		if word := contraction(p.text, article.text); word != "" {
			p.text, pieces = word, slices.Delete(pieces, i+1, i+2)
		}
	}
	return pieces
}

func contraction(preposition, article string) string {
	switch [2]string{preposition, article} {
	case [2]string{"de", "le"}:
		return "du"
	case [2]string{"de", "les"}:
		return "des"
	case [2]string{"à", "le"}:
		return "au"
	case [2]string{"à", "les"}:
		return "aux"
	}
	return ""
}

func (p *piece) joinToVerb(before []piece) {
	if len(before) == 0 || !before[len(before)-1].kind.Lexical() {
		p.text, p.kind = p.text[1:], Word
		return
	}
	const linked = " -t-il -t-elle -t-on "
	if verb := before[len(before)-1].text; strings.ContainsRune("aec", lastRune(verb)) && list(" -il -elle -on ").has(p.text) {
		at := strings.Index(linked, p.text)
		p.text = linked[at-2 : at+len(p.text)]
	}
}

func (p *piece) elide(next *piece) {
	first, form := firstRune(next.text), ""
	switch {
	case len(p.text) > len("puisque") || next.kind != Word && next.kind != Elision && next.kind != Number:
	case p.text == "si" && (next.text == "il" || next.text == "ils"):
		form = "s'"
	case p.text == "ce" && list(" est était étaient ").has(next.text):
		form = "c'"
	case strings.ContainsRune("aeiouàâéèêîôœAEIOUÉÎ", first) || next.text == "y" || next.text == "yeux":
		if !list(" et ou oui onze onzième A E I O U ").has(next.text) && (p.text != "ce" || !list(" à en avec au ").has(next.text)) {
			form = beforeVowel(p.text)
		}
	case !strings.ContainsRune("hHyYÀÂÈÊÔŒ", first) && (p.kind == Elision || p.text == "cet"): // h may be either
		form = beforeConsonant(p.text)
	}
	if form != "" {
		p.text, p.kind = form, kindOf(form)
	}
}

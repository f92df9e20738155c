package text

import "slices"

// SourceWords appends the keys of a line's tokens to dst. They are valid until t is used again.
func (t *Tokenizer) SourceWords(dst [][]byte, line string) [][]byte {
	return t.lineWords(dst, line, func(words []byte, i int) []byte { return append(words, t.Key(i)...) })
}

// TargetWords is SourceWords for the target side, where words have their true case.
func (t *Tokenizer) TargetWords(dst [][]byte, line string, caser *Truecaser) [][]byte {
	return t.lineWords(dst, line, func(words []byte, i int) []byte { return caser.appendWord(words, &t.Sentence, i) })
}

func (t *Tokenizer) lineWords(dst [][]byte, line string, appendWord func(words []byte, token int) []byte) [][]byte {
	t.words, t.ends = t.words[:0], t.ends[:0]
	for t.Reset(line); t.Next(); {
		for i := range t.Tokens {
			t.words = appendWord(t.words, i)
			t.ends = append(t.ends, len(t.words))
		}
	}
	start := 0
	for _, end := range t.ends {
		dst, start = append(dst, t.words[start:end:end]), end
	}
	return dst
}

// A Truecaser knows each word's usual case, and so can undo the capitals that
// a word owes only to its place. Translating needs none: the model's words are true-cased.
type Truecaser struct {
	words map[string]*spellings // by key
}

type spellings []spelling

type spelling struct {
	text  string
	count int
}

// NewTruecaser returns a Truecaser that has seen nothing.
func NewTruecaser() *Truecaser { return &Truecaser{words: map[string]*spellings{}} }

// Learn counts the spellings of a line's words, wherever their case is their own.
func (c *Truecaser) Learn(t *Tokenizer, line string) {
	for t.Reset(line); t.Next(); {
		for i, token := range t.Tokens {
			if token.Kind == Word && !t.owesCase(i) {
				t.words = t.appendSpelling(t.words[:0], i)
				c.count(t.Folded(i), t.words)
			}
		}
	}
}

func (c *Truecaser) count(key, text []byte) {
	all := c.words[string(key)]
	if all == nil {
		all = new(spellings)
		c.words[string(key)] = all
	}
	if i := slices.IndexFunc(*all, func(s spelling) bool { return s.text == string(text) }); i >= 0 {
		(*all)[i].count++
	} else {
		*all = append(*all, spelling{string(text), 1})
	}
}

// owesCase reports whether token i may have capitals only because it starts a sentence, or is shouted or in a headline.
func (s *Sentence) owesCase(i int) bool {
	token := &s.Tokens[i]
	return token.Case != Lower && s.Case == Upper || token.Case == Title && (token.Initial || s.Case == Title)
}

func (c *Truecaser) appendWord(dst []byte, s *Sentence, i int) []byte {
	const longestAcronym = 4 // US and WHO are not "us" and "who"
	token, key := &s.Tokens[i], s.Folded(i)
	if token.Case == Lower || token.Kind != Word && (token.Kind != Suffix || s.Case != Lower) {
		return append(dst, key...)
	}
	if s.owesCase(i) && s.language.capitalNouns && s.language.cased.has(s.Spelling(i)) { // most often she, not you
		return append(dst, key...)
	}
	if s.owesCase(i) || token.Case == Upper && len(key) > longestAcronym {
		if all := c.words[string(key)]; all != nil {
			return append(dst, all.usual()...)
		} else if !s.language.capitalNouns && s.Case != Title && s.owesCase(i) {
			return append(dst, key...)
		}
	}
	return s.appendSpelling(dst, i)
}

// appendSpelling appends token i as its key has it, but for the capitals.
func (s *Sentence) appendSpelling(dst []byte, i int) []byte {
	start := len(dst)
	if dst = appendNormal(dst, s.Spelling(i), false); s.language.respell != nil {
		s.language.respell(dst[start:])
	}
	return dst
}

// usual is the most frequent spelling; of equals, the one with fewer capitals.
func (all spellings) usual() string {
	best := all[0]
	for _, s := range all[1:] {
		if s.count > best.count || s.count == best.count && s.text > best.text {
			best = s
		}
	}
	return best.text
}

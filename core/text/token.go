// Package text turns raw text into the words that a model knows, and a model's
// words back into text. Training and translation share it, so that both see the
// same sentences, tokens and casing.
//
// A Tokenizer cuts text into sentences of tokens, each with its span in the text
// and its key: the word that stands for it in the model. A Restorer writes a
// translation's words with the spelling, case and spacing that the source calls for.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind says how a token is translated and spaced.
type Kind uint8

// The kinds of token. Those from Number on are conserved.
const (
	Word       Kind = iota
	Unspaced        // a word of a script without spaces
	Elision         // leans on the next word: French l'
	Clitic          // leans on the last word: English 's and n't, French -vous
	Suffix          // leans on a number: the rest of 3rd, 1990s or 5-year
	Entity          // &amp;
	Pause           // , ; :
	Stop            // . ? ! …
	Inverted        // ¿ ¡
	Number          // with its sign and separators
	Verbatim        // an address, emoji, placeholder or code
	Symbol          // any other character
	Open            // ( [ {
	Close           // ) ] }
	OpenQuote       // whatever its shape
	CloseQuote      // likewise
)

// Conserved reports whether a token of this kind must reach the output exactly once.
func (k Kind) Conserved() bool { return k >= Number }

// Lexical reports whether a token of this kind is a word or a part of one.
func (k Kind) Lexical() bool { return k <= Suffix }

// The words that stand in the model for whole classes of tokens.
const (
	numberWord     = "<num>"
	yearWord       = "<year>"
	verbatimWord   = "<copy>"
	openQuoteWord  = "“"
	closeQuoteWord = "”"
	// suffixMark starts the key of a suffix that has no hyphen of its own.
	suffixMark = '+'
	// ordinalWord stands for st, nd, rd and th, which the number decides among.
	ordinalWord = "+th"
)

// A Case is the pattern of capitals in a word or a sentence.
type Case uint8

// The patterns of capitals.
const (
	Lower Case = iota // none
	Title             // the first letter only; of a sentence, every long word's
	Upper             // every letter, of two or more
	Mixed             // any other
)

// A Token is a span of the text and the model's word for it.
type Token struct {
	Start, End int // bytes of Sentence.Text; empty for a full stop shared with an abbreviation
	Kind       Kind
	Case       Case
	Initial    bool // stands where any word would have a capital
	Kept       bool // a word that may only be copied: a unit symbol, a currency code, a person's name

	inner            bool // a quotation mark inside another quotation
	keyStart, keyEnd int
	folded           int // how far before a key with capitals its lower-case form lies
}

// A Sentence is the unit of translation.
type Sentence struct {
	Text   string // all the text that the sentence was cut from
	Tokens []Token
	Case   Case // Upper when shouted, Title for a headline, else Lower

	language *language
	keys     []byte
	whole    int  // how many of Tokens are the sentence's own, and not parts of them
	resumed  bool // the rest of a sentence that was cut for its length
}

// Key is the model's source word for token i.
func (s *Sentence) Key(i int) []byte { return s.keys[s.Tokens[i].keyStart:s.Tokens[i].keyEnd] }

// Folded is Key in lower case. They differ for the few words that a capital gives another meaning: US, Sie.
func (s *Sentence) Folded(i int) []byte {
	token := &s.Tokens[i]
	return s.keys[token.keyStart-token.folded : token.keyEnd-token.folded]
}

// Spelling is token i as the text has it.
func (s *Sentence) Spelling(i int) string { return s.Text[s.Tokens[i].Start:s.Tokens[i].End] }

// Span is where the sentence lies in Text.
func (s *Sentence) Span() (start, end int) { return s.Tokens[0].Start, s.Tokens[s.whole-1].End }

// HasWords reports whether there is anything to translate.
func (s *Sentence) HasWords() bool { return s.wordFrom(0) >= 0 }

// IsName reports whether token i has capitals that neither its place nor its language explains.
func (s *Sentence) IsName(i int) bool {
	token := &s.Tokens[i]
	return token.Case == Mixed || token.Kept && token.Case != Lower ||
		token.Case == Upper && s.Case != Upper ||
		token.Case == Title && !token.Initial && !s.language.capitalNouns
}

// wordFrom finds the first word at or after token i, or -1.
func (s *Sentence) wordFrom(i int) int {
	for ; i < s.whole; i++ {
		if s.Tokens[i].Kind <= Elision {
			return i
		}
	}
	return -1
}

// maxParts bounds the pieces that one hyphenated word is offered in.
const maxParts = 6

// AddParts appends the parts of hyphenated token i to Tokens, and returns how many there are.
func (s *Sentence) AddParts(i int) int {
	token, before := s.Tokens[i], len(s.Tokens)
	if hyphens := strings.Count(s.Spelling(i), "-"); !token.Kind.Lexical() || hyphens == 0 || hyphens >= maxParts {
		return 0
	}
	start := token.Start
	for part := range strings.SplitSeq(s.Spelling(i), "-") {
		if part != "" {
			s.addWord(Word, start, start+len(part)).Initial = token.Initial && start == token.Start
		}
		start += len(part) + 1
	}
	return len(s.Tokens) - before
}

func (s *Sentence) add(kind Kind, start, end int, key string) *Token {
	keyStart := len(s.keys)
	s.keys = append(s.keys, key...)
	s.Tokens = append(s.Tokens, Token{Start: start, End: end, Kind: kind, keyStart: keyStart, keyEnd: len(s.keys)})
	return &s.Tokens[len(s.Tokens)-1]
}

// addWord adds a token whose key ends with its own letters.
func (s *Sentence) addWord(kind Kind, start, end int) *Token {
	token := s.add(kind, start, end, "")
	s.keys, token.Case = appendKey(s.keys, s.Text[start:end])
	token.keyEnd = len(s.keys)
	if s.language.respell != nil {
		s.language.respell(s.keys[token.keyStart:])
	}
	return token
}

// Conserved reports whether a model's word must be carried over by a rule one
// to one, linked to the same word on the other side: class words, brackets,
// quotation marks and symbols.
func Conserved(word string) bool { return kindOf(word).Conserved() }

// Encloses reports whether a model's word is a bracket or a quotation mark, across which a rule must move nothing.
func Encloses(word string) bool { return kindOf(word) >= Open }

// kindOf tells the kind of the tokens that a model's word stands for.
func kindOf(word string) Kind {
	first, size := utf8.DecodeRuneInString(word)
	switch {
	case word == "n't":
		return Clitic
	case word == "" || isWordRune(first):
		if isUnspaced(first) {
			return Unspaced
		} else if strings.HasSuffix(word, "'") {
			return Elision
		}
		return Word
	case word == numberWord || word == yearWord:
		return Number
	case word == verbatimWord:
		return Verbatim
	case word == openQuoteWord:
		return OpenQuote
	case word == closeQuoteWord:
		return CloseQuote
	case first == '\'' || first == '-' && enclitics.has(word[1:]):
		return Clitic
	case size < len(word) && (first == suffixMark || first == '-'):
		return Suffix
	case size < len(word) && first == '&':
		return Entity
	}
	return markKind(first)
}

// markKind classifies a character that is neither part of a word nor a quotation mark.
func markKind(r rune) Kind {
	switch r {
	case ',', ';', ':', '、', '，', '；', '：', '،', '؛':
		return Pause
	case '.', '?', '!', '…', '。', '？', '！', '．', '؟', '।':
		return Stop
	case '¿', '¡':
		return Inverted
	case '(', '[', '{', '（', '【':
		return Open
	case ')', ']', '}', '）', '】':
		return Close
	}
	return Symbol
}

func isCurrency(r rune) bool { return r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r) }

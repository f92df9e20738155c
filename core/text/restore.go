package text

import (
	"slices"
	"strings"
)

// NoSource is the Source of a word that translates no token.
const NoSource = -1

// NoOutput is the Output of the final punctuation that a translation gets if it has none.
const NoOutput = -1

// An Output is one word of a translation, as the model has it.
type Output struct {
	Word   string // empty for a copy of the source token
	Source int    // the index in Sentence.Tokens of what it translates, or NoSource

	// Term marks a glossary term, perhaps of several words. It is written as it is given, but
	// for a capital that starts a sentence or is shouted. With no Word it copies its tokens.
	Term      bool
	SourceEnd int // the token after a term's last, or 0 if it has only one
}

// A Placement says where a word of a translation was written.
type Placement struct {
	Start, End        int // bytes of the slice that Append returned
	Source, SourceEnd int // the tokens that it translates; Source may be NoSource
	Output            int // its index among the words that Append was given, or NoOutput
}

// A Restorer writes translations as text. It reuses its memory, so each goroutine needs its own.
type Restorer struct {
	// Placements are those of the last translation, in order.
	Placements []Placement

	language *language
	sentence *Sentence
	pieces   []piece
	clauses  []int
	title    titleStyle
}

// A piece is a word on its way to the text.
type piece struct {
	text   string
	source int
	output int
	more   int // how many tokens after source it also stands for
	kind   Kind
	term   bool
	exact  bool   // it is the source token itself
	hinted bool   // the model wrote ¿ or ¡ before it
	opener string // the ¿ or ¡ that it gets
}

// after is the token that follows those of the piece.
func (p *piece) after() int { return p.source + p.more + 1 }

// NewRestorer returns a Restorer for the target language with this tag.
func NewRestorer(tag string) *Restorer { return &Restorer{language: languageOf(tag)} }

// Append appends the translation of s that has these words to dst.
func (r *Restorer) Append(dst []byte, s *Sentence, words []Output) []byte {
	r.resolve(s, words)
	if !s.language.unspaced && !r.language.unspaced {
		r.followEnding()
	}
	if r.language.agree != nil {
		r.pieces = r.language.agree(r.pieces)
	}
	if r.language.inverted {
		r.openQuestions()
	}
	r.Placements, r.title = r.Placements[:0], r.findTitle()
	capital := s.startsWithCapital()
	for i := range r.pieces {
		p := &r.pieces[i]
		if i > 0 {
			dst = append(dst, r.space(&r.pieces[i-1], p)...)
		}
		dst = append(dst, p.opener...)
		start := len(dst)
		dst = r.appendPiece(dst, i, capital)
		r.Placements = append(r.Placements, Placement{start, len(dst), p.source, p.after(), p.output})
		capital = r.capitalAfter(p, capital)
	}
	return dst
}

// AppendToken appends a word to tokenised text that ends in a space, with class words and copies as the source spells them.
func (s *Sentence) AppendToken(dst []byte, word Output) []byte {
	p := s.pieceOf(word)
	if p.kind == Suffix && isDigit(byteAt(view(dst), len(dst)-2)) {
		return p.appendSuffix(dst[:len(dst)-1])
	}
	return append(dst, p.text...)
}

// resolve turns words into pieces, without those that cannot be written.
func (r *Restorer) resolve(s *Sentence, words []Output) {
	r.sentence, r.pieces = s, r.pieces[:0]
	hinted := false
	for i, word := range words {
		p := s.pieceOf(word)
		p.output = i
		p.hinted, hinted = hinted, p.kind == Inverted
		if p.kind == Suffix && (len(r.pieces) == 0 || r.pieces[len(r.pieces)-1].kind != Number) { // it lost its number
			if p.text[0] != '-' {
				continue
			}
			p.kind, p.text = Word, p.text[1:]
		}
		if p.kind != Inverted && (p.exact || !p.kind.Conserved()) {
			r.pieces = append(r.pieces, p)
		}
	}
}

func (s *Sentence) pieceOf(word Output) piece {
	if word.Term {
		return s.termOf(word)
	}
	kind := kindOf(word.Word)
	if word.Source != NoSource && (word.Word == "" || kind >= Entity && word.Word == view(s.Key(word.Source))) {
		return s.copyOf(word.Source)
	}
	return piece{text: word.Word, source: word.Source, kind: kind}
}

func (s *Sentence) termOf(word Output) piece {
	p := piece{text: word.Word, source: word.Source, more: max(word.SourceEnd-word.Source-1, 0), term: true}
	if p.text == "" {
		p.text, p.exact = s.Text[s.Tokens[p.source].Start:s.Tokens[p.after()-1].End], true
	}
	return p
}

func (s *Sentence) copyOf(i int) piece {
	p := piece{text: s.Spelling(i), source: i, kind: s.Tokens[i].Kind, exact: true}
	if p.text == "" {
		p.text = "."
	}
	return p
}

// ending finds the last mark of punctuation among n tokens or pieces, and counts those that no word follows.
func ending(n int, kind func(int) Kind) (last, count int) {
	for i := n - 1; i >= 0; i-- {
		if k := kind(i); k == Stop || k == Pause {
			last, count = max(last, i), count+1
		} else if k != Close && k != CloseQuote && k != Symbol {
			break
		}
	}
	return last, count
}

// followEnding ends the translation as the source ends: a label gains no full stop, and a question stays one.
func (r *Restorer) followEnding() {
	s := r.sentence
	source, sources := ending(s.whole, func(i int) Kind { return s.Tokens[i].Kind })
	target, targets := ending(len(r.pieces), func(i int) Kind { return r.pieces[i].kind })
	switch {
	case sources == 0 && targets > 0 && !r.pieces[target].exact:
		r.pieces = slices.Delete(r.pieces, target, target+1)
	case sources > 0 && targets == 0:
		r.pieces = append(r.pieces, s.copyOf(source))
		r.pieces[len(r.pieces)-1].output = NoOutput
	case sources == 1 && targets == 1:
		mark := s.copyOf(source)
		mark.output = r.pieces[target].output
		r.pieces[target] = mark
	}
}

// openQuestions gives every ? and ! its ¿ or ¡: where the model put it, if that is after a comma, or else at the clause's start.
func (r *Restorer) openQuestions() {
	// For each open bracket or quotation, where the clause inside it starts.
	starts := append(r.clauses[:0], 0)
	for i, p := range r.pieces {
		start := &starts[len(starts)-1]
		switch {
		case p.hinted && i > 0 && r.pieces[i-1].kind == Pause && !r.pieces[*start].hinted:
			*start = i
		case i == *start && p.kind == Symbol && strings.ContainsAny(p.text, "-–—"):
			*start = i + 1
		}
		switch {
		case p.kind == Open || p.kind == OpenQuote:
			starts = append(starts, i+1)
		case (p.kind == Close || p.kind == CloseQuote) && len(starts) > 1:
			starts = starts[:len(starts)-1]
		case p.text == ":":
			*start = i + 1
		case p.kind == Stop:
			if *start < i {
				r.pieces[*start].opener = openerOf(p.text)
			}
			if !strings.HasSuffix(p.text, "..") && p.text != "…" {
				*start = i + 1
			}
		}
	}
	r.clauses = starts
}

func openerOf(stop string) string {
	question, exclamation := strings.IndexByte(stop, '?'), strings.IndexByte(stop, '!')
	switch {
	case question >= 0 && exclamation > question:
		return "¡¿"
	case exclamation >= 0 && question > exclamation:
		return "¿¡"
	case question >= 0:
		return "¿"
	case exclamation >= 0:
		return "¡"
	}
	return ""
}

func (r *Restorer) appendPiece(dst []byte, i int, capital bool) []byte {
	p, s := &r.pieces[i], r.sentence
	switch p.kind {
	case Word, Elision:
		return r.appendWord(dst, i, capital)
	case Clitic:
		if s.Case == Upper {
			return appendUpper(dst, p.text)
		}
	case Suffix:
		if s.Case == Upper && p.text[0] == '-' {
			return appendUpper(dst, p.text)
		}
		return p.appendSuffix(dst)
	case Number:
		return s.appendNumber(dst, p.source, r.language)
	case OpenQuote, CloseQuote:
		mark := int(p.kind - OpenQuote)
		if s.Tokens[p.source].inner {
			mark += 2
		}
		return append(dst, r.language.quotes[mark]...)
	case Stop:
		if p.text == "." && i > 0 && r.pieces[i-1].kind == Word && dst[len(dst)-1] == '.' {
			return dst // an abbreviation's dot serves for both
		}
	}
	return append(dst, p.text...)
}

func (p *piece) appendSuffix(dst []byte) []byte {
	if p.text == ordinalWord {
		return append(dst, ordinalSuffix(dst)...)
	}
	return append(dst, strings.TrimPrefix(p.text, string(suffixMark))...)
}

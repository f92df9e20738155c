package tagger

import (
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tree"
)

// joiner stands between the tags of words that are written as one, such as du: ADP+DET.
const joiner = "+"

// eachLabelled cuts a treebank's text as a translator would, and gives each token the
// tag of its words. It leaves out sentences that have a word without one.
func eachLabelled(treebank []tree.Sentence, language string, use func(s *text.Sentence, labels []string)) {
	tokenizer := text.NewTokenizer(language)
	var labels []string
	for i := range treebank {
		if !treebank[i].IsTagged() {
			continue
		}
		words := separate(&treebank[i])
		for tokenizer.Reset(treebank[i].Text); tokenizer.Next(); {
			labels = labels[:0]
			for _, token := range tokenizer.Tokens {
				for len(words) > 1 && words[0].End <= token.Start {
					words = words[1:]
				}
				labels = append(labels, label(words, token))
			}
			use(&tokenizer.Sentence, labels)
		}
	}
}

// separate gives the words of one token, such as do and n't, their own bytes, if they spell it.
func separate(s *tree.Sentence) []tree.Word {
	words := slices.Clone(s.Words)
	for rest := words; len(rest) > 0; {
		token, spelt := rest[0], ""
		n := 0
		for ; n < len(rest) && rest[n].Start == token.Start; n++ {
			spelt += rest[n].Form
		}
		for i, at := 0, token.Start; i < n && spelt == s.Text[token.Start:token.End]; i++ {
			rest[i].Start, rest[i].End = at, at+len(rest[i].Form)
			at = rest[i].End
		}
		rest = rest[n:]
	}
	return words
}

// label returns the tag of a token that starts in the first of the words.
// One of several words, such as search-engine, has that of the longest.
func label(words []tree.Word, token text.Token) string {
	if token.Start == token.End { // the full stop that an abbreviation shares
		return "PUNCT"
	}
	name, longest := words[0].UPOS, 0
	for i, w := range words {
		if w.Start >= token.End {
			break
		}
		if length := min(w.End, token.End) - max(w.Start, token.Start); length >= longest && (i == 0 || w.Start != words[i-1].Start) {
			name, longest = w.UPOS, length
		} else if w.Start == words[i-1].Start {
			name += joiner + w.UPOS
		}
	}
	return name
}

// An Accuracy counts the tags that agree with a treebank's.
type Accuracy struct{ Right, All int }

// Percent is the share that is right.
func (a Accuracy) Percent() float64 { return 100 * float64(a.Right) / float64(max(1, a.All)) }

func (a *Accuracy) count(right bool) {
	if a.All++; right {
		a.Right++
	}
}

// Score compares a tagger with a treebank twice: over the tokens of its running text, and, as
// is usual in papers, over its own words, each of which takes the tag of the token that it starts in.
func Score(t *tag.Tagger, treebank []tree.Sentence, language string) (tokens, words Accuracy) {
	var reading tag.Reading
	eachLabelled(treebank, language, func(s *text.Sentence, labels []string) {
		for i, found := range reading.Tag(t, s, len(s.Tokens)) {
			tokens.count(t.Name(found) == labels[i])
		}
	})
	tokenizer := text.NewTokenizer(language)
	for i := range treebank {
		if !treebank[i].IsTagged() {
			continue
		}
		line, rest := spaceOut(&treebank[i])
		for tokenizer.Reset(line); tokenizer.Next(); {
			for j, found := range reading.Tag(t, &tokenizer.Sentence, len(tokenizer.Tokens)) {
				names := strings.Split(t.Name(found), joiner)
				for k := 0; len(rest) > 0 && rest[0].Start < tokenizer.Tokens[j].End; k, rest = k+1, rest[1:] {
					words.count(names[min(k, len(names)-1)] == rest[0].UPOS)
				}
			}
		}
		words.All += len(rest)
	}
	return tokens, words
}

// spaceOut returns a sentence's text with a space between its tokens, and its words' places in that.
func spaceOut(s *tree.Sentence) (string, []tree.Word) {
	var line []byte
	words, shift := separate(s), 0
	for i, w := range s.Words {
		if i == 0 || w.Start != s.Words[i-1].Start {
			if i > 0 && !strings.HasSuffix(string(line), "'") {
				line = append(line, ' ')
			}
			shift, line = len(line)-w.Start, append(line, s.Text[w.Start:w.End]...)
		}
		words[i].Start += shift
	}
	return string(line), words
}

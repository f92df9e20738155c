package tree

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// Read reads Penn brackets if the text starts with a bracket, and otherwise CoNLL-U, as phrase structures.
func Read(r io.Reader) ([]Parsed, error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(buffered.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.HasPrefix(bytes.TrimLeft(start, spaces), []byte("(")) {
		return ReadPenn(buffered)
	}
	sentences, err := ReadCoNLLU(buffered)
	parsed := make([]Parsed, len(sentences))
	for i := range sentences {
		parsed[i] = Parsed{Tree: sentences[i].Tree(), Line: sentences[i].Line, Sentence: &sentences[i]}
	}
	return parsed, err
}

// Match returns for each line of a tokenised text the constituents of its tree, over its tokens.
// A tree must have those tokens as its words, in either case. An empty line needs no tree.
func Match(trees []Parsed, text []string) ([][]Span, error) {
	last := len(text)
	for last > 0 && strings.Trim(text[last-1], spaces) == "" {
		last--
	}
	// Where a file has a tree a line, some parsers mark a failure by an empty line.
	byLine := 0 < len(trees) && len(trees) < last && trees[0].Sentence == nil && trees[len(trees)-1].Line == last
	spans := make([][]Span, len(text))
	for i, line := range text {
		tokens := lines.Fields(nil, line)
		switch {
		case byLine && len(trees) > 0 && trees[0].Line > i+1:
			continue
		case len(tokens) == 0 && (len(trees) == 0 || trees[0].Tree != nil):
			continue
		case len(trees) == 0:
			return nil, errors.New("the trees end before line " + strconv.Itoa(i+1) + " of the text")
		}
		var err error
		if spans[i], err = trees[0].spansOver(tokens); err != nil {
			return nil, &lines.Error{Line: trees[0].Line, Err: errors.New("the tree does not match line " + strconv.Itoa(i+1) + " of the text: " + err.Error())}
		}
		trees = trees[1:]
	}
	if extra := slices.IndexFunc(trees, func(p Parsed) bool { return p.Tree != nil }); extra >= 0 {
		return nil, &lines.Error{Line: trees[extra].Line, Err: errors.New("the text ends before this tree, after " + strconv.Itoa(len(text)) + " lines")}
	}
	return spans, nil
}

func (p *Parsed) spansOver(tokens []string) ([]Span, error) {
	if p.Tree == nil {
		return nil, nil
	}
	words := p.Tree.Yield()
	// By word, the token that starts with it; -1 inside a token of several words.
	positions, at := slices.Repeat([]int{-1}, len(words)+1), 0
	for i := 0; i < len(words); {
		positions[i] = at
		token, count := p.token(i, words)
		n := spells(tokens[at:], token)
		if n == 0 {
			n, count = spells(tokens[at:], words[i]), 1
		}
		switch {
		case n == 0 && at == len(tokens):
			return nil, errors.New("it goes on with " + strconv.Quote(words[i]) + " where the line ends")
		case n == 0:
			return nil, errors.New("it has " + strconv.Quote(words[i]) + " where word " + strconv.Itoa(at+1) + " is " + strconv.Quote(tokens[at]))
		}
		i, at = i+count, at+n
	}
	if positions[len(words)] = at; at < len(tokens) {
		return nil, errors.New("it ends before word " + strconv.Itoa(at+1) + ", " + strconv.Quote(tokens[at]))
	}
	var spans []Span
	for _, s := range p.Tree.Spans() {
		if start, end := positions[s.Start], positions[s.End]; start >= 0 && end >= 0 {
			spans = append(spans, Span{start, end, s.Label})
		}
	}
	return spans, nil
}

// token returns the surface token that starts with word i, and how many words it stands for.
func (p *Parsed) token(i int, words []string) (token string, count int) {
	if p.Sentence == nil {
		return words[i], 1
	}
	rest := p.Sentence.Words[i:]
	for count < len(rest) && rest[count].Start == rest[0].Start {
		count++
	}
	return p.Sentence.Text[rest[0].Start:rest[0].End], count
}

// spells returns how many of the first tokens make up a word, which may hold spaces; 0 if they do not.
func spells(tokens []string, word string) int {
	parts := lines.Fields(nil, word)
	if len(parts) <= len(tokens) && slices.EqualFunc(parts, tokens[:len(parts)], func(part, token string) bool {
		return strings.EqualFold(part, token) || strings.EqualFold(Unescape(part), Unescape(strings.ToUpper(token)))
	}) {
		return len(parts)
	}
	return 0
}

package tree

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// A Sentence is a list of tagged words, each of which may depend on another.
type Sentence struct {
	Words []Word
	Text  string // as it was written, restored from the tokens and their spacing
	Line  int    // where it starts, from 1
}

// A Word is a syntactic word. Its unspecified fields are empty.
type Word struct {
	Form, Lemma, UPOS, XPOS, Relation string
	// Head is the number, from 1, of the word that this one depends on: 0 for a root, or NoHead.
	Head int
	// Start and End are the bytes of its token in Text. The words of one token (de and el, of del) share them.
	Start, End int
}

// NoHead is the head of the words of a sentence that is tagged but not parsed.
const NoHead = -1

// Forms returns the words as they are spelled.
func (s *Sentence) Forms() []string {
	forms := make([]string, len(s.Words))
	for i := range s.Words {
		forms[i] = s.Words[i].Form
	}
	return forms
}

// IsTagged reports whether there are words, and each has a universal part of speech.
func (s *Sentence) IsTagged() bool {
	return len(s.Words) > 0 && !slices.ContainsFunc(s.Words, func(w Word) bool { return w.UPOS == "" })
}

// ReadCoNLLU reads the sentences of a CoNLL-U file. One that has a text or an id but no words keeps its place.
func ReadCoNLLU(r io.Reader) ([]Sentence, error) {
	var c conlluReader
	var fault error // of a whole sentence, which names a line of its own
	err := lines.Numbered(r, func(number int, line []byte) error {
		c.line = number
		text := strings.Trim(string(line), spaces)
		if text != "" {
			return c.readLine(text)
		}
		fault = c.endSentence()
		return fault
	})
	if err == nil {
		fault = c.endSentence()
	}
	if fault != nil {
		return nil, fault
	}
	if err != nil {
		return nil, err
	}
	return c.sentences, nil
}

type conlluReader struct {
	sentences []Sentence
	line      int
	// Of the sentence being read:
	start      int
	comment    string // its text, by its comment
	words      []Word
	wordLines  []int
	text       []byte
	tokenStart int
	tokenLast  int // the last word of the latest token
	spaceAfter bool
}

const (
	idField = iota
	formField
	lemmaField
	uposField
	xposField
	_
	headField
	relationField
	_
	miscField
	fieldCount
)

func (c *conlluReader) readLine(line string) error {
	if comment, ok := strings.CutPrefix(line, "#"); ok {
		key, value, _ := strings.Cut(comment, "=")
		if key = strings.TrimSpace(key); key == "text" {
			c.comment = strings.TrimSpace(value)
		}
		if c.start == 0 && (key == "text" || key == "sent_id") {
			c.start = c.line
		}
		return nil
	}
	if c.start == 0 {
		c.start = c.line
	}
	if n := strings.Count(line, "\t") + 1; n != fieldCount {
		return errors.New("expected 10 fields with tabs between them, found " + strconv.Itoa(n))
	}
	var fields [fieldCount]string
	for i := range fields {
		fields[i], line, _ = strings.Cut(line, "\t")
		fields[i] = strings.Trim(fields[i], " ")
	}
	return c.readFields(&fields)
}

func (c *conlluReader) readFields(fields *[fieldCount]string) error {
	if strings.Contains(fields[idField], ".") {
		if _, err := strconv.ParseFloat(fields[idField], 64); err == nil {
			return nil // an empty node
		}
	}
	number := len(c.words) + 1
	first, last, isRange := strings.Cut(fields[idField], "-")
	if first != strconv.Itoa(number) {
		return errors.New("expected word " + strconv.Itoa(number) + ", found the ID " + strconv.Quote(fields[idField]) + " (a blank line ends a sentence)")
	}
	if fields[formField] == "" {
		return errors.New("the word is empty")
	}
	if isRange {
		end, err := strconv.Atoi(last)
		if err != nil || end < number || number <= c.tokenLast {
			return errors.New(fields[idField] + " is not a range of the words that follow, or overlaps the one before")
		}
		c.addToken(fields, end)
		return nil
	}
	if number > c.tokenLast {
		c.addToken(fields, number)
	}
	head := NoHead
	if field := specified(fields[headField]); field != "" {
		var err error
		if head, err = strconv.Atoi(field); err != nil || head < 0 {
			return errors.New("the head " + strconv.Quote(field) + " is not the number of a word")
		}
	}
	c.wordLines = append(c.wordLines, c.line)
	c.words = append(c.words, Word{
		Form: fields[formField], Lemma: specified(fields[lemmaField]), UPOS: specified(fields[uposField]), XPOS: specified(fields[xposField]),
		Relation: specified(fields[relationField]), Head: head, Start: c.tokenStart, End: len(c.text),
	})
	return nil
}

func specified(field string) string {
	if field == "_" {
		return ""
	}
	return field
}

func (c *conlluReader) addToken(fields *[fieldCount]string, last int) {
	if len(c.text) > 0 && c.spaceAfter {
		c.text = append(c.text, ' ')
	}
	c.tokenStart, c.tokenLast, c.spaceAfter = len(c.text), last, true
	c.text = append(c.text, fields[formField]...)
	for item := range strings.SplitSeq(fields[miscField], "|") {
		c.spaceAfter = c.spaceAfter && !strings.EqualFold(item, "SpaceAfter=No")
	}
}

func (c *conlluReader) endSentence() error {
	if c.start == 0 {
		return nil
	}
	if c.tokenLast > len(c.words) {
		return &lines.Error{Line: c.line, Err: errors.New("the sentence ends inside a range of words")}
	}
	if word, err := checkHeads(c.words); err != nil {
		return &lines.Error{Line: c.wordLines[word], Err: err}
	}
	s := Sentence{Words: slices.Clone(c.words), Text: string(c.text), Line: c.start}
	if len(c.words) == 0 {
		s.Text = c.comment
	}
	*c = conlluReader{sentences: append(c.sentences, s), line: c.line, words: c.words[:0], wordLines: c.wordLines[:0], text: c.text[:0]}
	return nil
}

// checkHeads returns the index of a word that no root leads to, and why.
func checkHeads(words []Word) (int, error) {
	for i, word := range words {
		if word.Head > len(words) {
			return i, errors.New("the head is " + strconv.Itoa(word.Head) + ", but the sentence has " + strconv.Itoa(len(words)) + " words")
		}
		if (word.Head == NoHead) != (words[0].Head == NoHead) {
			return i, errors.New("some words of this sentence have a head and some have none")
		}
	}
	const onPath = -1
	depths := make([]int, len(words)+1)
	var path []int
	for i := range words {
		at := i + 1
		for path = path[:0]; at > 0 && depths[at] == 0; at = words[at-1].Head {
			path, depths[at] = append(path, at), onPath
		}
		depth := depths[max(at, 0)]
		if depth == onPath {
			return at - 1, errors.New("the heads form a cycle: word " + strconv.Itoa(at) + " depends on itself, by way of word " + strconv.Itoa(words[at-1].Head))
		}
		if depth+len(path) > MaxDepth {
			return i, ErrTooDeep
		}
		for k, number := range path {
			depths[number] = depth + len(path) - k
		}
	}
	return 0, nil
}

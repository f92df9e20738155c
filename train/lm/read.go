package lm

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/ngram"
)

// Read adds tokenised text, one sentence a line, to the corpus. Blank lines are not sentences.
func (c *Corpus) Read(r io.Reader) error {
	ids := make(map[string]int32, len(c.Words))
	for id, word := range c.Words {
		ids[word] = int32(id)
	}
	return EachSentence(r, func(words [][]byte) error {
		if len(words) == 0 {
			return nil
		}
		sentence := make([]int32, len(words))
		for i, word := range words {
			id, known := ids[string(word)]
			if !known {
				id = int32(len(c.Words))
				c.Words = append(c.Words, string(word))
				ids[c.Words[id]] = id
			}
			sentence[i] = id
		}
		c.Sentences = append(c.Sentences, sentence)
		return nil
	})
}

// EachSentence calls use with the words of each line of tokenised text, without
// the <s> and </s> that some tools put around them.
func EachSentence(r io.Reader, use func(words [][]byte) error) error {
	begin, end := ngram.Reserved[ngram.Begin], ngram.Reserved[ngram.End]
	var fields [][]byte
	return lines.Each(r, func(line []byte) error {
		if bytes.IndexByte(line, '\r') >= 0 { // it would end the word in an ARPA file
			return errors.New("a carriage return inside the line: lines must end in LF or CRLF")
		}
		fields = lines.Fields(fields[:0], line)
		words := fields
		if len(words) > 0 && string(words[0]) == begin {
			words = words[1:]
		}
		if len(words) > 0 && string(words[len(words)-1]) == end {
			words = words[:len(words)-1]
		}
		for _, word := range words {
			if string(word) == begin || string(word) == end {
				return fmt.Errorf("%s inside a sentence: put each sentence on a line of its own", word)
			}
		}
		return use(words)
	})
}

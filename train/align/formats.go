package align

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/train/metrics"
)

// NewCorpus makes a corpus of parallel lines whose words are parted by spaces.
func NewCorpus(sourceLines, targetLines []string) Corpus {
	var c Corpus
	c.SourceWords, c.Source = index(sourceLines)
	c.TargetWords, c.Target = index(targetLines)
	return c
}

func index(text []string) (words []string, sentences [][]int32) {
	ids := map[string]int32{}
	sentences = make([][]int32, len(text))
	var fields []string
	for i, line := range text {
		fields = lines.Fields(fields[:0], line)
		sentences[i] = make([]int32, len(fields))
		for j, word := range fields {
			id, known := ids[word]
			if !known {
				id = int32(len(words))
				ids[word], words = id, append(words, strings.Clone(word))
			}
			sentences[i][j] = id
		}
	}
	return words, sentences
}

// AppendLinks appends a line in the Pharaoh format, such as "0-0 1-2 2-1".
func AppendLinks(dst []byte, links []Link) []byte {
	for i, link := range links {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = append(strconv.AppendInt(dst, int64(link.Source), 10), '-')
		dst = strconv.AppendInt(dst, int64(link.Target), 10)
	}
	return append(dst, '\n')
}

// ReadGold reads reference alignments in the Pharaoh format, where "1-2" is a
// sure link and "1?2" or "1p2" a possible one.
func ReadGold(r io.Reader) (gold []metrics.Gold[Link], err error) {
	err = lines.Each(r, func(line []byte) error {
		links := metrics.Gold[Link]{}
		for _, field := range lines.Fields(nil, string(line)) {
			mark := max(0, strings.IndexAny(field, "-?p"))
			i, errSource := strconv.ParseUint(field[:mark], 10, 16)
			j, errTarget := strconv.ParseUint(field[mark+1:], 10, 16)
			if errSource != nil || errTarget != nil {
				return fmt.Errorf("%.40q is not a link such as 1-2 or 1?2", field)
			}
			link := Link{uint16(i), uint16(j)}
			links[link] = links[link] || field[mark] == '-'
		}
		gold = append(gold, links)
		return nil
	})
	return gold, err
}

// CheckGold makes sure that gold can describe the last lines of the corpus.
func (c Corpus) CheckGold(gold []metrics.Gold[Link]) error {
	first := len(c.Source) - len(gold)
	if first != 0 && len(gold) > 0 && len(gold[len(gold)-1]) == 0 {
		return fmt.Errorf("line %d: a blank last line leaves it unclear which lines of the text are meant", len(gold))
	}
	if first < 0 || len(gold) == 0 {
		return fmt.Errorf("has %d lines for a text of %d", len(gold), len(c.Source))
	}
	for i, links := range gold {
		sourceLength, targetLength := len(c.Source[first+i]), len(c.Target[first+i])
		for link := range links {
			if int(link.Source) >= sourceLength || int(link.Target) >= targetLength {
				return fmt.Errorf("line %d: a link lies outside line %d of the text, which has %d and %d words (positions count from 0, source first)",
					i+1, first+i+1, sourceLength, targetLength)
			}
		}
	}
	return nil
}

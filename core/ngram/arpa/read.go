// Package arpa reads and writes back-off n-gram models in the ARPA text format.
//
// A file lists, for each order, n-grams with the log10 of their probability, and of the weight that is paid for
// backing off from them to a shorter context. [Read] gives these as an [ngram.Table], which [ngram.Pack] makes ready to score.
package arpa

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/ngram"
)

const (
	missingUnknown = -100 // log10 probability of <unk> in a file that does not list it
	logZero        = -99  // ARPA's customary finite spelling of log10(0)
)

// Read parses a model of any order. Unigram i of the result is word i, and the
// context of every n-gram is listed, though its suffix need not be.
func Read(r io.Reader) (*ngram.Table, error) {
	p := parser{ids: map[string]int32{"<UNK>": ngram.Unknown}}
	p.state = p.preamble
	text := &lastByte{Reader: r}
	if err := lines.Each(text, p.line); err != nil {
		return nil, err
	}
	switch {
	case p.table == nil:
		return nil, errors.New(`no \data\ line: not an ARPA file`)
	case !p.ended && (text.last != '\n' && text.last != '\r' || !p.hasAllEntries()): // BerkeleyLM needs no \end\
		return nil, fmt.Errorf(`line %d: the file stops before \end\: it may be cut short`, p.lines)
	}
	return p.table, nil
}

// lastByte remembers the last byte that was read.
type lastByte struct {
	io.Reader
	last byte
}

func (r *lastByte) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	if n > 0 {
		r.last = buffer[n-1]
	}
	return n, err
}

func (p *parser) hasAllEntries() bool {
	orders := len(p.counts)
	return orders > 0 && len(p.table.Orders) == orders && p.seen == p.counts[orders-1] && p.reserved[ngram.Begin] && p.reserved[ngram.End]
}

type parser struct {
	state  func(fields [][]byte) error // reads the next line that is not blank
	table  *ngram.Table
	lines  int
	ended  bool
	counts []int // what the header promises for each order
	seen   int   // entries read in the current section

	ids      map[string]int32
	reserved [len(ngram.Reserved)]bool // which of them have had their unigram
	index    []map[edge]int32          // for each order above 1, where its n-grams are listed

	fields [][]byte
	gram   []int32
}

// An edge names an n-gram by where its context is listed and by its last word.
type edge struct{ context, word int32 }

func (p *parser) line(line []byte) error {
	p.lines++
	p.fields = lines.Fields(p.fields[:0], line)
	if len(p.fields) == 0 {
		return nil
	}
	return p.state(p.fields)
}

func (p *parser) preamble(fields [][]byte) error {
	switch {
	case isMarker(fields, "iARPA"):
		return errors.New("this is IRSTLM's iARPA format: convert it with compile-lm --text=yes")
	case isMarker(fields, `\data\`):
		p.table, p.state = &ngram.Table{}, p.header
	}
	return nil
}

func (p *parser) header(fields [][]byte) error {
	if fields[0][0] == '\\' && len(p.counts) > 0 {
		return p.nextSection(fields)
	}
	prefix := fmt.Sprintf("ngram%d=", len(p.counts)+1)
	digits, ok := bytes.CutPrefix(bytes.Join(fields, nil), []byte(prefix))
	count, err := strconv.ParseUint(string(digits), 10, 31)
	if !ok || err != nil || !bytes.HasSuffix(fields[len(fields)-1], digits) {
		return fmt.Errorf(`expected "ngram %d=COUNT", with a count below 2^31, found %s`, len(p.counts)+1, quote(fields...))
	}
	p.counts = append(p.counts, int(count))
	return nil
}

// nextSection opens the section of the next order, or ends the model.
func (p *parser) nextSection(fields [][]byte) error {
	order := len(p.table.Orders) + 1
	want := fmt.Sprintf(`\%d-grams:`, order)
	if order > len(p.counts) {
		want, p.ended = `\end\`, true
	}
	if !isMarker(fields, want) {
		return fmt.Errorf("expected %s, found %s", want, quote(fields...))
	}
	if p.ended {
		p.state = func([][]byte) error { return errors.New(`text after \end\`) }
		return nil
	}
	p.table.Orders = append(p.table.Orders, ngram.Listing{})
	p.index = append(p.index, map[edge]int32{})
	p.state, p.seen = p.section, 0
	if order == 1 {
		for _, word := range ngram.Reserved {
			p.newWord(word)
		}
	}
	return nil
}

func (p *parser) section(fields [][]byte) error {
	order := len(p.table.Orders)
	promised := p.counts[order-1]
	if fields[0][0] != '\\' {
		if p.seen++; p.seen > promised {
			return fmt.Errorf("more %d-grams than the %d that the header promises", order, promised)
		}
		return p.entry(fields, order)
	}
	if p.seen < promised {
		return fmt.Errorf("the header promises %d %d-grams, but %d are listed", promised, order, p.seen)
	}
	for _, id := range [...]int32{ngram.Begin, ngram.End} {
		if !p.reserved[id] {
			return fmt.Errorf("the 1-grams lack %s", ngram.Reserved[id])
		}
	}
	return p.nextSection(fields)
}

func (p *parser) entry(fields [][]byte, order int) error {
	if len(fields) != order+1 && len(fields) != order+2 {
		return fmt.Errorf("expected a log probability, a %d-gram and perhaps a back-off, found %s", order, quote(fields...))
	}
	prob, err := strconv.ParseFloat(string(fields[0]), 32)
	switch {
	case err != nil || math.IsNaN(prob):
		return fmt.Errorf("the log probability %s is not a number", quote(fields[0]))
	case prob > 0:
		return fmt.Errorf("the log probability %s is positive", quote(fields[0]))
	case math.IsInf(prob, -1):
		prob = logZero
	}
	backoff := 0.0
	if len(fields) == order+2 {
		backoff, err = strconv.ParseFloat(string(fields[order+1]), 32)
		if err != nil || math.IsNaN(backoff) || math.IsInf(backoff, 0) {
			return fmt.Errorf("the back-off %s after a %d-gram is not a finite number", quote(fields[order+1]), order)
		}
		if backoff != 0 && order == len(p.counts) {
			return fmt.Errorf("the back-off %s is on an n-gram of the highest order", quote(fields[order+1]))
		}
	}
	if order == 1 {
		return p.addUnigram(fields[1], float32(prob), float32(backoff))
	}
	return p.addGram(fields[1:order+1], float32(prob), float32(backoff))
}

func (p *parser) newWord(word string) int32 {
	id := int32(len(p.table.Words))
	p.ids[word] = id
	p.table.Words = append(p.table.Words, word)
	p.table.Orders[0].Add([]int32{id}, missingUnknown, 0)
	return id
}

func (p *parser) addUnigram(word []byte, prob, backoff float32) error {
	id, known := p.ids[string(word)]
	switch {
	case !known:
		id = p.newWord(string(word))
	case int(id) < len(p.reserved) && !p.reserved[id]:
		p.reserved[id] = true
	default:
		return fmt.Errorf("%s is listed twice", quote(word))
	}
	unigrams := &p.table.Orders[0]
	unigrams.Probs[id], unigrams.Backoffs[id] = prob, backoff
	return nil
}

func (p *parser) addGram(words [][]byte, prob, backoff float32) error {
	p.gram = p.gram[:0]
	for _, word := range words {
		id, known := p.ids[string(word)]
		if !known {
			return fmt.Errorf("the word %s is not among the 1-grams", quote(word))
		}
		p.gram = append(p.gram, id)
	}
	last := len(words) - 1
	context := p.gram[0]
	for k := 1; k < last; k++ {
		var listed bool
		if context, listed = p.index[k][edge{context, p.gram[k]}]; !listed {
			return fmt.Errorf("the context %s is not among the %d-grams", quote(words[:last]...), last)
		}
	}
	listing, index := &p.table.Orders[last], p.index[last]
	index[edge{context, p.gram[last]}] = int32(listing.Len())
	if len(index) == listing.Len() {
		return fmt.Errorf("%s is listed twice", quote(words...))
	}
	listing.Add(p.gram, prob, backoff)
	return nil
}

func isMarker(fields [][]byte, marker string) bool {
	return len(fields) == 1 && bytes.EqualFold(fields[0], []byte(marker))
}

// quote shows the start of a user's text in a message.
func quote(fields ...[]byte) string {
	return fmt.Sprintf("%#.80q", bytes.Join(fields, []byte(" ")))
}

package plf

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A scanner reads Python literals, and keeps its first error.
type scanner struct {
	text string
	at   int
	err  error
}

func (s *scanner) fail(cause string) {
	if s.err == nil {
		s.err = errors.New("lattice, at character " + strconv.Itoa(utf8.RuneCountInString(s.text[:s.at])+1) + ": " + cause)
	}
}

// peek skips spaces and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c != ' ' && c != '\t' {
			return c
		}
	}
	return 0
}

func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) expect(c byte) {
	if !s.take(c) {
		s.fail("expected " + string(rune(c)))
	}
}

// list calls item for each of those between two brackets. A comma may follow the last.
func (s *scanner) list(open, end byte, item func()) {
	for s.expect(open); s.err == nil && !s.take(end); {
		if s.peek() == 0 {
			s.expect(end)
		} else if item(); !s.take(',') {
			s.expect(end)
			return
		}
	}
}

func (s *scanner) quoted() string {
	quote := s.peek()
	if quote != '\'' && quote != '"' {
		s.fail("expected a word in quotes")
		return ""
	}
	var word []byte
	for i := s.at + 1; i < len(s.text); i++ {
		if s.text[i] == quote {
			s.at = i + 1
			return string(word)
		}
		if s.text[i] == '\\' && i+1 < len(s.text) {
			i++
		}
		word = append(word, s.text[i])
	}
	s.fail("the quote is not closed")
	return ""
}

func (s *scanner) number() float64 {
	s.peek()
	rest := s.text[s.at:]
	length := len(rest) - len(strings.TrimLeft(rest, "0123456789+-.eE"))
	value, err := strconv.ParseFloat(rest[:length], 64)
	if err != nil || math.Abs(value) > math.MaxFloat32 {
		s.fail("expected a finite number")
	}
	s.at += length
	return value
}

// arc reads ('word', values..., distance).
func (s *scanner) arc(from int32, probabilities bool) Arc {
	arc := Arc{From: from}
	var bare []float64
	s.list('(', ')', func() {
		switch {
		case arc.Word == "":
			if arc.Word = s.quoted(); arc.Word == "" || strings.ContainsAny(arc.Word, " \t") {
				s.fail("an arc has one word, or " + epsilon)
			}
		case s.peek() == '{':
			s.list('{', '}', func() {
				name := s.quoted()
				s.expect(':')
				arc.Values = append(arc.Values, Value{name, s.number()})
				s.limitValues(len(arc.Values))
			})
		default:
			bare = append(bare, s.number())
			s.limitValues(len(bare) - 1)
		}
	})
	last := len(bare) - 1
	if last < 0 || bare[last] < 1 || bare[last] != math.Trunc(bare[last]) {
		s.fail("an arc ends with its distance, a whole number from 1")
		return arc
	}
	arc.To = from + int32(min(bare[last], MaxTokens+1))
	for i, value := range bare[:last] {
		if probabilities {
			if value < 0 {
				s.fail("a probability cannot be negative")
			}
			value = LogProbability(value)
		}
		arc.Values = append(arc.Values, Value{DensePrefix + strconv.Itoa(i), value})
	}
	return arc
}

func (s *scanner) limitValues(count int) {
	if count > maxValues {
		s.fail("more than " + strconv.Itoa(maxValues) + " values on one arc")
	}
}

package scfg

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/grammar"
)

// Write writes rules in cdec's format, so that Read gives them back. The format has no
// escapes: a word that would be read as something else, such as [1] or |||, is an error.
func Write(w io.Writer, t *grammar.Table) error {
	out := bufio.NewWriter(w)
	for i := range t.Rules {
		if err := checkWords(t, &t.Rules[i]); err != nil {
			return err
		}
		if _, err := out.Write(append(AppendRule(out.AvailableBuffer(), t, &t.Rules[i]), '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}

func checkWords(t *grammar.Table, r *grammar.Rule) error {
	check := func(word string, isGap bool) error {
		if isGap || word == "" || word == "|||" || strings.ContainsAny(word, " \t\r\n") {
			return fmt.Errorf("the word %q cannot be written in a rule: the format has no escapes", word)
		}
		return nil
	}
	for _, symbol := range r.Source {
		if symbol >= 0 {
			label, _, _ := nonterminal([]byte(t.SourceWords[symbol]))
			if err := check(t.SourceWords[symbol], len(label) > 0); err != nil {
				return err
			}
		}
	}
	for _, symbol := range r.Target {
		if symbol.IsWord() {
			_, number, _ := nonterminal([]byte(t.TargetWords[symbol]))
			if err := check(t.TargetWords[symbol], number > 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// AppendRule appends one rule of t in cdec's format, without a line end.
func AppendRule(dst []byte, t *grammar.Table, r *grammar.Rule) []byte {
	dst = append(append(append(dst, '['), t.Labels[r.Label]...), "] |||"...)
	gaps := make([]string, 0, 8)
	for _, symbol := range r.Source {
		if symbol >= 0 {
			dst = append(append(dst, ' '), t.SourceWords[symbol]...)
			continue
		}
		gaps = append(gaps, t.Labels[grammar.Gap(symbol)])
		dst = appendGap(dst, gaps, len(gaps)-1)
	}
	dst = append(dst, " |||"...)
	for _, symbol := range r.Target {
		if child, _ := symbol.Child(); symbol.IsWord() {
			dst = append(append(dst, ' '), t.TargetWords[symbol]...)
		} else {
			dst = appendGap(dst, gaps, child)
		}
	}
	dst = append(dst, " |||"...)
	for i, f := range r.Features {
		dst = append(dst, ' ')
		// A bare value stays bare, since Joshua negates it but not a named one.
		if position, isDense := strings.CutPrefix(t.Features[f.ID], DensePrefix); !isDense || position != strconv.Itoa(i) {
			dst = append(append(dst, t.Features[f.ID]...), '=')
		}
		dst = strconv.AppendFloat(dst, float64(f.Value), 'g', -1, 32)
	}
	separator := " ||| "
	for to, from := range r.Links {
		if from != grammar.NoLink {
			dst = strconv.AppendInt(append(dst, separator...), int64(from), 10)
			dst, separator = strconv.AppendInt(append(dst, '-'), int64(to), 10), " "
		}
	}
	return dst
}

func appendGap(dst []byte, labels []string, gap int) []byte {
	dst = append(append(append(dst, " ["...), labels[gap]...), ',')
	return append(strconv.AppendInt(dst, int64(gap+1), 10), ']')
}

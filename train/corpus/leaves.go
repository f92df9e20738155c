package corpus

import (
	"slices"
	"strings"
	"unicode"

	"github.com/treeling-mt/treeling/core/tree"
)

// Spans returns the constituents of a tree over other tokens of its text, which are given by their ranges
// of bytes. A token belongs to the leaf that it starts in; a constituent that starts inside a token is lost.
func Spans(t *tree.Tree, text string, tokens [][2]int) (spans []tree.Span) {
	if t == nil {
		return nil
	}
	starts, _ := findLeaves(t, text)
	firstFrom := func(offset int) int {
		i, _ := slices.BinarySearchFunc(tokens, offset, func(token [2]int, offset int) int { return token[0] - offset })
		return i
	}
	for _, span := range t.Spans() {
		from := starts[span.Start]
		span.Start, span.End = firstFrom(from), firstFrom(starts[span.End])
		if span.Start < span.End && (span.Start == 0 || tokens[span.Start-1][1] <= from) {
			spans = append(spans, span)
		}
	}
	return spans
}

// findLeaves returns the byte of the text at which each leaf starts, and then the text's length. Leaves that
// are spelled otherwise, such as de and el for del, start where the last one ended. It reports whether
// enough are found for the tree to be of this text.
func findLeaves(t *tree.Tree, text string) (starts []int, fits bool) {
	letters, offsets := squeeze(text)
	at, missed, found, all := 0, 0, 0, 0
	for _, leaf := range t.Yield() {
		word, _ := squeeze(tree.Unescape(leaf))
		start, end := at, at
		missed, all = missed+len(word), all+len(word)
		for from := at; from+len(word) <= len(letters) && from-at <= min(2*(missed-len(word)), longestSkip); from++ {
			if slices.Equal(letters[from:from+len(word)], word) {
				start, end, missed, found = from, from+len(word), 0, found+len(word)
				break
			}
		}
		starts, at = append(starts, offsets[start]), end
	}
	return append(starts, len(text)), all-found <= max(found, leastMisfit)
}

// In letters: how much text may lie between two leaves that are found, and how much of any tree may be missing.
const longestSkip, leastMisfit = 100, 12

// squeeze returns text in lower case and without spaces, and the offsets of what is left and of the end.
func squeeze(text string) (letters []rune, offsets []int) {
	for offset, r := range text {
		if !unicode.IsSpace(r) && r != '_' { // which treebanks write for a space
			letters, offsets = append(letters, unicode.ToLower(r)), append(offsets, offset)
		}
	}
	return letters, append(offsets, len(text))
}

// The tokens of the Penn Treebank that are written with no space before, or after, them.
var (
	closingLeaves = strings.Fields(". , ; : ! ? ... % ) ] } '' ' n't 's 're 've 'll 'd 'm")
	openingLeaves = strings.Fields("( [ { `` $ ¿ ¡")
)

// surface writes the leaves of a bracketed tree as running text.
func surface(t *tree.Tree) string {
	var text strings.Builder
	spaced := false
	for _, leaf := range t.Yield() {
		word := tree.Unescape(leaf)
		if spaced && !slices.Contains(closingLeaves, strings.ToLower(word)) {
			text.WriteByte(' ')
		}
		if spaced = !slices.Contains(openingLeaves, word); word == "``" || word == "''" {
			word = `"`
		}
		text.WriteString(word)
	}
	return text.String()
}

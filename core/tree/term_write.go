package tree

import (
	"strconv"
	"strings"
)

// String writes the tree as a term, f(a,?1), which Parse and Alto read.
func (t *Tree) String() string { return string(t.appendTerm(nil)) }

func (t *Tree) appendTerm(b []byte) []byte {
	if t.Variable > 0 {
		return strconv.AppendInt(append(b, '?'), int64(t.Variable), 10)
	}
	b = append(b, Quote(t.Label)...)
	separator := byte('(')
	for _, child := range t.Children {
		b, separator = child.appendTerm(append(b, separator)), ','
	}
	if len(t.Children) > 0 {
		b = append(b, ')')
	}
	return b
}

// Quote puts a name in quotes unless Alto reads it bare. Alto cannot write a name
// with both kinds of quote; in such a name the single ones are doubled.
func Quote(name string) string {
	bare := name != "" && !strings.Contains(name, "//") && !strings.Contains(name, "/*") && !strings.Contains(name, "->")
	for i := 0; bare && i < len(name); i++ {
		c := name[i]
		bare = 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("_*$@+", c) >= 0 || i > 0 && strings.IndexByte("0123456789<>/.-", c) >= 0
	}
	if bare {
		return name
	}
	return InQuotes(name)
}

// InQuotes puts a name in the kind of quotes that it lacks, or else in single ones, doubling its own.
func InQuotes(name string) string {
	if strings.Contains(name, "'") && !strings.Contains(name, `"`) {
		return `"` + name + `"`
	}
	return "'" + strings.ReplaceAll(name, "'", "''") + "'"
}

package arpa

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"github.com/treeling-mt/treeling/core/ngram"
)

// Write lists a model so that Read gives back the very same numbers.
func Write(w io.Writer, table *ngram.Table) error {
	out := bufio.NewWriterSize(w, 64<<10) // keeps its first error for Flush
	fmt.Fprintln(out, `\data\`)
	for k := range table.Orders {
		fmt.Fprintf(out, "ngram %d=%d\n", k+1, table.Orders[k].Len())
	}
	for k := range table.Orders {
		fmt.Fprintf(out, "\n\\%d-grams:\n", k+1)
		listing := &table.Orders[k]
		for i, prob := range listing.Probs {
			line, separator := appendNumber(out.AvailableBuffer(), prob), byte('\t')
			for _, word := range listing.Gram(i) {
				line, separator = append(append(line, separator), table.Words[word]...), ' '
			}
			if k+1 < len(table.Orders) {
				line = appendNumber(append(line, '\t'), listing.Backoffs[i])
			}
			if _, err := out.Write(append(line, '\n')); err != nil {
				return err
			}
		}
	}
	fmt.Fprint(out, "\n\\end\\\n")
	return out.Flush()
}

func appendNumber(dst []byte, x float32) []byte {
	return strconv.AppendFloat(dst, float64(x), 'f', -1, 32)
}

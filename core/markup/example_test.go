package markup_test

import (
	"fmt"
	"log"

	"github.com/treeling-mt/treeling/core/markup"
)

// Any translator will do that says where its words came from.
func Example() {
	link := func(from, to, start, end int) markup.Link {
		return markup.Link{Source: markup.Span{Start: from, End: to}, Target: markup.Span{Start: start, End: end}}
	}
	rewriter := markup.NewRewriter(func(_ string, t *markup.Translation) error {
		t.Text, t.Sentences = []byte("black dog"), []markup.Link{link(0, 11, 0, 9)}
		t.Words = []markup.Link{link(6, 11, 0, 5), link(0, 5, 6, 9)}
		return nil
	})
	page, err := rewriter.Append(nil, "<p>perro <b>negro</b></p>")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(page))
	// Output: <p><b>black</b> dog</p>
}

package tree

import (
	"strings"
	"testing"
)

// FuzzReaders checks that a tree in any notation has spans, is matched to its words, and survives being written as a term.
func FuzzReaders(f *testing.F) {
	f.Add(`f(a, 'b c', ?1, g("it's"), 'x''"')`)
	f.Add("( (S (NP-SBJ (DT the) (-NONE- *))\n (VP -LRB- b)) )\n(())")
	f.Add("# text = del mar\n1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\tde\tADP\t_\t_\t3\tcase\t_\t_\n2\tel\tel\tDET\t_\t_\t4\tdet\t_\t_\n" +
		"3\tmar\tmar\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n4\t.\t.\tPUNCT\t_\t_\t3\tpunct\t_\t_\n\n# sent_id = 2\n")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, _ := Read(strings.NewReader(text))
		sentences, _ := ReadCoNLLU(strings.NewReader(text))
		for _, s := range sentences {
			for _, w := range s.Words {
				if w.Start > w.End || w.End > len(s.Text) {
					t.Fatalf("%+v is not in %q", w, s.Text)
				}
			}
		}
		if term, err := Parse(text); err == nil {
			parsed = append(parsed, Parsed{Tree: term})
		}
		for _, p := range parsed {
			if p.Tree == nil {
				continue
			}
			if again, err := Parse(p.Tree.String()); err != nil || !again.Equal(p.Tree) {
				t.Fatalf("%s is read as %v, %v", p.Tree, again, err)
			}
			_, _ = Match([]Parsed{p}, []string{strings.Join(p.Tree.Yield(), " ")})
			_, _ = Match([]Parsed{p}, []string{text})
		}
	})
}

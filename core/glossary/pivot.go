package glossary

import "cmp"

// Through splits g for two translations, into and out of a third language. A term crosses that language as a
// made-up word, since a real one could be taken for one of its own, as French "pain" would be in English.
func (g *Glossary) Through(via, to string) (into, outOf *Glossary, err error) {
	into = &Glossary{entries: make(map[string][]*Entry, len(g.entries))}
	var arrivals []Term
	standIns := map[string]string{} // by what they stand for
	for _, term := range g.terms {
		meaning := cmp.Or(term.Target, term.Source)
		if standIns[meaning] == "" {
			standIns[meaning] = standIn(len(standIns) + 1)
			arrivals = append(arrivals, Term{standIns[meaning], meaning})
		}
		into.terms = append(into.terms, Term{term.Source, standIns[meaning]})
	}
	for key, entries := range g.entries {
		into.entries[key] = []*Entry{}
		for _, e := range entries {
			word := standIns[cmp.Or(e.Target, e.Source)]
			spelt := [][]byte{[]byte(word)}
			into.entries[key] = append(into.entries[key], &Entry{Term{e.Source, word}, spelt, spelt, e.capitals, e.isName})
		}
	}
	outOf, err = New(via, to, arrivals)
	return into, outOf, err
}

// standIn spells a number as a word of no language.
func standIn(n int) string {
	word := []byte("zqxjk")
	for ; n > 0; n /= 26 {
		word = append(word, 'a'+byte(n%26))
	}
	return string(word) + "q"
}

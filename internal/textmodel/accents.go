package textmodel

import (
	"golang.org/x/text/unicode/norm"

	"github.com/treeling-mt/treeling/core/ngram"
)

// matchAccents respells the words of an n-gram model that the rules write only in another way, with
// their accents composed or apart. Else they would be scored as unknown, with nothing to show why.
func matchAccents(model *ngram.Table, targetWords []string) {
	unlisted := make(map[string]bool, len(targetWords))
	for _, word := range targetWords {
		unlisted[word] = true
	}
	unused := map[string]int{} // by the composed spelling
	for id, word := range model.Words {
		if !unlisted[word] {
			unused[norm.NFC.String(word)] = id
		}
		delete(unlisted, word)
	}
	for _, word := range targetWords {
		if id, found := unused[norm.NFC.String(word)]; found && unlisted[word] {
			model.Words[id] = word
		}
	}
}

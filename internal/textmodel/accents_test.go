package textmodel

import (
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core/ngram"
)

func TestAccentsOfTheModelFollowTheRules(t *testing.T) {
	model := &ngram.Table{Words: []string{"e\u0301", "ñ", "á", "a\u0301", "ó", "u\u0301"}}
	matchAccents(model, []string{"é", "n\u0303", "á", "ó", "o\u0301"})
	if want := []string{"é", "n\u0303", "á", "a\u0301", "ó", "u\u0301"}; !slices.Equal(model.Words, want) {
		t.Errorf("got %+q, want %+q", model.Words, want)
	}
}

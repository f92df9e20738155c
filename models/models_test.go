package models

import (
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/models/folder"
)

func TestEveryModelIsWholeAndNamedForItsLanguages(t *testing.T) {
	if len(Pairs()) < 2 {
		t.Fatalf("pairs: %v", Pairs())
	}
	for _, pair := range Pairs() {
		from, to, _ := strings.Cut(pair, "-")
		files, err := Open(strings.ToUpper(from), to+"-419")
		if err != nil {
			t.Fatal(err)
		}
		model, err := folder.OpenFS(files, pair)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := model.ReadAll(); err != nil || model.From != from || model.To != to || len(model.Credits) == 0 {
			t.Errorf("%s: %s to %s, %d credits, %v", pair, model.From, model.To, len(model.Credits), err)
		}
	}
}

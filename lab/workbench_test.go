package lab

import (
	"strings"
	"testing"
)

func TestWorkbenchCalls(t *testing.T) {
	for _, c := range [][3]string{
		{"workbench.examples", `{}`, `"id":"regularity"`},
		{"workbench.work", `{"example":"product"}`, `weighs 1/30`},
		{"workbench.work", `{"example":"product","values":{"ngrams":"a 1\nb"}}`, `"fault":{"field":"ngrams","line":2,`},
	} {
		if reply, err := Serve(c[0], []byte(c[1]), new(Call)); err != nil || !strings.Contains(string(reply), c[2]) {
			t.Errorf("%s %s: want %s, got %.200s, %v", c[0], c[1], c[2], reply, err)
		}
	}
	if _, err := Serve("workbench.work", []byte(`{"example":"other"}`), new(Call)); err == nil {
		t.Error("an unknown example was worked")
	}
}

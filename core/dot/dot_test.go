package dot

import (
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/irtg"
	"github.com/treeling-mt/treeling/core/tree"
)

func assertHolds(t *testing.T, drawing string, counts map[string]int) {
	t.Helper()
	for part, want := range counts {
		if got := strings.Count(drawing, part); got != want {
			t.Errorf("%s occurs %d times, want %d, in\n%s", part, got, want, drawing)
		}
	}
}

func TestWordsStayText(t *testing.T) {
	drawing := Tree(tree.New(`"]; x [`, tree.New(`\N\`), tree.New("&lt;%d"), tree.New("a\nb"), tree.Var(2)))
	assertHolds(t, drawing, map[string]int{
		`[label="\"]; x [", `: 1, `[label="\\N\\", `: 1, `[label="&amp;lt;%d", `: 1, "[label=\"a\uFFFDb\", ": 1, `[label="?2", `: 1, "->": 4,
	})
}

func TestGrammarAndDerivation(t *testing.T) {
	g, err := irtg.ReadAlto(strings.NewReader(`interpretation s: StringAlgebra interpretation t: TreeAlgebra
		S! -> pair(A, A) [0.5] [s] *(?2, ?1) [t] f(?1, ?2)
		A -> word [s] '"' [t] b`))
	if err != nil {
		t.Fatal(err)
	}
	assertHolds(t, Grammar(g), map[string]int{
		`label="S"`: 1, `label="A"`: 1, "fontcolor=white": 1, `"pair  [0.5]\ns: *(?2,?1)\lt: f(?1,?2)\l"`: 1, `s: '\"'`: 1, "->": 4,
	})
	drawing, err := Derivation(g, tree.New("pair", tree.New("word"), tree.New("word")))
	if err != nil {
		t.Fatal(err)
	}
	assertHolds(t, drawing, map[string]int{"subgraph": 3, `label="word"`: 2, `label="\" \""`: 1, `label="b"`: 2, "->": 4})
}

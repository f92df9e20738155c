package tree

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.60q: got %v, want %s", input, err, want)
	}
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		" f ( a , g(?12), h() ) ": "f(a,g(?12),h)", `*("it's",'?1',año,'a b',?)`: `*("it's",'?1','año','a b','?')`,
		`'''"'`: `'''"'`, "''": "''", "'a//b'": "'a//b'",
	} {
		term, err := Parse(text)
		if err != nil || term.String() != want {
			t.Fatalf("%s: got %v, %v, want %s", text, term, err, want)
		}
		if again, err := Parse(want); err != nil || !again.Equal(term) {
			t.Errorf("%s is read back as %v, %v", want, again, err)
		}
	}
	for text, want := range map[string]string{
		"": "expected a name", "f(a,)": "expected a name", "f(a b)": "a comma", "f(a))": "the end", "'a": "never closed",
		"?0": "count from", "?1(a)": "children", strings.Repeat("f(", MaxDepth+1): "nested",
	} {
		_, err := Parse(text)
		wantError(t, text, err, want)
	}
}

func TestPenn(t *testing.T) {
	trees, err := Read(strings.NewReader("\r\n( (S (NP-SBJ-1 (-NONE- *))\r\n (VP=2 (VB go) (-LRB- -LRB-))) )\n()\n(())\n(ROOT (N a\u00a0b))(TOP (A x) (B y))"))
	var got []string
	for _, p := range trees {
		got = append(got, fmt.Sprint(p.Line, p.Tree))
	}
	want := []string{"2 S(VP(VB(go),'-LRB-'('(')))", "4 <nil>", "5 <nil>", "6 N('a\u00a0b')", "6 TOP(A(x),B(y))"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for text, want := range map[string]string{
		"(A a)\n(B (C c)\n(D d)": "line 2: the tree that starts here", "(A a))": "line 1: a closing bracket", "(A a)\nword": `line 2: "word" is outside`,
		"( (A a)\n( (B b))": "line 2: a bracket inside", strings.Repeat("(A ", MaxDepth+1): "nested",
	} {
		_, err := Read(strings.NewReader(text))
		wantError(t, text, err, want)
	}
}

// conllu widens lines of "id form tag head relation misc" to ten fields.
func conllu(rows ...string) string {
	for i, row := range rows {
		if f := append(strings.Fields(row), "_", "_", "_", "_"); len(f) > 5 && f[0] != "#" {
			rows[i] = strings.Join([]string{f[0], strings.ReplaceAll(f[1], "~", " "), "_", f[2], strings.ToLower(f[2]), "_", f[3], f[4], "_", f[5]}, "\t")
		}
	}
	return strings.Join(rows, "\n")
}

var spanish = conllu("# text = x", "1 Ana PROPN 2 nsubj", "2 viene VERB 0 root", "2.1 ya", "3-4 del", "3 de ADP 5 case", "4 el DET 5 det",
	"5 San~Luis PROPN 2 obl Foo|SpaceAfter=No", "6 . PUNCT 2 punct")

func TestCoNLLU(t *testing.T) {
	sentences, err := ReadCoNLLU(strings.NewReader("# newdoc\n\n" + spanish + "\n \n\n# text = lost\n\n" + conllu("1 _ SYM")))
	if err != nil || len(sentences) != 3 {
		t.Fatal(sentences, err)
	}
	s := sentences[0]
	if want := (Word{Form: "el", UPOS: "DET", XPOS: "det", Relation: "det", Head: 5, Start: 10, End: 13}); s.Text != "Ana viene del San Luis." || s.Words[3] != want || s.Line != 3 {
		t.Errorf("got %+v", s)
	}
	if got, want := s.Tree().String(), "S(NP(PROPN(Ana)),VP(VERB(viene),PP(ADP(de),NP(DET(el),PROPN('San Luis')))),PUNCT('.'))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if lost, tagged := sentences[1], sentences[2]; lost.Text != "lost" || lost.Tree() != nil || tagged.Text != "_" || tagged.Tree() != nil {
		t.Errorf("got %+v and %+v", lost, tagged)
	}
	var chain []string
	for i := range MaxDepth + 1 {
		chain = append(chain, fmt.Sprint(i+1, " a X ", i))
	}
	for text, want := range map[string]string{
		conllu("1 a X 0", "2 b X 3", "3 c X 2", "", ""): "line 2: the heads form a cycle", conllu("1 a X 0", "2 b X 3"): "line 2: the head is 3",
		conllu("1 a X 0", "1 b X 0"): "line 2: expected word 2", conllu("1 a X x"): `line 1: the head "x"`, conllu("1 a X 0", "2 b X"): "line 2: some words",
		conllu("1-3 abc", "1 a X 0"): "inside a range", "# text = a\r1": "line 2: expected 10 fields", "1 a b": "line 1: expected 10 fields", conllu(chain...): "nested",
	} {
		_, err := ReadCoNLLU(strings.NewReader(text))
		wantError(t, text, err, want)
	}
}

func TestCrossingArcsAreLiftedAndNoOthers(t *testing.T) {
	lifted := 0
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		order := random.Perm(1 + random.IntN(9))
		s := Sentence{Words: make([]Word, len(order))}
		for k, i := range order {
			s.Words[i].Form = fmt.Sprint(i)
			if k > 0 && random.IntN(20) > 0 {
				s.Words[i].Head = 1 + order[random.IntN(k)]
			}
		}
		if got := s.Tree().Yield(); !slices.Equal(got, s.Forms()) {
			t.Fatalf("seed %d: the yield is %v", seed, got)
		}
		below := func(word, head int) bool {
			for word != head && word != 0 {
				word = s.Words[word-1].Head
			}
			return word == head
		}
		crosses, moved := false, false
		for head, dependents := range s.projective() {
			for _, word := range dependents {
				old := s.Words[word-1].Head
				for between := min(word, old) + 1; between < max(word, old); between++ {
					crosses = crosses || !below(between, old)
				}
				if moved = moved || head != old; !below(old, head) {
					t.Fatalf("seed %d: word %d went from %d to %d", seed, word, old, head)
				}
			}
		}
		if moved != crosses {
			t.Fatalf("seed %d: lifted %v, but crossing %v", seed, moved, crosses)
		}
		if moved {
			lifted++
		}
	}
	if lifted == 0 {
		t.Error("no arcs crossed")
	}
}

func TestMatch(t *testing.T) {
	for _, c := range [][3]string{
		{spanish, "ana viene del San Luis .", "[[{0 1 PROPN} {0 1 NP} {1 2 VERB} {3 5 PROPN} {2 5 PP} {1 5 VP} {5 6 PUNCT} {0 6 S}]]"},
		{spanish, "Ana viene de el San Luis .", "{3 6 NP} {2 6 PP}"},
		{"(A -LRB-)\n()\n(B -RRB-)", "(\nb\n\n-rrb-", "[[{0 1 A}] [] [] [{0 1 B}]]"},
		{"(A a)\n\n(C c)", "a\nb\nc", "[[{0 1 A}] [] [{0 1 C}]]"},
		{"(A a)\n(B b)", "a\nb\nc", "the trees end before line 3"},
		{"(A a)\n(B b)", "a", "line 2: the text ends before this tree"},
		{"(A\na)\n(B b c)", "a\nb d", `line 3: the tree does not match line 2 of the text: it has "c" where word 2 is "d"`},
		{"(A a)", "a b", "it ends before word 2"},
		{"(A a b)", "a", `it goes on with "b"`},
	} {
		trees, err := Read(strings.NewReader(c[0]))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(Match(trees, strings.Split(c[1], "\n"))); !strings.Contains(got, c[2]) {
			t.Errorf("%q: got %s, want %s", c[1], got, c[2])
		}
	}
}

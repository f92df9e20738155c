package corpus_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/corpus"
)

const (
	conllu = "1-2\tAl\t_\t_\t_\t_\t_\t_\t_\t_\n1\tA\t_\tADP\t_\t_\t3\tcase\t_\t_\n2\tel\t_\tDET\t_\t_\t3\tdet\t_\t_\n" +
		"3\tmar\t_\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n4\t.\t_\tPUNCT\t_\t_\t3\tpunct\t_\t_\n\n"
	penn = "(S (PP (TO To) (NP (NNP Tom) (POS 's) (NN sea))) (. .))\n"
)

func TestTreeFilesPairByName(t *testing.T) {
	const es, en = "Al mar.\n", "To Tom's sea.\n"
	for paths, test := range map[string]struct {
		files          map[string]string
		source, target bool
	}{
		"x.es.conllu":               {map[string]string{"x.es.conllu": conllu, "x.en.penn": penn}, true, true},
		"x.en.PENN.gz":              {map[string]string{"x.es": es, "x.en.PENN.gz": string(folder.Gzip([]byte(penn)))}, false, true},
		"x.es":                      {map[string]string{"x.es": "\n" + es, "x.en": "\n" + en, "x.en.penn": "\ufeff" + penn}, false, true},
		"x.en x.en.penn x.es":       {map[string]string{"x.es": es, "x.en": en, "x.en.penn": penn}, false, true},
		"x.es.conllu x.en.penn":     {map[string]string{"x.es.conllu": conllu, "x.en.conllu": "other", "x.en.penn": penn}, true, true},
		"x.es.conllu x.en.txt x.es": {map[string]string{"x.es": es, "x.es.conllu": strings.ReplaceAll(conllu, "\n", "\r\n"), "x.en.txt": en}, true, false},
	} {
		write(t, test.files)
		got, err := corpus.ReadWithTrees(strings.Fields(paths), "es", "en")
		if err != nil || len(got) != 1 {
			t.Fatalf("%s: %d corpora, %v", paths, len(got), err)
		}
		if diff := cmp.Diff([]corpus.Pair{{"Al mar.", "To Tom's sea."}}, got[0].Pairs); diff != "" {
			t.Errorf("%s: %s", paths, diff)
		}
		if trees := got[0].Trees; len(trees) != 1 || (trees[0].Source != nil) != test.source || (trees[0].Target != nil) != test.target {
			t.Errorf("%s: the trees are %v", paths, trees)
		}
	}
}

func TestTreesOfOtherTextAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"To Tom's sea.\nTo Tom's sea.\nAnd back.\n":   "x.en has 3 sentences but x.en.penn has 2 trees",
		"To Tom's sea.\nIt was a wholly other day.\n": "x.en.penn: line 2: the words of this tree are not those of line 2 of x.en",
	} {
		write(t, map[string]string{"x.es": text, "x.en": text, "x.en.penn": penn + "(S (NP (NNS Elephants)) (VP (VBP remember)))"})
		if _, err := corpus.ReadWithTrees([]string{"x.es"}, "es", "en"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := corpus.Read([]string{"x.es"}, "es", "en"); err != nil {
			t.Errorf("trees that nothing needs were read: %v", err)
		}
	}
}

func TestSpansFollowCharacters(t *testing.T) {
	for _, test := range []struct{ tree, text, want string }{
		{"(S (A I) (V (B do) (C n't)) (D go))", "I don't go", "A0-1 B1-2 V1-2 D2-3 S0-3"},
		{"(S (A Tom) (V (B 's) (C out)))", "Tom's out", "A0-1 C1-2 S0-2"},
		{"(S (A New_York) (B U.S.))", "new york U . S .", "A0-2 B2-6 S0-6"},
		{"(S (P (A in) (B dem)) (C Haus) (D in))", "im Haus in", "B0-1 P0-1 C1-2 D2-3 S0-3"},
		{"(S (A ``) (B é) (C -LRB-) (D x))", "“ É ( x", "A0-1 B1-2 C2-3 D3-4 S0-4"},
	} {
		parsed, err := tree.ReadPenn(strings.NewReader(test.tree))
		if err != nil {
			t.Fatal(err)
		}
		var tokens [][2]int
		at := 0
		for word := range strings.SplitSeq(test.text, " ") {
			tokens, at = append(tokens, [2]int{at, at + len(word)}), at+len(word)+1
		}
		var got []string
		for _, span := range corpus.Spans(parsed[0].Tree, test.text, tokens) {
			got = append(got, fmt.Sprintf("%s%d-%d", span.Label, span.Start, span.End))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %s, want %s", test.text, got, test.want)
		}
	}
}

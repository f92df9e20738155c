package corpus

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSplitTreebanks(t *testing.T) {
	t.Chdir(t.TempDir())
	word := func(form, upos string) string { return "1\t" + form + "\t_\t" + upos + "\t_\t_\t_\t_\t_\t_\n\n" }
	for name, content := range map[string]string{
		"a.fr": "oui\n", "a.en": "yes\n", "b.fr.conllu": word("chat", "NOUN"), "b.en": "cat\n",
		"dev.CONLLU": word("lac", "NOUN"), "lone.fr.conllu": word("eau", "NOUN"), "lone2.en.conllu": word("dog", "NOUN"),
		"bare.conllu": word("eau", "_"), "c.fr.conllu": word("eau", "_"), "c.en": "water\n",
		"english.conllu": strings.Repeat(word("this is the house that they would have", "X"), 30),
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ paths, named, words, parallel, fault string }{
		{paths: "a.fr", parallel: "a.fr"},
		{paths: "a.fr dev.CONLLU lone.fr.conllu", words: "lac eau", parallel: "a.fr"},
		{paths: "b.en b.fr.conllu", named: "dev.CONLLU", words: "lac chat", parallel: "b.en b.fr.conllu"},
		{paths: "b.en", named: "b.fr.conllu", words: "chat", parallel: "b.en"},
		{paths: "c.en lone2.en.conllu", parallel: "c.en lone2.en.conllu"},
		{paths: "a.fr bare.conllu", fault: "bare.conllu: no sentence has parts of speech"},
		{paths: "a.fr english.conllu", fault: "should be in fr, but reads as en"},
	} {
		treebank, parallel, err := SplitTreebanks(strings.Fields(c.paths), strings.Fields(c.named), "fr", "en")
		if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s: got the fault %v, want %q", c.paths, err, c.fault)
		}
		var words []string
		for _, s := range treebank {
			words = append(words, s.Text)
		}
		if !slices.Equal(words, strings.Fields(c.words)) || !slices.Equal(parallel, strings.Fields(c.parallel)) {
			t.Errorf("%s: got the words %v and the parallel files %v", c.paths, words, parallel)
		}
	}
}

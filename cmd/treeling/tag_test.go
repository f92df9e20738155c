package main

import (
	"os"
	"strings"
	"testing"
)

func TestTag(t *testing.T) {
	t.Chdir(t.TempDir())
	treebank := strings.Repeat("1\tDogs\t_\tNOUN\t_\t_\t_\t_\t_\t_\n2\tbark\t_\tVERB\t_\t_\t_\t_\t_\t_\n\n", 20)
	for name, content := range map[string]string{"x.conllu": treebank, "text": "Dogs bark\r\n\n", "cr": "Dogs\rbark\n"} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for flags, want := range map[string]string{
		"--train x.conllu text":             "Dogs/NOUN bark/VERB\n\n",
		"--train x.conllu --score x.conllu": "100.00% of 40 words\n",
		"--train x.conllu cr":               "cr: line 1: a carriage return",
		"--train text text":                 "Dogs/C",
		"--train text --score x.conllu":     "needs a treebank",
		"--train x.conllu --score text":     "text: line 1: expected 10 fields",
	} {
		if stdout, stderr, _ := executeAlone(tagCommand(), strings.Fields("--language en "+flags)...); !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s: got %s%s", flags, stdout, stderr)
		}
	}
}

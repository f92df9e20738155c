package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func savedText(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "text")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEval(t *testing.T) {
	reference := savedText(t, "\ufeffThe cat is on the mat.\r\n\r\n")
	for _, test := range []struct{ translation, flag, want string }{
		{"The cat is on the mat .", "--tokenize=13a", "BLEU 100.00"},
		{"The cat is on the mat .", "--tokenize=none", "BLEU 61.48"},
		{"THE CAT IS ON THE MAT.", "--lowercase", "chrF 100.00"},
		{"a\nb\nc", "--lowercase", "has 2 lines but"},
		{"a", "--tokenize=intl", "13a or none"},
	} {
		got, _, err := executeAlone(evalCommand(), "--ref", reference, test.flag, savedText(t, test.translation))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

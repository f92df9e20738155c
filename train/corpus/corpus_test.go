package corpus_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/corpus"
)

func read(t *testing.T, files map[string]string, paths ...string) ([]corpus.Corpus, error) {
	t.Helper()
	write(t, files)
	return corpus.Read(paths, "es", "en")
}

// write makes a folder of files the working one.
func write(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnyWayOfSavingAndNamingGivesTheSamePairs(t *testing.T) {
	const es, en = "uno\ndos\n", "one\ntwo\n"
	want := []corpus.Corpus{{Name: "x", Pairs: []corpus.Pair{{"uno", "one"}, {"dos", "two"}}}}
	for paths, files := range map[string]map[string]string{
		"x.es":             {"x.es": es, "x.en": en},
		"x.en":             {"x.es": "\ufeffuno\r\ndos", "x.en": en + "\n \n"},
		"x.en ./x.es x.es": {"x.es": es, "x.en": en},
		"x.es.gz x.en":     {"x.es.gz": string(folder.Gzip([]byte(es))), "x.en": en},
		"x.ES.txt":         {"x.ES.txt": es, "x.EN.txt": en, "x.en": "other\ntext\n"},
	} {
		got, err := read(t, files, strings.Fields(paths)...)
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(corpus.Corpus{})); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", paths, err, diff)
		}
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	files := map[string]string{"a.es": "1\n2\n", "a.en": "1\n", "b.es": "1\n", "c.fr": "1\n", "d.es": "1\n\xf1\n", "d.en": "1\n2\n"}
	files["f.es"], files["f.en"] = "1\r2\r\n", "1\r2\r\n"
	for path, want := range map[string]string{
		"a.en": "a.es has 2 lines but a.en has 1",
		"b.es": "b.es: its translation b.en is not in the same folder",
		"c.fr": "c.fr: cannot tell its language",
		"d.en": "d.es: line 2: not UTF-8",
		"f.es": "f.es: some lines end in CR alone",
		"e.es": "e.es: no such file",
	} {
		if _, err := read(t, files, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

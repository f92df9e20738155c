package lab

import (
	"reflect"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/models/folder"
)

func surveyOf(t *testing.T, namesAndContents ...string) corpusSurvey {
	t.Helper()
	c, r := &Call{Files: map[string][]byte{}}, corpusRequest{}
	for i := 0; i < len(namesAndContents); i += 2 {
		r.Names, c.Files[namesAndContents[i]] = append(r.Names, namesAndContents[i]), []byte(namesAndContents[i+1])
	}
	s, err := surveyCorpus(c, r)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLanguagesAreGuessedInEveryFormat(t *testing.T) {
	const en, es = "Where is the house of your mother?", "¿Dónde está la casa de tu madre?"
	entry := "msgid \"" + en + "\"\nmsgstr \"" + es + "\"\n"
	for _, files := range [][]string{
		{"a.en", en, "a.es", es},
		{"en.txt", "\ufeff" + en + "\r\n\r\n", "es.TXT", es},
		{"a.en.gz", string(folder.Gzip([]byte(en))), "a.es", es},
		{"a.src", en, "a.tgt", es},
		{"a.tsv", en + "\t" + es},
		{"a.CSV", "My title\r\nid;English;Spanish\r\n1;" + en + ";" + es},
		{"a.po", entry},
		{"a.po", "msgid \"\"\nmsgstr \"Language: es\\n\"\n\n" + entry},
		{"a.tmx", `<tmx><body><tu><tuv xml:lang="en"><seg>` + en + `</seg></tuv><tuv xml:lang="es"><seg>` + es + `</seg></tuv></tu></body></tmx>`},
		{"a.xlf", `<xliff version="1.2"><file source-language="en" target-language="es"><body><trans-unit id="1"><source>` + en + `</source><target>` + es + `</target></trans-unit></body></file></xliff>`},
	} {
		want := corpusSurvey{From: "en", To: "es", Limit: corpusLimit, Pairs: 1, Samples: [][2]string{{en, es}}}
		if got := surveyOf(t, files...); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v", files, got)
		}
	}
}

func TestAFaultyCorpusNamesItsCause(t *testing.T) {
	for want, files := range map[string][]string{
		"text files come in twos": {"a.es", "Hola"},
		"name the two languages":  {"a.tsv", "1\t2"},
		"a.es.gz: ":               {"a.es.gz", "Hola", "a.en", "Hello"},
		"no pair with text":       {"a.tsv", ""},
		"only one column":         {"a.tsv", "Hola\nAdiós\nSí"},
		"a.tmx: ":                 {"a.tmx", "<tmx><body><tu>"},
		"no pair to learn from":   {"a.es", "", "a.en", ""},
		"too much for a page":     {"a.tsv", string(make([]byte, mostCorpusBytes+1))},
		"unzips to over":          {"a.tsv.gz", string(folder.Gzip(make([]byte, mostCorpusBytes+1)))},
	} {
		if got := surveyOf(t, files...).Problem; !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", files[0], got, want)
		}
	}
}

func TestLargeFilesAreRefusedUnread(t *testing.T) {
	s, err := admitCorpus(nil, corpusRequest{Names: []string{"it's.de", "it's.fr"}, Bytes: mostCorpusBytes + 1})
	if want := `treeling train --from de --to fr --out my-model 'it'\''s.de' 'it'\''s.fr'`; err != nil || s.Command != want {
		t.Errorf("got %q, %v", s.Command, err)
	}
}

func TestALocaleBecomesATagThatJavaScriptTakes(t *testing.T) {
	c := &Call{Files: map[string][]byte{"a.pt_BR": []byte("Olá"), "a.en_US": []byte("Hello")}}
	s, err := surveyCorpus(c, corpusRequest{Names: []string{"a.en_US", "a.pt_BR"}, From: "pt_BR", To: "en_US"})
	if err != nil || s.From != "pt-BR" || s.To != "en-US" || !reflect.DeepEqual(s.Samples, [][2]string{{"Olá", "Hello"}}) {
		t.Errorf("got %+v, %v", s, err)
	}
}

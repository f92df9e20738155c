package corpus_test

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/corpus"
)

// checkPairs holds a corpus to what the trainer assumes of it.
func checkPairs(t *testing.T, c corpus.Corpus) {
	t.Helper()
	if c.Trees != nil && len(c.Trees) != len(c.Pairs) {
		t.Fatalf("%d pairs have %d trees", len(c.Pairs), len(c.Trees))
	}
	for _, pair := range c.Pairs {
		for _, side := range []string{pair.Source, pair.Target} {
			if side == "" || !utf8.ValidString(side) || strings.ContainsAny(side, "\t\r\n") {
				t.Fatalf("the pair %q is not two lines of text", pair)
			}
		}
	}
}

func FuzzFilesOfBothLanguages(f *testing.F) {
	const table = "es,en\n\"uno, dos\",\"one, \"\"two\"\"\"\r\ntres,three\n"
	names := []string{"x.tmx", "x.xlf", "x.xliff", "x.po", "x.csv", "x.tsv", "x.tab", "x.csv.gz"}
	for format, seed := range []string{
		`<?xml version="1.0" encoding="ISO-8859-1"?><tmx><body><tu><tuv xml:lang="es-MX"><seg>a<ph>x</ph>b &amp;</seg></tuv><tuv lang="en"><seg><hi>c</hi><![CDATA[d]]></seg></tuv></tu></body></tmx>`,
		`<xliff><file source-language="es" target-language="en"><trans-unit><seg-source><mrk mtype="seg" mid="1">a<x/></mrk></seg-source><target state="final"><mrk mtype="seg" mid="1">b</mrk></target></trans-unit></file></xliff>`,
		`<xliff srcLang="en" trgLang="es"><unit translate="yes"><segment state="translated"><source>a<cp hex="1F"/></source><target><pc>b</pc></target></segment></unit></xliff>`,
		"msgid \"\"\nmsgstr \"Language: es\\n\"\n\"Content-Type: text/plain; charset=koi8-r\\n\"\n\"Plural-Forms: nplurals=2; plural=n != 1;\\n\"\n\n#, c-format\nmsgctxt \"c\"\nmsgid \"a\\x41\"\nmsgid_plural \"b\\101\"\nmsgstr[0] \"c\"\nmsgstr[1] \"d\"\n#~ msgid \"e\"\n",
		table,
		"\ufeffTitle\n\nid\tEnglish\tSpanish\n1\tthe red dog\tel perro rojo\n",
		"\xff\xfea\x00\t\x00b\x00\n\x00",
		string(folder.Gzip([]byte(table))),
	} {
		f.Add(uint8(format), []byte(seed))
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		name := names[int(format)%len(names)]
		c, err := corpus.Parse(bytes.NewReader(data), name, "es", "en")
		if err != nil {
			if !strings.HasPrefix(err.Error(), name+": ") {
				t.Fatalf("%q does not name the file", err)
			}
			return
		}
		checkPairs(t, c)
		if !strings.HasSuffix(name, ".gz") {
			corpus.GuessLanguages([]corpus.File{{Name: name, Content: string(data)}})
			if zipped, err := corpus.Parse(bytes.NewReader(folder.Gzip(data)), name+".gz", "es", "en"); err != nil || !reflect.DeepEqual(zipped.Pairs, c.Pairs) {
				t.Fatalf("gzipped, it has %q (%v), not %q", zipped.Pairs, err, c.Pairs)
			}
		}
	})
}

func FuzzFilesOfOneLanguage(f *testing.F) {
	const (
		text   = "\ufeffdel perro.\r\n\n"
		penn   = "(S (PP (P del) (N perro)) (. .))\n"
		conllu = "# text = del perro.\n1-2\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n1\tde\t_\tADP\t_\t_\t3\tcase\t_\t_\n2\tel\t_\tDET\t_\t_\t3\tdet\t_\t_\n3\tperro\t_\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n4\t.\t_\tPUNCT\t_\t_\t3\tpunct\t_\t_\n\n"
	)
	endings := []string{"", ".penn", ".conllu", ".gz"}
	for format, seed := range []string{text, penn, conllu, string(folder.Gzip([]byte(text)))} {
		f.Add(uint8(format), false, []byte(text), []byte(seed))
		f.Add(uint8(format), true, []byte(text), []byte(seed))
	}
	f.Fuzz(func(t *testing.T, format uint8, beside bool, source, target []byte) {
		path := filepath.Join(t.TempDir(), "x.")
		named := path + "en" + endings[int(format)%len(endings)]
		save := func(path string, data []byte) {
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if save(path+"es", source); beside {
			save(path+"en", source)
		}
		save(named, target)
		_, _ = corpus.ReadText([]string{named}, "en")
		corpora, err := corpus.ReadWithTrees([]string{named}, "es", "en")
		if err != nil {
			if !strings.Contains(err.Error(), path) {
				t.Fatalf("%q does not name a file", err)
			}
			return
		}
		checkPairs(t, corpora[0])
		for i, trees := range corpora[0].Trees {
			line := corpora[0].Pairs[i].Target
			var letters [][2]int
			for at, r := range line {
				letters = append(letters, [2]int{at, at + utf8.RuneLen(r)})
			}
			for _, span := range corpus.Spans(trees.Target, line, letters) {
				if span.Start < 0 || span.End > len(letters) {
					t.Fatalf("%v lies outside %q", span, line)
				}
			}
		}
	})
}

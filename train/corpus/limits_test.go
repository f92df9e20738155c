package corpus_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/corpus"
)

// refuses reads a file, and expects an error that names it and the cause, for little memory.
func refuses(t *testing.T, name, cause string) {
	t.Helper()
	const mostAllocated = 200 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := corpus.Read([]string{name}, "es", "en")
	runtime.ReadMemStats(&after)
	if err == nil || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error(), cause) {
		t.Errorf("%s: got %v, want %q", name, err, cause)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > mostAllocated {
		t.Errorf("%s: refusing it took %d MiB", name, allocated>>20)
	}
}

func TestGzipBombsAreRefused(t *testing.T) {
	tenGiB := strings.Repeat(string(folder.Gzip([]byte(strings.Repeat(strings.Repeat(" ", 1023)+"\n", 1024)))), 10<<10)
	for _, name := range []string{"x.es.gz", "x.es.conllu.gz", "x.es.penn.gz", "x.tmx.gz"} {
		write(t, map[string]string{name: tenGiB, "x.en": "one\n"})
		refuses(t, name, "unzips to over 100 times its size")
	}
}

func TestLargeFilesAreRefusedUnread(t *testing.T) {
	for name, limit := range map[string]int64{"x.tsv": corpus.MaxBytes, "x.es": files.MaxText, "x.es.conllu": files.MaxText} {
		write(t, map[string]string{name: "", "x.en": "one\n"})
		if err := os.Truncate(name, limit+1); err != nil {
			t.Fatal(err)
		}
		refuses(t, name, "longer than the limit of")
	}
}

func TestOvergrownXMLIsRefused(t *testing.T) {
	for cause, text := range map[string]string{
		"nest more than 256 deep":         "<tmx>" + strings.Repeat("<a>", 1e6),
		"more than 256 attributes":        "<tmx " + strings.Repeat(`a="" `, 257) + "/>",
		"this <tu> has more than 100000":  "<tmx><tu>" + strings.Repeat("<a/>", 4e6),
		"invalid character entity &lots;": `<!DOCTYPE tmx [<!ENTITY a "aaaa"><!ENTITY lots "&a;&a;&a;">]><tmx>&lots;</tmx>`,
	} {
		write(t, map[string]string{"x.tmx": text})
		refuses(t, "x.tmx", cause)
	}
}

func TestTextOfOneLanguageMustBeUTF8(t *testing.T) {
	write(t, map[string]string{"x.es": "uno\nni\xf1o\n"})
	if _, err := corpus.ReadText([]string{"x.es"}, "es"); err == nil || !strings.Contains(err.Error(), "x.es: line 2: not UTF-8") {
		t.Errorf("got %v", err)
	}
}

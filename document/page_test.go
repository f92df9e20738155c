package document

import (
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
)

type oneWord struct{}

func (oneWord) Append(dst []byte, text string, _ core.Options) ([]byte, error) {
	return append(dst, strings.ReplaceAll(text, "café", "thé €")...), nil
}

func TestPageSetsItsLanguageAndKeepsItsEncoding(t *testing.T) {
	kept := `<p lang=fr>a<code lang=es>b</code><p translate=no lang=es><b lang=es>c</b></p><script>"<html lang=es>"</script>`
	for page, want := range map[string]string{
		`<html lang="es-MX"><p>café`:                        `<html lang="en"><p>thé €`,
		`<HTML class=a LANG = 'fr' xml:lang=es>`:            `<HTML class=a LANG="en" xml:lang="en">`,
		`<html lang>`:                                       `<html lang="en">`,
		`<!-- <html> --><html data-lang=es>`:                `<!-- <html> --><html lang="en" data-lang=es>`,
		`<!DOCTYPE html><title>a</title>`:                   `<!DOCTYPE html><html lang="en"><title>a</title>`,
		`<meta http-equiv=Content-Language content=es>`:     `<meta http-equiv=Content-Language content="en">`,
		`<div lang=es-419>a</div>`:                          `<div lang="en">a</div>`,
		kept:                                                kept,
		"\ufeff<p>café\r\n":                                 "\ufeff<p>thé €\r\n",
		"\xff\xfec\x00a\x00f\x00\xe9\x00":                   "\xff\xfet\x00h\x00\xe9\x00 \x00\xac\x20",
		"<!doctype html><html><meta charset=latin1>caf\xe9": "<!doctype html><html lang=\"en\"><meta charset=latin1>th\xe9 &#8364;",
		"<!-- <meta charset=latin1> -->café":                "<!-- <meta charset=latin1> -->thé €",
	} {
		if got, err := (Translator{Engine: oneWord{}, From: "es", To: "en"}).Page(page); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", page, got, err, want)
		}
	}
}

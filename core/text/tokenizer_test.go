package text

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/unicode/norm"

	"github.com/treeling-mt/treeling/internal/shared"
)

func join(words [][]byte) string { return string(bytes.Join(words, []byte(" "))) }

func TestSourceWords(t *testing.T) {
	for _, c := range [][3]string{
		{"es", "¿Dónde está la ESTACIÓN?", "¿ dónde está la estación ?"},
		{"es", "La ca\u00adsa\u00a0esta\u0301 aquí\u200b.", "la casa está aquí ."},
		{"es", `Dijo: «es "fácil"… ¡¡sí!!».`, "dijo : “ es “ fácil ” ... ¡ sí ! ” ."},
		{"es", "El 1.º de 2016, 1.500,5 € o 10 000 y -3 %", "el <num> +.º de <year> , <num> € o <num> y <num> %"},
		{"es", "Vive en EE. UU.", "vive en ee. uu. ."},
		{"es", "y/o político-militar —dijo—", "y / o político-militar - dijo -"},
		{"es", "Es mi casa.La tuya no", "es mi casa . la tuya no"},
		{"en", "I can’t see John's dogs' toys; o'clock", "i ca n't see john 's dogs ' toys ; o'clock"},
		{"en", "He said 'don't' in the '90s", "he said “ do n't ” in the ’ <num> +s"},
		{"en", `A 5-year-old came 3rd at 5" tall`, `a <num> -year-old came <num> +th at <num> " tall`},
		{"en", "The U.S. Army, e.g. Dr. J. Smith", "the u.s. army , e.g. dr. j. smith"},
		{"en", "a dog &apos;s &quot; toy &quot; .", "a dog &apos;s &quot; toy &quot; ."},
		{"en", "john 's dog does n't", "john 's dog does n't"},
		{"fr", "L’homme qu'il voit aujourd'hui : « oui » ?", "l' homme qu' il voit aujourd'hui : “ oui ” ?"},
		{"fr", "Il dit «\u00a0non\u00a0».", "il dit “ non ” ."},
		{"fr", "Il dit « non »...", "il dit “ non ” ..."},
		{"fr", `Il dit " non ".`, "il dit “ non ” ."},
		{"de", "Er sagt »... nein«", "er sagt “ ... nein ”"},
		{"de", "Am 3. Mai „Ein- und Ausgang“ z. B. »hier«", "am <num> +. mai “ ein- und ausgang ” z. b. “ hier ”"},
		{"fr", "A-t-il dit : donne-le-moi au rendez-vous ? Est-ce peut-être", "a -il dit : donne -le -moi au rendez-vous ? est-ce peut-être"},
		{"de", "Sie weiß, daß Sie morgen den Weg zum Fluß mit Spaß grüßen", "sie weiß , dass Sie morgen den Weg zum fluss mit spaß grüßen"},
		{"en", "May the US tell us in May", "may the US tell us in May"},
		{"fr", "Soeur, cœur, oeil, coefficient", "sœur , cœur , œil , coefficient"},
		{"fr", "A l'époque. A est un point.", "à l' époque . a est un point ."},
		{"fr", "Il dit ''oui.'' Bien", "il dit “ oui . ” bien"},
		{"ja", "東京タワーへ行きました。", "東 京 タワー へ 行 きました 。"},
		{"es", "Si x < 5 & z > 9 {una frase} <s> |||", "si x < <num> & z > <num> { una frase } <copy> |"},
	} {
		if got := join(NewTokenizer(c[0]).SourceWords(nil, c[1])); got != c[2] {
			t.Errorf("%s\n got %s\nwant %s", c[1], got, c[2])
		}
	}
}

func TestCopiedTokensStayWhole(t *testing.T) {
	for _, token := range []string{
		"https://example.com/la-casa/nueva?color=rojo&n=2", "www.example.com/a_(b)", "example.org:8080", "192.168.0.1:80",
		"mi.casa+x@example.org", "Ana.Ruiz@example.org", "12.ab@example.org", "mailto:a@b.es", `C:\Mis\cosas`, "/usr/bin/casa", "~/casa",
		"--sin-casa", "casa.txt", "mi_casa", "@casa", "#casa", "COVID-19", "MP3", "25km", "v1.2.3-rc1", "3.12.7", "2031-04-09", "10:30", "AT&T",
		"{carpeta}", "{ $casa }", "{{ usuario.nombre }}", "${casa}", "$CASA", "%s", "%1$d", "%.2f", "%(casa)s", "%{casa}", "%1", "%CASA%",
		"%s.%s", "%s::%d", "{casa}:{puerto}", "<%s>", "`%s'", "*.md",
		"`abrir la casa`", "<casa>", "😆", "👨\u200d👩\u200d👧", "🇲🇽", "👍🏽", "1️⃣", "©️", ":-)", ".NET", ".5", "\x1b[1;32m",
	} {
		for _, after := range []string{" hoy", ".", ", hoy", ""} {
			tok := NewTokenizer("es")
			tok.Reset("Mira " + token + after)
			if !tok.Next() || tok.Spelling(1) != token || !Conserved(string(tok.Key(1))) {
				t.Errorf("%q before %q is read as %q", token, after, tok.Spelling(1))
			}
		}
	}
}

func sentences(tag, text string) (all []string) {
	tok := NewTokenizer(tag)
	for tok.Reset(text); tok.Next(); {
		start, end := tok.Span()
		all = append(all, text[start:end])
	}
	return all
}

func TestSentences(t *testing.T) {
	for _, c := range [][]string{
		{"es", "La Sra. Quiroga vive en la Avda. Zubiaurre.", "¿Y tú?", "¡Yo no!", "34 sí."},
		{"es", "Pan, vino, etc. y más, etc.", "Ver art. 5."},
		{"es", "«¿Vienes?», dijo.", "«Sí.»", "(Bien.)", "Fin... o no."},
		{"es-MX", "-", "Un punto.", "2.", "otro punto.", "😆", "Ella"},
		{"en", `"Why?" she asked Mr. J. Smith at 5 p.m.`, "So did I.", "No.", "It is No. 5 in the U.S. Senate."},
		{"fr", "« Il vient ? »", "M. Dupont le dit."},
		{"de", "Er kam am 3. Mai bzw. Juni.", "Gut."},
		{"nl", "Dr. Smit kwam.", "Goed."},
	} {
		if diff := cmp.Diff(c[1:], sentences(c[0], strings.Join(c[1:], " "))); diff != "" {
			t.Error(diff)
		}
	}
	if diff := cmp.Diff([]string{"uno", "dos", "tres", "来た。", "見た。"}, sentences("es", " uno\r\n\r\ndos \ttres\r来た。見た。\n")); diff != "" {
		t.Error(diff)
	}
}

func TestLongSentencesAreCut(t *testing.T) {
	cuts := sentences("es", strings.Repeat("uno dos tres cuatro cinco seis, ", 500))
	for _, cut := range cuts {
		if !strings.HasSuffix(cut, ",") || strings.Count(cut, " ") > softLimit {
			t.Fatalf("cut as %q", cut)
		}
	}
	if n := len(sentences("es", strings.Repeat("uno ", 10*hardLimit))); n != 10 {
		t.Errorf("%d sentences, want 10", n)
	}
}

func TestTokenisedTextStaysAsItIs(t *testing.T) {
	for _, tag := range []string{"en", "de"} {
		tok, lines, changed := NewTokenizer(tag), shared.Lines(t, "data/multi30k/train."+tag+".gz"), 0
		for _, line := range lines {
			if !strings.ContainsAny(line, "0123456789") && join(tok.SourceWords(nil, line)) != line {
				changed++
			}
		}
		if changed > len(lines)/200 {
			t.Errorf("%s: %d of %d lines changed", tag, changed, len(lines))
		}
	}
}

func TestKeysAreComposed(t *testing.T) {
	for r := rune(0xC0); r < 0xD7A4; r++ {
		if letter := string(r); isWordRune(r) && norm.NFC.IsNormalString(letter) {
			if got := string(appendNormal(nil, norm.NFD.String(letter), false)); got != letter {
				t.Errorf("%U is composed as %+q", r, got)
			}
		}
	}
}

func TestTruecaser(t *testing.T) {
	tok, caser := NewTokenizer("en"), NewTruecaser()
	caser.Learn(tok, "The dog saw the house with us. THE END OF THE STORY")
	caser.Learn(tok, "So Tom and I saw nothing of NATO")
	for line, want := range map[string]string{
		"The White House saw NOTHING in the US.": "the White House saw nothing in the US .",
		`Tom said: "The dog." I don't.`:          "Tom said : “ the dog . ” I do n't .",
		"TOM SAW THE NATO DOG":                   "Tom saw the NATO dog",
		"Unseen words":                           "unseen words",
	} {
		if got := join(tok.TargetWords(nil, line, caser)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestInitialSieIsNotTakenForYou(t *testing.T) {
	tok, caser := NewTokenizer("de"), NewTruecaser()
	caser.Learn(tok, "Kommen Sie")
	if got := join(tok.TargetWords(nil, "Sie weiß, daß Sie am Fluß sind", caser)); got != "sie weiß , dass Sie am Fluss sind" {
		t.Errorf("got %s", got)
	}
}

// randomText strings together the characters that the scanners care about.
func randomText(random *rand.Rand) string {
	parts := strings.Split("a|Casa|EE|etc|Sr|l|n|t|s|é|ß|1|20|000|th|º| | | | |\n|\t|\u00a0|\u00ad|\u0301|\u200d|\ufe0f|\xff|\x00|.|.|,|:|;|?|¿|!|…|-|-|—|+|"+
		"'|’|\"|«|»|“|(|)|{|}|<|>|%|$|€|&|&apos;|#|@|_|/|\\|`|://|😆|東|た|。", "|")
	var text strings.Builder
	for range random.IntN(14) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return text.String()
}

func TestTokensCoverAnyText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tag := range []string{"es", "en", "fr", "de", "ja"} {
		tok := NewTokenizer(tag)
		for range 30_000 {
			text, done := randomText(random), 0
			for tok.Reset(text); tok.Next(); {
				for i, token := range tok.Tokens {
					key := string(tok.Key(i))
					if token.Start < done || skip(text[:token.Start], done, isBlank) < token.Start || strings.ContainsFunc(tok.Spelling(i), isLineEnd) {
						t.Fatalf("%s %q: token %q is out of place", tag, text, tok.Spelling(i))
					}
					if key == "" || strings.ContainsAny(key, " \t") || !utf8.ValidString(key) || Conserved(key) != token.Kind.Conserved() {
						t.Fatalf("%s %q: key %q for kind %d", tag, text, key, token.Kind)
					}
					done = token.End
				}
			}
			if skip(text, done, isBlank) < len(text) {
				t.Fatalf("%s %q: the end is lost", tag, text)
			}
		}
	}
}

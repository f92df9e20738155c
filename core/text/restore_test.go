package text

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/internal/shared"
)

// outputs reads a translation in which word@3 translates token 3, and @3 copies it.
func outputs(translation string) (words []Output) {
	for field := range strings.FieldsSeq(translation) {
		word, source, linked := strings.Cut(field, "@")
		output := Output{Word: word, Source: NoSource}
		if linked {
			output.Source, _ = strconv.Atoi(source)
		}
		words = append(words, output)
	}
	return words
}

func restore(pair, source, translation string) (string, *Restorer) {
	tok, restorer := NewTokenizer(pair[:2]), NewRestorer(pair[3:])
	tok.Whole(source, hardLimit)
	return string(restorer.Append(nil, &tok.Sentence, outputs(translation))), restorer
}

func TestRestore(t *testing.T) {
	for _, c := range [][4]string{
		// Case.
		{"es-en", "No es de Ana.", "it is@1 n't@0 @3 's@2 .@4", "It isn't Ana's."},
		{"es-en", "casa", "house@0", "house"},
		{"es-en", "LA CASA NO ES DE ANA", "the@0 house@1 is@3 n't@2 @5 's", "THE HOUSE ISN'T ANA'S"},
		{"es-en", "Vi la Casa Blanca", "I saw@0 the@1 white@3 house@2", "I saw the White House"},
		{"es-en", "Es MUY grande", "it is@0 very@1 big@2", "It is VERY big"},
		{"es-en", "Un iPhone", "@1", "iPhone"},
		{"es-en", "5 casas hay.", "there are@2 <num>@0 houses@1 .@3", "There are 5 houses."},
		{"de-en", "Das Haus", "the@0 house@1", "The house"},
		{"en-es", "On Monday I spoke Italian", "el@0 lunes@1 yo@2 hablé@3 italiano@4", "El lunes yo hablé italiano"},
		{"es-en", "Dijo: «Ven».", "he said@0 , “@2 come@3 .@5 ”@4", `He said, "Come."`},
		// Marks.
		{"es-en", "¿Vienes?", "@0 are you coming@1 ?@2", "Are you coming?"},
		{"en-es", "Are you coming?", "vienes@2 ?@3", "¿Vienes?"},
		{"en-es", "Tom, come!", "@0 ,@1 ¿ ven@2 ¡ !@3", "Tom, ¡ven!"},
		{"en-es", `He asked "why?" twice.`, "¿ preguntó@1 “@2 por qué@3 ?@4 ”@5 dos veces@6 .@7", "Preguntó «¿por qué?» dos veces."},
		{"en-fr", `Is "the man" here?`, "“@1 l'@2 homme@3 ”@4 est ici@5 ?@6", "«\u00a0L'homme\u00a0» est ici\u00a0?"},
		{"en-de", `"a 'b'"`, "“@0 @1 “@2 @3 ”@4 ”@5", "„a ‚b‘“"},
		{"fr-en", "Vraiment, Tom ?", "really@0 ,@1 @2 ?@3", "Really, Tom?"},
		{"es-en", "Abrir", "open@0 .", "Open"},
		{"es-en", "Abrir…", "open@0", "Open…"},
		{"es-en", "En EE. UU.", "in@0 the U.S.@1 .@3", "In the U.S."},
		// Agreement.
		{"es-en", "un 80 % sube", "a@0 <num>@1 %@2 rises@3 n't a attack an mile a unit an hour ca", "an 80% rises not an attack a mile a unit an hour can"},
		{"en-es", "of one", "de@0 el uno y hijos y hielo o otro a el", "del uno e hijos y hielo u otro al"},
		{"en-es", `"No," I said.`, "“@0 no@1 ,@2 ”@3 dije@5 .@6", "«No», dije."},
		{"en-fr", "x", "le ami de le chat que il a vu à les halles si il du eau", "l'ami du chat qu'il a vu aux halles s'il de l'eau"},
		{"en-fr", "x", "ce ami cet chat d' le voir ma amie l' homme le héros ce est", "cet ami ce chat de le voir mon amie l'homme le héros c'est"},
		{"en-fr", "Of Anne", "de@0 @1", "D'Anne"},
		{"en-fr", "x", "-vous a -il vient -elle dis -le -moi", "vous a-t-il vient-elle dis-le-moi"},
		{"en-de", `"No," I said.`, "“@0 nein@1 ,@2 ”@3 sagte@5 ich@4 .@6", "„Nein“, sagte ich."},
		{"en-fr", "Mr President", "monsieur@0 le Président@1", "Monsieur le Président"},
		{"en-fr", "See the Mayor.", "voyez@0 le@1 maire@2 .@3", "Voyez le maire."},
		// Spacing.
		{"en-fr", "46%", "@0 @1", "46\u00a0%"},
		{"fr-en", "à 11 h 20 ou 9h05", "at@0 @1 or@2 @3", "at 11:20 or 9:05"},
		{"de-en", "um 11.20 Uhr", "at@0 @1", "at 11:20"},
		{"en-fr", "at 9:05, John 3:16", "à@0 @1 @2 @3 @4", "à 9\u00a0h\u00a005, John 3:16"},
		{"es-en", "casa(s) y/o *perros* a 25\u00a0km", "house@0 (@1 @2 )@3 and@4 /@5 or@6 *@7 the dogs@8 *@9 at@10 <num>@11 km@12", "house(s) and/or *the dogs* at 25\u00a0km"},
		{"es-en", "si x < 5 & z>9", "if@0 @1 <@2 <num>@3 &@4 @5 >@6 <num>@7", "if x < 5 & z>9"},
		{"es-en", "son 5 €", "it is@0 €@2 <num>@1", "it is €5"},
		{"en-es", "$5 each", "<num>@1 $@0 cada uno@2", "5 $ cada uno"},
		{"fr-en", "l'{x}", "the@0 <copy>@1", "the {x}"},
		{"ja-en", "猫2匹。", "<num>@1 cats@0 .", "2 cats."},
		{"en-ja", "Two cats.", "猫@1 二@0 匹 。@2", "猫二匹。"},
		{"es-en", "—¿Son 5 €/kg?", "@0 is it@2 €@4 <num>@3 /@5 kg@6 ?@7", "—Is it €5/kg?"},
		// Numbers.
		{"es-en", "el 22 de mayo", "May@3 <num>@1 +th", "May 22nd"},
		{"es-en", "3,5 y 1.500 y 10 000 y 1.234,56", "@0 @2 @4 @6", "3.5 1,500 10,000 1,234.56"},
		{"es-en", "1,500 y 3.5 y 600 123 456 y 192.168.100.200", "@0 @2 @4 @6", "1,500 3.5 600 123 456 192.168.100.200"},
		{"en-es", "2.5 km in Python 3.12 for 1,500 and version 2.1 too", "@0 @4 @6 @9", "2,5 3.12 1.500 2.1"},
		{"es-en", "dos", "<num> +th two@0", "two"},
	} {
		if got, _ := restore(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("%s: got %q, want %q", c[1], got, c[3])
		}
	}
}

func TestPlacements(t *testing.T) {
	got, restorer := restore("en-es", "White house?", "casa@1 blanca@0 ?@2")
	var placed []string
	for _, p := range restorer.Placements {
		placed = append(placed, got[p.Start:p.End]+"@"+strconv.Itoa(p.Source))
	}
	if want := "Casa@1 blanca@0 ?@2"; strings.Join(placed, " ") != want {
		t.Errorf("got %v, want %s", placed, want)
	}
}

// roundTrip translates a text into its own language, by the words that training would see.
type roundTrip struct {
	tok      *Tokenizer
	restorer *Restorer
	caser    *Truecaser
	words    []byte
	outputs  []Output
}

func (r *roundTrip) append(dst []byte, text string) []byte {
	done := 0
	for r.tok.Reset(text); r.tok.Next(); {
		if !r.tok.HasWords() {
			continue
		}
		r.words, r.outputs = r.words[:0], r.outputs[:0]
		for i := range r.tok.Tokens {
			start := len(r.words)
			r.words = r.caser.appendWord(r.words, &r.tok.Sentence, i)
			r.outputs = append(r.outputs, Output{Word: view(r.words[start:]), Source: i})
		}
		start, end := r.tok.Span()
		dst, done = r.restorer.Append(append(dst, text[done:start]...), &r.tok.Sentence, r.outputs), end
	}
	return append(dst, text[done:]...)
}

func newRoundTrip(tag string) *roundTrip {
	return &roundTrip{tok: NewTokenizer(tag), restorer: NewRestorer(tag), caser: NewTruecaser()}
}

func TestRealTextSurvivesARoundTrip(t *testing.T) {
	// The shapes of quotation marks and the spaces that French puts before marks are the restorer's to choose.
	plain := strings.NewReplacer("’", "'", "‘", "'", "‚", "'", "“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "\u00a0", " ", "\u2009", " ")
	for _, set := range []string{"es-en/dev/flores.es", "es-en/dev/flores.en", "es-en/dev/tatoeba.es", "fr-en/dev/tatoeba.fr", "de-en/dev/tatoeba.de"} {
		lines, trip, changed := shared.Lines(t, "data/"+set+".gz"), newRoundTrip(set[len(set)-2:]), 0
		for _, line := range lines {
			trip.caser.Learn(trip.tok, line)
		}
		for _, line := range lines {
			if got := string(trip.append(nil, line)); plain.Replace(got) != plain.Replace(line) {
				changed++
				t.Logf("\n%s\n%s", line, got)
			}
		}
		if changed > len(lines)/50 {
			t.Errorf("%s: %d of %d lines changed", set, changed, len(lines))
		}
	}
}

func TestCopiesSurviveAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, tag := range []string{"es", "en", "fr", "de", "ja"} {
		tok, restorer := NewTokenizer("en"), NewRestorer(tag)
		for range 20_000 {
			for tok.Reset(randomText(random)); tok.Next(); {
				var words []Output
				for _, i := range random.Perm(len(tok.Tokens)) {
					words = append(words, Output{Source: i})
					if random.IntN(2) == 0 {
						words[len(words)-1].Word = string(tok.Key(i))
					}
				}
				got, written := restorer.Append(nil, &tok.Sentence, words), map[int]string{}
				for _, p := range restorer.Placements {
					written[p.Source] += string(got[p.Start:p.End])
				}
				for i, token := range tok.Tokens {
					same := written[i] == tok.Spelling(i) || written[i] != "" && (token.Kind == Number || token.Kind >= OpenQuote)
					if token.Kind.Conserved() && !same {
						t.Fatalf("%q: %q is written as %q", tok.Text, tok.Spelling(i), written[i])
					}
				}
			}
		}
	}
}

func BenchmarkText(b *testing.B) {
	text := strings.Join(shared.Lines(b, "data/es-en/dev/flores.es.gz"), "\n")
	trip, words := newRoundTrip("es"), len(strings.Fields(text))
	var dst []byte
	for name, run := range map[string]func(){
		"tokenise": func() {
			for trip.tok.Reset(text); trip.tok.Next(); {
				continue
			}
		},
		"round-trip": func() { dst = trip.append(dst[:0], text) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*words), "ns/word")
		})
	}
}

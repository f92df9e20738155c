package analogy_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/guess"
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/tuple"
	"github.com/treeling-mt/treeling/train/analogy"
	"github.com/treeling-mt/treeling/train/pack"
	"github.com/treeling-mt/treeling/train/unfold"
)

// table reads rules such as "casa blanca=white house", between commas. Words are linked in order.
func table(rules string) *grammar.Table {
	t := &grammar.Table{Labels: []string{"X"}}
	number := func(words *[]string, word string) int32 {
		if !slices.Contains(*words, word) {
			*words = append(*words, word)
		}
		return int32(slices.Index(*words, word))
	}
	for text := range strings.SplitSeq(rules, ",") {
		source, target, _ := strings.Cut(text, "=")
		var rule grammar.Rule
		for word := range strings.FieldsSeq(source) {
			rule.Source = append(rule.Source, number(&t.SourceWords, word))
		}
		for i, word := range strings.Fields(target) {
			rule.Target = append(rule.Target, forest.Symbol(number(&t.TargetWords, word)))
			rule.Links = append(rule.Links, int8(min(i, len(rule.Source)-1)))
		}
		t.Rules = append(t.Rules, rule)
	}
	return t
}

func learn(rules *grammar.Table) []byte {
	names := analogy.KeepNames(rules)
	learnt := analogy.Learn(rules, 1)
	learnt.Names = names
	return learnt.Pack()
}

func open(t testing.TB, from, rules string, changes ...func(*pack.Model)) *core.Translator {
	t.Helper()
	m := pack.Model{From: from, To: "en", Grammar: table(rules), Weights: core.PassThroughWeights()}
	m.Extras = map[string][]byte{guess.BlobName: learn(m.Grammar)}
	for _, change := range changes {
		change(&m)
	}
	blobs, err := pack.Blobs(m, pack.Options{})
	if err != nil {
		t.Fatal(err)
	}
	translator, err := core.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err != nil {
		t.Fatal(err)
	}
	return translator
}

const spanish = "saltar=jump,saltaron=jumped,saltaría=would jump,saltarlo=jump it,caminar=walk,caminaron=walked,caminaría=would walk,caminarlo=walk it," +
	"llamar=call,llamaron=called,llamaría=would call,llamarlo=call it,ayudar=help,ayudaron=helped,ayudaría=would help,ayudarlo=help it," +
	"relatar=recount,narrado=recounted,estación=railway station,el=the,de=of," +
	"fotografía=photography,fotón=photon,fotofobia=photophobia,fotosfera=photosphere,fotocopia=photocopy,fotometría=photometry," +
	"síntesis=synthesis,la función clorofílica=photosynthesis,fotosintético=photosynthetic,biosíntesis=biosynthesis," +
	"parasíntesis=parasynthesis,quimiosíntesis=chemosynthesis,nucleosíntesis=nucleosynthesis,electrosíntesis=electrosynthesis," +
	"juan=John,juan=Juan,a juan=Juan,con juan=with Juan,a=to,pedro=Peter"

const german = "garten=garden,fenster=window,arbeit=work,zimmer=room,wohnung=flat,schlüssel=key,winter=winter,das=the," +
	"gartenfenster=garden window,zimmerschlüssel=room key,wintergarten=winter garden,winterarbeit=winter work," +
	"arbeitszimmer=work room,wohnungsschlüssel=flat key,wohnungsfenster=flat window"

func TestUnknownWords(t *testing.T) {
	translators := map[string]*core.Translator{"es": open(t, "es", spanish), "de": open(t, "de", german)}
	for _, c := range []struct{ why, from, source, want string }{
		{"an ending", "es", "relataron", "recounted"},
		{"an ending that adds a word", "es", "relataría", "would recount"},
		{"a clitic", "es", "relatarlo", "recount it"},
		{"a missing accent", "es", "estacion", "railway station"},
		{"a cognate", "es", "fotosíntesis", "photosynthesis"},
		{"a capital that starts the sentence", "es", "Relataron", "Recounted"},
		{"shouting", "es", "EL RELATARON", "THE RECOUNTED"},
		{"a name", "es", "el de Relataron", "the of Relataron"},
		{"a name that starts the sentence", "es", "Relataron Gómez", "Relataron Gómez"},
		{"nothing like it", "es", "zxqwvk", "zxqwvk"},
		{"a rule around a given name", "es", "con Juan", "With Juan"},
		{"a given name that one rule changes", "es", "Juan", "Juan"},
		{"a given name that every rule changes", "es", "Pedro", "Pedro"},
		{"a compound", "de", "das Zimmerfenster", "the room window"},
		{"a linking element", "de", "das Arbeitsfenster", "the work window"},
		{"a compound in a hyphenated word", "de", "das Winter-Arbeitsfenster", "the winter work window"},
		{"an umlaut that is written out", "de", "das Schluessel", "the key"},
		{"a surname", "de", "Herr Zimmerfenster", "Herr Zimmerfenster"},
	} {
		if got, err := translators[c.from].Translate(c.source, core.Options{}); !strings.EqualFold(got[:1], c.want[:1]) || got[1:] != c.want[1:] || err != nil {
			t.Errorf("%s: %q gives %q, %v; want %q", c.why, c.source, got, err, c.want)
		}
	}
}

func TestGuessesOnReorderedPaths(t *testing.T) {
	swapPairs := func(m *pack.Model) {
		m.Weights["ReorderCount"], m.Extras[tag.BlobName] = 5, tag.Pack([]string{"X"}, nil, nil)
		m.Extras[tuple.RulesBlob] = unfold.Pack(nil, []unfold.Rule{{Symbols: []int32{0, 0}, Order: []int{1, 0}, Chance: 0.5}})
	}
	for _, c := range [][4]string{
		{"es", spanish, "relataría fotosíntesis estacion relataron", "photosynthesis would recount recounted railway station"},
		{"de", german, "das Zimmerfenster das Winter-Arbeitsfenster", "room window the winter work window the"},
	} {
		if got, err := open(t, c[0], c[1], swapPairs).Translate(c[2], core.Options{}); got != c[3] || err != nil {
			t.Errorf("%q gives %q, %v; want %q", c[2], got, err, c[3])
		}
	}
}

func TestExplainNamesAGuess(t *testing.T) {
	e, err := open(t, "es", spanish).Explain("relataría", 1, core.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if step := e.Sentences[0].Derivation.Children[0]; step.Kind != "guess" || step.Rule != "[X] ||| relataría ||| would recount" {
		t.Errorf("the step is %+v", step)
	}
}

func TestAnyWordIsTranslatedWithoutAllocation(t *testing.T) {
	translator, random := open(t, "es", spanish+","+german), rand.New(rand.NewPCG(1, 2))
	pieces := strings.Fields("foto relat aron aría ción garten s fenster zimmer - í ñ 東 é lo ß")
	var source strings.Builder
	for range 400 {
		for range 1 + random.IntN(12) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		source.WriteString([]string{" ", " ", "\n"}[random.IntN(3)])
	}
	var out []byte
	allocations := testing.AllocsPerRun(2, func() {
		var err error
		if out, err = translator.Append(out[:0], source.String(), core.Options{}); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 || bytes.Count(out, []byte("\n")) != strings.Count(source.String(), "\n") || !bytes.Equal(out, bytes.ToValidUTF8(out, nil)) {
		t.Errorf("%v allocations, and %q", allocations, out)
	}
}

func TestLearningIsRepeatableAndNeedsNoData(t *testing.T) {
	if first := learn(table(spanish + "," + german)); !bytes.Equal(first, learn(table(spanish+","+german))) {
		t.Error("the same rules give different blobs")
	}
	blob := learn(table("a=b"))
	if _, err := guess.Open(blob); err != nil {
		t.Error(err)
	}
	if _, err := guess.Open(blob[:len(blob)-1]); err == nil {
		t.Error("a blob that was cut short opens")
	}
}

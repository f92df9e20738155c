package train_test

import (
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/train"
)

var remembered = pairsOf(
	"El gato rojo tiene un libro.", "Look: the RED cat has a book & all!",
	"El perro ve un gato. Un niño.", "The dog sees a cat, boy.",
	"Un barco grande. El coche nuevo.", "A big boat! The new car!",
	"El coche nuevo.", "The car, new.",
	"Un libro", "A volume", "Un libro", "One book", "Un libro", "One book",
	"Un coche", "One car", "Un coche", "An automobile",
	"Un gato ve un gato", "A cat sees a kitten",
	"%s: %d", "%s - %d",
)

func TestMemory(t *testing.T) {
	adapted := mustAdapt(t, base(t), train.Options{}, remembered)
	plain := mustTrain(t, train.Options{From: "es", To: "en", MaxSize: 1e6}, madeUp(1, 200), remembered)
	for _, model := range []*train.Result{adapted, plain} {
		expect(t, open(t, model), core.Options{},
			"El gato rojo tiene un libro.", "Look: the RED cat has a book & all!",
			"\uFEFF  El perro ve un  gato. Un niño. \r\n\nUn libro", "\uFEFF  The dog sees a cat, boy. \r\n\nOne book",
			"Este niño tiene 731 casas.  Un barco grande. El coche nuevo.", "This boy has 731 houses.  A big boat! The car, new.",
			"Un coche\tUn libro", "An automobile\tOne book",
			"%s: %d", "%s - %d")
	}
	if base(t).Remembered != 0 {
		t.Error("a corpus too large for the model's size was remembered")
	}
	translator := open(t, adapted)
	expect(t, translator, core.Options{Format: core.HTML},
		"<p>El <b>gato</b> rojo\n tiene un <a href=x>libro</a>.</p>", "<p>Look: the RED <b>cat</b> has a <a href=x>book</a> &amp; all!</p>",
		"<p title='Un libro'>El <i>perro</i> ve un gato. Un <b>niño</b>.", "<p title='One book'>The <i>dog</i> sees a cat, <b>boy</b>.")

	buffer := make([]byte, 0, 100)
	if n := testing.AllocsPerRun(5, func() { _, _ = translator.Append(buffer, "<b>Un libro</b>", core.Options{Format: core.HTML}) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestGlossaryWinsOverMemory(t *testing.T) {
	translator := open(t, mustAdapt(t, base(t), train.Options{}, remembered))
	for _, test := range []struct {
		term   glossary.Term
		source string
		agrees bool
	}{
		{glossary.Term{Source: "libro", Target: "book"}, "Un libro", true},
		{glossary.Term{Source: "un libro", Target: "one book"}, "Un libro", true},
		{glossary.Term{Source: "gato", Target: "feline"}, "Un libro", true},
		{glossary.Term{Source: "libro", Target: "tome"}, "Un libro", false},
		{glossary.Term{Source: "libro"}, "Un libro", false},
		{glossary.Term{Source: "coche", Target: "auto"}, "Un coche", false},
		{glossary.Term{Source: "gato", Target: "cat"}, "Un gato ve un gato", false},
	} {
		terms, err := glossary.New("es", "en", []glossary.Term{test.term})
		if err != nil {
			t.Fatal(err)
		}
		without, _ := translator.Translate(test.source, core.Options{})
		if got, _ := translator.Translate(test.source, core.Options{Glossary: terms}); test.agrees != (got == without) {
			t.Errorf("%v: got %q, and %q without it", test.term, got, without)
		}
	}
}

func TestExplainsMemory(t *testing.T) {
	const source = "Este niño tiene 731 casas.\nEl perro ve un gato. Un niño."
	translator := open(t, mustAdapt(t, base(t), train.Options{}, remembered))
	e, err := translator.Explain(source, 3, core.Options{})
	if err != nil || e.Translation != "This boy has 731 houses.\nThe dog sees a cat, boy." || len(e.Sentences) != 2 {
		t.Fatalf("got %+v, %v", e, err)
	}
	s := e.Sentences[1]
	var links []string
	for _, link := range s.Alignment {
		links = append(links, source[link.Source.Start:link.Source.End]+"="+e.Translation[link.Target.Start:link.Target.End])
	}
	if s.Derivation.Children[0].Kind != "memory" || !slices.Contains(links, "niño=boy") || s.Alternatives[0].Text != e.Translation[s.Target.Start:s.Target.End] {
		t.Errorf("got %+v with the links %v", s, links)
	}
	if _, err := translator.AppendExplanation(nil, source, 3, core.Options{}); err != nil {
		t.Error(err)
	}
}

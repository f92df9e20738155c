package core_test

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/tree"
	"github.com/treeling-mt/treeling/train/pack"
)

// bracketModel translates English into German, whose verb encloses the object.
func bracketModel(t *testing.T, verbTrees string) (map[string][]byte, error) {
	t.Helper()
	trees := func(source, target string) *grammar.Trees {
		both, err := tree.Parse("both(source(" + source + "), target(" + target + "))")
		if err != nil {
			t.Fatal(err)
		}
		return &grammar.Trees{Source: both.Children[0].Children, Target: both.Children[1].Children}
	}
	const piece, noun, verb = 0, 1, 2
	table := &grammar.Table{
		Labels:      []string{"X", "NP", "VP"},
		SourceWords: []string{"she", "has", "seen", "a", "dog"},
		TargetWords: []string{"sie", "hat", "gesehen", "einen", "Hund"},
		Rules: []grammar.Rule{
			{Label: noun, Source: []int32{3, 4}, Target: []forest.Symbol{3, 4}, Trees: trees("NP(DT(_), NN(_))", "NP(ART(_), NN(_))")},
			{Label: verb, Source: []int32{1, 2}, Target: []forest.Symbol{1, forest.Break, 2}, Trees: trees("VP(VBZ(_), VBN(_))", verbTrees)},
			{
				Label: piece, Source: []int32{0, grammar.Gap(verb), grammar.Gap(noun)},
				Target: []forest.Symbol{0, forest.Child(0, 0), forest.Child(1, 0), forest.Child(0, 1)},
				Trees:  trees("S(PRP(_), _, _)", "S(PPER(_), _, VP(_, _))"),
			},
		},
	}
	weights := core.PassThroughWeights()
	return pack.Blobs(pack.Model{From: "en", To: "de", Grammar: table, Weights: weights}, pack.Options{})
}

func openBrackets(t *testing.T) (translator *core.Translator, trees []byte) {
	t.Helper()
	blobs, err := bracketModel(t, "VAFIN(_), VVPP(_)")
	if err != nil {
		t.Fatal(err)
	}
	translator, err = core.Open(func(name string) ([]byte, error) {
		if blobs[name] == nil || name == core.TreesBlob {
			return nil, fs.ErrNotExist
		}
		return blobs[name], nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return translator, blobs[core.TreesBlob]
}

func explain(t *testing.T, translator *core.Translator, source string, o core.Options) *core.Explanation {
	t.Helper()
	e, err := translator.Explain(source, 1, o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestTreesAndDiscontiguousRules(t *testing.T) {
	translator, trees := openBrackets(t)
	for _, hasTrees := range []bool{false, true} {
		if hasTrees {
			if err := translator.OpenTrees(trees); err != nil {
				t.Fatal(err)
			}
		}
		e := explain(t, translator, "12\nShe has seen a dog.", core.Options{})
		s := e.Sentences[0]
		clause := s.Derivation.Children[0]
		verb := clause.Children[0]
		got := []string{clause.Rule, verb.Rule}
		for _, span := range slices.Concat(clause.Target, verb.Target) {
			got = append(got, e.Translation[span.Start:span.End])
		}
		want := []string{"[X] ||| she [VP,1] [NP,2] ||| sie [VP,1.1] [NP,2] [VP,1.2]", "[VP] ||| has seen ||| hat || gesehen", "Sie hat einen Hund gesehen", "hat", "gesehen"}
		if clause.Discontiguous() || !verb.Discontiguous() || (s.SourceTree != nil) != hasTrees {
			t.Fatalf("with trees %v: %+v", hasTrees, s)
		}
		if hasTrees {
			got = append(got, s.SourceTree.String(), s.TargetTree.String())
			want = append(want,
				"(GLUE (S (PRP She) (VP (VBZ has) (VBN seen)) (NP (DT a) (NN dog))) .)",
				"(GLUE (S (PPER Sie) (VAFIN hat) (VP (NP (ART einen) (NN Hund)) (VVPP gesehen))) .)")
			if parts := s.TargetTree.Children[0].Children; parts[0].Discontiguous || !parts[1].Discontiguous {
				t.Errorf("the wrong fragments are marked: %+v", parts)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTreesMustFitTheirRule(t *testing.T) {
	for _, trees := range []string{"VAFIN(_)", "VP(_, _)", "A(_), B(_), C(_)"} {
		if _, err := bracketModel(t, trees); err == nil {
			t.Errorf("%s was packed", trees)
		}
	}
}

func TestFaultyTreesAreRefused(t *testing.T) {
	translator, trees := openBrackets(t)
	var unbalanced blob.Writer
	unbalanced.Column("grammar", []int32{0})
	unbalanced.Strings("labels", []string{"S"})
	unbalanced.Column("shapes", []int32{1, 2})
	unbalanced.Column("shapes/n", []int32{2})
	unbalanced.Keys("source", []int32{0})
	unbalanced.Keys("target", []int32{0})
	for _, data := range [][]byte{nil, trees[:len(trees)-1], new(blob.Writer).Finish("trees"), unbalanced.Finish("trees")} {
		if err := translator.OpenTrees(data); err == nil || strings.Contains(err.Error(), "another model") {
			t.Errorf("%q: %v", data, err)
		}
	}
	if err := open(t, "es", "en").OpenTrees(trees); err == nil || !strings.Contains(err.Error(), "trees.bin: belongs to another model") {
		t.Errorf("got %v", err)
	}
}

func TestStepsCoverTheirWordsInTheTranslation(t *testing.T) {
	translator, options := open(t, "es", "en"), terms(t, "libros,old tomes")
	words, random := strings.Fields("la casa blanca es grande de Şebnem libros tengo 3 mayo , ( ) ¿ ? casa-zas"), rand.New(rand.NewPCG(1, 2))
	var check func(e *core.Explanation, s *core.Sentence, step *core.Step)
	check = func(e *core.Explanation, s *core.Sentence, step *core.Step) {
		own := step.Target[0]
		if written := e.Translation[own.Start:own.End]; step.Kind == "glossary" && !strings.EqualFold(written, "old tomes") {
			t.Errorf("%q: the term is at %q", e.Source, written)
		}
		for _, link := range s.Alignment {
			read := e.Source[link.Source.Start:link.Source.End]
			if len(read) > 2 && within(link.Source, step.Source) && !strings.Contains("casa-zas", read) && !within(link.Target, own) {
				t.Errorf("%q: %s lacks the translation of %q", e.Source, step.Rule, read)
			}
		}
		end := 0
		for _, child := range slices.SortedFunc(slices.Values(step.Children), func(a, b core.Step) int { return a.Target[0].Start - b.Target[0].Start }) {
			if span := child.Target[0]; span.Start < span.End {
				if !within(span, own) || span.Start < end {
					t.Errorf("%q: %s is misplaced", e.Source, child.Rule)
				}
				end = span.End
			}
			check(e, s, &child)
		}
	}
	for range 300 {
		var source []string
		for range 1 + random.IntN(10) {
			source = append(source, words[random.IntN(len(words))])
		}
		e := explain(t, translator, strings.Join(source, " "), options)
		for i := range e.Sentences {
			check(e, &e.Sentences[i], &e.Sentences[i].Derivation)
		}
	}
}

func within(inner, outer core.Span) bool { return outer.Start <= inner.Start && inner.End <= outer.End }

package scfg_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/internal/toy"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/train/pack"
)

func mustRead(rules string) *grammar.Table {
	table, err := scfg.Read(strings.NewReader(rules))
	if err != nil {
		panic(err)
	}
	return table
}

func written(table *grammar.Table) string {
	var text strings.Builder
	if err := scfg.Write(&text, table); err != nil {
		panic(err)
	}
	return text.String()
}

func decoderOf(m pack.Model, o decoder.Options) *decoder.Lines {
	blobs, err := pack.Blobs(m, pack.Options{Lossless: true, Features: true})
	if err != nil {
		panic(err)
	}
	model, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err != nil {
		panic(err)
	}
	return decoder.NewLines(decoder.New(model, o))
}

func orders(rank int) (all [][]string) {
	if rank == 0 {
		return [][]string{nil}
	}
	for _, order := range orders(rank - 1) {
		for at := range rank {
			all = append(all, slices.Insert(slices.Clone(order), at, fmt.Sprintf("[%d]", rank)))
		}
	}
	return all
}

func TestBinarizableOrdersAreSchroederNumbers(t *testing.T) {
	for i, want := range []int{1, 2, 6, 22, 90, 394, 1806} {
		var rules strings.Builder
		all := orders(i + 1)
		for _, order := range all {
			fmt.Fprintf(&rules, "[S] ||| %s||| %s\n", strings.Repeat("[A] ", i+1), strings.Join(order, " "))
		}
		binary, kept := scfg.Binarize(mustRead(rules.String()))
		long := slices.DeleteFunc(binary.Rules, func(r grammar.Rule) bool { return len(r.Source) <= 2 })
		if got := len(all) - len(kept); got != want || len(long) != len(kept) {
			t.Errorf("rank %d: %d binarized, want %d; %d reported, %d left", i+1, got, want, len(kept), len(long))
		}
	}
}

func TestBinarizeAttachesWordsAndSharesParts(t *testing.T) {
	binary, kept := scfg.Binarize(mustRead(`
		[X] ||| a [A] b [B] c [@1] ||| [3] C [2] B [1] A ||| F=1 ||| 0-5 2-3 4-1
		[Y] ||| [A] b [B] [C] ||| [2] B [1] [3] ||| G=2 ||| 1-1
		[X] ||| [A] [B] [C] [D] ||| [3] [1] [4] [2]`))
	want := `[@2] ||| [A,1] b [B,2] ||| [B,2] B [A,1] ||| ||| 1-1
[X] ||| a [@2,1] c [@1,2] ||| [@1,2] C [@2,1] A ||| F=1 ||| 2-1 0-3
[Y] ||| [@2,1] [C,2] ||| [@2,1] [C,2] ||| G=2
[X] ||| [A,1] [B,2] [C,3] [D,4] ||| [C,3] [A,1] [D,4] [B,2] |||
`
	if got := written(binary); got != want || !slices.Equal(kept, []int{2}) {
		t.Errorf("kept %v of\n%s", kept, got)
	}
}

func highRankRules(r *rand.Rand) string {
	text := "[X] ||| w0 ||| w1 ||| F=0.5\n[X] ||| w1 ||| w2 ||| F=0.25\n[Y] ||| w1 ||| ||| F=1\n"
	for range 8 {
		var source, target []string
		for gap := range 3 + r.IntN(3) {
			source, target = append(source, []string{"[X]", "[X]", "[Y]"}[r.IntN(3)]), append(target, fmt.Sprintf("[%d]", gap+1))
		}
		for range r.IntN(2) {
			source = slices.Insert(source, r.IntN(len(source)+1), fmt.Sprint("w", r.IntN(2)))
		}
		for range r.IntN(4) {
			target = append(target, fmt.Sprint("w", r.IntN(4)))
		}
		r.Shuffle(len(target), func(i, j int) { target[i], target[j] = target[j], target[i] })
		text += fmt.Sprintf("[%c] ||| %s ||| %s ||| F=%g\n", "XYS"[r.IntN(3)], strings.Join(source, " "), strings.Join(target, " "), float64(r.IntN(64))/8)
	}
	return text
}

func TestBinarizedGrammarsHaveTheSameDerivations(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	derivations, unbinarizable := 0, 0
	for range 100 {
		table := mustRead(highRankRules(r))
		binary, kept := scfg.Binarize(table)
		m := pack.Model{Weights: map[string]float64{"F": 1, "Glue": -1, "LM": 1}, NGrams: []pack.NGram{{Feature: "LM", Table: toy.NGrams(r, 4, 2)}}}
		o := decoder.Options{Goal: "S", MaxSpan: 4 + r.IntN(4), Glue: true}
		line := ""
		for range 7 {
			line += fmt.Sprint(" w", r.IntN(2))
		}
		var lists [2][]string
		for i, rules := range []*grammar.Table{table, mustRead(written(binary))} {
			m.Grammar = rules
			out, err := decoderOf(m, o).AppendLine(nil, 0, line, 100_000)
			if err != nil {
				t.Fatal(err)
			}
			for entry := range strings.Lines(string(out)) {
				lists[i] = append(lists[i], entry)
			}
			slices.Sort(lists[i])
		}
		if !slices.EqualFunc(lists[0], lists[1], sameEntry) {
			t.Fatalf("%q: %d derivations became %d others with\n%s", line, len(lists[0]), len(lists[1]), written(table))
		}
		derivations, unbinarizable = derivations+len(lists[0]), unbinarizable+len(kept)
	}
	if derivations < 500 || unbinarizable == 0 {
		t.Errorf("only %d derivations and %d rules that cannot be binarized", derivations, unbinarizable)
	}
}

// sameEntry allows for scores that were summed in another order.
func sameEntry(a, b string) bool {
	var x, y float64
	i, j := strings.LastIndex(a, " "), strings.LastIndex(b, " ")
	_, errA := fmt.Sscan(a[i:], &x)
	_, errB := fmt.Sscan(b[j:], &y)
	return errA == nil && errB == nil && a[:i] == b[:j] && x-y < 1e-4 && y-x < 1e-4
}

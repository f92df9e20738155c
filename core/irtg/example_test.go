package irtg_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/treeling-mt/treeling/core/irtg"
)

// To translate, parse in one interpretation and evaluate in the other.
func Example() {
	g, _ := irtg.ReadAlto(strings.NewReader(`
		interpretation es: StringAlgebra
		interpretation en: StringAlgebra
		NP! -> swap(N, A) [es] *(?1, ?2) [en] *(?2, ?1)
		N -> n            [es] casa      [en] house
		A -> a            [es] verde     [en] green`))
	input, _ := irtg.Strings.ParseValue("casa verde")
	chart, _ := g.ParseForest(map[string]irtg.Value{"es": input})
	best, _ := chart.Best(1)
	english, _ := g.Interpretation("en")
	output, _ := english.Evaluate(best[0].Tree)
	fmt.Println(best[0].Tree, "is", output)
	// Output: swap(n,a) is green house
}

const trigrams = `Garcia y tres	2/5
y tres asociados	1/3
tres asociados .	1/4`

// The grammar brackets any string in every way, and weighs each derivation 1.
// In the product, every bracketing of the sentence weighs 2/5 · 1/3 · 1/4 = 1/30.
func ExampleGrammar_Product() {
	g, err := irtg.ReadAlto(strings.NewReader(`
		interpretation es: de.up.ling.irtg.algebra.StringAlgebra
		S! -> join(S, S) [es] *(?1, ?2)
		S -> g [es] Garcia
		S -> y [es] y
		S -> t [es] tres
		S -> a [es] asociados
		S -> p [es] '.'`))
	if err != nil {
		log.Fatal(err)
	}
	model, err := irtg.ReadNGrams(strings.NewReader(trigrams))
	if err != nil {
		log.Fatal(err)
	}
	product, err := g.Product("es", model, irtg.DefaultLimit)
	if err != nil {
		log.Fatal(err)
	}

	sentence, err := irtg.Strings.ParseValue("Garcia y tres asociados .")
	if err != nil {
		log.Fatal(err)
	}
	chart, err := product.ParseForest(map[string]irtg.Value{"es": sentence})
	if err != nil {
		log.Fatal(err)
	}
	derivations, err := chart.Best(100)
	if err != nil {
		log.Fatal(err)
	}
	best, worst := derivations[0], derivations[len(derivations)-1]
	fmt.Printf("%d bracketings, from 1/%.4g to 1/%.4g\n", len(derivations), 1/best.Weight(), 1/worst.Weight())
	// Output: 14 bracketings, from 1/30 to 1/30
}

// The three steps of Product, one by one. The names of the states show their margins.
func ExampleHadamard() {
	g, err := irtg.ReadAlto(strings.NewReader(`
		interpretation es: de.up.ling.irtg.algebra.StringAlgebra
		S! -> stop(NP)      [es] *(?1, '.')
		NP -> and(N, NP2)   [es] *(?1, *(y, ?2))
		N -> garcia         [es] Garcia
		NP2 -> three        [es] *(tres, asociados)
		NP2 -> four         [es] *(cuatro, asociados)`))
	if err != nil {
		log.Fatal(err)
	}
	model, err := irtg.ReadNGrams(strings.NewReader(trigrams))
	if err != nil {
		log.Fatal(err)
	}

	terms := irtg.NGramRTG(model)
	derivations := irtg.InverseHomomorphism(&g.Interpretations[0], terms)
	product, err := irtg.Hadamard(&g.RTG, derivations, irtg.DefaultLimit)
	if err != nil {
		log.Fatal(err)
	}
	for _, rule := range product.Rules {
		fmt.Printf("%s -> %s %.4f\n", product.States[rule.State], rule.Label, rule.Weight)
	}
	// Output:
	// S[Garcia y … asociados .] -> stop 0.2500
	// NP[Garcia y … tres asociados] -> and 0.1333
	// N[Garcia] -> garcia 1.0000
	// NP2[tres asociados] -> three 1.0000
}

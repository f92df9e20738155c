package scfg_test

import (
	"fmt"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/train/pack"
)

// The grammar of Miura (2015). The second sentence has two readings.
func Example_japanese() {
	rules := mustRead(`
		[S] ||| [NP,1] が [VP,2] ||| [1] [2]
		[VP] ||| [NP,1] を [V,2] ||| [2] [1]
		[VP] ||| [PP,1] [V,2] ||| [2] [1] ||| Likely=1
		[VP] ||| [NP,1] [V,2] ||| [2] [1]
		[NP] ||| [NP,1] の [NP,2] ||| [2] of [1]
		[PP] ||| [NP,1] の [P,2] ||| [2] [1]
		[V] ||| 開けた ||| opened
		[V] ||| 座った ||| sat
		[P] ||| 上に ||| on
		[NP] ||| 犬 ||| the dog
		[NP] ||| ドア ||| the door
		[NP] ||| 本 ||| the book
		[NP] ||| 上に ||| the upper`)
	d := decoderOf(pack.Model{Grammar: rules, Weights: map[string]float64{"Likely": 1}}, decoder.Options{Goal: "S", MaxSpan: 10})
	study := decoder.NewStudy(d.Decoder, decoder.StudyOptions{Goal: "S", Trees: true})
	for id, line := range []string{"犬 が ドア を 開けた", "犬 が 本 の 上に 座った"} {
		out, err := study.AppendLine(nil, id, line, 10)
		if err != nil {
			panic(err)
		}
		fmt.Print(string(out))
	}
	// Output:
	// 0 ||| the dog opened the door ||| WordPenalty=-2.17147 ||| 0 ||| (S{0-5} (NP{0-1} the dog) (VP{2-5} (V{4-5} opened) (NP{2-3} the door)))
	// 1 ||| the dog sat on the book ||| WordPenalty=-2.60577 Likely=1 ||| 1 ||| (S{0-6} (NP{0-1} the dog) (VP{2-6} (V{5-6} sat) (PP{2-5} (P{4-5} on) (NP{2-3} the book))))
	// 1 ||| the dog sat the upper of the book ||| WordPenalty=-3.47436 ||| 0 ||| (S{0-6} (NP{0-1} the dog) (VP{2-6} (V{5-6} sat) (NP{2-5} (NP{4-5} the upper) of (NP{2-3} the book))))
}

func ExampleBinarize() {
	binary, kept := scfg.Binarize(mustRead(`
		[X] ||| [A] [B] [C] ||| [3] [2] [1] ||| Cost=1
		[X] ||| [A] [B] [C] [D] ||| [2] [4] [1] [3] ||| Cost=2`))
	fmt.Print(written(binary), "kept: ", kept)
	// Output:
	// [@1] ||| [A,1] [B,2] ||| [B,2] [A,1] |||
	// [X] ||| [@1,1] [C,2] ||| [C,2] [@1,1] ||| Cost=1
	// [X] ||| [A,1] [B,2] [C,3] [D,4] ||| [B,2] [D,4] [A,1] [C,3] ||| Cost=2
	// kept: [1]
}

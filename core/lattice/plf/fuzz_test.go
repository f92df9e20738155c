package plf_test

import (
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice/plf"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/train/pack"
)

// FuzzLine checks that every arc leads forward to a node, and decodes the line.
func FuzzLine(f *testing.F) {
	f.Add(`((('a',-0.1,2),('b',-2.3,1),),(("*EPS*",0,1),('c\'',1e2,0.5,1),),(('b',{'F':1,"G":-2},1),),)`)
	f.Add(`<seg id="7"> a b c ||| B A c </seg>`)
	f.Add(`((('a',0,1),),(('b',0,1),),) ||| ((('B',0,1),),(('A',0,1),),)`)
	rules, err := scfg.Read(strings.NewReader("[X] ||| a [X,1] ||| [1] A ||| F=1\n[X] ||| b ||| B"))
	if err != nil {
		f.Fatal(err)
	}
	blobs, err := pack.Blobs(pack.Model{Grammar: rules, Weights: map[string]float64{"F": 2, "LatticeCost_0": 1}}, pack.Options{Features: true})
	if err != nil {
		f.Fatal(err)
	}
	model, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err != nil {
		f.Fatal(err)
	}
	d := decoder.NewLines(decoder.New(model, decoder.DefaultOptions()))
	study := decoder.NewStudy(decoder.New(model, decoder.DefaultOptions()), decoder.StudyOptions{Trees: true})
	f.Fuzz(func(t *testing.T, line string) {
		for _, in := range []plf.Input{{}, {Probabilities: true}} {
			if in.Read(line) != nil {
				continue
			}
			for _, arc := range in.Arcs {
				if arc.From < 0 || arc.To <= arc.From || arc.To > in.Last {
					t.Fatalf("%+v in a lattice that ends at %d", arc, in.Last)
				}
			}
		}
		_, _ = d.AppendLine(nil, 0, line, 3)
		_, _ = study.AppendLine(nil, 0, line, 3)
	})
}

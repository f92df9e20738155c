package joint

import (
	"errors"
	"math"

	"github.com/treeling-mt/treeling/core/blob"
	"github.com/treeling-mt/treeling/internal/vector"
)

const (
	kind     = "best"
	rowBytes = vector.Width / 2
)

// The features. Those of the networks are sums over both directions.
const (
	choice = iota
	fluency
	jump
	linked
	words
	longWords // words, by how long their sentence is
	unknownWords
	// Rules, Glue and Swaps are counted by the decoder. They let tuning shift the balance of the model's own features.
	Rules
	Glue
	Swaps
	featureCount
)

// Features holds a value or a weight for each of FeatureNames.
type Features [featureCount]float64

// FeatureNames returns the names of the Features.
func FeatureNames() []string {
	return []string{
		"BestChoice", "BestFluency", "BestJump", "BestLinked",
		"BestWords", "BestLongWords", "BestUnknownWords",
		"BestRules", "BestGlue", "BestSwaps",
	}
}

// Dot weighs the values.
func (f *Features) Dot(weights *Features) (score float64) {
	for i, value := range f {
		score += float64(value * weights[i])
	}
	return score
}

// A Table is a model as it is written.
type Table struct {
	Checksum uint32 // of the model whose words it numbers
	Layout   Layout
	// Source and Target list two rows for each word. The source's start with Boundary.
	Source, Target []int32
	// Priors and JumpPriors are natural logarithms of frequencies, by target word and by jump from left to right.
	Priors, JumpPriors []float32
	Fixed              [Directions][FixedRows]vector.Vector
	// Codes holds the other rows of both networks as signed half bytes, the low one first, which count in their row's Steps.
	Codes   []byte
	Steps   []float32
	Weights Features
}

// Pack returns the blob.
func (t *Table) Pack() []byte {
	var w blob.Writer
	w.Column("model", []int32{int32(t.Checksum), int32(t.Layout.Source), int32(t.Layout.Target)})
	w.Column("source", t.Source)
	w.Column("target", t.Target)
	w.Floats("priors", t.Priors)
	w.Floats("jumps", t.JumpPriors)
	var fixed []float32
	for direction := range t.Fixed {
		for _, row := range t.Fixed[direction] {
			fixed = append(fixed, row[:]...)
		}
	}
	w.Floats("fixed", fixed)
	w.Bytes("codes", t.Codes)
	w.Floats("steps", t.Steps)
	var weights []float32
	for _, weight := range t.Weights {
		weights = append(weights, float32(weight))
	}
	w.Floats("weights", weights)
	return w.Finish(kind)
}

// A Model is an opened blob. It never changes.
type Model struct {
	Weights Features

	layout                    Layout
	source, target            blob.Column
	priors, jumpPriors, steps blob.Floats
	codes                     []byte
	fixed                     [Directions][FixedRows]vector.Vector
}

var errOtherModel = errors.New("belongs to another model")

// Open checks a blob, which must have been made for the model with this checksum. The bytes are used in place.
func Open(data []byte, checksum uint32) (*Model, error) {
	r := blob.Open(data, kind)
	header := r.Bits("model")
	if !r.Require(header.Len() == 3 && uint32(header.At(1)|header.At(2)) < math.MaxInt32/16/vector.Width, "model") {
		return nil, r.Err()
	}
	if uint32(header.At(0)) != checksum {
		return nil, errOtherModel
	}
	layout := Layout{int(header.At(1)), int(header.At(2))}
	m := &Model{
		layout: layout, source: r.Column("source", layout.Source), target: r.Column("target", layout.Target),
		priors: r.SmallFloats("priors"), jumpPriors: r.SmallFloats("jumps"), steps: r.SmallFloats("steps"), codes: r.Bytes("codes"),
	}
	fixed, weights := r.SmallFloats("fixed"), r.SmallFloats("weights")
	r.Require(fixed.Len() == Directions*FixedRows*vector.Width, "fixed")
	r.Require(m.source.Len() >= 2*-Boundary, "source")
	r.Require(m.priors.Len() > 0 && m.target.Len() == 2*m.priors.Len(), "target")
	r.Require(m.jumpPriors.Len() == Jumps, "jumps")
	r.Require(m.steps.Len() == Directions*(layout.Rows()-FixedRows) && len(m.codes) == m.steps.Len()*rowBytes, "codes")
	if !r.Require(weights.Len() == featureCount, "weights") {
		return nil, r.Err()
	}
	for i := range m.Weights {
		m.Weights[i] = weights.At(int32(i))
	}
	for direction := range m.fixed {
		for row := range FixedRows {
			for i := range vector.Width {
				m.fixed[direction][row][i] = float32(fixed.At(int32((direction*FixedRows+row)*vector.Width + i)))
			}
		}
	}
	return m, nil
}

func (m *Model) addRow(v *vector.Vector, direction, row int) {
	row += direction*(m.layout.Rows()-FixedRows) - FixedRows
	step := float32(m.steps.At(int32(row)))
	for i, code := range (*[rowBytes]byte)(m.codes[row*rowBytes:]) {
		v[2*i] += float32(step * float32(int8(code<<4)>>4))
		v[2*i+1] += float32(step * float32(int8(code)>>4))
	}
}

// embed sets v to the sum of a word's two rows, in the part of the table that starts at first.
func (m *Model) embed(v *vector.Vector, direction, first int, rows *blob.Column, word int32) {
	*v = vector.Vector{}
	m.addRow(v, direction, first+int(rows.At(2*word)))
	m.addRow(v, direction, first+int(rows.At(2*word+1)))
}

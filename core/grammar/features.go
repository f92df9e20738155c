package grammar

import (
	"math"

	"github.com/treeling-mt/treeling/core/blob"
)

const featuresKind = "features"

// Features holds the values that a packed grammar's scores were folded from.
// Decoding does not need them; tuning and n-best lists do.
type Features struct {
	starts blob.Starts
	ids    blob.Column
	values blob.Column // the bits of a float32, since nearly all differ
}

// PackFeatures returns the blob of the features of a table's rules, in the order
// that Pack returned, with feature f numbered renumber[f].
func PackFeatures(t *Table, order, renumber []int32) []byte {
	var counts, ids, values []int32
	for _, i := range order {
		count := 0
		for _, f := range t.Rules[i].Features {
			if f.Value != 0 {
				ids, values = append(ids, renumber[f.ID]), append(values, int32(math.Float32bits(f.Value)))
				count++
			}
		}
		counts = append(counts, int32(count))
	}
	var w blob.Writer
	w.Column("counts", counts)
	w.Column("ids", ids)
	w.Column("values", values)
	return w.Finish(featuresKind)
}

// OpenFeatures checks a blob made by PackFeatures against the numbers of rules and features.
func OpenFeatures(data []byte, rules, features int) (*Features, error) {
	r := blob.Open(data, featuresKind)
	f := &Features{ids: r.Column("ids", features), values: r.Bits("values")}
	f.starts = r.Starts("counts", 0, f.ids.Len())
	r.Require(f.starts.Len() == rules && f.values.Len() == f.ids.Len(), "counts")
	for i := range int32(f.values.Len()) {
		r.Require(math.Abs(f.value(i)) <= math.MaxFloat32, "values")
	}
	return f, r.Err()
}

// AddTo adds a rule's features to a vector.
func (f *Features) AddTo(vector []float64, rule int32) {
	for i := f.starts[rule]; i < f.starts[rule+1]; i++ {
		vector[f.ids.At(i)] += f.value(i)
	}
}

func (f *Features) value(i int32) float64 {
	return float64(math.Float32frombits(uint32(f.values.At(i))))
}

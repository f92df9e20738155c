package crf

import "github.com/treeling-mt/treeling/core/blob"

// BlobName is the file that holds a Model.
const BlobName = "crf.bin"

const blobKind = "crf"

// Step is the grid that weights are rounded to, in nats.
const Step = 1.0 / 8

// A Model holds the weights of the observed families in a hashed table without keys. It never changes.
type Model struct {
	families Families
	weights  []byte // signed multiples of Step; their number is a power of two
	labels   []byte // the views after identity, one after another, each by label
}

// Pack returns the blob of weights, in multiples of Step and by Observation.Slot, for these labels.
func Pack(families Families, weights []byte, labels []Label) []byte {
	var described []byte
	for view := identity + 1; view < views; view++ {
		for i := range labels {
			described = append(described, byte(labels[i][view]))
		}
	}
	var w blob.Writer
	w.Bytes("families", []byte{byte(families)})
	w.Bytes("weights", weights)
	w.Bytes("labels", described)
	return w.Finish(blobKind)
}

// Open checks a blob made by Pack and returns the model in it.
func Open(data []byte) (*Model, error) {
	r := blob.Open(data, blobKind)
	families, m := r.Bytes("families"), &Model{weights: r.Bytes("weights"), labels: r.Bytes("labels")}
	r.Require(len(m.weights) > 0 && len(m.weights)&(len(m.weights)-1) == 0, "weights")
	r.Require(len(m.labels) > 0 && len(m.labels)%(views-1) == 0, "labels")
	if !r.Require(len(families) == 1, "families") {
		return nil, r.Err()
	}
	m.families = Families(families[0])
	return m, nil
}

// score returns each family's sum of weights for a label, in multiples of Step. An unlisted label counts as the first.
func (m *Model) score(observations []Observation, id int32) (sums [Observed]int32) {
	n := len(m.labels) / (views - 1)
	i := int(id)
	if uint(i) >= uint(n) {
		i = 0
	}
	label := Label{uint32(i), uint32(m.labels[i]), uint32(m.labels[n+i]), uint32(m.labels[2*n+i])}
	for _, o := range observations {
		sums[o.Family%Observed] += int32(int8(m.weights[o.Slot(&label, uint32(len(m.weights)-1))]))
	}
	return sums
}

package train

import (
	"github.com/treeling-mt/treeling/core/memory"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/internal/recall"
)

const (
	memoryShare     = 0.1 // the most of a new model's bytes that its translation memory may take
	leastEntryBytes = 20
)

// remember gives a new model a translation memory of its corpus, if that is small enough.
func (m *model) remember(d *dataset, o Options) (entries int) {
	limit := memoryShare * float64(o.MaxSize)
	if !d.fitsMemory(o) {
		return 0
	}
	remembered := d.memory(o)
	data := memory.Pack(remembered)
	if len(remembered) == 0 || float64(len(folder.Gzip(data))) > limit {
		return 0
	}
	m.Extras[memory.BlobName] = data
	return len(remembered)
}

func (d *dataset) fitsMemory(o Options) bool {
	return float64(len(d.raw)*leastEntryBytes) <= memoryShare*float64(o.MaxSize)
}

func (d *dataset) memory(o Options) map[memory.Key]memory.Entry {
	return recall.Entries(d.raw, d.Corpus, d.links, text.NewTokenizer(o.From), text.NewTokenizer(o.To))
}

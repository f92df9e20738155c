package train

import (
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	network "github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/train/classes"
	"github.com/treeling-mt/treeling/train/lm"
	"github.com/treeling-mt/treeling/train/order"
	"github.com/treeling-mt/treeling/train/pack"
)

// The parts that generalise beyond words: the network for word order, and an n-gram model of word classes.
const (
	classModel = "ClassModel"
	classCount = 150
	classOrder = 5

	// Their shares of the model's bytes.
	orderShare = 0.03
	classShare = 0.05

	// With less text or room than this they do more harm than good.
	leastContextWords = 30_000
	leastContextSize  = 300_000
)

// hasContext counts what is held out too, so that the model that is tuned has the parts of the one that takes its weights.
func hasContext(data *dataset, o Options) bool {
	return length(data.Target)+data.heldOut >= leastContextWords && o.MaxSize >= leastContextSize
}

// learnContext adds the network for word order, and finds the classes of the target words.
func (m *model) learnContext(data *dataset, o Options) {
	if !hasContext(data, o) {
		return
	}
	var group sync.WaitGroup
	group.Go(func() { m.learnClasses(data) })
	m.Extras[network.BlobName] = order.Learn(data.Corpus, data.links, int(orderShare*float64(o.MaxSize)), o.Progress).Pack()
	group.Wait()
	maps.Copy(m.Weights, core.ContextWeights())
}

func (m *model) learnClasses(data *dataset) {
	m.classes = classes.Induce(data.TargetWords, data.Target, classCount)
	// The two n-gram models share what the first would weigh alone.
	m.Weights[classModel+decoder.UnknownSuffix] = -1
	m.Weights[classModel] = 0.375 * m.Weights[languageModel]
	m.Weights[languageModel] *= 0.625
}

// addClassModel adds an n-gram model over the classes of the known words.
func (m *model) addClassModel(data *dataset, known func(word string) bool, o Options) {
	if m.classes == nil {
		return
	}
	const unknown = classCount
	names := make([]string, classCount+1)
	for class := range names {
		names[class] = strconv.Itoa(class)
	}
	classOf, nameOf := slices.Repeat([]int32{unknown}, len(m.classes)), map[string]string{}
	for word, spelling := range data.TargetWords {
		if known(spelling) {
			classOf[word], nameOf[spelling] = m.classes[word], names[m.classes[word]]
		}
	}
	corpus := data.targetCorpus(func(name string) bool { return name != names[unknown] })
	sentences, all := make([][]int32, len(corpus.Sentences)), make([]int32, 0, length(corpus.Sentences))
	for i, sentence := range corpus.Sentences {
		for _, word := range sentence {
			all = append(all, classOf[word])
		}
		sentences[i] = all[len(all)-len(sentence):]
	}
	corpus.Words, corpus.Sentences = names, sentences
	const bytesEach = 2
	table := lm.Count(corpus, classOrder).Pruned(int(classShare * float64(o.MaxSize) / bytesEach))
	m.NGrams = append(m.NGrams, pack.NGram{Feature: classModel, Table: table, Classes: nameOf})
}

package train

import (
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/train/tagger"
)

// taggerShare is the most of a model's bytes that goes to its tagger.
const taggerShare = 0.04

// tag trains a tagger for the source language, fills in d.tags with it, and returns its blob.
func (d *dataset) tag(o Options) ([]byte, error) {
	advance := o.Progress.Begin("tagging", 2)
	packed, err := d.trainTagger(o)
	if err != nil {
		return nil, err
	}
	advance(1)
	t, err := tag.Open(packed)
	if err != nil {
		return nil, err
	}
	d.applyTagger(t, o.From)
	advance(1)
	return packed, nil
}

func (d *dataset) trainTagger(o Options) ([]byte, error) {
	size := min(tagger.DefaultSize, int(taggerShare*float64(o.MaxSize)))
	if len(o.Treebank) > 0 {
		return tagger.FromTreebank(o.Treebank, o.From, size)
	}
	lines := make([]string, len(d.raw))
	for i, pair := range d.raw {
		lines[i] = pair.Source
	}
	return tagger.FromText(lines, o.From, size)
}

// applyTagger tags each source as it is written, which is how a translator meets it. The parts of a compound all take its tag.
func (d *dataset) applyTagger(t *tag.Tagger, language string) {
	tokenizer := text.NewTokenizer(language)
	var reading tag.Reading
	d.tags = make([][]uint8, len(d.raw))
	for i, pair := range d.raw {
		tags := make([]uint8, 0, len(d.Source[i]))
		for tokenizer.Reset(pair.Source); tokenizer.Next(); {
			for j, found := range reading.Tag(t, &tokenizer.Sentence, len(tokenizer.Tokens)) {
				for range d.wordsOf(tokenizer.Key(j), i, len(tags)) {
					tags = append(tags, found)
				}
			}
		}
		d.tags[i] = tags
	}
}

package conformance

import (
	"io"
	"math"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/ngram/arpa"
	"github.com/treeling-mt/treeling/core/scfg"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train/metrics"
	"github.com/treeling-mt/treeling/train/pack"
)

const (
	kitDir    = "conformance/hiero/"
	tolerance = 1e-3
)

func parse[T any](t testing.TB, name string, read func(io.Reader) (T, error)) T {
	t.Helper()
	result, err := files.Parse(shared.Path(t, name), read)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var (
	kitOnce  sync.Once
	kitModel pack.Model
)

func kit(t testing.TB) pack.Model {
	shared.Path(t, kitDir+"grammar.gz")
	kitOnce.Do(func() {
		kitModel = pack.Model{
			Grammar: parse(t, kitDir+"grammar.gz", scfg.Read),
			NGrams:  []pack.NGram{{Feature: "LanguageModel", Table: parse(t, kitDir+"lm.arpa.gz", arpa.Read)}},
			Weights: parse(t, kitDir+"weights.txt", scfg.ReadWeights),
		}
	})
	return kitModel
}

func open(t testing.TB, m pack.Model, o pack.Options) (*decoder.Model, map[string][]byte) {
	t.Helper()
	blobs, err := pack.Blobs(m, o)
	if err != nil {
		t.Fatal(err)
	}
	model, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
	if err != nil {
		t.Fatal(err)
	}
	return model, blobs
}

func number(t testing.TB, text string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func column(t testing.TB, name string, index int) (values []float64) {
	for _, line := range shared.Lines(t, name) {
		values = append(values, number(t, strings.Split(line, "\t")[index]))
	}
	return values
}

// decodeKit returns the best translations and their scores, having checked that the features add up to them.
func decodeKit(t *testing.T, m *decoder.Model, beam int) (texts []string, scores []float64) {
	options := decoder.DefaultOptions()
	options.Beam = beam
	d := decoder.NewLines(decoder.New(m, options))
	for id, line := range shared.Lines(t, kitDir+"input.de") {
		entry, err := d.AppendLine(nil, id, line, 1)
		if err != nil {
			t.Fatal(err)
		}
		fields := strings.Split(string(entry), " ||| ")
		score, sum := number(t, fields[3]), 0.0
		for feature := range strings.FieldsSeq(fields[2]) {
			name, value, _ := strings.Cut(feature, "=")
			f, _ := m.Feature(name)
			sum += m.Weights[f] * number(t, value)
		}
		if math.Abs(sum-score) > tolerance {
			t.Fatalf("the features add up to %f in %s", sum, entry)
		}
		texts, scores = append(texts, fields[1]), append(scores, score)
	}
	return texts, scores
}

func TestHieroLanguageModelScores(t *testing.T) {
	table := kit(t).NGrams[0].Table
	model, ids := packNGrams(t, table)
	want, wantUnknown := column(t, kitDir+"lm-scores.tsv", 1), column(t, kitDir+"lm-scores.tsv", 2)
	for i, line := range shared.Lines(t, kitDir+"reference.en") {
		var words []int32
		unknown := 0.0
		for _, word := range lines.Fields(nil, line) {
			if words = append(words, ids[word]); ids[word] == ngram.Unknown {
				unknown++
			}
		}
		if got := model.Sentence(words); math.Abs(got-want[i]) > tolerance || unknown != wantUnknown[i] {
			t.Errorf("line %d: %f with %v unknown words, want %f with %v", i, got, unknown, want[i], wantUnknown[i])
		}
	}
}

func TestHieroWithoutLanguageModel(t *testing.T) {
	m := kit(t)
	m.NGrams = nil
	model, _ := open(t, m, pack.Options{Lossless: true, Features: true})
	_, got := decodeKit(t, model, decoder.DefaultOptions().Beam)
	for i, want := range column(t, kitDir+"nolm.tsv", 1) {
		if math.Abs(got[i]-want) > tolerance {
			t.Errorf("line %d scores %f, want %f", i, got[i], want)
		}
	}
}

func TestHieroSearch(t *testing.T) {
	model, _ := open(t, kit(t), pack.Options{Lossless: true, Features: true})
	best := column(t, kitDir+"best.tsv", 1)
	references := shared.Lines(t, kitDir+"reference.en")
	bleu := func(texts []string) float64 {
		stats := metrics.CorpusStats(texts, references, metrics.Tokenised)
		return stats.BLEU()
	}

	_, wide := decodeKit(t, model, 1000)
	texts, usual := decodeKit(t, model, decoder.DefaultOptions().Beam)
	below, mean := 0, 0.0
	for i := range best {
		if max(wide[i], usual[i]) > best[i]+tolerance {
			t.Errorf("line %d scores %f, above the best known %f", i, max(wide[i], usual[i]), best[i])
		}
		if wide[i] < best[i]-tolerance {
			below++
		}
		mean += usual[i] / float64(len(best))
	}
	t.Logf("%d search errors at beam 1000; mean score %.5f and BLEU %.2f by default", below, mean, bleu(texts))
	if below > 10 {
		t.Errorf("%d search errors at beam 1000, want at most 10", below)
	}
	if mean < -12.197 {
		t.Errorf("the default search has a mean score of %.5f, want -12.197 or better", mean)
	}

	packed, blobs := open(t, kit(t), pack.Options{})
	packedTexts, _ := decodeKit(t, packed, decoder.DefaultOptions().Beam)
	size := folder.DownloadSize(blobs)
	t.Logf("packed: %d bytes, BLEU %.2f", size, bleu(packedTexts))
	if size > 19_300_000/2 || packed.Grammar.Len() != 934_670 {
		t.Errorf("%d rules packed into %d bytes, want all 934,670 in half of 19.3 MB", packed.Grammar.Len(), size)
	}
	if loss := bleu(texts) - bleu(packedTexts); loss > 0.1 {
		t.Errorf("packing loses %.2f BLEU, want at most 0.1", loss)
	}
}

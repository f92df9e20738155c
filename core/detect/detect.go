// Package detect tells which of the shipped languages a text is in, with no model to download.
//
// It is naive Bayes over hashed words and letter trigrams. train/detector makes its table.
package detect

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"github.com/treeling-mt/treeling/core/internal/json"
)

// Languages are those that the table knows, in its order.
var Languages = [...]string{"de", "en", "es", "fr"}

// Unknown is the tag for any other language, or none.
const Unknown = "und"

const (
	// Buckets is the number of hashed features.
	Buckets = 1 << 13
	// Step is the unit of the table's costs, in nats.
	Step = 0.75

	// The features of one word say much the same, so together they are less evidence than they seem.
	damping = 0.3
	// foreignCost is a feature's cost under Unknown: well above the mean of a language's own text.
	foreignCost = 8.9
	// enough features decide any text.
	enough = 4000
)

// Features calls use with the bucket of each word of a text and of each trigram of its letters, until use returns false.
func Features(text string, use func(bucket int) bool) {
	const edge, prime = ' ', 0x9e3779b1
	bucket := func(hash uint32) int { return int((hash ^ hash>>15) * prime / (1 << 32 / Buckets)) }
	var word uint32
	before, last := rune(edge), rune(edge)
	step := func(r rune) bool {
		if r == edge && last == edge {
			return true
		}
		word = (word + uint32(r)) * prime
		going := last == edge || use(bucket(((uint32(before)*prime+uint32(last))*prime+uint32(r))*prime))
		if before, last = last, r; r == edge {
			going, word = going && use(bucket(word)), 0
		}
		return going
	}
	for _, r := range text {
		if !unicode.IsLetter(r) {
			r = edge
		}
		if !step(unicode.ToLower(r)) {
			return
		}
	}
	step(edge)
}

// A Result is a language and its probability.
type Result struct {
	Language   string
	Confidence float64
}

// Detect lists the likely languages, best first, as the web's LanguageDetector does: none
// that is less likely than Unknown, none once 0.99 is reached, and last Unknown itself.
func Detect(text string) []Result {
	var costs [len(Languages)]int
	features := 0
	Features(text, func(bucket int) bool {
		for i := range costs {
			costs[i] += int(table[i*Buckets+bucket] - 'a')
		}
		features++
		return features < enough
	})
	if features == 0 {
		return []Result{{Unknown, 1}}
	}

	all := []Result{{Unknown, foreignCost * float64(features)}}
	for i, cost := range costs {
		all = append(all, Result{Languages[i], Step * float64(cost)})
	}
	least := slices.MinFunc(all, byConfidence).Confidence
	var total float64
	for i := range all {
		all[i].Confidence = math.Exp(damping * (least - all[i].Confidence))
		total += all[i].Confidence
	}
	// Rounding down keeps the sum within 1 and hides the last bit of math.Exp. Unknown is never ruled out.
	const grain = 1e4
	for i := range all {
		all[i].Confidence = math.Floor(all[i].Confidence/total*(grain-2)) / grain
	}
	unknown, known := Result{Unknown, max(all[0].Confidence, 1/grain)}, all[1:]
	var listed []Result
	for sum := 0.0; sum < 0.99 && len(known) > 0; {
		next := slices.MaxFunc(known, byConfidence)
		if next.Confidence <= unknown.Confidence {
			break
		}
		listed, sum = append(listed, next), sum+next.Confidence
		known = slices.DeleteFunc(known, func(r Result) bool { return r == next })
	}
	return append(listed, unknown)
}

func byConfidence(a, b Result) int { return cmp.Compare(a.Confidence, b.Confidence) }

// AppendJSON appends results in the form that LanguageDetector.detect returns.
func AppendJSON(dst []byte, results []Result) []byte {
	w := json.Writer{Bytes: dst}
	w.Open('[')
	for _, r := range results {
		w.Open('{').Key("detectedLanguage").String(r.Language).Key("confidence").Number(r.Confidence).Close('}')
	}
	return w.Close(']').Bytes
}

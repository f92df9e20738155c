package metrics_test

import (
	"slices"
	"testing"

	"github.com/treeling-mt/treeling/train/metrics"
)

func TestCharactersIgnoreSpacing(t *testing.T) {
	if got, want := metrics.Characters(nil, "犬 がab\u3000。"), []string{"犬", "が", "a", "b", "。"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

package grammar

import (
	"strconv"
	"sync"
	"testing"

	"github.com/treeling-mt/treeling/core/blob"
)

func TestConcurrentLookupsAgreeBeforeAndAfterIndexing(t *testing.T) {
	for _, size := range []int{0, 1, 2, 5, 10_000} {
		uses := map[string]int{}
		for i := range size {
			uses[strconv.Itoa(2*i)] = i % 97
		}
		words := Arrange(uses)
		var w blob.Writer
		writeVocabulary(&w, "words", words)
		v := openVocabulary(blob.Open(w.Finish("test"), "test"), "words")
		var readers sync.WaitGroup
		for range 3 {
			readers.Go(func() {
				for i := range 2*size + 3 {
					word := strconv.Itoa(i)
					_, listed := uses[word]
					if id, ok := v.Lookup([]byte(word)); ok != listed || ok && words[id] != word || !ok && id != -1 {
						t.Errorf("%s among %d words: %d, %v", word, size, id, ok)
					}
				}
			})
		}
		if readers.Wait(); v.index.built.Load() == nil {
			t.Errorf("%d words were never indexed", size)
		}
	}
}

package folder

import (
	"bytes"
	"compress/gzip"
	"maps"
	"slices"

	"github.com/treeling-mt/treeling/internal/parallel"
)

// Gzip compresses a file at gzip's usual level, as a host would. The best saves a hundredth, in eight times as long.
func Gzip(data []byte) []byte {
	// With a buffer to write to, none of these can fail.
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write(data)
	_ = w.Close()
	return zipped.Bytes()
}

// GzippedSizes gives the size of each blob as a site serves it, on all cores.
func GzippedSizes(blobs map[string][]byte) map[string]int64 {
	names := slices.SortedFunc(maps.Keys(blobs), func(a, b string) int { return len(blobs[b]) - len(blobs[a]) })
	sizes := make([]int64, len(names))
	parallel.Each(len(names), func() func(int) {
		return func(i int) { sizes[i] = int64(len(Gzip(blobs[names[i]]))) }
	})
	byName := map[string]int64{}
	for i, name := range names {
		byName[name] = sizes[i]
	}
	return byName
}

// DownloadSize is the gzipped size of the blobs that translation needs.
func DownloadSize(blobs map[string][]byte) int64 {
	needed := maps.Clone(blobs)
	maps.DeleteFunc(needed, func(name string, _ []byte) bool { return isOptional[name] })
	return NeededSize(GzippedSizes(needed))
}

// NeededSize adds up the sizes of the blobs that translation needs.
func NeededSize(sizes map[string]int64) (sum int64) {
	for name, size := range sizes {
		if !isOptional[name] {
			sum += size
		}
	}
	return sum
}

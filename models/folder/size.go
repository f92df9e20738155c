package folder

import (
	"bytes"
	"compress/gzip"
)

// Gzip compresses a file as a site serves it.
func Gzip(data []byte) []byte {
	// With a valid level and a buffer to write to, none of these can fail.
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return zipped.Bytes()
}

// DownloadSize is the gzipped size of the blobs that translation needs.
func DownloadSize(blobs map[string][]byte) (size int64) {
	for name, data := range blobs {
		if !isOptional[name] {
			size += int64(len(Gzip(data)))
		}
	}
	return size
}

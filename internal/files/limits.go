package files

import (
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
)

// The limits of a file of sentences or of their trees, all of which is held in memory.
const (
	MaxText  = 4 << 30 // bytes, once unzipped
	MaxLines = 30_000_000
)

// MaxExpansion is how many times its size a gzipped file may unzip to, beyond
// freeBytes. Text gives 3 to 5, XML and treebanks up to 30, and one repeated byte 1,000.
const (
	MaxExpansion = 100
	freeBytes    = 4 << 20
)

// Limit returns a reader that fails if r has more than so many bytes: at once, if r is a file that tells its size.
func Limit(r io.Reader, bytes int64) io.Reader {
	var size int64
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	return &meter{source: r, check: func(read int64) error {
		if max(size, read) > bytes {
			return fmt.Errorf("longer than the limit of %d MiB", bytes>>20)
		}
		return nil
	}}
}

func gunzip(r io.Reader) (io.Reader, error) {
	zipped := &meter{source: r, check: func(int64) error { return nil }}
	unzipped, err := gzip.NewReader(zipped)
	return &meter{source: unzipped, check: func(read int64) error {
		if read > freeBytes+MaxExpansion*zipped.read {
			return fmt.Errorf("it unzips to over %d times its size: if that is right, unzip it first", MaxExpansion)
		}
		return nil
	}}, err
}

// A meter counts the bytes that are read, and fails once check does.
type meter struct {
	source io.Reader
	read   int64
	check  func(read int64) error
}

func (m *meter) Read(buffer []byte) (int, error) {
	n, err := m.source.Read(buffer)
	m.read += int64(n)
	if fault := m.check(m.read); fault != nil {
		return 0, fault
	}
	return n, err
}

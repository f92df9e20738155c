package folder

import (
	"fmt"
	"io/fs"
)

// InMemory is Folder.Read for blobs that are not on a disk, such as those that training returns.
func InMemory(blobs map[string][]byte) func(name string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		if data, ok := blobs[name]; ok {
			return data, nil
		}
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
}

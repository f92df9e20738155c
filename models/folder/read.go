package folder

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/treeling-mt/treeling/core/blob"
)

// A Folder is a model whose manifest has been read.
type Folder struct {
	Manifest
	files fs.FS
	dir   string
}

// Open reads the manifest of the model in a directory.
func Open(dir string) (*Folder, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, named(dir, err)
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: not a folder: a model is a folder that holds %s", dir, ManifestName)
	}
	return OpenFS(os.DirFS(dir), dir)
}

// OpenFS reads the manifest at the root of files, which errors call dir.
func OpenFS(files fs.FS, dir string) (*Folder, error) {
	f := &Folder{files: files, dir: dir}
	data, err := fs.ReadFile(files, ManifestName)
	if err == nil {
		f.Manifest, err = parseManifest(data)
	}
	if err != nil {
		return nil, named(f.Path(ManifestName), err)
	}
	return f, nil
}

// Path is what messages call one of the model's files.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, name) }

// Read returns a blob, and is the function that core.Open takes. It checks the
// size but not the SHA-256, which would slow start-up: a blob has its own CRC.
// The error for an unlisted or missing blob matches fs.ErrNotExist.
func (f *Folder) Read(name string) ([]byte, error) {
	data, err := f.read(name)
	if fault, ok := errors.AsType[blob.SizeError](err); ok {
		return nil, blob.SizeError(f.Path(name)+": ") + fault // core.Open knows it only unwrapped
	}
	return data, named(f.Path(name), err)
}

func (f *Folder) read(name string) ([]byte, error) {
	entry, listed := f.Blobs[name]
	if !listed {
		return nil, fmt.Errorf("not listed in %s: %w", ManifestName, fs.ErrNotExist)
	}
	source := stagedName(name, entry) // present only if a Write was killed close to its commit
	info, err := fs.Stat(f.files, source)
	if err != nil {
		source = name
		info, err = fs.Stat(f.files, source)
	}
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a file")
	case info.Size() < entry.Size:
		return nil, sizeError("cut short", info.Size(), entry)
	case info.Size() > entry.Size:
		return nil, sizeError("too long", info.Size(), entry)
	}
	file, err := f.files.Open(source)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, entry.Size)
	preferHugePages(data)
	_, err = io.ReadFull(file, data)
	return data, err
}

func sizeError(fault string, size int64, listed Blob) error {
	return blob.SizeError(fmt.Sprintf("%s: %d bytes, but %s says %d", fault, size, ManifestName, listed.Size))
}

// ReadAll returns every blob, each verified against its SHA-256. Optional blobs may be absent.
func (f *Folder) ReadAll() (map[string][]byte, error) {
	blobs := map[string][]byte{}
	for _, name := range f.Names() {
		data, err := f.Read(name)
		switch entry := f.Blobs[name]; {
		case entry.Optional && errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return nil, err
		case !strings.EqualFold(checksum(data), entry.SHA256):
			return nil, fmt.Errorf("%s: corrupt: its SHA-256 is not the one in %s", f.Path(name), ManifestName)
		}
		blobs[name] = data
	}
	return blobs, nil
}

// named puts path on an error, in place of any partial or temporary one.
func named(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

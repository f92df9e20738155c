package why

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models/folder"
)

// maxModel is how many bytes a model may unpack to.
const maxModel = 256 << 20

var errTooLarge = fmt.Errorf("the lab opens models of at most %d MiB: for a larger one, run `treeling translate --json`", maxModel>>20)

// Unpack finds the model among a visitor's files, which are a folder's or one zip, and returns its checked blobs.
// Blobs may be gzipped, as a site keeps them.
func Unpack(files map[string][]byte) (folder.Manifest, map[string][]byte, error) {
	model, err := findModel(files)
	if err != nil {
		return folder.Manifest{}, nil, err
	}
	blobs, err := model.ReadAll()
	if err != nil {
		return folder.Manifest{}, nil, err
	}
	delete(blobs, core.BestBlob)
	translator, err := open(blobs)
	if err != nil {
		return folder.Manifest{}, nil, err
	}
	if from, _ := translator.Languages(); from == "" {
		return folder.Manifest{}, nil, core.ErrNoLanguages
	}
	return model.Manifest, blobs, nil
}

func findModel(files map[string][]byte) (*folder.Folder, error) {
	room := unpacker(maxModel)
	if names := slices.Collect(maps.Keys(files)); len(names) == 1 && strings.EqualFold(path.Ext(names[0]), ".zip") {
		var err error
		if files, err = room.unzip(files[names[0]]); err != nil {
			return nil, fmt.Errorf("%s: %w", names[0], err)
		}
	}
	var dirs []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) == folder.ManifestName {
			dirs = append(dirs, path.Dir(name))
		}
	}
	if len(dirs) == 0 {
		return nil, errors.New("there is no " + folder.ManifestName + " here: open the folder that `treeling train` wrote, or a zip of it")
	} else if len(dirs) > 1 {
		return nil, fmt.Errorf("there are %d models here (%s): open one of them", len(dirs), strings.Join(dirs, ", "))
	}
	plain := fstest.MapFS{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		data := files[name]
		if path.Dir(name) != dirs[0] {
			continue
		}
		if strings.HasSuffix(name, ".bin.gz") {
			var err error
			if data, err = room.read(gzip.NewReader(bytes.NewReader(data))); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		plain[strings.TrimSuffix(path.Base(name), ".gz")] = &fstest.MapFile{Data: data}
	}
	return folder.OpenFS(plain, dirs[0])
}

// An unpacker is the number of bytes that may still be unpacked.
type unpacker int64

func (u *unpacker) read(r io.ReadCloser, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, int64(*u)+1))
	if *u -= unpacker(len(data)); *u < 0 {
		return nil, errTooLarge
	}
	return data, err
}

func (u *unpacker) unzip(data []byte) (map[string][]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, file := range archive.File {
		if file.UncompressedSize64 > uint64(*u) {
			return nil, errTooLarge
		}
		if file.Mode()&fs.ModeDir == 0 {
			if files[strings.ReplaceAll(file.Name, `\`, "/")], err = u.read(file.Open()); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

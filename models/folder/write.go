package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// staging is the subfolder where new files wait until all are safely on disk.
const staging = ".treeling-staging"

// The checksum in the name keeps a reader from taking another model's staged blob.
func stagedName(name string, blob Blob) string { return staging + "/" + blob.SHA256 + "-" + name }

// Check says whether Write could put a model in dir, and leaves nothing behind.
func Check(dir string) error {
	if _, err := replaceable(dir, slices.Sorted(maps.Keys(isOptional))); err != nil {
		return err
	}
	for parent := dir; ; parent = filepath.Dir(parent) {
		probe, err := os.MkdirTemp(parent, staging)
		if err == nil {
			return os.Remove(probe)
		}
		if !errors.Is(err, fs.ErrNotExist) || parent == filepath.Dir(parent) {
			return named(dir+": cannot write there", err)
		}
	}
}

// replaceable returns the model in dir, if any, and refuses if writing the
// named blobs and a manifest would overwrite a file that is not that model's.
func replaceable(dir string, names []string) (old Manifest, err error) {
	if dir == "" {
		return old, errors.New("the model's folder has no name")
	}
	if f, err := Open(dir); err == nil {
		old = f.Manifest
	} else if !errors.Is(err, fs.ErrNotExist) {
		return old, fmt.Errorf("will not overwrite %w", err)
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		_, listed := old.Blobs[name]
		if info, err := os.Lstat(path); err == nil && (!listed || info.IsDir()) {
			return old, fmt.Errorf("will not overwrite %s: it is not part of a model", path)
		}
	}
	return old, nil
}

// Write puts a model in dir, in place of any model there, and fills in the
// manifest's Format and Blobs. Other files in dir are left alone.
//
// One rename, that of the manifest, commits the change. Wherever Write fails or
// is killed, Open finds the whole old model or the whole new one.
func Write(dir string, m Manifest, blobs map[string][]byte) error {
	steps, err := plan(dir, m, blobs)
	if err != nil {
		return err
	}
	for _, step := range steps {
		if err := step(); err != nil {
			// Give the space back. If that fails too, the next Write does it.
			if committed, err := replaceable(dir, nil); err == nil {
				_ = settle(dir, committed)
			}
			return named(dir, err)
		}
	}
	return nil
}

// plan lists the changes that Write makes, so that a test can stop after any of them.
func plan(dir string, m Manifest, blobs map[string][]byte) ([]func() error, error) {
	manifest, err := m.Describe(blobs)
	if err != nil {
		return nil, err
	}
	old, err := replaceable(dir, m.Names())
	if err != nil {
		return nil, err
	}
	in := func(name string) string { return filepath.Join(dir, name) }
	steps := []func() error{
		func() error { return settle(dir, old) },
		func() error { return os.MkdirAll(in(staging), 0o777) },
	}
	for _, name := range m.Names() {
		steps = append(steps, func() error { return put(dir, stagedName(name, m.Blobs[name]), blobs[name]) })
	}
	// Blobs that only the old model has leave before the commit: after it, nothing would say that they were a model's.
	for _, name := range old.Names() {
		if _, kept := blobs[name]; !kept {
			steps = append(steps, func() error { return unlessMissing(os.Rename(in(name), in(stagedName(name, old.Blobs[name])))) })
		}
	}
	return append(steps,
		func() error { return put(dir, ManifestName, manifest) },
		func() error { return settle(dir, m) },
	), nil
}

// put makes a file appear whole or not at all.
func put(dir, name string, data []byte) error {
	file, err := os.Create(filepath.Join(dir, staging, "partial"))
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), filepath.Join(dir, name))
}

// settle gives the staged blobs of the committed model their names, and drops all others.
func settle(dir string, committed Manifest) error {
	for name, blob := range committed.Blobs {
		if err := unlessMissing(os.Rename(filepath.Join(dir, stagedName(name, blob)), filepath.Join(dir, name))); err != nil {
			return err
		}
	}
	return os.RemoveAll(filepath.Join(dir, staging))
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

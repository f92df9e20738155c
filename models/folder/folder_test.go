package folder

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

var versions = map[string]map[string][]byte{
	"old":   {"grammar.bin": []byte("old rules"), "ngram.bin": []byte("same words"), "features.bin": []byte("old")},
	"new":   {"grammar.bin": []byte("new rules"), "ngram.bin": []byte("same words")},
	"newer": {"grammar.bin": []byte("newer rules"), "ngram.bin": []byte("newer words")},
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t *testing.T, version string) string {
	dir := filepath.Join(t.TempDir(), "models", "es-en")
	must(t, Check(dir))
	must(t, Write(dir, Manifest{Kind: version}, versions[version]))
	return dir
}

func load(dir string) (kind string, blobs map[string][]byte, err error) {
	f, err := Open(dir)
	if err != nil {
		return "", nil, err
	}
	blobs, err = f.ReadAll()
	return f.Kind, blobs, err
}

func listing(t *testing.T, dir string) string {
	names, err := fs.Glob(os.DirFS(dir), "*")
	must(t, err)
	return strings.Join(names, " ")
}

func TestWriteReplacesTheModelAlone(t *testing.T) {
	dir := written(t, "old")
	must(t, os.WriteFile(filepath.Join(dir, "notes.bin"), nil, 0o600))
	must(t, Check(dir))
	must(t, Write(dir, Manifest{Kind: "new"}, versions["new"]))
	if got := listing(t, dir); got != "grammar.bin model.json ngram.bin notes.bin" {
		t.Errorf("the folder holds %s", got)
	}
	if kind, blobs, err := load(dir); kind != "new" || !reflect.DeepEqual(blobs, versions["new"]) {
		t.Errorf("read back %s %s, %v", kind, blobs, err)
	}
}

func TestKilledTwiceAtAnyStepLeavesAWholeModel(t *testing.T) {
	stopAfter := func(dir, version string, count int) (finished bool) {
		steps, err := plan(dir, Manifest{Kind: version}, versions[version])
		must(t, err)
		for _, step := range steps[:count] {
			must(t, step())
		}
		if kind, blobs, err := load(dir); err != nil || !reflect.DeepEqual(blobs, versions[kind]) {
			t.Fatalf("%d steps into %s: %s %s, %v", count, version, kind, blobs, err)
		}
		return count == len(steps)
	}
	for first, done := 0, false; !done; first++ {
		for second := 0; ; second++ {
			dir := written(t, "old")
			done = stopAfter(dir, "new", first)
			finished := stopAfter(dir, "newer", second)
			must(t, Check(dir)) // no blob of an earlier model is left to look like a user's file
			if finished {
				break
			}
		}
	}
}

func TestFailedWriteKeepsTheOldModel(t *testing.T) {
	dir := written(t, "old")
	tooLong := strings.Repeat("z", 250)
	if Write(dir, Manifest{}, map[string][]byte{"grammar.bin": nil, tooLong: nil}) == nil {
		t.Fatal("the write should fail after its first blob")
	}
	if kind, _, err := load(dir); kind != "old" || err != nil || strings.Contains(listing(t, dir), staging) {
		t.Errorf("left %s, %v, in %s", kind, err, listing(t, dir))
	}
}

func TestOthersFilesAreNotOverwritten(t *testing.T) {
	const content = `{"format": "layers-model"}`
	for _, c := range [][2]string{{"model.json", "."}, {"grammar.bin", "."}, {"file", "file"}, {"file", "file/below"}} {
		dir := t.TempDir()
		path, target := filepath.Join(dir, c[0]), filepath.Join(dir, c[1])
		must(t, os.WriteFile(path, []byte(content), 0o600))
		for _, err := range []error{Check(target), Write(target, Manifest{}, versions["new"])} {
			if err == nil || !strings.Contains(err.Error(), path) {
				t.Errorf("%s: got %v", c, err)
			}
		}
		if data, _ := os.ReadFile(path); string(data) != content || listing(t, dir) != c[0] {
			t.Errorf("%s: the folder was changed", c)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{"grammar.bin", " rules", "", "cut short: 3 bytes, but model.json says 9"},
		{"grammar.bin", "rules", "rules!", "too long"},
		{"grammar.bin", "old", "odd", "corrupt"},
		{"model.json", `"format": 1`, `"kind": [], "format": 2`, "format 2 is from a newer Treeling"},
		{"model.json", "}", "", "damaged"},
		{"model.json", "format", "version", "not a Treeling model"},
		{"model.json", "ngram.bin", "../ngram.bin", `"../ngram.bin" cannot be`},
		{"model.json", `"sha256": "`, `"sha256": "../`, `"features.bin" has no valid`},
	} {
		dir := written(t, "old")
		path := filepath.Join(dir, c.file)
		data, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, bytes.Replace(data, []byte(c.old), []byte(c.new), 1), 0o600))
		if _, _, err := load(dir); err == nil || !strings.HasPrefix(err.Error(), path+": "+c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestOnlyOptionalBlobsMayBeMissing(t *testing.T) {
	dir := written(t, "old")
	must(t, os.Remove(filepath.Join(dir, "features.bin")))
	_, _, err := load(dir)
	must(t, err)
	path := filepath.Join(dir, "ngram.bin")
	must(t, os.Remove(path))
	if _, _, err := load(dir); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}

func TestDownloadSizeLeavesOutOptionalBlobs(t *testing.T) {
	zeros := make([]byte, 100_000)
	size := DownloadSize(map[string][]byte{"grammar.bin": zeros, "ngram.bin": zeros, "features.bin": zeros})
	if size != int64(2*len(Gzip(zeros))) || size > 1000 {
		t.Errorf("got %d", size)
	}
}

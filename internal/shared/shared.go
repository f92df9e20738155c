// Package shared finds the corpora and conformance kits that tests and
// benchmarks read from a folder named "shared" beside the repository.
package shared

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/treeling-mt/treeling/internal/files"
)

// Root is the repository's top folder.
func Root() string { return root }

// A test starts in its package's folder, but may leave it.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Path returns where a shared file lies. If it is missing the test is skipped,
// except in CI, where it fails.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI must run this test: %v", err)
		}
		t.Skipf("skipped: needs ../shared/%s", name)
	}
	return path
}

// Lines returns the lines of a shared file.
func Lines(t testing.TB, name string) []string {
	t.Helper()
	lines, err := files.Lines(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

// Package shared finds the corpora and conformance kits that tests and
// benchmarks read from a folder named "shared" beside the repository.
package shared

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/treeling-mt/treeling/internal/files"
)

// Root is the repository's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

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

package mirror

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// site makes a folder top/in in a new working folder. Each file holds its own name.
func site(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range []string{"top/in/a", "top/in/b", "top/in/sub/c", "out/own"} {
		must(t, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(name), 0o600))
	}
}

func shout(path string) (io.ReadCloser, error) {
	data, err := os.ReadFile(path)
	return io.NopCloser(strings.NewReader(strings.ToUpper(string(data)))), err
}

func write(t *testing.T, to string) string {
	t.Helper()
	plan, err := New("top/in", to)
	must(t, err)
	failures, err := plan.Write([]Change{shout, shout})
	must(t, err)
	return fmt.Sprint(failures)
}

func expect(t *testing.T, files map[string]string) {
	t.Helper()
	for name, want := range files {
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q (%v), not %q", name, got, err, want)
		}
	}
}

func TestATargetThatOverlapsTheInputIsRefused(t *testing.T) {
	site(t)
	must(t, os.Symlink("top/in", "same"), os.Symlink("top/in/sub", "inner"))
	for _, to := range []string{
		"top/in", "top/in/", "top/in/sub", "top/in/new/deep/", "top", ".",
		"same", "same/new", "inner/..", "inner/../new", "absent/../inner/new",
	} {
		if _, err := New("top/in", to); err == nil || !strings.Contains(err.Error(), "overlaps the input") {
			t.Errorf("%s: %v", to, err)
		}
	}
	if failures := write(t, "top/in-en/new"); failures != "[]" {
		t.Error(failures)
	}
	expect(t, map[string]string{"top/in-en/new/sub/c": "TOP/IN/SUB/C"})
}

func TestOnlyLinksWithinTheInputAreFollowed(t *testing.T) {
	site(t)
	here, err := os.Getwd()
	must(t, err, os.Mkdir("top/in-private", 0o700), os.WriteFile("top/in-private/key", nil, 0o600))
	outward := map[string]string{
		"file": "../in-private/key", "folder": "../in-private", "absolute": here + "/out/own", "chain": "file", "sub/up": "../..",
	}
	for _, links := range []map[string]string{outward, {"alias": "sub/c", "latest": here + "/top/in/sub", "back": "../in/a"}} {
		for name, target := range links {
			must(t, os.Symlink(target, "top/in/"+name))
		}
	}
	failures := write(t, "copy")
	outward["latest/up"] = ""
	for name := range outward {
		if _, err := os.Lstat("copy/" + name); err == nil || !strings.Contains(failures, "top/in/"+name+": a link that leads out of top/in") {
			t.Errorf("%s was copied, or is not named in %s", name, failures)
		}
	}
	expect(t, map[string]string{"copy/alias": "TOP/IN/SUB/C", "copy/latest/c": "TOP/IN/SUB/C", "copy/back": "TOP/IN/A"})
}

func TestLinksInTheTargetNeverLeadAWriteToTheInput(t *testing.T) {
	site(t)
	must(t, os.Link("top/in/a", "out/a"), os.Symlink("../top/in/b", "out/b"), os.Symlink("../top/in/sub", "out/sub"))
	if failures := write(t, "out"); !strings.Contains(failures, "out/sub/c: ") {
		t.Error(failures)
	}
	expect(t, map[string]string{
		"top/in/a": "top/in/a", "top/in/b": "top/in/b", "top/in/sub/c": "top/in/sub/c",
		"out/a": "TOP/IN/A", "out/b": "TOP/IN/B", "out/own": "out/own",
	})
}

func TestBadLinksAreNamedAndTheRestIsCopied(t *testing.T) {
	site(t)
	must(t, os.Symlink("absent", "top/in/broken"), os.Symlink("..", "top/in/sub/loop"))
	want := "[stat top/in/broken: no such file or directory top/in/sub/loop: a link to a folder that holds it]"
	if failures := write(t, "out"); failures != want {
		t.Error(failures)
	}
	expect(t, map[string]string{"out/a": "TOP/IN/A", "out/sub/c": "TOP/IN/SUB/C"})
}

func TestARepositoryIsNeitherCopiedNorReplaced(t *testing.T) {
	site(t)
	must(t, os.Mkdir("top/in/.git", 0o700), os.Mkdir("out/.git", 0o700))
	for _, name := range []string{"top/in/.git/HEAD", "top/in/sub/.git", "top/in/.htaccess", "out/.git/HEAD"} {
		must(t, os.WriteFile(name, []byte(name), 0o600))
	}
	if failures := write(t, "out"); failures != "[]" {
		t.Error(failures)
	}
	expect(t, map[string]string{"out/.git/HEAD": "out/.git/HEAD", "out/sub/.git": "", "out/.htaccess": "TOP/IN/.HTACCESS"})
}

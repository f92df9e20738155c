package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/internal/shared"
)

var (
	repository = os.DirFS(shared.Root())

	fencedCode = regexp.MustCompile("(?ms)^```.*?^```")
	code       = regexp.MustCompile("(?m)^ {4}.*|`[^`\n]*`")
	link       = regexp.MustCompile(`\]\(([^):]+)\)`) // a colon means another site
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN -]`)
)

func TestLinksResolve(t *testing.T) {
	for _, page := range append(glob(t, "*.md"), glob(t, "docs/*.md")...) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(prose(t, page), ""), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "README.md")
	for _, page := range glob(t, "docs/*.md") {
		if !strings.Contains(readme, "("+page+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

func TestArchitectureNamesWhatExists(t *testing.T) {
	paths := regexp.MustCompile("`([a-z]+/[a-z/.]+)`").FindAllStringSubmatch(read(t, "docs/architecture.md"), -1)
	if len(paths) == 0 {
		t.Fatal("docs/architecture.md names no packages")
	}
	for _, match := range paths {
		if _, err := fs.Stat(repository, match[1]); err != nil {
			t.Errorf("docs/architecture.md: %v", err)
		}
	}
}

// anchors spells a page's headings as GitHub does.
func anchors(t *testing.T, page string) (slugs []string) {
	for _, match := range heading.FindAllStringSubmatch(prose(t, page), -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return slugs
}

func prose(t *testing.T, page string) string { return fencedCode.ReplaceAllString(read(t, page), "") }

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := fs.Glob(repository, pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return names
}

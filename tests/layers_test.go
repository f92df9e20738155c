package tests

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/internal/shared"
)

const module = "github.com/treeling-mt/treeling/"

// layers lists folders from the bottom up. A package belongs to the longest that holds it, and may
// import only its own folder and those of lower layers.
var layers = [][]string{
	{"internal/vector"},
	{"core"},
	{"internal"},
	{"models", "document", "wasm"},
	{"train", "edge"},
	{"lab", "internal/engine", "internal/textmodel"},
	{"cmd", "wasm/lab"},
	{"tests"},
}

// A goPackage is what `go list` tells. Our own packages are named by their folders.
type goPackage struct {
	ImportPath, Name, Doc, Dir string
	Imports                    []string
	Module                     *struct{ Main bool }
}

func (p goPackage) ours() bool { return p.Module != nil && p.Module.Main }

// list returns the packages that match a pattern when built for a system, and all that they link.
func list(t *testing.T, system, pattern string) (packages []goPackage) {
	t.Helper()
	goos, goarch, _ := strings.Cut(system, "/")
	command := exec.Command("go", "list", "-deps", "-json=ImportPath,Name,Doc,Dir,Imports,Module", pattern)
	command.Dir, command.Env, command.Stderr = shared.Root(), append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch), os.Stderr
	output := bytes.ReplaceAll(must(command.Output()), []byte(module), []byte("./"))
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	if !slices.ContainsFunc(packages, goPackage.ours) {
		t.Fatalf("%s matches nothing", pattern)
	}
	return packages
}

func within(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
}

func layerOf(path string) (folder string, height int) {
	for i, folders := range layers {
		for _, f := range folders {
			if within(path, "./"+f) && len(f) > len(folder) {
				folder, height = f, i
			}
		}
	}
	return folder, height
}

var checkedExample = regexp.MustCompile(`(?s)\nfunc Example.*// (Unordered o|O)utput:`)

func TestEveryPackage(t *testing.T) {
	all := slices.Concat(list(t, "linux/amd64", "./..."), list(t, "wasip1/wasm", "./..."))
	all = slices.DeleteFunc(all, func(p goPackage) bool { return !p.ours() })
	t.Run("imports only from below", func(t *testing.T) {
		for _, p := range all {
			folder, height := layerOf(p.ImportPath)
			if folder == "" {
				t.Errorf("%s is in no layer", p.ImportPath)
			}
			for _, path := range p.Imports {
				if other, above := layerOf(path); other != "" && other != folder && above >= height {
					t.Errorf("%s imports %s, which is not below it", p.ImportPath, path)
				}
			}
		}
	})
	t.Run("says what it is for", func(t *testing.T) {
		for _, p := range all {
			if p.Doc == "" {
				t.Errorf("%s has no doc comment", p.ImportPath)
			}
		}
	})
	t.Run("has an example that runs, if it is public", func(t *testing.T) {
		runs := func(file string) bool { return checkedExample.Match(must(os.ReadFile(file))) }
		for _, p := range all {
			// A guest links only as WebAssembly, where `go test` does not run.
			public := p.Name != "main" && !strings.Contains(p.ImportPath, "/internal/") && !within(p.ImportPath, "./tests", "./wasm/guest")
			if public && !slices.ContainsFunc(must(filepath.Glob(filepath.Join(p.Dir, "*_test.go"))), runs) {
				t.Errorf("%s has none", p.ImportPath)
			}
		}
	})
}

func TestCoreReachesNoFilesNetworkOrClock(t *testing.T) {
	for _, p := range list(t, "linux/amd64", "./core/...") {
		for _, path := range p.Imports {
			if p.ours() && within(path, "os", "syscall", "io/ioutil", "path/filepath", "log", "net", "time", "crypto/rand") {
				t.Errorf("%s imports %s", p.ImportPath, path)
			}
		}
	}
}

func TestTheModuleLinksNothingHeavy(t *testing.T) {
	for _, p := range list(t, "wasip1/wasm", "./wasm/module") {
		for _, path := range p.Imports {
			if within(path, "fmt", "os", "regexp", "encoding/json", "./core/dot", "./core/irtg", "./core/mbot", "./core/scfg", "./train") {
				t.Errorf("%s brings %s into treeling.wasm", p.ImportPath, path)
			}
		}
	}
}

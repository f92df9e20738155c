package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/treeling-mt/treeling/internal/shared"
	"github.com/treeling-mt/treeling/models"
)

// TestCommandLine runs the scripts in testdata/script against a fresh build.
func TestCommandLine(t *testing.T) {
	needModule(t)
	bin, cache := t.TempDir(), t.TempDir()
	build := exec.Command("go", "build", "-trimpath", "-o", bin, "./cmd/treeling")
	build.Dir = shared.Root()
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("XDG_CACHE_HOME", cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// model DIR copies the shipped es-en model.
			"model": func(s *testscript.TestScript, _ bool, args []string) {
				s.Check(os.CopyFS(s.MkAbs(args[0]), must(models.Open("es", "en"))))
			},
			"killed": killed,
			// cut FILE drops its second half.
			"cut": spoil(func(b []byte) []byte { return b[:len(b)/2] }),
			// corrupt FILE flips one bit.
			"corrupt": spoil(func(b []byte) []byte {
				b[len(b)/2] ^= 1
				return b
			}),
		},
	})
}

func spoil(change func([]byte) []byte) func(*testscript.TestScript, bool, []string) {
	return func(s *testscript.TestScript, _ bool, args []string) {
		path := s.MkAbs(filepath.FromSlash(args[0]))
		s.Check(os.WriteFile(path, change([]byte(s.ReadFile(path))), 0o644))
	}
}

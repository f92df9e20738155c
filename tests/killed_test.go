package tests

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"
)

// killed is the command `killed DIR ARGS...`: it runs treeling, and kills it as soon as it starts to write a model to DIR.
func killed(s *testscript.TestScript, _ bool, args []string) {
	cmd := exec.Command(filepath.Join(filepath.SplitList(s.Getenv("PATH"))[0], "treeling"), args[1:]...)
	cmd.Dir = s.MkAbs(".")
	s.Check(cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if _, err := os.Stat(filepath.Join(s.MkAbs(args[0]), ".treeling-staging")); err == nil {
			_ = cmd.Process.Kill() // it may just have ended
			<-ended
			return
		}
	}
	s.Check(<-ended)
}

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

func TestARelinkedProgramPrintsWhatTheNativeOneDoes(t *testing.T) {
	want, err := exec.Command("go", "run", "./testdata/torture").Output()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "torture.wasm")
	build := exec.Command("go", "build", "-o", path, "./testdata/torture")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	module, changed, err := relink(module)
	if err != nil || changed < 1000 {
		t.Fatalf("%d functions changed: %v", changed, err)
	}

	runtime := wazero.NewRuntime(t.Context())
	defer runtime.Close(t.Context())
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	var got bytes.Buffer
	_, err = runtime.InstantiateWithConfig(t.Context(), module, wazero.NewModuleConfig().WithStdout(&got).WithStderr(&got))
	if err != nil || got.String() != string(want) {
		t.Errorf("got %s (%v), want %s", &got, err, want)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, file := range []string{"", "<!doctype html>", preamble + "\x01\x7f", preamble + "\x0a\x02\x01\x7f"} {
		if _, _, err := relink([]byte(file)); err == nil {
			t.Errorf("%q was accepted", file)
		}
	}
}

package folder

import (
	"bytes"
	"os"
	"os/exec"
	"reflect"
	"testing"
	"time"
)

// The test runs itself as a process that writes models for ever, and kills that at many moments.
func TestAKilledProcessLeavesAWholeModel(t *testing.T) {
	const variable = "TREELING_TEST_WRITE_TO"
	for dir := os.Getenv(variable); dir != ""; {
		for version, blobs := range versions {
			must(t, Write(dir, Manifest{Kind: version}, blobs))
			_, err := os.Stdout.WriteString(".")
			must(t, err)
		}
	}
	dir := written(t, "old")
	for round := range 25 {
		writer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
		writer.Env = append(os.Environ(), variable+"="+dir)
		progress, err := writer.StdoutPipe()
		must(t, err)
		must(t, writer.Start())
		first := make([]byte, 1)
		_, _ = progress.Read(first)
		time.Sleep(time.Duration(round) * 200 * time.Microsecond)
		must(t, writer.Process.Kill())
		_ = writer.Wait()
		if !bytes.Equal(first, []byte(".")) {
			t.Fatalf("round %d: the writer failed on what the last one left", round)
		}
		if kind, blobs, err := load(dir); err != nil || !reflect.DeepEqual(blobs, versions[kind]) {
			t.Fatalf("round %d: %s %s, %v", round, kind, blobs, err)
		}
	}
}

package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/internal/shared"
)

func executeAlone(cmd *cobra.Command, args ...string) (stdout, stderr string, err error) {
	var out, errOut bytes.Buffer
	cmd.SetOut(&out)
	cmd.SetErr(&errOut)
	cmd.SetArgs(args)
	err = cmd.Execute()
	return out.String(), errOut.String(), err
}

func TestLMScoreAgreesWithKenLM(t *testing.T) {
	kit := shared.Path(t, "conformance/hiero")
	stdout, stderr, err := executeAlone(lmScoreCommand(), "--lm", filepath.Join(kit, "lm.arpa.gz"), filepath.Join(kit, "reference.en"))
	if err != nil || !strings.HasPrefix(stderr, "perplexity 35.76 over 13968 ") {
		t.Fatal(err, stderr)
	}
	printed := strings.NewReader(stdout)
	for _, line := range shared.Lines(t, "conformance/hiero/lm-scores.tsv") {
		var id, got, want, gotUnknown, wantUnknown float64
		if _, err := fmt.Sscan(line, &id, &want, &wantUnknown); err != nil {
			t.Fatal(err)
		}
		if _, err := fmt.Fscanln(printed, &got, &gotUnknown); err != nil || math.Abs(got-want) > 1e-3 || gotUnknown != wantUnknown {
			t.Fatalf("got %v %v (%v), want %s", got, gotUnknown, err, line)
		}
	}
}

func TestLMBuild(t *testing.T) {
	text := filepath.Join(t.TempDir(), "text")
	if err := os.WriteFile(text, []byte("a b\na b\na c\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string]string{
		"--order 2":                "\\data\\\nngram 1=6\nngram 2=5\n\n",
		"--order 2 --max-ngrams 8": "\\data\\\nngram 1=6\nngram 2=2\n\n",
		"--max-ngrams 5":           "no room for the 6 words",
		"--order 0":                "--order is from 1 to 32",
	} {
		if stdout, stderr, _ := executeAlone(lmBuildCommand(), append(strings.Fields(flags), text)...); !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s: got %s%s", flags, stdout, stderr)
		}
	}
}

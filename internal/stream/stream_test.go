package stream

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func numberLine(dst []byte, id int, line string) ([]byte, error) {
	if strings.HasPrefix(line, "bad") {
		return dst, errors.New("refused")
	}
	return append(strconv.AppendInt(dst, int64(id), 10), line...), nil
}

func streamTexts(t *testing.T, texts ...string) (string, error) {
	t.Helper()
	var paths []string
	for i, text := range texts {
		paths = append(paths, filepath.Join(t.TempDir(), strconv.Itoa(i)+".txt"))
		if err := os.WriteFile(paths[i], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	err := Lines(&out, paths, []Worker{numberLine, numberLine, numberLine})
	return out.String(), err
}

func TestStreamKeepsLinesAndOrder(t *testing.T) {
	if got, err := streamTexts(t, "\ufeffa\r\n\nb", "", "c\nd"); got != "0a\r\n1\n2b\n3c\n4d" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	var in, want strings.Builder
	for i := range 3000 {
		line := strings.Repeat("x", i%7*i%(2*batchSize)) + "\n"
		in.WriteString(line)
		want.WriteString(strconv.Itoa(i) + line)
	}
	if got, err := streamTexts(t, in.String()); got != want.String() || err != nil {
		t.Errorf("many batches came back changed: %v", err)
	}
}

func TestStreamEndsLinesAsEveryReaderDoes(t *testing.T) {
	// CR alone ends the lines of a file without LF, and is a stray character in any other.
	if got, err := streamTexts(t, "a\r\rb\r", "c\rd\ne"); got != "0a\r1\r2b\r3c\rd\n4e" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestStreamNamesTheBadLine(t *testing.T) {
	for line, cause := range map[string]string{"bad\n": "refused", "\xe9\n": "not UTF-8 text"} {
		got, err := streamTexts(t, "a\n", "b\n"+line+"c\n")
		if got != "0a\n1b\n" || err == nil || !strings.HasSuffix(err.Error(), "1.txt: line 2: "+cause) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestStreamAnswersBeforeTheNextLine(t *testing.T) {
	stdin, typed, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func(old *os.File) { os.Stdin = old }(os.Stdin)
	os.Stdin = stdin
	shown, out := io.Pipe()
	go func() { out.CloseWithError(Lines(out, nil, []Worker{numberLine})) }()
	answers := bufio.NewScanner(shown)
	for _, id := range []string{"0", "1"} {
		if _, err := typed.WriteString("hola\n"); err != nil || !answers.Scan() || answers.Text() != id+"hola" {
			t.Fatalf("got %q, %v", answers.Text(), err)
		}
	}
	if err := typed.Close(); err != nil || answers.Scan() || answers.Err() != nil {
		t.Errorf("at the end: %v, %v", err, answers.Err())
	}
}

// Package stream answers the lines or documents of some files on several cores, and writes the answers
// in order, each as soon as it is known.
package stream

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/internal/files"
)

// A Worker appends its answer to a line, which still has its end. Lines are
// numbered from 0 across all files. One goroutine at a time calls it.
type Worker func(dst []byte, id int, line string) ([]byte, error)

// batchSize is how many bytes of lines a worker takes at once, if that many have arrived.
const batchSize = 2 << 10

// A batch is a run of lines from one file, or a whole document.
type batch struct {
	path      string
	id, line  int // of its first line: across the files from 0, and in its file from 1
	text      string
	whole     bool
	output    []byte
	err       error
	completed chan struct{}
}

// Lines writes the workers' answers to the lines of the files, or of
// standard input if there are none.
func Lines(out io.Writer, paths []string, workers []Worker) error {
	return stream(out, paths, readBatches, workers)
}

// Documents writes the workers' answers to what read finds in each file.
func Documents(out io.Writer, paths []string, read func(path string) (string, error), workers []Worker) error {
	return stream(out, paths, readDocuments(read), workers)
}

func stream(out io.Writer, paths []string, read func([]string, func(*batch) error) error, workers []Worker) error {
	if len(paths) == 0 {
		paths = []string{files.Stdin}
	}
	idle := make(chan Worker, len(workers))
	for _, worker := range workers {
		idle <- worker
	}
	queue := make(chan *batch, 8*len(workers)) // room to go on while one batch is slow
	abandoned := make(chan struct{})
	defer close(abandoned)
	var readErr error
	go func() {
		defer close(queue)
		readErr = read(paths, func(b *batch) error {
			select {
			case queue <- b:
			case <-abandoned:
				return io.ErrClosedPipe
			}
			worker := <-idle
			go func() {
				b.run(worker)
				idle <- worker
			}()
			return nil
		})
	}()
	for b := range queue {
		<-b.completed
		if _, err := out.Write(b.output); err != nil || b.err != nil {
			return errors.Join(b.err, err)
		}
	}
	return readErr
}

func (b *batch) run(worker Worker) {
	defer close(b.completed)
	b.output = make([]byte, 0, 2*len(b.text))
	if b.whole {
		if b.output, b.err = worker(b.output, 0, b.text); b.err != nil {
			b.err = fmt.Errorf("%s: %w", files.Name(b.path), b.err)
		}
		return
	}
	n := 0
	for line := range strings.Lines(b.text) {
		err := lines.ErrNotUTF8
		if utf8.ValidString(line) {
			b.output, err = worker(b.output, b.id+n, line)
		}
		if err != nil {
			b.err = fmt.Errorf("%s: %w", files.Name(b.path), &lines.Error{Line: b.line + n, Err: err})
			return
		}
		n++
	}
}

// readDocuments makes one batch of what read finds in each file.
func readDocuments(read func(path string) (string, error)) func([]string, func(*batch) error) error {
	return func(paths []string, use func(*batch) error) error {
		for _, path := range paths {
			text, err := read(path)
			if err == nil {
				err = use(&batch{path: path, text: text, whole: true, completed: make(chan struct{})})
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// ReadText returns a document, which may be as long as one line may.
func ReadText(path string) (string, error) {
	return files.Parse(path, func(r io.Reader) (string, error) {
		text, err := files.All(r, lines.MaxLength)
		if err == nil && !utf8.ValidString(text) {
			err = lines.Each(strings.NewReader(text), func([]byte) error { return nil }) // names the line
		}
		return text, err
	})
}

// ReadBytes returns a document in its own encoding.
func ReadBytes(path string) (data string, err error) {
	err = files.ReadBytes(path, func(r io.Reader) error {
		data, err = files.All(r, lines.MaxLength)
		return err
	})
	return data, err
}

func readBatches(paths []string, use func(*batch) error) error {
	id := 0
	for i, path := range paths {
		err := files.Read(path, func(r io.Reader) error {
			scanner := lines.NewScanner(r)
			scanner.Split(scanBatch)
			line := 1
			for scanner.Scan() {
				text := scanner.Text()
				if !strings.HasSuffix(text, "\n") {
					if scanner.Err() != nil { // half a line of a cut stream
						break
					} else if i+1 < len(paths) {
						text += "\n"
					}
				}
				if err := use(&batch{path: path, id: id, line: line, text: text, completed: make(chan struct{})}); err != nil {
					return err
				}
				count := strings.Count(text, "\n")
				id, line = id+count, line+count
			}
			return lines.ScanError(scanner, line)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// scanBatch takes the whole lines that have arrived, up to batchSize, and never waits for more.
func scanBatch(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.LastIndexByte(data[:min(len(data), batchSize)], '\n') + 1
	if end == 0 {
		end = bytes.IndexByte(data, '\n') + 1
	}
	if end == 0 && atEOF {
		end = len(data)
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

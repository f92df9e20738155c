// Package stream answers the lines or documents of some files on several cores, and writes the answers
// in order, each as soon as it is known.
package stream

import (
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
	texts     []string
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
	size := 0
	for _, text := range b.texts {
		size += len(text)
	}
	b.output = make([]byte, 0, 2*size)
	if b.whole {
		if b.output, b.err = worker(b.output, 0, b.texts[0]); b.err != nil {
			b.err = fmt.Errorf("%s: %w", files.Name(b.path), b.err)
		}
		return
	}
	for n, line := range b.texts {
		err := lines.ErrNotUTF8
		if utf8.ValidString(line) {
			b.output, err = worker(b.output, b.id+n, line)
		}
		if err != nil {
			b.err = fmt.Errorf("%s: %w", files.Name(b.path), &lines.Error{Line: b.line + n, Err: err})
			return
		}
	}
}

// readDocuments makes one batch of what read finds in each file.
func readDocuments(read func(path string) (string, error)) func([]string, func(*batch) error) error {
	return func(paths []string, use func(*batch) error) error {
		for _, path := range paths {
			text, err := read(path)
			if err == nil {
				err = use(&batch{path: path, texts: []string{text}, whole: true, completed: make(chan struct{})})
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
			return lines.Batches(r, batchSize, func(first int, texts []string) error {
				if last := len(texts) - 1; last >= 0 && i+1 < len(paths) && !lines.Ended(texts[last]) {
					texts[last] += "\n"
				}
				id += len(texts)
				return use(&batch{path: path, id: id - len(texts), line: first, texts: texts, completed: make(chan struct{})})
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Package core translates text with a packed model: text in, text out.
//
// It reads no files, network or clock, and the same input gives the same bytes
// on every machine. The packages below it hold one idea each.
package core

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/treeling-mt/treeling/core/crf"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/guess"
	"github.com/treeling-mt/treeling/core/joint"
	"github.com/treeling-mt/treeling/core/memory"
)

// A Translator translates with one model. It is safe for concurrent use.
type Translator struct {
	model     *decoder.Model
	features  arcFeatures
	sentences *sentenceModel
	reorder   *reorderModel
	field     *crf.Model
	guesses   *guess.Model
	memory    *memory.Memory
	best      atomic.Pointer[joint.Model]
	shapes    atomic.Pointer[grammar.Shapes]

	// Not a sync.Pool, which would hand grown arenas to the collector.
	mutex sync.Mutex
	idle  []*workspace
}

// Options steer one translation. The zero value gives the defaults.
type Options struct {
	// Format says how the input is read and the output written: Text, if it is empty.
	Format Format
	// Quality is Fast, if it is empty.
	Quality Quality
	// Beam is the width of the search, if positive: wider is slower and makes fewer search errors.
	Beam int
	// Glossary, if not nil, is always obeyed.
	Glossary *Glossary
	// Interrupt, if not nil, is asked before each sentence, and its error ends the work. A context.Context is one.
	Interrupt interface{ Err() error }
}

// A Format is a way in which text is written down.
type Format string

// The formats.
const (
	Text Format = "text" // nothing is markup, and a line end ends a sentence
	HTML Format = "html" // a document or a fragment
)

// Check refuses a format that is none of these.
func (f Format) Check() error {
	if f != "" && f != Text && f != HTML {
		return errors.New("the format is text or html, not " + string(f))
	}
	return nil
}

// ErrNoLanguages is the error for raw text given to a model that was packed from tokenised files.
var ErrNoLanguages = errors.New("this model names no languages, so it cannot read raw text: give it tokenised lines with `treeling decode`")

// Open checks a model's blobs, which read returns by their file names. The bytes are used in place, and must not change.
func Open(read func(name string) ([]byte, error)) (*Translator, error) {
	model, err := decoder.Open(read)
	if err != nil {
		return nil, err
	}
	if err := checkExtras(model); err != nil {
		return nil, err
	}
	t := &Translator{model: model, features: findArcFeatures(model)}
	if t.memory, err = openMemory(model); err != nil {
		return nil, err
	}
	if t.guesses, err = openGuesses(model); err != nil {
		return nil, err
	}
	if t.sentences, err = openSentenceModel(model); err != nil {
		return nil, err
	}
	if t.reorder, err = openReorderModel(model); err != nil {
		return nil, err
	}
	if t.field, err = openField(model, t.reorder); err != nil {
		return nil, err
	}
	return t, nil
}

// Languages returns the tags of the model's languages. They are empty if it knows only tokens.
func (t *Translator) Languages() (from, to string) { return t.model.From, t.model.To }

func (t *Translator) hasLanguages() bool { return t.model.From != "" && t.model.To != "" }

// Translate translates text. Line ends and the blanks between sentences stay as they are.
func (t *Translator) Translate(text string, o Options) (string, error) {
	translation, err := t.Append(make([]byte, 0, len(text)+len(text)/4), text, o)
	return string(translation), err
}

// Append appends the translation of text to dst. Once its memory has grown to fit, it allocates nothing.
func (t *Translator) Append(dst []byte, text string, o Options) ([]byte, error) {
	if !t.hasLanguages() {
		return dst, ErrNoLanguages
	}
	if err := o.Format.Check(); err != nil {
		return dst, err
	}
	if err := t.checkSearch(o); err != nil {
		return dst, err
	}
	w, translate := t.acquire(o), (*workspace).appendText
	if o.Format == HTML {
		translate = (*workspace).appendHTML
	}
	extended, err := translate(w, dst, text)
	t.release(w)
	if err != nil {
		return dst, err
	}
	return extended, nil
}

func (t *Translator) acquire(o Options) (w *workspace) {
	search := t.searchOptions(o)
	t.mutex.Lock()
	if last := len(t.idle) - 1; last >= 0 {
		w, t.idle = t.idle[last], t.idle[:last]
	}
	t.mutex.Unlock()
	if w == nil || w.options != search {
		w = t.newWorkspace(search)
	}
	w.glossary, w.interrupt = o.Glossary, o.Interrupt
	return w
}

func (t *Translator) release(w *workspace) {
	w.tokenizer.Reset("") // let go of the caller's text
	w.interrupt = nil
	t.mutex.Lock()
	t.idle = append(t.idle, w)
	t.mutex.Unlock()
}

package wasm

import (
	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/wasm/abi"
)

// A Translator is a core.Translator inside an instance of the module. An
// instance has one thread, so concurrent calls take turns: open one for each core.
type Translator struct {
	session
	from, to string
}

// Open loads a model as core.Open does. After a trap, read is called again,
// and so it is for the optional blobs when the quality best or an explanation is first asked for.
func (m *Module) Open(read func(name string) ([]byte, error)) (*Translator, error) {
	t := &Translator{session: session{module: m, read: read}}
	languages, err := t.open()
	if err != nil {
		return nil, err
	}
	t.from, t.to = languages[0], languages[1]
	return t, nil
}

// Languages returns the tags of the model's languages.
func (t *Translator) Languages() (from, to string) { return t.from, t.to }

// TranslateAll translates each of the texts, in one call to the module.
func (t *Translator) TranslateAll(texts []string, o core.Options) ([]string, error) {
	return t.call("translate", abi.Translate(&o).String(), o, texts...)
}

// Translate translates a text, keeping its line breaks.
func (t *Translator) Translate(text string, o core.Options) (string, error) {
	translations, err := t.TranslateAll([]string{text}, o)
	if err != nil {
		return "", err
	}
	return translations[0], nil
}

// Append appends the translation of text to dst.
func (t *Translator) Append(dst []byte, text string, o core.Options) ([]byte, error) {
	translation, err := t.Translate(text, o)
	return append(dst, translation...), err
}

// AppendExplanation appends to dst the JSON of core.Translator.Explain.
func (t *Translator) AppendExplanation(dst []byte, text string, alternatives int, o core.Options) ([]byte, error) {
	reply, err := t.call("explain", abi.Explain(&alternatives, &o).String(), o, text)
	if err != nil {
		return dst, err
	}
	return append(dst, reply[0]...), nil
}

// A Decoder is a core.Decoder inside an instance of the module.
type Decoder struct {
	session
	options decoder.Options
}

// OpenDecoder loads a model as Open does, for tokenised input.
func (m *Module) OpenDecoder(read func(name string) ([]byte, error), o decoder.Options) (*Decoder, error) {
	d := &Decoder{session{module: m, read: read, optional: true}, o}
	if _, err := d.open(); err != nil {
		return nil, err
	}
	return d, nil
}

// AppendLine appends to dst the k best derivations of a tokenised line, as `treeling decode` prints them.
func (d *Decoder) AppendLine(dst []byte, id int, line string, k int) ([]byte, error) {
	lines, err := d.call("decode", abi.Decode(&id, &k, &d.options).String(), core.Options{}, line)
	if err != nil {
		return dst, err
	}
	return append(dst, lines[0]...), nil
}

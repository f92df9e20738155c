package abi

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/decoder"
)

// Settings name the variables that a call's first string sets, in lines of name=value.
type Settings []setting

type setting struct {
	name     string
	variable any // *int, *bool or *string
}

// Translate gives the settings of the translate call.
func Translate(o *core.Options) Settings {
	return Settings{{"beam", &o.Beam}, {"format", (*string)(&o.Format)}, {"quality", (*string)(&o.Quality)}}
}

// Explain gives the settings of the explain call.
func Explain(alternatives *int, o *core.Options) Settings {
	return append(Translate(o), setting{"alternatives", alternatives})
}

// Glossary gives the settings of the glossary call.
func Glossary(form *string) Settings { return Settings{{"form", form}} }

// Decode gives the settings of the decode call: its first line's id, the derivations wanted a line, and the search.
func Decode(id, k *int, o *decoder.Options) Settings {
	return Settings{
		{"id", id},
		{"nbest", k},
		{"beam", &o.Beam},
		{"goal", &o.Goal},
		{"max-span", &o.MaxSpan},
		{"glue", &o.Glue},
		{"inverted-glue", &o.InvertedGlue},
		{"pass-through", &o.PassThrough},
	}
}

// String writes every variable.
func (s Settings) String() string {
	var text []byte
	for _, setting := range s {
		text = append(append(text, setting.name...), '=')
		switch v := setting.variable.(type) {
		case *int:
			text = strconv.AppendInt(text, int64(*v), 10)
		case *bool:
			text = strconv.AppendBool(text, *v)
		case *string:
			text = append(text, *v...)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// Parse sets the variables that text names and leaves the others alone.
func (s Settings) Parse(text string) (err error) {
	for line := range strings.Lines(text) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		i := slices.IndexFunc(s, func(s setting) bool { return s.name == name })
		if i < 0 {
			return errors.New("unknown setting: " + name)
		}
		switch v := s[i].variable.(type) {
		case *int:
			*v, err = strconv.Atoi(value)
		case *bool:
			*v, err = strconv.ParseBool(value)
		case *string:
			*v = value
		}
		if err != nil {
			return errors.New("bad value for " + name + ": " + value)
		}
	}
	return nil
}

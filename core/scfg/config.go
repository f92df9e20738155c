package scfg

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lines"
)

// A Config is what a file of weights, a Joshua configuration or a moses.ini says.
type Config struct {
	// System is Joshua or Moses, or ByShape for weights that could be anyone's.
	System  Format
	Weights Weights
	// WeightFiles hold further weights.
	WeightFiles []string

	Tables, LanguageModels []Component
	// Functions names the other features that are switched on, by their kind, such as WordPenalty.
	// It is nil for a file of weights alone.
	Functions map[string]string
	// PenalisedTable names the one whose rules PhrasePenalty counts, unless it counts all.
	PenalisedTable string

	// Conventions are those that the file states.
	Conventions    decoder.Conventions
	RulesPerSource int
	// Notes tell what will be done otherwise than by the file's own decoder.
	Notes []string
}

// A Component is a rule table or a language model.
type Component struct {
	Name    string // of its feature, or the stem of those of its bare values: tm_pt, lm_0, TranslationModel0
	Path    string
	MaxSpan int // 0 if not stated, and negative for none
}

// defaultRulesPerSource is that of both Joshua and Moses.
const defaultRulesPerSource = 20

var (
	mosesLine    = regexp.MustCompile(`^(\[[\w-]+\]$|(LM|TranslationModel|WordPenalty)\d+=\s)`)
	joshuaWeight = regexp.MustCompile(`^(tm_\S+|lm)_\d+[\s=]`)
)

// ReadConfig tells the three kinds of file apart by their lines.
func ReadConfig(r io.Reader) (*Config, error) {
	var all []string
	err := lines.Numbered(r, func(_ int, line []byte) error {
		text := strings.TrimSpace(string(line))
		if strings.HasPrefix(text, "#") {
			text = ""
		}
		all = append(all, text)
		return nil
	})
	if err != nil {
		return nil, err
	}
	c := &Config{Weights: Weights{}}
	read, finish := c.Weights.readLine, func() error { return nil }
	switch {
	case slices.ContainsFunc(all, func(line string) bool { return settingKey(line) == "formalism" }):
		return nil, errors.New("a cdec.ini is not read: give its grammar, language model and weights by their options")
	case slices.ContainsFunc(all, mosesLine.MatchString):
		ini := newMosesINI(c)
		read, finish = ini.readLine, ini.finish
	case slices.ContainsFunc(all, isJoshuaSetting):
		c.startJoshua()
		read = c.readJoshuaLine
	case slices.ContainsFunc(all, joshuaWeight.MatchString):
		c.System = Joshua
	}
	for i, line := range all {
		if line == "" {
			continue
		}
		if err := read(line); err != nil {
			return nil, &lines.Error{Line: i + 1, Err: err}
		}
	}
	return c, finish()
}

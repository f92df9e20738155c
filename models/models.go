// Package models embeds the shipped models, a folder for each pair of languages.
package models

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

//go:embed *-*/model.json *-*/*.bin
var shipped embed.FS

// Pairs lists the shipped models in order, by names such as "es-en".
func Pairs() []string {
	pairs, _ := fs.Glob(shipped, "*-*/model.json") // fails only on a malformed pattern
	for i, manifest := range pairs {
		pairs[i] = path.Dir(manifest)
	}
	return pairs
}

// Open returns the folder of the model that translates between two languages.
// Letter case and regions are ignored: "es-MX" is served by "es".
func Open(from, to string) (fs.FS, error) {
	pair := Language(from) + "-" + Language(to)
	if !slices.Contains(Pairs(), pair) {
		return nil, fmt.Errorf("no built-in model translates %q to %q (there are: %s)", from, to, strings.Join(Pairs(), ", "))
	}
	return fs.Sub(shipped, pair)
}

// Language is a tag without its region, in lower case.
func Language(tag string) string {
	if end := strings.IndexAny(tag, "-_"); end >= 0 {
		tag = tag[:end]
	}
	return strings.ToLower(tag)
}

package main

import (
	"cmp"
	"fmt"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/document"
	"github.com/treeling-mt/treeling/internal/engine"
	"github.com/treeling-mt/treeling/internal/files"
)

// documentFormats are those that the module leaves to package document.
var documentFormats = map[core.Format]func(document.Translator, string) (string, error){
	"po": document.Translator.PO, "xliff": document.Translator.XLIFF, "markdown": document.Translator.Markdown,
}

// namedFormats are the files other than pages that would be ruined if they were translated as text.
var namedFormats = map[string]core.Format{
	".po": "po", ".pot": "po", ".xlf": "xliff", ".xliff": "xliff", ".md": "markdown", ".markdown": "markdown",
}

// chooseFormat checks the format that was asked for, or else finds it in the files' names.
func chooseFormat(asked core.Format, paths []string) (core.Format, error) {
	if asked.Check() != nil && documentFormats[asked] == nil {
		return "", fmt.Errorf("the format is text, html, markdown, po or xliff, not %s", asked)
	} else if asked != "" || len(paths) == 0 {
		return cmp.Or(asked, core.Text), nil
	}
	first := formatOf(paths[0])
	for _, path := range paths {
		if format := formatOf(path); format != first {
			return "", fmt.Errorf("%s is %s but %s is %s: translate them apart, or name one --format", paths[0], first, path, format)
		}
	}
	return first, nil
}

func formatOf(path string) core.Format {
	if engine.IsPage(path) {
		return core.HTML
	}
	return cmp.Or(namedFormats[files.Extension(path)], core.Text)
}

package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/core/glossary"
	"github.com/treeling-mt/treeling/document"
	"github.com/treeling-mt/treeling/internal/engine"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/internal/stream"
)

// A translation is what the flags of `treeling translate` ask for.
type translation struct {
	from, to, dir, glossary string
	out                     string
	json                    bool
	options                 core.Options
	engine                  *engine.Engine
	documents               document.Translator
}

func init() {
	var t translation
	cmd := &cobra.Command{
		Use:   "translate [--from es --to en | --model DIR] [FILE... | FOLDER --out DIR]",
		Short: "Translate files, or standard input: text line for line, HTML, Markdown, PO or XLIFF",
		Example: "  echo '¿Dónde está la estación?' | treeling translate\n" +
			"  treeling translate --from en --to es --format html --glossary terms.csv index.html\n" +
			"  treeling translate --from en --to es public --out public-es",
		RunE: t.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&t.from, "from", "", "the text's `language` (default es; en with --to es)")
	flags.StringVar(&t.to, "to", "", "the translation's `language` (default en; es with --from en)")
	flags.StringVar(&t.dir, "model", "", "a model's `folder`, in place of a built-in model")
	cmd.MarkFlagsMutuallyExclusive("model", "from")
	cmd.MarkFlagsMutuallyExclusive("model", "to")
	flags.StringVar((*string)(&t.options.Format), "format", "", "`text`, html, markdown, po or xliff (default: what the files' names say, else text)")
	flags.StringVar(&t.glossary, "glossary", "", "a CSV or TSV `file` of terms and their translations")
	flags.StringVar((*string)(&t.options.Quality), "quality", "fast", "`fast`, or best: a neural model chooses among more translations")
	flags.BoolVar(&t.json, "json", false, "for each line of text, print its alternatives, alignment, derivation, trees and scores")
	flags.IntVar(&t.options.Beam, "beam", 0, "the width of the search, in place of the default: wider is slower")
	flags.StringVar(&t.out, "out", "", "the `folder` for a translated copy of a folder of HTML")
	t.engine = engineFlags(cmd)
	root.AddCommand(cmd)
}

func (t *translation) run(cmd *cobra.Command, paths []string) error {
	site, err := t.planFolder(cmd, paths)
	if err != nil {
		return err
	}
	if t.options.Format, err = chooseFormat(t.options.Format, paths); err != nil {
		return err
	}
	if err := t.check(); err != nil {
		return err
	}
	var model engine.Model
	if cmd.Flags().Changed("model") {
		model, err = engine.InFolder(t.dir)
	} else {
		model, err = engine.BuiltIn(completePair(t.from, t.to))
	}
	if err != nil {
		return err
	}
	native, err := model.Open()
	if err != nil {
		return err
	}
	from, to := native.Languages()
	if from == "" {
		return fmt.Errorf("%s: %w", model.Name, core.ErrNoLanguages)
	}
	if t.options.Quality == core.Best {
		if err := model.OpenBest(native); err != nil {
			return err
		}
	}
	if t.json {
		if err := model.OpenTrees(native); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("glossary") {
		if t.options.Glossary, err = readGlossary(t.glossary, from, to); err != nil {
			return err
		}
	}
	t.documents = document.Translator{From: from, To: to, Options: t.options, Remembered: native.Remembered}
	workers, err := t.engine.Translators(model, native, t.answer)
	if err != nil {
		return err
	}
	if site != nil {
		return t.translateFolder(cmd, site, workers)
	}
	switch t.options.Format {
	case core.Text:
		return stream.Lines(cmd.OutOrStdout(), paths, workers)
	case core.HTML:
		return stream.Documents(cmd.OutOrStdout(), paths, stream.ReadText, workers)
	}
	return stream.Documents(cmd.OutOrStdout(), paths, stream.ReadBytes, workers)
}

// check refuses bad flags, before anything is loaded.
func (t *translation) check() error {
	if t.json && t.options.Format != core.Text {
		return fmt.Errorf("--json explains plain text, not %s", strings.ToUpper(string(t.options.Format)))
	}
	return cmp.Or(t.options.Quality.Check(), t.engine.Check())
}

func (t *translation) answer(translator engine.Translator, dst []byte, text string) ([]byte, error) {
	if translate := documentFormats[t.options.Format]; translate != nil {
		documents := t.documents
		documents.Engine = translator
		file, err := translate(documents, text)
		return append(dst, file...), err
	}
	if !t.json {
		return translator.Append(dst, text, t.options)
	}
	dst, err := translator.AppendExplanation(dst, strings.TrimRight(text, "\r\n"), core.DefaultAlternatives, t.options)
	if err != nil {
		return dst, err
	}
	return append(dst, '\n'), nil
}

func readGlossary(path, from, to string) (*core.Glossary, error) {
	return files.Parse(path, func(r io.Reader) (*core.Glossary, error) {
		table, err := io.ReadAll(io.LimitReader(r, glossary.MaxBytes+1))
		if err != nil {
			return nil, err
		}
		return glossary.Read(from, to, string(table))
	})
}

// completePair fills in a language that was not named: English, unless the other one is.
func completePair(from, to string) (string, string) {
	counterpart := func(tag string) string {
		if primary, _, _ := strings.Cut(tag, "-"); tag == "" || strings.EqualFold(primary, "en") {
			return "es"
		}
		return "en"
	}
	if from == "" {
		from = counterpart(to)
	}
	if to == "" {
		to = counterpart(from)
	}
	return from, to
}

package main

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/crf"
)

type trainFlags struct {
	crf                                   crf.Options
	from, to, out, maxSize, credits, base string
	kind                                  train.Kind
	tupleOrder, fragments                 int
	invertedGlue                          bool
	quality                               core.Quality
	dev, text, tags                       []string
}

func init() { root.AddCommand(trainCommand()) }

func trainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train --from LANG --to LANG --out DIR FILE...",
		Short: "Train a model on parallel text",
		Long: `Train a model on parallel text.

A corpus is two files that translate each other line by line, such as news.es and
news.en, gzipped or not. Name either or both. A TSV, CSV, TMX, XLIFF or PO file
holds both languages, and stands alone. Parse trees, which --kind samt needs of the
target language and mbot of both, are named like news.en.conllu or news.en.penn. The
kinds tuple and crf learn parts of speech from CoNLL-U files of the source language,
with or without a translation, and induce word classes if there are none.`,
		Example: "  treeling train --from es --to en --out my-model --dev dev.es news.es manual.es.gz\n  treeling train --base es-en --out my-model messages.po",
		RunE: func(cmd *cobra.Command, paths []string) error {
			// The options take these values for their defaults.
			for _, flag := range [][2]string{{"kind", ""}, {"tuple-order", "0"}, {"fragments", "0"}} {
				if given := cmd.Flags().Lookup(flag[0]); given.Changed && given.Value.String() == flag[1] {
					return fmt.Errorf("--%s cannot be %q: leave it out for its default", flag[0], flag[1])
				}
			}
			return f.run(paths, cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.from, "from", "", "the `language` to translate from, such as es")
	flags.StringVar(&f.to, "to", "", "the `language` to translate to")
	flags.StringVar(&f.out, "out", "", "the `folder` to write the model to")
	flags.StringVar((*string)(&f.kind), "kind", "hiero", "the `kind` of model: "+strings.Join(train.Kinds(), ", "))
	flags.IntVar(&f.tupleOrder, "tuple-order", 0, "with --kind tuple, the `order` of the n-gram model over tuples: 2 or 3 (default 3)")
	flags.IntVar(&f.fragments, "fragments", 0, "with --kind mbot, the most output `trees` of one rule; 1 makes an STSG (default 4)")
	flags.StringVar(&f.crf.Features, "features", "", "with --kind crf, a `list` of the features to use (default: trs,ctx,ix,seg,ord,trg,lm)")
	flags.BoolVar(&f.crf.Plain, "plain", false, "with --kind crf, keep to the model of Lavergne et al. (2011)")
	flags.BoolVar(&f.invertedGlue, "inverted-glue", false, "let a piece go before all earlier ones, for languages of very different word order")
	flags.StringArrayVar(&f.dev, "dev", nil, "a `file` of a corpus to tune on; may be repeated (default: pairs held out from training)")
	flags.StringArrayVar(&f.text, "text", nil, "a `file` of further text in the target language, a sentence a line; may be repeated")
	flags.StringArrayVar(&f.tags, "tags", nil, "a CoNLL-U `file` of the source language to learn parts of speech from; may be repeated")
	flags.StringVar(&f.maxSize, "max-size", "", "the model's largest gzipped `size` (default 4MB; with --base, the base's and the corpus's sizes plus 1MB)")
	flags.StringVar((*string)(&f.quality), "quality", "fast", "`fast`, or best: add a neural model for translate --quality best, as large again")
	flags.StringVar(&f.base, "base", "", "adapt the model in this `folder`, or a built-in one such as es-en")
	flags.StringVar(&f.credits, "credits", "", "a JSON `file` with the model's licence and the corpora's credits")
	return cmd
}

func (f *trainFlags) check(paths []string) error {
	switch {
	case f.base != "" && (f.out == "" || len(paths) == 0):
		return errors.New("train --base needs --out and at least one file")
	case f.base != "" && len(f.text) > 0:
		return errors.New("train --base takes no --text")
	case f.base != "" && f.quality == core.Best:
		return errors.New("train --base takes no --quality best: the neural model needs the whole corpus")
	case f.quality.Check() != nil:
		return f.quality.Check()
	case f.from == "" || f.to == "" || f.out == "" || len(paths) == 0:
		return errors.New("train needs --from, --to, --out and at least one file")
	case strings.EqualFold(f.from, f.to):
		return errors.New("--from and --to name the same language")
	case f.kind != "crf" && f.crf != (crf.Options{}):
		return errors.New("--features and --plain need --kind crf")
	case f.kind != "tuple" && f.tupleOrder != 0:
		return errors.New("--tuple-order needs --kind tuple")
	case f.kind != "mbot" && f.fragments != 0:
		return errors.New("--fragments needs --kind mbot")
	case f.crf.Check() != nil:
		return f.crf.Check()
	case len(f.text) > 0 && !f.crf.UsesLM():
		return errors.New("--text needs lm among the --features: only the language models read it")
	case f.kind.Check() != nil:
		return f.kind.Check()
	case len(f.tags) > 0 && !f.kind.UsesTags():
		return fmt.Errorf("--kind %s takes no --tags: it does not tag its source", f.kind)
	case f.base != "" && (f.kind != "hiero" || f.invertedGlue):
		return errors.New("train --base takes no --kind or --inverted-glue: the model keeps those of its base")
	}
	return folder.Check(f.out)
}

func (f *trainFlags) run(paths []string, log io.Writer) (err error) {
	var base *folder.Folder
	if f.base != "" {
		if base, err = f.openBase(); err != nil {
			return err
		}
	}
	if err := f.check(paths); err != nil {
		return err
	}
	o := train.Options{Kind: f.kind, CRF: f.crf, TupleOrder: f.tupleOrder, Fragments: f.fragments, InvertedGlue: f.invertedGlue, From: usualSpelling(f.from), To: usualSpelling(f.to), Best: f.quality == core.Best, Progress: showProgress}
	if f.maxSize != "" {
		if o.MaxSize, err = parseSize(f.maxSize); err != nil {
			return err
		}
	} else if base == nil {
		o.MaxSize = train.DefaultSize
	}
	if f.kind.UsesTags() {
		if o.Treebank, paths, err = corpus.SplitTreebanks(paths, f.tags, f.from, f.to); err != nil {
			return err
		}
		if len(paths) == 0 {
			return errors.New("train needs parallel text: these files are treebanks with no translation beside them")
		}
	}
	read := corpus.Read
	if f.kind.UsesTrees() {
		read = corpus.ReadWithTrees
	}
	if o.Dev, err = read(f.dev, f.from, f.to); err != nil {
		return err
	}
	corpora, err := read(paths, f.from, f.to)
	if err != nil {
		return err
	}
	if o.Text, err = corpus.ReadText(f.text, f.to); err != nil {
		return err
	}
	manifest, err := f.manifest(slices.Concat(corpora, o.Text))
	if err != nil {
		return err
	}
	var result *train.Result
	if base != nil {
		result, err = adapt(base, &manifest, corpora, o, log)
	} else {
		// The heap is a few large arrays, quick to scan: collecting sooner saves a gigabyte for little time.
		debug.SetGCPercent(35)
		result, err = train.Train(corpora, o)
	}
	if err != nil {
		return err
	}
	if err := folder.Write(f.out, manifest, result.Blobs); err != nil {
		return err
	}
	report(log, result, o, f.out)
	return nil
}

// manifest describes the model, with the credits of the corpora that are in it.
func (f *trainFlags) manifest(corpora []corpus.Corpus) (folder.Manifest, error) {
	m := folder.Manifest{Kind: string(f.kind), From: usualSpelling(f.from), To: usualSpelling(f.to)}
	if f.credits == "" {
		return m, nil
	}
	var names []string
	for _, c := range corpora {
		names = append(names, c.Name)
	}
	err := files.Read(f.credits, func(r io.Reader) error { return m.ReadCredits(r, names) })
	return m, err
}

func parseSize(text string) (int64, error) {
	units := map[string]float64{"": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30}
	lower := strings.ToLower(text)
	digits := strings.TrimRight(lower, "kmgib")
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if size := number * units[lower[len(digits):]]; err == nil && size >= 1e4 && size <= 2e9 {
		return int64(size), nil
	}
	return 0, fmt.Errorf("--max-size %s: expected a size from 10kB to 2GB, such as 500kB or 2.5MB", text)
}

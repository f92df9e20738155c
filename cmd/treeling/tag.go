package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train/corpus"
	"github.com/treeling-mt/treeling/train/tagger"
)

type tagFlags struct {
	language, train, score string
}

func init() { root.AddCommand(tagCommand()) }

func tagCommand() *cobra.Command {
	var f tagFlags
	cmd := &cobra.Command{
		Use:   "tag --language LANG --train FILE [--score FILE | FILE]",
		Short: "Train a tagger, and tag text or score it on a treebank",
		Example: "  treeling tag --language en --train train.conllu --score test.conllu\n" +
			"  echo 'Time flies.' | treeling tag --language en --train train.conllu",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error { return f.run(paths, cmd.OutOrStdout()) },
	}
	cmd.Flags().StringVar(&f.language, "language", "", "the `language` of all the files, such as en")
	cmd.Flags().StringVar(&f.train, "train", "", "a CoNLL-U `file` to learn parts of speech from, or plain text to induce word classes from")
	cmd.Flags().StringVar(&f.score, "score", "", "a CoNLL-U `file` to report the accuracy on")
	return cmd
}

func (f *tagFlags) run(paths []string, out io.Writer) error {
	switch {
	case f.language == "" || f.train == "":
		return errors.New("tag needs --language and --train")
	case f.score != "" && len(paths) > 0:
		return errors.New("tag takes --score or a file to tag, not both")
	case f.score != "" && !corpus.IsCoNLLU(f.train):
		return errors.New("tag --score needs a treebank for --train, named like x.conllu: induced classes have no right answers")
	}
	packed, err := f.learn()
	if err != nil {
		return err
	}
	t, err := tag.Open(packed)
	if err != nil {
		return err
	}
	if f.score == "" {
		return tagText(out, t, f.language, slices.Concat(paths, []string{files.Stdin})[0])
	}
	treebank, err := corpus.ReadTreebanks([]string{f.score}, f.language)
	if err != nil {
		return err
	}
	tokens, words := tagger.Score(t, treebank, f.language)
	_, err = fmt.Fprintf(out, "%.2f%% of %d words\n%.2f%% of %d tokens\n", words.Percent(), words.All, tokens.Percent(), tokens.All)
	return err
}

func (f *tagFlags) learn() ([]byte, error) {
	if !corpus.IsCoNLLU(f.train) {
		sentences, err := files.Lines(f.train)
		if err != nil {
			return nil, err
		}
		return tagger.FromText(sentences, f.language, tagger.DefaultSize)
	}
	treebank, err := corpus.ReadTreebanks([]string{f.train}, f.language)
	if err != nil {
		return nil, err
	}
	return tagger.FromTreebank(treebank, f.language, tagger.DefaultSize)
}

// tagText writes each line of a file as token/TAG, with spaces between.
func tagText(out io.Writer, t *tag.Tagger, language, path string) error {
	w, tokenizer := bufio.NewWriter(out), text.NewTokenizer(language)
	var reading tag.Reading
	err := files.Read(path, func(r io.Reader) error {
		return lines.Each(r, func(line []byte) error {
			if slices.Contains(line, '\r') {
				return errors.New("a carriage return stands alone: lines must end in LF or CRLF")
			}
			space := ""
			for tokenizer.Reset(string(line)); tokenizer.Next(); {
				for i, found := range reading.Tag(t, &tokenizer.Sentence, len(tokenizer.Tokens)) {
					if spelling := tokenizer.Spelling(i); spelling != "" {
						fmt.Fprint(w, space, spelling, "/", t.Name(found))
						space = " "
					}
				}
			}
			return w.WriteByte('\n')
		})
	})
	return errors.Join(err, w.Flush())
}

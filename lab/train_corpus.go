package lab

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/treeling-mt/treeling/internal/files"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/corpus"
)

func init() {
	handle("train.admit", admitCorpus)
	handle("train.read", surveyCorpus)
}

// The largest corpus that a page trains on.
const (
	mostCorpusBytes = 32 << 20
	mostPairs       = 30_000
	mostTextBytes   = 3_000_000
	samplePairs     = 5
)

var corpusLimit = fmt.Sprintf("%d,000 pairs and %d MB of text, in files of up to %d MiB together", mostPairs/1000, mostTextBytes/1_000_000, mostCorpusBytes>>20)

// A corpusRequest names the files of a call in their order. Empty languages are guessed.
type corpusRequest struct {
	Names    []string
	Bytes    int64
	From, To string
	Kind     train.Kind
}

// A corpusSurvey is what was read, or a Problem.
type corpusSurvey struct {
	From    string      `json:"from"`
	To      string      `json:"to"`
	Limit   string      `json:"limit"`
	Problem string      `json:"problem,omitempty"`
	Command string      `json:"command,omitempty"` // to run instead
	Pairs   int         `json:"pairs"`
	Skipped []string    `json:"skipped,omitempty"`
	Samples [][2]string `json:"samples,omitempty"`
}

var errTooLarge = errors.New("this is too much for a page, which takes " + corpusLimit)

// admitCorpus judges files by their size, before the page reads them.
func admitCorpus(_ *Call, r corpusRequest) (corpusSurvey, error) {
	if r.Bytes <= mostCorpusBytes {
		return r.survey(nil), nil
	}
	var unread []corpus.File
	for _, name := range r.Names {
		unread = append(unread, corpus.File{Name: name})
	}
	r.From, r.To = corpus.GuessLanguages(unread)
	return r.survey(errTooLarge), nil
}

func surveyCorpus(c *Call, r corpusRequest) (corpusSurvey, error) {
	corpora, err := r.read(c)
	s := r.survey(err)
	if err != nil {
		return s, nil //nolint:nilerr // the survey holds it, beside the languages
	}
	var skipped []corpus.Skip
	if s.Pairs, skipped = train.Survey(corpora, r.options()); s.Pairs == 0 {
		s.Problem = "there is no pair to learn from"
	}
	for _, skip := range skipped {
		s.Skipped = append(s.Skipped, skip.String())
	}
	var pairs []corpus.Pair
	for _, one := range corpora {
		pairs = append(pairs, one.Pairs...)
	}
	for i := 0; i < len(pairs); i += (len(pairs) + samplePairs - 1) / samplePairs {
		s.Samples = append(s.Samples, [2]string{pairs[i].Source, pairs[i].Target})
	}
	return s, nil
}

func (r *corpusRequest) options() train.Options {
	return train.Options{Kind: r.Kind, From: r.From, To: r.To, MaxSize: train.DefaultSize}
}

func (r *corpusRequest) survey(problem error) corpusSurvey {
	s := corpusSurvey{From: r.From, To: r.To, Limit: corpusLimit}
	if problem != nil {
		s.Problem = problem.Error()
	}
	if errors.Is(problem, errTooLarge) {
		s.Command = r.command()
	}
	return s
}

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$`)

// read returns the corpora of a call's files, and fills in the languages.
func (r *corpusRequest) read(c *Call) ([]corpus.Corpus, error) {
	loaded, err := unzipAll(c, r.Names)
	if r.From == "" && r.To == "" {
		r.From, r.To = corpus.GuessLanguages(loaded)
	}
	// Translator.create refuses a locale such as pt_BR.
	r.From, r.To = strings.ReplaceAll(r.From, "_", "-"), strings.ReplaceAll(r.To, "_", "-")
	switch {
	case err != nil:
		return nil, err
	case !languageTag.MatchString(r.From) || !languageTag.MatchString(r.To):
		if err := corpus.CheckLoaded(loaded); err != nil {
			return nil, err
		}
		return nil, errors.New("name the two languages by their tags, such as es and pt-BR")
	case strings.EqualFold(r.From, r.To):
		return nil, errors.New("the two languages are the same")
	}
	corpora, err := corpus.ReadLoaded(loaded, r.From, r.To)
	pairs, size := 0, 0
	for _, one := range corpora {
		pairs += len(one.Pairs)
		for _, pair := range one.Pairs {
			size += len(pair.Source) + len(pair.Target)
		}
	}
	if err == nil && (pairs > mostPairs || size > mostTextBytes) {
		return nil, errTooLarge
	}
	return corpora, err
}

// unzipAll returns a file for each name. If there is an error, they have no content.
func unzipAll(c *Call, names []string) (loaded []corpus.File, err error) {
	left, contents := int64(mostCorpusBytes), make([]strings.Builder, len(names))
	for i, name := range names {
		if err == nil {
			err = files.Unzip(bytes.NewReader(c.Files[name]), name, func(r io.Reader) error {
				n, err := io.Copy(&contents[i], io.LimitReader(r, left+1))
				left -= n
				return err
			})
		}
		if left < 0 {
			err = errTooLarge
		}
		loaded = append(loaded, corpus.File{Name: gzipEnding.ReplaceAllString(name, "")})
	}
	for i := 0; err == nil && i < len(loaded); i++ {
		loaded[i].Content = contents[i].String()
	}
	return loaded, err
}

var (
	gzipEnding = regexp.MustCompile(`(?i)\.gz$`)
	plainWord  = regexp.MustCompile(`^[\w.][\w./-]*$`)
)

// command is the command line that trains the same model.
func (r *corpusRequest) command() string {
	from, to := cmp.Or(r.From, "LANG"), cmp.Or(r.To, "LANG")
	words := []string{"treeling train --from", shellWord(from), "--to", shellWord(to), "--out my-model"}
	for _, name := range r.Names {
		if strings.HasPrefix(name, "-") {
			name = "./" + name
		}
		words = append(words, shellWord(name))
	}
	return strings.Join(words, " ")
}

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

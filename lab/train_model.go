package lab

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models/folder"
	"github.com/treeling-mt/treeling/train"
	"github.com/treeling-mt/treeling/train/progress"
)

func init() {
	handle("train.train", trainModel)
	handle("train.translate", tryModel)
	handle("train.zip", zipModel)
}

// A trainingReport comes with the files of the model's folder.
type trainingReport struct {
	Pairs   int         `json:"pairs"`
	Rules   int         `json:"rules"`
	Size    int64       `json:"size"`
	TunedOn int         `json:"tunedOn"`
	Tested  int         `json:"tested"`
	BLEU    float64     `json:"bleu"`
	Samples [][3]string `json:"samples,omitempty"` // source, translation and reference
}

func trainModel(c *Call, r corpusRequest) (report trainingReport, err error) {
	corpora, err := r.read(c)
	if err != nil {
		return report, err
	}
	o := r.options()
	o.Progress = trainingProgress(c)
	result, err := train.Train(corpora, o)
	if err != nil {
		return report, err
	}
	manifest, err := (&folder.Manifest{Kind: string(r.Kind), From: r.From, To: r.To}).Describe(result.Blobs)
	if err != nil {
		return report, err
	}
	c.Attached = result.Blobs
	c.Attach(folder.ManifestName, manifest)
	test := result.Test
	report = trainingReport{Pairs: result.Pairs, Rules: result.Rules, Size: result.Size, TunedOn: result.TunedOn, Tested: len(test.Pairs), BLEU: test.BLEU}
	for i, pair := range test.Pairs[:min(len(test.Pairs), samplePairs)] {
		report.Samples = append(report.Samples, [3]string{pair.Source, test.Translations[i], pair.Target})
	}
	return report, nil
}

// usualSteps is about how many steps training takes. Tuning decides for itself when to stop.
const usualSteps = 25

// trainingProgress reports each step, and a guess at the share of all work that is done.
func trainingProgress(c *Call) progress.Reporter {
	var lock sync.Mutex
	steps := 0
	return func(step string, total int) func(int) {
		before, done, told := steps, 0, -1
		steps++
		advance := func(units int) {
			lock.Lock()
			defer lock.Unlock()
			done += units
			if tenths := 10 * min(done, total) / max(1, total); tenths > told {
				told = tenths
				// Past the usual number, steps take ever less of what is left.
				passed := float64(before) + float64(tenths)/10
				c.Progress(map[string]any{"step": step, "share": passed / max(usualSteps, passed+2)})
			}
		}
		advance(0)
		return advance
	}
}

// tried is the model whose files came last.
var tried *core.Translator

func tryModel(c *Call, text string) (translation string, err error) {
	if len(c.Files) > 0 {
		tried, err = core.Open(folder.InMemory(c.Files))
	}
	if tried == nil {
		return "", errors.Join(errors.New("no model is open"), err)
	}
	return tried.Translate(text, core.Options{})
}

// zipModel attaches an archive that holds the call's files in a folder, and returns its name.
func zipModel(c *Call, dir string) (name string, err error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		file, err := w.CreateHeader(&zip.FileHeader{Name: dir + "/" + name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err == nil {
			_, err = file.Write(c.Files[name])
		}
		if err != nil {
			return "", err
		}
	}
	err = w.Close()
	c.Attach(dir+".zip", archive.Bytes())
	return dir + ".zip", err
}

package textmodel

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/train/pack"
)

const bigrams = "\\data\\\nngram 1=4\nngram 2=1\n\\1-grams:\n0 <s> -1\n-1 </s>\n-1 A -1\n-2 B\n\\2-grams:\n-.5 A B\n\\end\\\n"

// FuzzLoad checks that a rule table with its weights or configuration is refused or else packs into a model that opens and decodes.
func FuzzLoad(f *testing.F) {
	f.Add("[X] ||| a [X,1] ||| [1] A ||| F=1 2 ||| 0-1\n[X] ||| b ||| B\n[S] ||| [X] [X] ||| [2] [1]", "F 1\nPhraseModel_0 -1\nLanguageModel=1\nGlue 1")
	f.Add("[S] ||| [X] b ||| F=1\n[X] ||| a", "F 1\nLanguageModel 1")
	f.Add("a b ||| B A ||| 0.5 1 ||| 0-1 1-0 ||| 1 1 ||| s 2", "LM0= 1\nTranslationModel0= 1 2\nWordPenalty0= -1")
	f.Add("[X] ||| a [X,1] ||| [X,1] A ||| 1 2\n[GOAL] ||| <s> [X,1] </s> ||| <s> [X,1] </s> ||| 0",
		"tm = thrax pt 12 rules\nlm = kenlm 2 false false 100 lm\nfeature-function = OOVPenalty\nmark_oovs=true\ntop_n=2\nmaxlen=9\ngoal-symbol=GOAL\ntm_pt_0 1\nlm_0 1\nOOVPenalty -9")
	f.Add("a [X][X] [X] ||| [X][X] A [X] ||| 0.5 ||| 1-0\nb [X] ||| B [X] ||| 1 ||| 0-0\n<s> [X][X] </s> [X] ||| <s> [X][X] </s> [S] ||| 1 ||| 1-1",
		"[max-chart-span]\n9\n[feature]\nPhraseDictionaryMemory name=T path=rules table-limit=2\nKENLM name=LM0 path=lm\nPhrasePenalty\nInputFeature\n[weight]\nT= 1\nLM0= 1\nPhrasePenalty0= 1")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, rules, config string) {
		if strings.Contains(config, "/") {
			t.Skip("it could name a file outside the folder")
		}
		for name, text := range map[string]string{"rules": rules, "config": config, "lm": bigrams} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		m, _, err := Load(Files{Config: filepath.Join(dir, "config"), Grammars: []string{filepath.Join(dir, "rules")}, LM: filepath.Join(dir, "lm")})
		if err != nil {
			return
		}
		blobs, err := pack.Blobs(m, pack.Options{Lossless: len(rules)%2 == 0, Features: true})
		if err != nil {
			return
		}
		model, err := decoder.Open(func(name string) ([]byte, error) { return blobs[name], nil })
		if err != nil {
			t.Fatal(err)
		}
		d := decoder.NewLines(decoder.New(model, model.Conventions.Options()))
		for _, line := range []string{"a b", "a a b c", "((('a',0.5,1),('b',1,2),),(('b',1,1),),)"} {
			_, _ = d.AppendLine(nil, 0, line, 3)
		}
	})
}

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/models/folder"
)

func TestTrain(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"pets.es": "El perro come.\n\nEl gato come.\nEl gato duerme.\n", "pets.en": "The dog eats.\n\nThe cat eats.\nThe cat sleeps.\n",
		"other.es": "uno\n", "other.en": "one\n", "empty.es": "", "empty.en": "",
		"credits.json": `{"licence": "CC0", "credits": [{"corpus": "unused"}, {"corpus": "pets", "credit": "us"}]}`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// Each failure comes after the success, and must leave its model whole.
	for _, test := range []struct{ arguments, want string }{
		{"--credits credits.json --max-size 0.5MiB pets.en", "pets: skipped 1 with an empty side, first at line 2"},
		{"--credits credits.json pets.en other.en", `credits.json: no credit for the corpus "other"`},
		{"--max-size 4 pets.en", "--max-size 4: expected a size"},
		{"--max-size 4MBB pets.en", "--max-size 4MBB: expected a size"},
		{"--kind neural pets.en", "--kind neural"},
		{"--dev empty.es pets.en", "the tuning set has no pair"},
		{"empty.es", "the files are empty"},
	} {
		_, got, err := executeAlone(trainCommand(), strings.Fields("--from es --to en --out model "+test.arguments)...)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.arguments, got, test.want)
		}
	}
	model, err := folder.Open("model")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := model.ReadAll(); err != nil || model.Licence != "CC0" || len(model.Credits) != 1 || model.Credits[0].Credit != "us" {
		t.Errorf("got %+v, %v", model.Manifest, err)
	}
}

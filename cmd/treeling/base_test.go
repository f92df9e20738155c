package main

import (
	"os"
	"strings"
	"testing"

	"github.com/treeling-mt/treeling/models/folder"
)

func TestTrainFromABase(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"pets.es": "El perro come.\nEl gato come.\nEl gato duerme.\n", "pets.en": "The dog eats.\nThe cat eats.\nThe cat sleeps.\n",
		"zoo.es": "El león duerme.\n", "zoo.en": "Hush: the lion sleeps!\n",
		"pets.json": `{"licence": "CC BY", "credits": [{"corpus": "pets", "credit": "us"}]}`,
		"zoo.json":  `{"licence": "CC0", "credits": [{"corpus": "zoo", "credit": "them"}]}`,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := func(arguments, want string) {
		t.Helper()
		_, got, err := executeAlone(trainCommand(), strings.Fields(arguments)...)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", arguments, got, want)
		}
	}
	run("--from es --to en --out model --credits pets.json pets.es", "memory holds 3 ")
	base, err := folder.Open("model")
	if err != nil {
		t.Fatal(err)
	}
	blobs, err := base.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	blobs["features.bin"] = []byte("optional")
	if err := folder.Write("model", base.Manifest, blobs); err != nil {
		t.Fatal(err)
	}
	run("--base model --out model --credits zoo.json zoo.es", "left out the base's optional features.bin")
	run("--base model --out model zoo.es", "memory holds 4 ")
	run("--base model --from en --to es --out other zoo.es", "--base model translates es to en, not en to es")
	run("--base es-en --to fr --out other zoo.es", "--base es-en translates es to en, not es to fr")
	run("--base nowhere --out other zoo.es", "--base nowhere: ")
	run("--base model zoo.es", "train --base needs --out")

	adapted, err := folder.Open("model")
	if err != nil {
		t.Fatal(err)
	}
	if adapted.Licence != "CC BY; additions: CC0" || len(adapted.Credits) != 2 || adapted.From != "es" {
		t.Errorf("got %+v", adapted.Manifest)
	}
}

//go:build js && wasm

// Command syumai serves Treeling's HTTP API as a Cloudflare Worker, through github.com/syumai/workers.
package main

import (
	"fmt"
	"io"
	"log"
	"net/http"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"
	"github.com/syumai/workers/cloudflare/fetch"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/edge"
)

// main runs anew for every request, so a model is read only once a request needs it.
func main() {
	models := map[edge.Pair]func() (*core.Translator, error){}
	for _, language := range []string{"de", "es", "fr"} {
		for _, pair := range []edge.Pair{{From: language, To: "en"}, {From: "en", To: language}} {
			models[pair] = func() (*core.Translator, error) {
				return core.Open(func(blob string) ([]byte, error) { return readAsset(pair.String() + "/" + blob) })
			}
		}
	}
	workers.Serve(edge.NewHandler(edge.Lazy(models), edge.Options{Log: func(line string) { log.Print(line) }}))
}

func readAsset(path string) ([]byte, error) {
	assets := fetch.NewClient(fetch.WithBinding(cloudflare.GetBinding("ASSETS")))
	response, err := assets.HTTPClient(fetch.RedirectModeManual).Get("https://assets.invalid/" + path)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("asset %s: status %d", path, response.StatusCode)
	}
	return io.ReadAll(response.Body)
}

package edge_test

import (
	"fmt"
	"net/http/httptest"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/edge"
	"github.com/treeling-mt/treeling/models/folder"
)

// The API is an http.Handler, so any server can carry it.
func Example() {
	open := func() (*core.Translator, error) {
		model, err := folder.Open("../models/es-en")
		if err != nil {
			return nil, err
		}
		return core.Open(model.Read)
	}
	models := edge.Lazy(map[edge.Pair]func() (*core.Translator, error){{From: "es", To: "en"}: open})
	api := edge.NewHandler(models, edge.Options{})

	reply := httptest.NewRecorder()
	api.ServeHTTP(reply, httptest.NewRequest("POST", "/translate?source=es&target=en&q=El+perro.", nil))
	fmt.Print(reply.Body)
	// Output: {"translatedText":"The dog."}
}

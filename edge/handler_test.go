package edge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/treeling-mt/treeling/core"
	"github.com/treeling-mt/treeling/models/folder"
)

type openers = map[Pair]func() (*core.Translator, error)

func opener(p Pair) func() (*core.Translator, error) {
	return func() (*core.Translator, error) {
		f, err := folder.Open(filepath.Join("..", "models", p.String()))
		if err != nil {
			return nil, err
		}
		return core.Open(f.Read)
	}
}

var (
	esEn, enFr = Pair{"es", "en"}, Pair{"en", "fr"}
	twoModels  = Lazy(openers{esEn: opener(esEn), enFr: opener(enFr)})
	api        = NewHandler(twoModels, Options{Workers: 3})
)

const jsonType, formType = "application/json", "application/x-www-form-urlencoded"

func post(ctx context.Context, h http.Handler, target, contentType, body string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequestWithContext(ctx, http.MethodPost, target, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Content-Type", contentType)
	h.ServeHTTP(w, r)
	return w
}

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func library(t *testing.T, text string, format core.Format, legs ...Pair) string {
	t.Helper()
	for _, p := range legs {
		translator, err := twoModels.Translator(t.Context(), p)
		if err == nil {
			text, err = translator.Translate(text, core.Options{Format: format})
		}
		if err != nil {
			t.Error(err)
		}
	}
	return text
}

func expect(t *testing.T, w *httptest.ResponseRecorder, status int, part string) {
	t.Helper()
	if w.Code != status || !strings.Contains(w.Body.String(), part) || !json.Valid(w.Body.Bytes()) {
		t.Errorf("got %d %.300s, want %d with %.300s", w.Code, w.Body, status, part)
	}
	if w.Header().Get("Access-Control-Allow-Origin") != "*" || w.Header().Get("Content-Type") != jsonType {
		t.Errorf("headers: %v", w.Header())
	}
}

func TestRefusals(t *testing.T) {
	with := func(field string) string { return `{"q":"Hola","source":"es","target":"en",` + field + `}` }
	manyTerms := map[string]string{}
	for i := range MaxGlossaryTerms + 1 {
		manyTerms[fmt.Sprint("t", i)] = "x"
	}
	for body, message := range map[string]string{
		`{}`:                                    "Invalid request: missing q parameter",
		`{"q":[]}`:                              "missing q parameter",
		`{"q":"a"}`:                             "missing source parameter",
		`{"q":"a","source":"es"}`:               "missing target parameter",
		`[]`:                                    "Invalid JSON format",
		`null`:                                  "Invalid JSON format",
		`{"q":`:                                 "Invalid JSON format",
		"{\"q\":\"a\xf1o\"}":                    "not UTF-8",
		`{"q":1}`:                               "q parameter is not a string",
		`{"q":["a",null]}`:                      "item 2 of q",
		with(`"alternatives":"x"`):              "alternatives parameter is not a number",
		with(`"alternatives":[]`):               "alternatives parameter is not a number",
		with(`"alternatives":11`):               `must be \u003c= 10`,
		with(`"format":"pdf"`):                  "pdf format is not supported",
		with(`"source":"xx"`):                   "xx is not supported",
		with(`"target":"auto"`):                 "auto is not supported",
		with(`"source":"fr"`):                   "English (en) is not available as a target language from French (fr)",
		with(`"glossary":[]`):                   "neither an object nor a string",
		with(`"glossary":{"a":1}`):              "is not a string",
		with(`"glossary":"{\"a\":"`):            "not valid JSON",
		with(`"glossary":"{\n \"a\":"`):         "not valid JSON",
		with(`"glossary":"[[\"a\",\"b\"]]"`):    "neither an object nor a string",
		with(`"glossary":"a,b\na,c"`):           "already given",
		with(`"glossary":` + encode(manyTerms)): "glossary (2001) exceeds",
		with(`"glossary":"` + strings.Repeat("a", MaxGlossary+1) + `"`):         "glossary (65537) exceeds",
		with(`"q":["a"` + strings.Repeat(`,"a"`, MaxBatch) + `]`):               "request (1001) exceeds text limit (1000)",
		with(`"alternatives":1,"q":"` + strings.Repeat("ñ", 5001) + `"`):        "(5001) exceeds text limit (5000)",
		with(`"format":"html","q":"` + strings.Repeat("<div>", 1000) + `Hola"`): "Cannot translate text",
	} {
		expect(t, post(t.Context(), api, "/translate", jsonType, body), http.StatusBadRequest, message)
	}
	expect(t, post(t.Context(), api, "/translate", formType, "q=a%F1o"), http.StatusBadRequest, "not UTF-8")
	expect(t, post(t.Context(), api, "/translate", "multipart/form-data; boundary=b", "q"), http.StatusBadRequest, "malformed")
	expect(t, post(t.Context(), api, "/health", "", ""), http.StatusMethodNotAllowed, "use GET")
	expect(t, post(t.Context(), api, "/nothing", "", ""), http.StatusNotFound, "Not found")
}

func TestABodyOfUnknownLengthIsReadOnlyToTheLimit(t *testing.T) {
	body, w := strings.NewReader(strings.Repeat(" ", 2*MaxBody)), httptest.NewRecorder()
	api.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/translate", io.MultiReader(body)))
	expect(t, w, http.StatusRequestEntityTooLarge, "exceeds the limit")
	if body.Len() < MaxBody-1 {
		t.Errorf("only %d bytes were left unread", body.Len())
	}
}

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	const want = `{"translatedText":"sí; 100% a\nb"}`
	var form bytes.Buffer
	parts := multipart.NewWriter(&form)
	file, _ := parts.CreateFormFile("q", "text.txt")
	fmt.Fprint(file, "\ufeffsí; 100% a\r\nb\r\n")
	parts.Close()
	for _, r := range [][3]string{
		{"", jsonType + "; charset=utf-8", "\ufeff" + `{"q":"sí; 100% a\nb","source":"ES","target":"es-MX","alternatives":-1,"api_key":""}`},
		{"", formType, "q=sí; 100% a%0D%0Ab%0A&source=es&target=es&alternatives="},
		{"?q=s%C3%AD;+100%25+a%0Ab&source=es&target=es", "", ""},
		{"?source=es&target=es", parts.FormDataContentType(), form.String()},
	} {
		expect(t, post(t.Context(), api, "/translate"+r[0], r[1], r[2]), http.StatusOK, want)
	}
}

func TestLanguagesListsWhatCanBeReached(t *testing.T) {
	w := httptest.NewRecorder()
	api.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/languages", nil))
	expect(t, w, http.StatusOK, `[{"code":"en","name":"English","targets":["en","fr"]},`+
		`{"code":"es","name":"Spanish","targets":["en","es","fr"]},{"code":"fr","name":"French","targets":["fr"]}]`)
}

func TestDetect(t *testing.T) {
	const unknown = `[{"confidence":0,"language":"en"}]`
	for q, want := range map[string]string{
		`["El perro abrió la puerta.","¿Dónde está la estación?"]`: `"language":"es"}]`,
		`"🌱 12"`: unknown,
		`"Der Hund hat die Tür geöffnet und ist weggelaufen."`: unknown, // German is not served here
	} {
		expect(t, post(t.Context(), api, "/detect", jsonType, `{"q":`+q+`}`), http.StatusOK, want)
	}
}

const hello = `{"q":"un secreto","source":"es","target":"en"}`

func TestFailuresAreLoggedWithoutTheText(t *testing.T) {
	for want, open := range map[string]func() (*core.Translator, error){
		"disk on fire":         func() (*core.Translator, error) { return nil, errors.New("disk on fire") },
		"panic of type string": func() (*core.Translator, error) { panic("un secreto") },
		"core.(*Translator)":   func() (*core.Translator, error) { return new(core.Translator), nil }, // panics in a worker
	} {
		var log string
		h := NewHandler(Lazy(openers{esEn: open}), Options{Workers: 2, Log: func(line string) { log += line }})
		for range 3 { // more than there are workers
			expect(t, post(t.Context(), h, "/translate", jsonType, `{"q":["un secreto","otro secreto"],"source":"es","target":"en"}`), http.StatusInternalServerError, "error")
		}
		post(t.Context(), h, "/translate", formType, "q=a&source=secreto&target=en")
		if !strings.Contains(log, want) || strings.Contains(log, "secreto") {
			t.Errorf("want %q in the log, and no secret: %s", want, log)
		}
	}
}

// A countdown is a context that is cancelled once it has been asked so many times.
type countdown struct {
	context.Context
	left atomic.Int32
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsWithinASentence(t *testing.T) {
	for _, extra := range []string{`"format":"text"`, `"format":"html"`, `"alternatives":1`} {
		ctx := &countdown{Context: t.Context()}
		ctx.left.Store(3)
		body := `{"q":"` + strings.Repeat("Tengo un gato. ", 300) + `","source":"es","target":"en",` + extra + `}`
		expect(t, post(ctx, api, "/translate", jsonType, body), http.StatusServiceUnavailable, "cancelled")
		if asked := -ctx.left.Load(); asked > 5 {
			t.Errorf("%s: work went on for %d sentences", extra, asked)
		}
	}
}

func TestAFullServerTurnsRequestsAwayAndRecovers(t *testing.T) {
	h := NewHandler(twoModels, Options{Workers: 1}).(*handler)
	h.workers <- struct{}{}
	ctx, cancel := context.WithCancel(t.Context())
	replies := make(chan *httptest.ResponseRecorder)
	const clients = maxPending/MaxBody + 1
	for range clients {
		go func() {
			replies <- post(ctx, h, "/translate", formType, "source=es&target=en&q="+strings.Repeat("a", MaxBody-100))
		}()
	}
	expect(t, <-replies, http.StatusTooManyRequests, "Slowdown")
	cancel()
	for range clients - 1 {
		<-replies
	}
	<-h.workers
	expect(t, post(t.Context(), h, "/translate", jsonType, hello), http.StatusOK, "secret")
	if left := h.pending.Load(); left != 0 {
		t.Errorf("%d bytes still count as waiting", left)
	}
}

func TestConcurrentClientsShareOneModel(t *testing.T) {
	var opened atomic.Int32
	h := NewHandler(Lazy(openers{esEn: func() (*core.Translator, error) {
		opened.Add(1)
		return twoModels.Translator(t.Context(), esEn)
	}}), Options{Workers: 4})
	var clients sync.WaitGroup
	for i := range 64 {
		clients.Go(func() {
			q := []string{fmt.Sprintf("Tengo %d gatos.", i), "Hola"}
			want := encode([]string{library(t, q[0], core.Text, esEn), library(t, q[1], core.Text, esEn)})
			expect(t, post(t.Context(), h, "/translate", jsonType, encode(parameters{"q": q, "source": "es", "target": "en"})), http.StatusOK, want)
		})
	}
	clients.Wait()
	if opened.Load() != 1 {
		t.Errorf("opened %d times", opened.Load())
	}
}

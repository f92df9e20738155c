// Package edge is Treeling's HTTP API: LibreTranslate's, with a glossary added. docs/server.md describes it.
//
// `treeling serve` and the Cloudflare Worker carry the same handler.
package edge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/treeling-mt/treeling/core"
)

// A Pair is a direction of translation, as two language tags.
type Pair struct{ From, To string }

func (p Pair) String() string { return p.From + "-" + p.To }

// Models supplies translators. It must be safe for concurrent use.
type Models interface {
	// Pairs lists the models. The handler calls it once.
	Pairs() []Pair
	// Translator returns the model of a listed pair. A request holds one at a time, so others may be evicted.
	Translator(ctx context.Context, p Pair) (*core.Translator, error)
}

// Options steer a handler. The zero value gives the defaults.
type Options struct {
	// Workers is how many texts are translated at once, over all requests: by default one a core.
	Workers int
	// Log, if not nil, is told of the server's own failures. It never sees anything that a user sent.
	Log func(line string)
}

type handler struct {
	models    Models
	languages languages
	log       func(line string)
	workers   chan struct{} // holds a token for each that is busy
	pending   atomic.Int64  // bytes of the requests that are being answered
}

// NewHandler returns the API over some models.
func NewHandler(models Models, o Options) http.Handler {
	if o.Log == nil {
		o.Log = func(string) {}
	}
	workers := make(chan struct{}, cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0)))
	return &handler{models: models, languages: newLanguages(models.Pairs()), log: o.Log, workers: workers}
}

// A refusal is an error that the client is told of. It may quote the request, so it is not logged.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func badRequest(format string, values ...any) error {
	return &refusal{http.StatusBadRequest, fmt.Sprintf(format, values...)}
}

var commonHeaders = [...][2]string{
	{"Access-Control-Allow-Origin", "*"},
	{"Access-Control-Allow-Headers", "Authorization, Content-Type"},
	{"Access-Control-Allow-Methods", "GET, POST"},
	{"Access-Control-Expose-Headers", "Authorization"},
	{"Access-Control-Allow-Credentials", "true"},
	{"Access-Control-Max-Age", "1728000"},
	{"X-Content-Type-Options", "nosniff"},
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for _, header := range commonHeaders {
		w.Header().Set(header[0], header[1])
	}
	if r.Method == http.MethodOptions {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	reply, err := h.answer(w.Header(), r)
	if err != nil {
		refused := h.explain(err)
		w.WriteHeader(refused.status)
		reply = map[string]string{"error": refused.message}
	}
	_ = json.NewEncoder(w).Encode(reply) // fails only if the client has left
}

func (h *handler) answer(header http.Header, r *http.Request) (reply any, err error) {
	defer recoverInto(&err)
	allow := func(methods string) error {
		header.Set("Allow", methods+", OPTIONS")
		return &refusal{http.StatusMethodNotAllowed, "Method not allowed: use " + methods}
	}
	var post func(context.Context, parameters) (any, error)
	switch r.URL.Path {
	case "/translate":
		post = h.translate
	case "/detect":
		post = h.detect
	case "/languages":
		reply = h.languages.list
	case "/health":
		reply = map[string]string{"status": "ok"}
	default:
		return nil, &refusal{http.StatusNotFound, "Not found: the routes are /translate, /detect, /languages and /health"}
	}
	switch {
	case post == nil && (r.Method == http.MethodGet || r.Method == http.MethodHead):
		return reply, nil
	case post == nil:
		return nil, allow("GET, HEAD")
	case r.Method != http.MethodPost:
		return nil, allow("POST")
	}

	body, err := readBody(r)
	if err != nil {
		return nil, err
	}
	size := int64(len(body) + len(r.URL.RawQuery) + requestOverhead)
	defer h.pending.Add(-size)
	if h.pending.Add(size) > maxPending {
		header.Set("Retry-After", "1")
		return nil, &refusal{http.StatusTooManyRequests, "Slowdown: too much text is waiting to be translated"}
	}
	p, err := readParameters(r, body)
	if err != nil {
		return nil, err
	}
	return post(r.Context(), p)
}

// explain returns what to tell the client of an error, and logs it if it is the server's own.
func (h *handler) explain(err error) *refusal {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return &refusal{http.StatusServiceUnavailable, "The request was cancelled or took too long: send less text at once"}
	}
	h.log(err.Error())
	return &refusal{http.StatusInternalServerError, "Cannot translate text: the server's log has the cause"}
}

// recoverInto turns a panic into an error that says where it happened.
// The panic's value and the frames' arguments may hold a user's text, so they are left out.
func recoverInto(err *error) {
	value := recover()
	if value == nil {
		return
	}
	var where strings.Builder
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintf(&where, "\n\t%s:%d", frame.Function, frame.Line)
	}
	*err = fmt.Errorf("panic of type %T%s", value, &where)
}

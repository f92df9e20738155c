//go:build wasip1

// Module is worker.wasm: the HTTP API as a WASI reactor. docs/edge.md describes its exports.
package main

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/edge"
	"github.com/treeling-mt/treeling/wasm/abi"
	"github.com/treeling-mt/treeling/wasm/guest"
)

var (
	models  shelf
	handler http.Handler
	logged  string // by the handler, in this call
)

func main() {}

//go:wasmexport start
func Start() *byte { return guest.Serve(startHandler) }

//go:wasmexport open
func Open() *byte { return guest.Serve(models.open) }

//go:wasmexport room
func Room() *byte { return guest.Serve(models.makeRoom) }

//go:wasmexport serve
func Serve() *byte { return guest.Serve(serveHTTP) }

// startHandler takes the names of the pairs, and replies with the limit of a body.
func startHandler(reply []byte, _ string, names []string) ([]byte, error) {
	guest.GCPercent = 5
	for _, name := range names {
		pair, ok := parsePair(name)
		if !ok {
			return nil, errors.New(strconv.Quote(name) + " is no pair such as es-en or pt-BR-en")
		}
		models.pairs = append(models.pairs, pair)
	}
	handler = edge.NewHandler(&models, edge.Options{Workers: 1, Log: func(line string) { logged = line }})
	return abi.Append(reply, strconv.Itoa(edge.MaxBody)), nil
}

// parsePair cuts a name before its second language, which unlike a region or a script starts in lower case.
func parsePair(name string) (edge.Pair, bool) {
	for i := 1; i+1 < len(name); i++ {
		if name[i] == '-' && name[i+1] >= 'a' {
			return edge.Pair{From: name[:i], To: name[i+1:]}, true
		}
	}
	return edge.Pair{}, false
}

// serveHTTP takes a method, a URL, a body, and headers as names and values. It replies with a status, a body, a line
// for the log and headers; or with only the name of a pair, which the host must open before it asks again.
func serveHTTP(reply []byte, _ string, in []string) ([]byte, error) {
	if len(in) < 3 {
		return nil, errors.New("a request has a method, a URL and a body")
	}
	request, err := http.NewRequestWithContext(context.Background(), in[0], in[1], strings.NewReader(in[2]))
	response := recorder{header: http.Header{}, status: http.StatusOK}
	models.wanted, logged = "", ""
	if err != nil {
		// JavaScript lets through URLs that Go does not, such as /%zz.
		http.Error(&response, "400 Bad Request", http.StatusBadRequest)
	} else {
		addHeaders(request, in[3:])
		handler.ServeHTTP(&response, request)
	}
	if models.wanted != "" {
		return abi.Append(reply, models.wanted), nil
	}
	reply = abi.Append(abi.Append(reply, strconv.Itoa(response.status)), response.Bytes())
	reply = abi.Append(reply, logged)
	for name, values := range response.header {
		reply = abi.Append(abi.Append(reply, name), strings.Join(values, ", "))
	}
	return reply, nil
}

func addHeaders(request *http.Request, headers []string) {
	for ; len(headers) >= 2; headers = headers[2:] {
		request.Header.Add(headers[0], headers[1])
	}
	// The host leaves out a body that is declared too large.
	if declared, err := strconv.ParseInt(request.Header.Get("Content-Length"), 10, 64); err == nil {
		request.ContentLength = declared
	}
}

// A recorder keeps a response. That of httptest would bring in a server and package testing.
type recorder struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }

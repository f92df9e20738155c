package edge

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"
)

// parameters are a request's, as encoding/json gives them. Those of a form are all strings.
type parameters map[string]any

var (
	errTooLarge = &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("Invalid request: the body exceeds the limit of %d bytes", MaxBody)}
	errNotUTF8  = badRequest("Invalid request: the text is not UTF-8")
	errTooMany  = badRequest("Invalid request: more than %d parameters", maxParameters)
)

const byteOrderMark = "\ufeff"

func readBody(r *http.Request) ([]byte, error) {
	if r.ContentLength > MaxBody {
		return nil, errTooLarge
	}
	if r.Body == nil {
		return nil, nil
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, MaxBody+1))
	if err != nil {
		return nil, badRequest("Invalid request: the body did not arrive whole")
	}
	if len(body) > MaxBody {
		return nil, errTooLarge
	}
	return body, nil
}

// readParameters takes a JSON body, or else the query string and then a form.
func readParameters(r *http.Request, body []byte) (parameters, error) {
	mediaType, attributes, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // a malformed type is no type
	if mediaType == "application/json" || strings.HasSuffix(mediaType, "+json") {
		return readJSON(body)
	}
	p := parameters{}
	err := p.addEncoded(r.URL.RawQuery)
	if err == nil && mediaType == "application/x-www-form-urlencoded" {
		err = p.addEncoded(string(body))
	} else if err == nil && mediaType == "multipart/form-data" {
		err = p.addParts(multipart.NewReader(bytes.NewReader(body), attributes["boundary"]))
	}
	if q, ok := p["q"].(string); ok {
		p["q"] = strings.TrimSuffix(lineEnds.Replace(q), "\n")
	}
	return p, err
}

// Browsers send a form's line ends as CRLF.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readJSON(body []byte) (p parameters, err error) {
	if !utf8.Valid(body) {
		return nil, errNotUTF8
	}
	if json.Unmarshal(bytes.TrimPrefix(body, []byte(byteOrderMark)), &p) != nil || p == nil {
		return nil, badRequest("Invalid JSON format")
	}
	return p, nil
}

// add keeps the first value of a name.
func (p parameters) add(name, value string) error {
	if len(p) >= maxParameters {
		return errTooMany
	}
	if !utf8.ValidString(value) {
		return errNotUTF8
	}
	if p[name] == nil {
		p[name] = value
	}
	return nil
}

// addEncoded reads a form as the URL Standard does. url.ParseQuery would refuse `curl -d 'q=sí; 100%'`.
func (p parameters) addEncoded(form string) error {
	for field := range strings.SplitSeq(form, "&") {
		name, value, _ := strings.Cut(field, "=")
		if err := p.add(unescape(name), unescape(value)); err != nil {
			return err
		}
	}
	return nil
}

func unescape(s string) string {
	text := []byte(strings.ReplaceAll(s, "+", " "))
	plain := text[:0]
	for i := 0; i < len(text); i++ {
		b := [1]byte{text[i]}
		if b[0] == '%' && i+2 < len(text) {
			if _, err := hex.Decode(b[:], text[i+1:i+3]); err == nil {
				i += 2
			}
		}
		plain = append(plain, b[0])
	}
	return string(plain)
}

// addParts takes an attached file as a value too, and writes nothing to disk.
func (p parameters) addParts(parts *multipart.Reader) error {
	for {
		var value []byte
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF means that the form was cut short
			return nil
		}
		if err == nil {
			value, err = io.ReadAll(part)
		}
		if err != nil {
			return badRequest("Invalid request: malformed multipart form")
		}
		if err := p.add(part.FormName(), strings.TrimPrefix(string(value), byteOrderMark)); err != nil {
			return err
		}
	}
}

func missing(name string) error { return badRequest("Invalid request: missing %s parameter", name) }

// optional returns a string, which is empty if it was not given.
func (p parameters) optional(name string) (string, error) {
	value, ok := p[name].(string)
	if !ok && p[name] != nil {
		return "", badRequest("Invalid request: %s parameter is not a string", name)
	}
	return value, nil
}

func (p parameters) required(name string) (string, error) {
	value, err := p.optional(name)
	if err == nil && value == "" {
		err = missing(name)
	}
	return value, err
}

// texts returns q, and whether it is an array.
func (p parameters) texts() (texts []string, batch bool, err error) {
	items, batch := p["q"].([]any)
	switch {
	case !batch:
		text, err := p.required("q")
		return []string{text}, false, err
	case len(items) == 0:
		return nil, true, missing("q")
	case len(items) > MaxBatch:
		return nil, true, exceeds("request", len(items), MaxBatch)
	}
	for i, item := range items {
		text, ok := item.(string)
		if !ok {
			return nil, true, badRequest("Invalid request: item %d of q is not a string", i+1)
		}
		texts = append(texts, text)
	}
	return texts, true, nil
}

func (p parameters) alternatives() (int, error) {
	value := p["alternatives"]
	if value == nil || value == "" {
		return 0, nil
	}
	if digits, ok := value.(string); ok {
		if n, err := strconv.Atoi(strings.TrimSpace(digits)); err == nil || errors.Is(err, strconv.ErrRange) {
			value = float64(n)
		}
	}
	n, ok := value.(float64)
	if !ok {
		return 0, badRequest("Invalid request: alternatives parameter is not a number")
	}
	if n > MaxAlternatives {
		return 0, badRequest("Invalid request: alternatives parameter must be <= %d", MaxAlternatives)
	}
	return int(max(n, 0)), nil
}

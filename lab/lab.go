// Package lab answers the calls of the site's lab: training, explanation and the grammar workbench.
// A call has a name, a request and a reply in JSON, and files both ways. docs/lab.md describes it.
package lab

import (
	"encoding/json"
	"fmt"
)

// A Call carries what does not fit in JSON.
type Call struct {
	Files    map[string][]byte // from the page
	Attached map[string][]byte // for the page
	Report   func(json []byte) // receives progress, unless nil
}

// Attach adds a file to the reply.
func (c *Call) Attach(name string, content []byte) {
	if c.Attached == nil {
		c.Attached = map[string][]byte{}
	}
	c.Attached[name] = content
}

// Progress tells the page how far the call has come.
func (c *Call) Progress(state any) {
	if c.Report == nil {
		return
	}
	if encoded, err := json.Marshal(state); err == nil {
		c.Report(encoded)
	}
}

var handlers = map[string]func(*Call, []byte) (any, error){}

func handle[Request, Reply any](name string, handler func(*Call, Request) (Reply, error)) {
	handlers[name] = func(c *Call, encoded []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(encoded, &request); err != nil {
			return nil, fmt.Errorf("the request to %s: %w", name, err)
		}
		return handler(c, request)
	}
}

// Serve answers one call.
func Serve(name string, request []byte, c *Call) ([]byte, error) {
	handler, ok := handlers[name]
	if !ok {
		return nil, fmt.Errorf("the lab has no call %q", name)
	}
	reply, err := handler(c, request)
	if err != nil {
		return nil, err
	}
	return json.Marshal(reply)
}

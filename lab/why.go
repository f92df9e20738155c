package lab

import "github.com/treeling-mt/treeling/lab/why"

// The page keeps a model's blobs and sends them with each question, so a restart of the worker loses nothing.
func init() {
	handle("why.open", func(c *Call, _ struct{}) (map[string]string, error) {
		manifest, blobs, err := why.Unpack(c.Files)
		c.Attached = blobs
		return map[string]string{"kind": manifest.Kind, "from": manifest.From, "to": manifest.To}, err
	})
	handle("why.explain", func(c *Call, r why.Request) (*why.Answer, error) { return why.Explain(c.Files, r) })
}

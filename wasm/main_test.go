package wasm_test

import (
	"log"
	"os"
	"testing"

	"github.com/treeling-mt/treeling/wasm/bundle"
)

// An example cannot skip itself.
func TestMain(m *testing.M) {
	if _, err := bundle.Module(); err != nil && os.Getenv("CI") == "" {
		log.Print("skipped: ", err)
		return
	}
	m.Run()
}

// Package tests checks what crosses a boundary: the command line and wazero from
// Go, and Node and Chromium from the scripts beside it. Run `make build` first.
package tests

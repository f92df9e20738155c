// Package race uses the translator, the wazero host, the HTTP API and training from several goroutines
// at once. `make test` runs it under the race detector.
package race

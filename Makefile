# Building needs Go and Node; .ci/run lists what else the tests need.

MODULE := wasm/bundle/treeling.wasm
WORKER := edge/worker/dist/worker.wasm
LAB := wasm/lab/lab.wasm
BRIDGE := jsbridge/dist/types/index.d.ts
NPM := node_modules/.package-lock.json
export DATA ?= ../shared/data
GOLANGCI_VERSION := v2.12.2
GOLANGCI ?= .tools/$(GOLANGCI_VERSION)/golangci-lint
# The linter's cache holds absolute paths: a shared one would report another checkout's files.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
CORE := $(shell find core wasm/abi wasm/guest wasm/module wasm/relink -name '*.go' ! -name '*_test.go') go.mod

# With one setting for builds, tests and the linter, each package is compiled once.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath

.DELETE_ON_ERROR:
.PHONY: build binary bridge site lab worker demo bench results test test-go test-race test-js million lint clean

build: binary site worker

binary: $(MODULE)
	go build -o bin/treeling ./cmd/treeling

bridge: $(BRIDGE)

site: bridge $(LAB)
	node site/build.js

# Rebuilds only the lab of a site that is already built.
lab: $(LAB)
	node site/build-lab.js

worker: $(WORKER) $(NPM)
	node edge/worker/build.js

demo: build
	node site/serve.js

bench: build
	$(if $(wildcard $(DATA)/../conformance/hiero),node tests/bench/decoder.js,@echo 'skipped: cdec needs the kit of docs/data.md')
	node tests/bench/shipped.js
	node tests/bench/page.js
	node tests/bench/survey.js
	node tests/bench/worker.js
	go run ./tests/bench/server -corpus $(DATA)/es-en/test/flores.es.gz
	node tests/bench/lab.js
	node tests/bench/quality.js
	node tests/bench/training.js $(if $(ALL),--all)

results:
	go run ./tests/results -data $(DATA) $(TABLE)

test: test-js lint test-go test-race

# The linter vets. Go's cache of results cannot see what the tests build and list for themselves.
test-go: $(MODULE)
	go test -vet=off -count=1 ./...

# The race detector needs a C compiler.
test-race: $(MODULE)
	go test -vet=off -race ./tests/race ./internal/stream

test-js: build
	node --test --test-concurrency=1 tests/*.test.js

# The invariants of translation on a million generated texts; `make test` tries a few.
million:
	go test ./tests/generated -run Invariants -inputs 1000000 -timeout 0

lint: bridge $(GOLANGCI)
	$(GOLANGCI) run
	GOOS=wasip1 GOARCH=wasm $(GOLANGCI) run ./wasm/guest ./wasm/module ./wasm/lab ./edge/worker/module
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc -p edge/proxy

clean:
	rm -rf bin jsbridge/dist site/dist edge/worker/dist $(MODULE) $(LAB)

$(MODULE): MAIN := ./wasm/module
$(WORKER): MAIN := ./edge/worker/module
$(WORKER): $(filter-out %_test.go,$(wildcard edge/*.go edge/worker/module/*.go))
$(LAB): MAIN := ./wasm/lab
$(LAB): $(shell find lab train internal models/folder wasm/lab -type f ! -name '*_test.go' ! -name '*.wasm')
$(MODULE) $(WORKER) $(LAB): $(CORE) Makefile
	rm -f $@
	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -buildvcs=false -ldflags='-s -w' -o $@ $(MAIN)
	go run ./wasm/relink $@ $@

# npm runs `prepare` twice in an install from git; the second time there is nothing to do.
$(BRIDGE): $(MODULE) $(NPM) package.json tsconfig.json $(wildcard jsbridge/*.js*) $(shell find jsbridge/src models)
	node jsbridge/build.js
	npx tsc -p jsbridge

$(NPM): package-lock.json
	npm ci --include=dev --ignore-scripts

.tools/%/golangci-lint:
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

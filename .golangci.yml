version: "2"

linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  settings:
    misspell:
      ignore-rules: [licence]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
    rules:
      # The linter does not know that go:wasmexport uses a function.
      - path: ^(wasm/module|wasm/guest|wasm/lab|edge/worker/module)/
        linters: [unused]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

//go:build wasip1

package main

import (
	"github.com/treeling-mt/treeling/core/detect"
	"github.com/treeling-mt/treeling/wasm/abi"
)

func detectEach(reply []byte, _ string, texts []string) ([]byte, error) {
	for _, text := range texts {
		reply = abi.Append(reply, detect.AppendJSON(nil, detect.Detect(text)))
	}
	return reply, nil
}

func listLanguages(reply []byte, _ string, _ []string) ([]byte, error) {
	for _, tag := range detect.Languages {
		reply = abi.Append(reply, tag)
	}
	return reply, nil
}

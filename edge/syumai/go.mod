module github.com/treeling-mt/treeling/edge/syumai

go 1.26.0

require github.com/treeling-mt/treeling v0.0.0

replace github.com/treeling-mt/treeling => ../..

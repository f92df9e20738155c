// Detector makes the table of core/detect from text in each of its languages, told by the files' endings.
//
//	detector OUT FILE.de.gz FILE.en.gz...
package main

import (
	"log"
	"math"
	"os"
	"strings"

	"github.com/treeling-mt/treeling/core/detect"
	"github.com/treeling-mt/treeling/internal/files"
)

// smoothing is the share of each language's features that are taken to fall anywhere.
const smoothing = 0.01

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: detector OUT FILE...")
	}
	var table []byte
	for _, language := range detect.Languages {
		var shares [detect.Buckets]float64
		corpora := 0.0
		for _, path := range os.Args[2:] {
			if strings.HasSuffix(strings.TrimSuffix(path, ".gz"), "."+language) {
				addShares(&shares, path)
				corpora++
			}
		}
		if corpora == 0 {
			log.Fatalf("no file ends in .%s", language)
		}
		for _, share := range shares {
			p := (1-smoothing)*share/corpora + smoothing/detect.Buckets
			table = append(table, byte(math.Round(-math.Log(p)/detect.Step)))
		}
	}
	if err := os.WriteFile(os.Args[1], table, 0o644); err != nil {
		log.Fatal(err)
	}
}

// addShares counts each corpus equally, whatever its size.
func addShares(shares *[detect.Buckets]float64, path string) {
	lines, err := files.Lines(path)
	if err != nil {
		log.Fatal(err)
	}
	var counts [detect.Buckets]float64
	total := 0.0
	detect.Features(strings.Join(lines, " "), func(bucket int) bool {
		counts[bucket]++
		total++
		return true
	})
	for bucket, count := range counts {
		shares[bucket] += count / max(total, 1)
	}
}

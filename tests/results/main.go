// Results prints the tables of docs/results.md, one experiment a run.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// experiments has an entry for each file of this folder that prints a table.
var experiments = map[string]func() error{}

var data = flag.String("data", "../shared/data", "the `folder` of the corpora")

func main() {
	log.SetFlags(0)
	flag.Parse()
	run := experiments[flag.Arg(0)]
	if run == nil {
		log.Fatal("name one table: ", strings.Join(slices.Sorted(maps.Keys(experiments)), ", "))
	}
	if _, err := os.Stat(*data); err != nil {
		log.Fatal(err, ": set DATA to the folder of the corpora, which docs/data.md describes")
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func dataPath(parts ...string) string { return filepath.Join(*data, filepath.Join(parts...)) }

// heading starts a Markdown table.
func heading(columns ...any) {
	row(columns...)
	fmt.Println(strings.Repeat("| --- ", len(columns)) + "|")
}

func row(cells ...any) {
	for _, cell := range cells {
		if number, ok := cell.(float64); ok {
			cell = fmt.Sprintf("%.2f", number)
		}
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}

package docs

import (
	"go/constant"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"strings"
	"testing"
)

var (
	limitRow = regexp.MustCompile("^\\| .+ \\| (.+) \\| .+ \\| `([a-z/]+)\\.(\\w+)` \\|$")

	// asGo turns a figure of the table, or a constant's value, into an expression that needs no imports.
	asGo = strings.NewReplacer(",", "", " KiB", "<<10", " MiB", "<<20", " GiB", "<<30", "math.MaxInt8", "127", "math.MaxUint8", "255")
)

// The sources are read as text because many of the constants are unexported, or TypeScript.
func TestLimitsAreThoseOfTheCode(t *testing.T) {
	rows := regexp.MustCompile(`(?m)^\| [^*-].*`).FindAllString(read(t, "docs/limits.md"), -1)
	if len(rows) < 2 {
		t.Fatal("docs/limits.md has no table")
	}
	for _, row := range rows[1:] {
		cells := limitRow.FindStringSubmatch(row)
		if cells == nil {
			t.Errorf("this row names no constant: %s", row)
			continue
		}
		stated, folder, name := cells[1], cells[2], cells[3]
		t.Run(folder+"."+name, func(t *testing.T) {
			if actual := declared(t, folder, name); !constant.Compare(evaluate(t, stated), token.EQL, evaluate(t, actual)) {
				t.Errorf("docs/limits.md says %s, and the code %s", stated, actual)
			}
		})
	}
}

// declared returns the expression that a folder's sources give to a constant.
func declared(t *testing.T, folder, name string) string {
	declaration := regexp.MustCompile(`(?m)^(?:\t|const |export const )` + name + ` += ([^/;\n]+)`)
	for _, file := range glob(t, folder+"/*.*") {
		if ending := path.Ext(file); ending != ".go" && ending != ".ts" || strings.HasSuffix(file, "_test.go") {
			continue
		}
		if match := declaration.FindStringSubmatch(read(t, file)); match != nil {
			return match[1]
		}
	}
	t.Fatalf("docs/limits.md names %s, which %s does not declare", name, folder)
	return ""
}

func evaluate(t *testing.T, expression string) constant.Value {
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, asGo.Replace(expression))
	if err != nil {
		t.Fatal(err)
	}
	return result.Value
}

// Package workbench works small examples of the four methods step by step, for the lab to show.
// It holds no algorithm: it reads the fields of an example, asks the toolkits, and lays out what they say.
package workbench

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
)

// What is read, and what is shown of the results.
const (
	maxFieldBytes = 8 << 10
	maxWords      = 20
	maxRules      = 5000
	maxRows       = 150
	maxCell       = 400 // characters
	maxDrawn      = 250 // nodes and edges of a figure
	maxDOTBytes   = 64 << 10
	shownBest     = 10
)

// An Example is a lesson with fields to edit.
type Example struct {
	ID       string    `json:"id"`
	Title    string    `json:"title"`
	Lesson   string    `json:"lesson"`
	Fields   []Field   `json:"fields"`
	Variants []Variant `json:"variants,omitempty"`
	work     func(*Sheet, Values) error
}

// A Field is a text of so many rows, or one of some choices.
type Field struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Value   string   `json:"value"`
	Rows    int      `json:"rows,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

// Values are the texts of fields, by name.
type Values map[string]string

// A Variant is a change to an example that is worth trying.
type Variant struct {
	Title  string `json:"title"`
	Values Values `json:"values"`
}

// A Sheet is the working of an example, as far as it got.
type Sheet struct {
	Answer string `json:"answer"`
	Grid   *Grid  `json:"grid,omitempty"`
	Steps  []Step `json:"steps,omitempty"`
	Fault  *Fault `json:"fault,omitempty"`
}

// A Grid has the words that the field "links" joins.
type Grid struct {
	Source []string `json:"source"`
	Target []string `json:"target"`
}

// A Step is a table, a figure or both.
type Step struct {
	Title   string   `json:"title"`
	Text    string   `json:"text,omitempty"`
	Head    []string `json:"head,omitempty"`
	Rows    []Row    `json:"rows,omitempty"`
	Margins bool     `json:"margins,omitempty"` // square brackets in the rows hold margins
	DOT     string   `json:"dot,omitempty"`
	Caption string   `json:"caption,omitempty"` // of the figure, unless that is the title
	Cut     string   `json:"cut,omitempty"`     // what was too large to show
}

// A Row of a table may come from a line of the field "grammar".
type Row struct {
	Cells []string `json:"cells"`
	Line  int      `json:"line,omitempty"`
}

// A Fault is what is wrong with a field, and with which line of it if that is known.
type Fault struct {
	Field   string `json:"field"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (f *Fault) Error() string { return f.Message }

// Examples lists them in the order of the page.
func Examples() []Example {
	return []Example{productExample(), forestExample(), binarizeExample(), hieroExample(), treeRulesExample(), tuplesExample(), regularityExample()}
}

// Work does an example. A field without a value has the example's own. What is wrong with a value is the sheet's Fault.
func Work(id string, given Values) (*Sheet, error) {
	for _, example := range Examples() {
		if example.ID != id {
			continue
		}
		sheet := new(Sheet)
		values, err := example.complete(given)
		if err == nil {
			err = example.work(sheet, values)
		}
		if err != nil {
			sheet.Fault = blame(example.Fields[0].Name, err)
		}
		return sheet, nil
	}
	return nil, fmt.Errorf("there is no example %.40q", id)
}

func (e Example) complete(given Values) (Values, error) {
	values := Values{}
	for _, field := range e.Fields {
		value, found := given[field.Name]
		switch {
		case !found:
			value = field.Value
		case len(value) > maxFieldBytes:
			return nil, faultf(field.Name, "the workbench reads at most %d KiB here; the treeling command takes more", maxFieldBytes>>10)
		case field.Choices != nil && !slices.Contains(field.Choices, value):
			return nil, faultf(field.Name, "choose one of %s", strings.Join(field.Choices, ", "))
		}
		values[field.Name] = strings.TrimPrefix(value, "\ufeff")
	}
	return values, nil
}

func faultf(field, format string, args ...any) *Fault {
	return &Fault{Field: field, Message: fmt.Sprintf(format, args...)}
}

// blame lays an error on a field, unless it already names one.
func blame(field string, err error) *Fault {
	if fault := new(Fault); errors.As(err, &fault) {
		return fault
	} else if at := new(lines.Error); errors.As(err, &at) {
		return &Fault{field, at.Line, at.Err.Error()}
	}
	return &Fault{Field: field, Message: err.Error()}
}

// read gives a field to one of the toolkits' readers.
func read[T any](v Values, field string, reader func(io.Reader) (T, error)) (T, error) {
	value, err := reader(strings.NewReader(v[field]))
	if err != nil {
		return value, blame(field, err)
	}
	return value, nil
}

func (v Values) words(field string) ([]string, error) {
	words := strings.Fields(v[field])
	return words, checkLength(field, words)
}

func checkLength(field string, words []string) error {
	if len(words) == 0 || len(words) > maxWords {
		return faultf(field, "the workbench takes from 1 to %d words, not %d", maxWords, len(words))
	}
	return nil
}

func (s *Step) row(cells ...string) { s.Rows = append(s.Rows, Row{Cells: cells}) }

// add cuts steps down to what a page can show.
func (s *Sheet) add(steps ...Step) {
	for _, step := range steps {
		if len(step.Rows) > maxRows {
			step.Cut += fmt.Sprintf("Only the first %d of %d rows are shown. ", maxRows, len(step.Rows))
			step.Rows = step.Rows[:maxRows]
		}
		for _, row := range step.Rows {
			for i := range row.Cells {
				row.Cells[i] = shorten(row.Cells[i])
			}
		}
		if strings.Count(step.DOT, "\n") > maxDrawn || len(step.DOT) > maxDOTBytes {
			step.DOT, step.Cut = "", step.Cut+"The figure is too large to draw here."
		}
		s.Steps = append(s.Steps, step)
	}
}

func shorten(text string) string {
	if short := fmt.Sprintf("%.*s", maxCell, text); short != text {
		return short + "…"
	}
	return text
}

// fraction writes a weight as a small fraction if it is one, so that it can be checked by hand.
func fraction(weight float64) string {
	for below := 2.0; below <= 1000 && weight != math.Round(weight) && weight < 1000; below++ {
		if above := weight * below; math.Abs(above-math.Round(above)) < 1e-12*above {
			if math.Mod(math.Round(above), below) != 0 {
				return fmt.Sprintf("%.0f/%.0f", above, below)
			}
			break
		}
	}
	return fmt.Sprintf("%.4g", weight)
}

func count[N int | float64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	} else if math.IsInf(float64(n), 1) {
		return "infinitely many " + noun + "s"
	}
	return fmt.Sprintf("%.10g %ss", float64(n), noun)
}

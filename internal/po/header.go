package po

import (
	"regexp"
	"strconv"
	"strings"
)

// Setting returns the value of a line of the header, or "".
func (f *File) Setting(name string) string {
	if f.Header == nil {
		return ""
	}
	for line := range strings.Lines(f.Header.Forms[0].Value) {
		if key, value, _ := strings.Cut(line, ":"); strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// Languages returns those that the header states. It seldom states the source.
func (f *File) Languages() (source, target string) {
	return f.Setting("X-Source-Language"), f.Setting("Language")
}

var (
	formCount    = regexp.MustCompile(`nplurals\s*=\s*([1-9])\b`)
	singularForm = regexp.MustCompile(`\bn\s*==\s*1\s*\)?\s*\?\s*(\d)`)
)

// Plurals reads a Plural-Forms setting: how many forms there are, or 0; and
// which is for one thing, or -1 if a single form serves for any number.
func Plurals(setting string) (count, singular int) {
	if match := formCount.FindStringSubmatch(setting); match != nil {
		count, _ = strconv.Atoi(match[1])
	}
	if count == 1 {
		return 1, -1
	}
	if match := singularForm.FindStringSubmatch(setting); match != nil {
		singular, _ = strconv.Atoi(match[1])
	}
	return count, singular
}

package document

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/lines"
	"github.com/treeling-mt/treeling/core/table"
	"github.com/treeling-mt/treeling/internal/po"
)

// A catalogue is a PO file that is being filled.
type catalogue struct {
	Translator
	*po.File
	lineEnd, header string
	edits           []edit
}

// PO fills the empty translations of a gettext catalogue or template, and marks them fuzzy.
func (t Translator) PO(data string) (string, error) {
	file, err := po.Parse(data)
	if err != nil {
		return "", err
	} else if err := t.checkLanguages(file.Languages()); err != nil {
		return "", err
	}
	c := catalogue{Translator: t, File: file, lineEnd: lineEndOf(file.Text)}
	if file.Header != nil {
		c.header = file.Header.Forms[0].Value
	}
	for _, e := range file.Entries {
		if err := c.fill(e); err != nil {
			return "", &lines.Error{Line: e.Line, Err: err}
		}
	}
	if len(c.edits) == 0 {
		return data, nil
	}
	if c.Setting("Language") == "" {
		c.set("Language", strings.ReplaceAll(t.To, "-", "_"))
	}
	if declared := po.Charset.FindStringSubmatch(c.header); declared != nil && declared[1] != "CHARSET" {
		if encoded, err := file.Encoding.NewEncoder().String(c.text()); err == nil {
			return encoded, nil
		}
	}
	// The file names no encoding, or one that lacks some of the new letters.
	c.set("Content-Type", "text/plain; charset=UTF-8")
	return c.text(), nil
}

func (c *catalogue) fill(e *po.Entry) error {
	if !slices.ContainsFunc(e.Forms, func(f *po.Field) bool { return f.Value == "" }) || e.ID.Value == "" || creditsTranslators(e) {
		return nil
	}
	count, singular := len(e.Forms), 0
	if e.Plural != nil {
		var err error
		if count, singular, err = c.plurals(); err != nil {
			return err
		}
	}
	isFormat := slices.ContainsFunc(e.Flags, func(flag string) bool { return slices.Contains(percentFormats, flag) })
	var added string
	for i := range count {
		if i < len(e.Forms) && e.Forms[i].Value != "" {
			continue
		}
		source, keyword := e.ID, "msgstr"
		if e.Plural != nil {
			if keyword = fmt.Sprintf("msgstr[%d]", i); i != singular {
				source = e.Plural
			}
		}
		translation, err := c.translateMessage(source.Value, isFormat)
		if err != nil {
			return err
		}
		if field := po.Format(keyword, translation, c.lineEnd); i < len(e.Forms) {
			c.edits = append(c.edits, edit{e.Forms[i].Start, e.Forms[i].End, field})
		} else {
			added += c.lineEnd + field
		}
	}
	// A template has two forms, whatever the language needs.
	last := len(e.Forms) - 1
	for last >= count && e.Forms[last].Value == "" {
		last--
	}
	c.edits = append(c.edits, edit{e.Forms[last].End, e.Forms[len(e.Forms)-1].End, added})
	if len(e.Flags) == 0 {
		c.edits = append(c.edits, edit{e.FlagsAt, e.FlagsAt, "#, fuzzy" + c.lineEnd})
	} else if !e.Fuzzy() {
		c.edits = append(c.edits, edit{e.FlagsAt, e.FlagsAt, " fuzzy,"})
	}
	return nil
}

var percentFormats = []string{"c-format", "objc-format", "python-format", "php-format", "perl-format", "javascript-format", "ruby-format", "go-format", "awk-format", "lua-format"}

// creditsTranslators reports the messages that GNOME and KDE have translators answer with their names.
func creditsTranslators(e *po.Entry) bool {
	return e.ID.Value == "translator-credits" || e.Context != nil && strings.HasSuffix(e.Context.Value, " OF TRANSLATORS")
}

var pluralForms = map[string]string{
	"en es de it nl pt sv da nb fi el hu bg ca": "nplurals=2; plural=(n != 1);",
	"fr":          "nplurals=2; plural=(n > 1);",
	"ja ko zh vi": "nplurals=1; plural=0;",
}

// plurals reads the header's plural forms, and gives a template those of the language.
func (c *catalogue) plurals() (count, singular int, err error) {
	if count, singular = po.Plurals(c.Setting("Plural-Forms")); count > 0 {
		return count, singular, nil
	}
	for languages, setting := range pluralForms {
		if found, _ := table.Find(strings.Fields(languages), c.To); found >= 0 {
			c.set("Plural-Forms", setting)
			count, singular = po.Plurals(setting)
			return count, singular, nil
		}
	}
	return 0, 0, errors.New("the header has no Plural-Forms: make the file with msginit --locale " + c.To)
}

func (c *catalogue) set(name, value string) {
	line := name + ": " + value + "\n"
	if at := regexp.MustCompile(`(?im)^` + name + `:.*\n?`).FindStringIndex(c.header); at != nil {
		c.header = c.header[:at[0]] + line + c.header[at[1]:]
	} else if c.header == "" || strings.HasSuffix(c.header, "\n") {
		c.header += line
	} else {
		c.header += "\n" + line
	}
}

func (c *catalogue) text() string {
	var header edit
	if field := po.Format("msgstr", c.header, c.lineEnd); c.Header == nil {
		header.text = `msgid ""` + c.lineEnd + field + c.lineEnd + c.lineEnd
	} else if old := c.Header.Forms[0]; old.Value != c.header {
		header = edit{old.Start, old.End, field}
	}
	return apply(c.Text, append([]edit{header}, c.edits...))
}

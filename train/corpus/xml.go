package corpus

import (
	"fmt"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/treeling-mt/treeling/core/table"
	"github.com/treeling-mt/treeling/internal/xliff"
	"github.com/treeling-mt/treeling/internal/xmltree"
)

// languageList collects the first few languages that a file states, for a message.
type languageList []string

func (l *languageList) add(tags ...string) {
	for _, tag := range tags {
		if len(*l) < 8 && !slices.Contains(*l, tag) {
			*l = append(*l, tag)
		}
	}
}

func readTMX(c *Corpus, data, from, to string) error {
	text, _, err := xmltree.Decode(data)
	if err != nil {
		return err
	}
	var stated languageList
	matched := false
	err = xmltree.Each(text, "tmx", []string{"tu"}, func(unit *xmltree.Node) error {
		variants := unit.All("tuv")
		tags := make([]string, len(variants))
		for i, variant := range variants {
			tags[i] = variant.Attribute("lang")
		}
		stated.add(tags...)
		var sides [2]int
		for i, language := range []string{from, to} {
			var rival int
			if sides[i], rival = table.Find(tags, language); rival >= 0 {
				return fmt.Errorf("%s could be %s or %s: name one of them", language, tags[sides[i]], tags[rival])
			}
		}
		if sides[0] < 0 || sides[1] < 0 || sides[0] == sides[1] {
			c.skip(unit.Line, "a language missing")
			return nil
		}
		matched = true
		c.add(unit.Line, plain(variants[sides[0]].First("seg")), plain(variants[sides[1]].First("seg")))
		return nil
	})
	if err == nil && !matched && len(stated) > 0 {
		return wrongLanguages(stated, from, to)
	}
	return err
}

func readXLIFF(c *Corpus, data, from, to string) error {
	text, _, err := xmltree.Decode(data)
	if err != nil {
		return err
	}
	var stated languageList
	matched := false
	err = xliff.Each(text, func(u xliff.Unit) error {
		stated.add(u.From, u.To)
		fits, reversed := direction(u.From, u.To, from, to)
		matched = matched || fits
		switch state, detail := u.State(); {
		case !fits:
			c.skip(u.Line, "other languages")
		case u.Locked():
			c.skip(u.Line, `translate="no"`)
		case state == "new" || state == "needs-translation" || state == "initial":
			c.skip(u.Line, "the state "+state)
		case state == "needs-review-translation" && detail == xliff.MachineQualifier || state == "translated" && detail == xliff.MachineSubState:
			c.skip(u.Line, "a machine's translation that awaits review")
		default:
			for _, s := range u.Segments() {
				c.addTurned(reversed, u.Line, plain(s.Source), plain(s.Target))
			}
		}
		return nil
	})
	if err == nil && !matched && len(stated) > 0 {
		return wrongLanguages(stated, from, to)
	}
	return err
}

// plain returns the text of a segment of TMX or XLIFF, without its inline codes.
func plain(segment *xmltree.Node) string {
	var text []byte
	parted := false // by a code that stands alone, such as a line break
	var walk func(*xmltree.Node)
	walk = func(n *xmltree.Node) {
		switch n.Name {
		case "":
			last, _ := utf8.DecodeLastRune(text)
			if first, _ := utf8.DecodeRuneInString(n.Text); parted && isSpaced(first) && (isSpaced(last) || unicode.Is(unicode.Terminal_Punctuation, last)) {
				text = append(text, ' ')
			}
			text, parted = append(text, n.Text...), false
		case "cp":
			if code, err := strconv.ParseInt(n.Attribute("hex"), 16, 32); err == nil {
				text = utf8.AppendRune(text, rune(code))
			}
		case "ph", "x":
			parted = true
		case "bpt", "ept", "it", "ut": // these hold the original's markup
		default:
			for _, child := range n.Children {
				walk(child)
			}
		}
	}
	if segment != nil {
		walk(segment)
	}
	return string(text)
}

// isSpaced reports the letters of scripts that put spaces between words.
func isSpaced(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

package scfg

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// mosesINI reads a moses.ini, or the lines of its [weight] section alone.
type mosesINI struct {
	*Config
	section string
	kinds   map[string]int // how many features of each there were
	spans   []int
}

func newMosesINI(c *Config) *mosesINI {
	c.System = Moses
	return &mosesINI{Config: c, section: "weight", kinds: map[string]int{}}
}

func (m *mosesINI) readLine(line string) error {
	line, _, _ = strings.Cut(line, " #")
	if line[0] == '[' && line[len(line)-1] == ']' {
		if m.section = strings.ToLower(line[1 : len(line)-1]); m.section == "ttable-file" || m.section == "weight-t" {
			return errors.New("this moses.ini is in the format from before Moses 2: convert it with convert-moses-ini-to-v2.perl")
		}
		return nil
	}
	switch m.section {
	case "feature":
		return m.addFeature(strings.Fields(line))
	case "weight":
		return m.addWeights(line)
	case "weight-file":
		m.WeightFiles = append(m.WeightFiles, line)
	case "max-chart-span":
		span, err := count(m.section, line)
		m.spans = append(m.spans, span)
		return err
	}
	return nil
}

// addWeights names those of a table Name_0, Name_1 and so on, and a lone weight Name.
func (m *mosesINI) addWeights(line string) error {
	name, rest, found := strings.Cut(line, "=")
	if !found {
		return m.Weights.readLine(line)
	}
	name = strings.TrimSpace(name)
	values := strings.Fields(rest)
	if len(values) == 0 {
		return fmt.Errorf("%s has no weight", name)
	} else if len(values) == 1 {
		return m.Weights.set(name, values[0])
	}
	for i, value := range values {
		if err := m.Weights.set(name+"_"+strconv.Itoa(i), value); err != nil {
			return err
		}
	}
	return nil
}

func (m *mosesINI) addFeature(fields []string) (err error) {
	kind := fields[0]
	settings := map[string]string{"name": kind + strconv.Itoa(m.kinds[kind])}
	m.kinds[kind]++
	for _, field := range fields[1:] {
		key, value, _ := strings.Cut(field, "=")
		settings[key] = value
	}
	if m.Functions == nil {
		m.Functions, m.RulesPerSource = map[string]string{}, defaultRulesPerSource
	}
	component := Component{Name: settings["name"], Path: settings["path"]}
	switch kind {
	case "PhraseDictionaryMemory", "PhraseDictionaryScope3":
		m.Tables = append(m.Tables, component)
		if limit, ok := settings["table-limit"]; ok && len(m.Tables) == 1 {
			m.RulesPerSource, err = count("table-limit", limit)
		}
	case "KENLM", "SRILM", "IRSTLM":
		m.LanguageModels = append(m.LanguageModels, component)
	case "WordPenalty", "UnknownWordPenalty", "PhrasePenalty", "InputFeature":
		m.Functions[kind] = component.Name
		return nil
	case "Distortion", "LexicalReordering":
		m.Notes = append(m.Notes, component.Name+" is left out: phrases are translated in the order of the input")
		return nil
	default:
		return fmt.Errorf("the feature %s is not supported; tables and language models are read from text", kind)
	}
	if component.Path == "" {
		return fmt.Errorf("%s has no path", component.Name)
	}
	if slices.ContainsFunc([]string{"factor", "input-factor", "output-factor"}, func(key string) bool { return strings.Trim(settings[key], "0") != "" }) {
		return fmt.Errorf("%s reads other factors than 0, which is not supported", component.Name)
	}
	return err
}

func (m *mosesINI) finish() error {
	for i := range min(len(m.spans), len(m.Tables)) {
		m.Tables[i].MaxSpan = m.spans[i]
	}
	isTable := map[string]bool{}
	for _, t := range m.Tables {
		isTable[t.Name] = true
	}
	for name, weight := range maps.Clone(m.Weights) {
		if isTable[name] || strings.TrimRight(name, "0123456789") == MosesTable {
			delete(m.Weights, name)
			m.Weights[name+"_0"] = weight
		}
	}
	return nil
}

// MosesTable and a number from 0 is the usual name of a table.
const MosesTable = "TranslationModel"

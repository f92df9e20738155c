package scfg

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// settingKey returns what stands before "=" as Joshua compares it: without case, hyphens or underscores.
func settingKey(line string) string {
	key, _, found := strings.Cut(line, "=")
	if !found {
		return ""
	}
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(key), "-", ""), "_", ""))
}

func isJoshuaSetting(line string) bool {
	_, value, _ := strings.Cut(line, "=")
	_, notNumber := number(strings.TrimSpace(value))
	return notNumber != nil && slices.Contains([]string{"tm", "lm", "featurefunction", "weightsfile"}, settingKey(line))
}

func (c *Config) startJoshua() {
	c.System, c.Functions, c.RulesPerSource = Joshua, map[string]string{}, defaultRulesPerSource
	c.Conventions.Distinct = true
}

// readJoshuaLine reads a setting, which has "=", or a weight.
func (c *Config) readJoshuaLine(line string) (err error) {
	written, value, isSetting := strings.Cut(line, "=")
	if !isSetting {
		return c.Weights.readLine(line)
	}
	written, value = strings.TrimSpace(written), strings.TrimSpace(value)
	switch key, to := settingKey(line), &c.Conventions; key {
	case "tm":
		return c.addJoshuaTable(strings.Fields(value))
	case "lm": // type, order, two flags, ceiling, file
		fields := strings.Fields(value)
		if len(fields) != 6 {
			return errors.New(`a language model is "lm = TYPE ORDER false false CEILING FILE"`)
		}
		c.addJoshuaLanguageModel(fields[5])
	case "featurefunction":
		return c.addJoshuaFunction(strings.Fields(value))
	case "weightsfile":
		c.WeightFiles = append(c.WeightFiles, value)
	case "goalsymbol":
		to.Goal = strings.Trim(value, "[]")
	case "defaultnonterminal":
		to.CopyLabel = strings.Trim(value, "[]")
	case "markoovs":
		if to.CopySuffix = ""; isTrue(value) {
			to.CopySuffix = "_OOV"
		}
	case "useuniquenbest":
		to.Distinct = isTrue(value)
	case "topn":
		to.NBest, err = count(written, value)
	case "maxlen":
		to.MaxWords, err = count(written, value)
	case "numtranslationoptions":
		c.RulesPerSource, err = count(written, value)
	case "search", "oovlist", "trueoovsonly", "lowercase", "segmentoovs":
		if value != "" && value != "cky" && !strings.EqualFold(value, "false") {
			return fmt.Errorf("%s = %s is not supported", written, value)
		}
	case "poplimit", "outputformat", "threads", "numparalleldecoders", "includealignindex", "latticedecoding", "parse":
	default:
		if joshuaWeight.MatchString(line) || strings.HasSuffix(key, "penalty") || key == "sourcepath" {
			return c.Weights.readLine(line)
		}
		c.Notes = append(c.Notes, fmt.Sprintf("the setting %q is passed over", written))
	}
	return err
}

func isTrue(value string) bool { return strings.EqualFold(value, "true") }

func count(name, value string) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%s is a whole number, not %q", name, value)
	}
	return n, nil
}

// option returns what follows a name, such as -path.
func option(fields []string, name string) string {
	if i := slices.Index(fields, name); i >= 0 && i+1 < len(fields) {
		return fields[i+1]
	}
	return ""
}

func (c *Config) addJoshuaTable(fields []string) error {
	owner, span, path := option(fields, "-owner"), option(fields, "-maxspan"), option(fields, "-path")
	if len(fields) == 4 && path == "" {
		owner, span, path = fields[1], fields[2], fields[3]
	}
	maxSpan, err := strconv.Atoi(span)
	if err != nil || owner == "" || path == "" {
		return errors.New(`a table is "tm = TYPE OWNER SPAN FILE" or "tm = TYPE -owner OWNER -maxspan SPAN -path FILE"`)
	}
	c.Tables = append(c.Tables, Component{"tm_" + owner, path, maxSpan})
	return nil
}

func (c *Config) addJoshuaLanguageModel(path string) {
	c.LanguageModels = append(c.LanguageModels, Component{Name: "lm_" + strconv.Itoa(len(c.LanguageModels)), Path: path})
}

func (c *Config) addJoshuaFunction(fields []string) error {
	if len(fields) == 0 {
		return errors.New("the feature function has no name")
	}
	switch name := fields[0]; name {
	case "LanguageModel", "StateMinimizingLanguageModel":
		if option(fields, "-lm_file") == "" || slices.Contains(fields, "-class_map") {
			return errors.New("a language model needs -lm_file, and cannot have a -class_map")
		}
		c.addJoshuaLanguageModel(option(fields, "-lm_file"))
	case "WordPenalty", "OOVPenalty", "SourcePath":
		c.Functions[name] = name
	case "PhrasePenalty":
		c.Functions[name], c.PenalisedTable = name, "tm_pt"
		if owner := option(fields, "-owner"); owner != "" {
			c.PenalisedTable = "tm_" + owner
		}
	default:
		return fmt.Errorf("the feature function %s is not supported", name)
	}
	return nil
}

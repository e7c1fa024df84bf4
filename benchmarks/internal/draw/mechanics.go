package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// An example is the name of a built-in example that has a mechanic of its own.
type example string

// write gives the mechanic a drawn group, or if it has none a larger input, and the default trials.
func (e example) write(d *drawer) (string, error) {
	text, _ := scenarios.Example(string(e))
	s, err := scenarios.Parse(string(e), text, "")
	if err != nil {
		return "", err
	}
	sheet := sheetLike(s)
	s, err = s.With(scenarios.Put("", "expect"), scenarios.Put("", "trials"), scenarios.Put("", "group"))
	if err != nil {
		return "", err
	}
	if sheet == "" {
		return withLargerInput(s, d.scale).YAML()
	}
	yaml, err := s.YAML()
	return yaml + d.group(sheet, usualMembers*d.scale), err
}

// sheetLike is a template for a member, each of whose inputs is that of someone in the scenario.
func sheetLike(s *scenarios.Scenario) string {
	var keys []string
	values := map[string][]string{}
	for _, setting := range s.Settings() {
		key := setting.Field.Key
		if !strings.HasPrefix(setting.Path, "group.") || slices.Contains([]string{"name", "count", "role"}, key) {
			continue
		}
		if values[key] == nil {
			keys = append(keys, key)
		}
		values[key] = append(values[key], setting.Value)
	}
	var inputs []string
	for _, key := range keys {
		inputs = append(inputs, fmt.Sprintf("%s: $(%s)", key, strings.Join(values[key], "|")))
	}
	return strings.Join(inputs, ", ")
}

// withLargerInput multiplies the first number among the action's inputs, as far as the limits allow.
func withLargerInput(s *scenarios.Scenario, scale int) *scenarios.Scenario {
	for _, setting := range s.Settings() {
		now, _ := strconv.Atoi(setting.Value) // anything else is passed over, as 0 is
		if now <= 0 || setting.Field.Type != model.Whole || !strings.HasPrefix(setting.Path, "action.") {
			continue
		}
		for next := min(now*scale, setting.Field.Max); next > now; next /= 2 {
			larger, err := s.With(scenarios.Put(strconv.Itoa(next), scenarios.SplitPath(setting.Path)...))
			if err == nil && study.Validate(larger, "") == nil {
				return larger
			}
		}
	}
	return s
}

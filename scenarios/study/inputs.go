package study

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// Limits on the values that Solve tries.
const (
	maxValues   = 1000
	usualValues = 200
)

// opponentPath is the input that best stands for the opposition's strength: the
// first that a game names, and that shows in how the rolls are made.
func opponentPath(s *scenarios.Scenario) string {
	settings := s.Settings()
	var fallbacks []string
	for _, game := range s.Format().Games() {
		for _, path := range game.Opposition {
			for _, setting := range settings {
				if isStrength(setting, "action."+path) && showsInRolls(s, setting) {
					return setting.Path
				}
			}
		}
		if game.Difficulty != "" {
			fallbacks = append(fallbacks, game.Difficulty)
		}
	}
	for _, path := range append(fallbacks, "modifier") {
		for _, setting := range settings {
			if strings.HasSuffix(setting.Path, "action."+path) {
				return setting.Path
			}
		}
	}
	return "action.modifier"
}

// isStrength reports whether a setting is the number at a path in some action, or one that is given under it.
func isStrength(setting scenarios.Setting, path string) bool {
	if setting.Field.Type != model.Whole || setting.Field.Key == "count" || setting.Unlisted {
		return false
	}
	return strings.HasSuffix(setting.Path, path) || setting.Value != "" && strings.Contains(setting.Path, path+".")
}

func showsInRolls(s *scenarios.Scenario, setting scenarios.Setting) bool {
	workings := func(value int) []model.Working {
		setup, err := variant(s, Param{setting.Path, strconv.Itoa(value)}).build()
		if err != nil {
			return nil
		}
		return setup.Sheet.Workings
	}
	now, _ := strconv.Atoi(setting.Value) // one that is left out counts as 0
	now = max(now, setting.Field.Min+1)
	return !slices.Equal(workings(now), workings(now-1))
}

// derivedValue returns the present value of an opponent's strength that the scenario leaves to be worked out.
func derivedValue(s *scenarios.Scenario, path string) string {
	plays, _ := s.Plays() // running the scenario reports any problem
	for _, play := range plays {
		action, ok := play.Action.(model.Opposed)
		if !ok {
			continue
		}
		if input, opposed := action.Opposition(); opposed && scenarios.JoinPath(pathOf(play.Step, input)) == path {
			return input.Value
		}
	}
	return ""
}

// findSetting finds an input, also one that is left out or is one of several like
// members'. With no path, it finds the opponent's strength.
func findSetting(s *scenarios.Scenario, path string) (scenarios.Setting, error) {
	if path == "" {
		base, err := (&runner{report: &Report{}}).single(s)
		if err != nil {
			return scenarios.Setting{}, err
		}
		path = opponentPath(base)
	}
	settings := s.Settings()
	path = scenarios.JoinPath(s.FullPath(scenarios.SplitPath(path)))
	isIt := func(setting scenarios.Setting) bool { return model.FoldPath(setting.Path) == model.FoldPath(path) }
	if i := slices.IndexFunc(settings, isIt); i >= 0 {
		return settings[i], nil
	}
	// Otherwise it is the one input that setting it changes.
	probe, err := s.With(scenarios.Put("1", scenarios.SplitPath(path)...))
	if err != nil {
		return scenarios.Setting{}, err
	}
	changed := probe.Settings()
	i := slices.IndexFunc(changed, isIt)
	if i < 0 {
		i = slices.IndexFunc(changed, func(after scenarios.Setting) bool {
			wasOne := func(before scenarios.Setting) bool { return before.Path == after.Path && before.Value == "1" }
			return after.Value == "1" && !slices.ContainsFunc(settings, wasOne)
		})
	}
	if i >= 0 {
		return scenarios.Setting{Path: path, Field: changed[i].Field}, nil
	}
	if _, err := probe.Plays(); err != nil {
		return scenarios.Setting{}, err
	}
	return scenarios.Setting{}, fmt.Errorf("%s is not a number, a word or a yes or no, so it cannot be varied", path)
}

// valuesOf lists the values of an input to try.
func (r *runner) valuesOf(setting scenarios.Setting, span string) ([]string, error) {
	f := setting.Field
	// The values are the whole numbers from low to high, divided by scale.
	low, high := f.Min, f.Max
	scale := 1.0
	switch {
	case f.Type == model.Flag:
		return []string{"false", "true"}, nil
	case f.Type == model.Word:
		return f.Choices(), nil
	case f.Type == model.Probability:
		low, high = 0, 100
		scale = 100
	case span == "" && high-low > usualValues:
		now, _ := strconv.Atoi(setting.Value) // one that is left out counts as 0
		low = max(low, now-usualValues/2)
		high = min(high, low+usualValues)
		r.note(fmt.Sprintf("Only the values from %d to %d were tried; --range gives others.", low, high))
	}
	if span != "" {
		from, to, err := scenarios.ParseRange(span)
		if err != nil {
			return nil, fmt.Errorf("the range %q %w", span, err)
		}
		low = int(math.Ceil(max(from.Value*scale-rounding, float64(low))))
		high = int(math.Floor(min(to.Value*scale+rounding, float64(high))))
	}
	if high < low || high-low >= maxValues {
		const format = "the range %q must hold from 1 to %d values that %s can have"
		return nil, fmt.Errorf(format, span, maxValues, setting.Path)
	}
	var values []string
	for value := low; value <= high; value++ {
		values = append(values, strconv.FormatFloat(float64(value)/scale, 'f', -1, 64))
	}
	return values, nil
}

// Vary returns the scenario with a sweep of one input over values near its
// own. With no path, it is the opponent's strength.
func Vary(s *scenarios.Scenario, path string) (*scenarios.Scenario, error) {
	const reach = 4
	setting, err := findSetting(s, path)
	if err != nil {
		return nil, err
	}
	if setting.Value == "" {
		setting.Value = derivedValue(s, setting.Path)
	}
	span := ""
	if setting.Field.Type == model.Whole {
		now, _ := strconv.Atoi(setting.Value) // one that is left out counts as 0
		low := max(now-reach, setting.Field.Min)
		span = fmt.Sprintf("%d..%d", low, low+2*reach)
	}
	values, err := (&runner{}).valuesOf(setting, span)
	if err != nil {
		return nil, err
	}
	if setting.Field.Type == model.Probability {
		values = []string{"0%..100% by 10%"}
	}
	return s.With(scenarios.Put("", "sweep"), scenarios.PutList(values, "sweep", setting.Path))
}

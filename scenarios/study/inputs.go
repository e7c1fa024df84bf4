package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// Limits on the values that Solve tries.
const (
	maxValues   = 1000
	usualValues = 200
)

// findSetting finds an input, also one that is left out or is one of several like members'.
// One that is worked out from others has that value, and one for every step has the first's.
func findSetting(s *scenarios.Scenario, path string) (scenarios.Setting, error) {
	first := s.InSteps(path)[0]
	setting, err := declaredSetting(s, first)
	if err != nil {
		return setting, err
	}
	if setting.Value == "" || setting.Unlisted {
		setting.Value = cmp.Or(derivedValue(s, setting.Path), setting.Value)
	}
	switch shared := s.Recurring().Shared(setting.Path); {
	case first != path:
		setting.Path = path
	case shared != setting.Path && !canDiffer(s, setting):
		setting.Path = shared
	}
	return setting, nil
}

// canDiffer reports whether one step can have a value of its own for a recurring opponent's input. Health cannot.
func canDiffer(s *scenarios.Scenario, setting scenarios.Setting) bool {
	if setting.Field.Type != model.Whole || setting.Value == "" {
		return true
	}
	less, more := neighbours(setting.Field, setting.Value)
	_, err := variant(s, Param{setting.Path, cmp.Or(more, less)}).build()
	return err == nil
}

// derivedValue returns the value that a game works out for an input that is not written, if any.
func derivedValue(s *scenarios.Scenario, path string) string {
	plays, err := s.Plays()
	if err != nil {
		return "" // running the scenario reports it
	}
	var known []Param
	for _, r := range ratingsOf(s, plays) {
		known = append(known, Param{r.path, r.Value})
	}
	for _, play := range plays {
		if action, ok := play.Action.(model.Opposed); ok {
			if opposition, ok := action.Opposition(); ok {
				known = append(known, paramsOf(play.Step, opposition.Input)...)
			}
		}
	}
	for derived, values := range s.Review().Derived {
		if len(values) == 1 {
			known = append(known, Param{derived, strconv.Itoa(values[0])})
		}
	}
	for _, p := range known {
		if model.FoldPath(p.Path) == model.FoldPath(path) {
			return p.Value
		}
	}
	return ""
}

func declaredSetting(s *scenarios.Scenario, path string) (scenarios.Setting, error) {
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
	if _, err := probe.Plays(); err != nil && !s.Label(path).IsFreeForm() {
		return scenarios.Setting{}, err
	}
	const format = "%s is not a number, a word or a yes or no, so it cannot be varied; " +
		"to set some of its values side by side, list them in a sweep"
	return scenarios.Setting{}, fmt.Errorf(format, path)
}

// valuesOf lists the values of an input to try, with a note if it has too many to list them all.
func (r *runner) valuesOf(setting scenarios.Setting, span string) (values []string, cutNote string, err error) {
	f := setting.Field
	// The values are the whole numbers from low to high, divided by scale.
	low, high := f.Min, f.Max
	scale := 1.0
	switch {
	case f.Type == model.Flag:
		return []string{"false", "true"}, "", nil
	case f.Type == model.Word:
		return f.Choices(), "", nil
	case f.Type == model.Probability:
		low, high = 0, 100
		scale = 100
	case span == "" && high-low > usualValues:
		now, _ := strconv.Atoi(setting.Value) // one that is left out counts as 0
		low = max(low, now-usualValues/2)
		high = min(high, low+usualValues)
		const format = "Only the values from %d to %d were tried; %s gives others."
		cutNote = fmt.Sprintf(format, low, high, r.terms.Option("range"))
	}
	if span != "" {
		from, to, err := scenarios.ParseRange(withDots(span))
		if err != nil {
			return nil, "", fmt.Errorf("the range %q %w", span, err)
		}
		low = int(math.Ceil(max(from.Value*scale-rounding, float64(low))))
		high = int(math.Floor(min(to.Value*scale+rounding, float64(high))))
	}
	if high < low || high-low >= maxValues {
		const format = "the range %q must hold from 1 to %d values that %s can have"
		return nil, "", fmt.Errorf(format, span, maxValues, r.report.InputName(setting.Path))
	}
	for value := low; value <= high; value++ {
		values = append(values, strconv.FormatFloat(float64(value)/scale, 'f', -1, 64))
	}
	return values, cutNote, nil
}

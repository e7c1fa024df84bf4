package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/benchmarks/internal/draw"
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// BenchmarkDrawn puts every question to every drawn scenario. That takes hours, so unless
// -only says which to time, it takes them in an order drawn from the seed until -budget is spent.
func BenchmarkDrawn(b *testing.B) {
	begin(b)
	drawn, err := draw.Scenarios(*seed)
	must(b, err)
	var all []workload
	for _, scenario := range drawn {
		if mayBeWanted(b, scenario.Name) && (!testing.Short() || strings.HasSuffix(scenario.Name, "/usual")) {
			all = append(all, questionsAbout(b, scenario)...)
		}
	}
	rand.New(rand.NewPCG(*seed, 4)).Shuffle(len(all), reflect.Swapper(all))
	p := newProduct(b)
	deadline := time.Now().Add(*budget)
	if testing.Short() {
		deadline = time.Now().Add(*budget / 20)
	}
	for _, w := range all {
		if only.String() != "" || time.Now().Before(deadline) {
			p.measure(b, w)
		}
	}
}

// questionsAbout lists each question that has a command: with its typical options alone,
// and then with each further option that the page offers for the scenario.
func questionsAbout(t testing.TB, scenario draw.Scenario) []workload {
	s := parse(t, scenario.YAML)
	yaml := scenario.YAML + expectation(t, s)
	subject := study.NewSubject(s)
	var all []workload
	for _, q := range report.Questions() {
		about := q.Describe()
		if about.PageOnly || about.Takes == study.Rolls {
			continue
		}
		plain := workload{name: scenario.Name + "/" + about.Name, yaml: yaml, question: q, mayRefuse: true}
		for _, option := range q.Options() {
			if option.Typical != "" {
				plain = plain.with(option.Name, typical(option, s))
			}
		}
		all = append(all, plain)
		if !q.Offered(subject, nil) {
			continue
		}
		for _, control := range q.Controls(subject, nil).All {
			_, isOwn := study.FindOption(q.OwnOptions(), control.Name)
			if value := valueToTry(control); isOwn && control.Typical == "" && value != "" {
				w := plain.with(control.Name, value)
				w.name += "-" + control.Name
				all = append(all, w)
			}
		}
	}
	return all
}

// typical fits an option's typical value to a drawn scenario. A path goes to a mission's first
// step, and a number without its percent sign does for a measure as well as a chance.
func typical(option study.Option, s *scenarios.Scenario) string {
	if s.Has("steps") && strings.HasPrefix(option.Typical, "action.") {
		return "steps.s1." + option.Typical
	}
	return strings.TrimSuffix(option.Typical, "%")
}

// usualNumbers are what people give for some options. Any other number is a tenth of its greatest.
var usualNumbers = map[string]int{"willpower": 3, "max": 12}

// valueToTry returns a value for an option, or nothing if its declaration suggests none.
func valueToTry(control *study.Control) string {
	switch {
	case control.Type == model.Flag:
		return "true"
	case len(control.Choices) > 0:
		return control.Choices[len(control.Choices)/2].Value
	case control.Type == model.Whole:
		return strconv.Itoa(cmp.Or(usualNumbers[control.Name], max(control.Min, control.Max/10)))
	}
	return ""
}

// expectation is a line of YAML that gives check the headline to judge.
func expectation(t testing.TB, s *scenarios.Scenario) string {
	setup, err := s.Build()
	must(t, err)
	headline := resultNamed(t, setup.Sheet, setup.Sheet.Headline)
	if headline.Measure {
		return fmt.Sprintf("expect: {%s.mean: 0..1000}\n", headline.Name)
	}
	return fmt.Sprintf("expect: {%s: 50%%..80%%}\n", headline.Name)
}

func resultNamed(t testing.TB, sheet *model.Sheet, name string) model.Result {
	i := slices.IndexFunc(sheet.Results, func(r model.Result) bool { return r.Name == name })
	if i < 0 {
		t.Fatalf("there is no result called %q", name)
	}
	return sheet.Results[i]
}

func parse(t testing.TB, yaml string) *scenarios.Scenario {
	s, err := scenarios.Parse("benchmark", []byte(yaml), "")
	must(t, err)
	return s
}

func build(t testing.TB, yaml string) *model.Sheet {
	setup, err := parse(t, yaml).Build()
	must(t, err)
	return setup.Sheet
}

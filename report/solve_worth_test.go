package report_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// These tests read answers as a user's script would: from the JSON alone.

// A reading is a chance, a mean or a difference. Only one of P, Mean and Value is given.
type reading struct{ P, Mean, Value, Low, High float64 }

func (r reading) value() float64 { return r.P + r.Mean + r.Value }

type readResult struct {
	Params            map[string]any
	Trials            int64
	Chances, Measures map[string]reading
}

func (r readResult) figure(goal string) (reading, bool) {
	if f, ok := r.Chances[goal]; ok {
		return f, true
	}
	f, ok := r.Measures[goal]
	return f, ok
}

type readSide struct {
	Value      any
	Difference *reading
}

type readLever struct {
	Path, Label, Group string
	Value              any
	Less, More         *readSide
	Purchase           *struct {
		What, Side string
		Experience float64
	}
}

func (l readLever) bought() *readSide {
	if l.Purchase.Side == "less" {
		return l.Less
	}
	return l.More
}

type readAnswer struct {
	Answer, Goal string
	Lowest       bool
	Results      []readResult
	Levers       []readLever
	Solve        struct {
		Path       string
		Target     float64
		Nearest    any
		OutOfReach bool `json:"out_of_reach"`
	}
}

func readAnswerOf(t *testing.T, q report.Question, s *scenarios.Scenario, opts study.Options, values ...string) (
	readAnswer, *report.Document,
) {
	t.Helper()
	d, err := ask(t.Context(), q, s, opts, values...)
	if err != nil {
		t.Fatal(err)
	}
	var a readAnswer
	if err := json.Unmarshal([]byte(written(t, d, "json")), &a); err != nil {
		t.Fatal(err)
	}
	return a, d
}

// bothMethods has an exact answer's options, and a rough simulation's.
func bothMethods(r *rand.Rand) []study.Options {
	return []study.Options{
		{Method: study.Exact},
		{Method: study.Simulate, Trials: 3000 + r.Int64N(3000), Seed: new(r.Uint64N(1000))},
	}
}

// drawTarget returns the option for a target near the scenario's own figure or, now and then, out of reach.
func drawTarget(t *testing.T, s *scenarios.Scenario, r *rand.Rand) string {
	t.Helper()
	a, _ := readAnswerOf(t, report.Odds, s, study.Options{Trials: 1000})
	if mean, ok := a.Results[0].Measures[a.Goal]; ok {
		return fmt.Sprintf("target=%.2f", mean.Mean+4*r.Float64())
	}
	return fmt.Sprintf("target=%d%%", min(5+r.IntN(110), 100))
}

// ran returns what run gives for the goal, with the trials that a result had.
func ran(t *testing.T, s *scenarios.Scenario, opts study.Options, goal string, result readResult) float64 {
	t.Helper()
	opts.Trials = result.Trials
	opts.Goal = goal
	r, err := study.Run(t.Context(), s, opts)
	if err != nil {
		t.Fatalf("with %v: %v", result.Params, err)
	}
	return r.Results[0].Figure(goal).Value
}

// withSet applies params as --set does.
func withSet(t *testing.T, s *scenarios.Scenario, params map[string]any) *scenarios.Scenario {
	t.Helper()
	for path, value := range params {
		edit, err := scenarios.ParseEdit(fmt.Sprint(path, "=", value))
		if err == nil {
			s, err = s.With(edit)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// checkFigures holds the first result, and some others that are drawn, to what run gives.
func checkFigures(t *testing.T, s *scenarios.Scenario, opts study.Options, a readAnswer, r *rand.Rand) {
	t.Helper()
	const mostChecked = 6
	others := r.Perm(len(a.Results))
	for _, i := range append([]int{0}, others[:min(len(others), mostChecked)]...) {
		result := a.Results[i]
		if f, ok := result.figure(a.Goal); ok {
			if want := ran(t, withSet(t, s, result.Params), opts, a.Goal, result); !same(f.value(), want) {
				t.Errorf("by %s, %v has %v, and run gives %v", opts.Method, result.Params, f.value(), want)
			}
		}
	}
}

func same(a, b float64) bool { return math.Abs(a-b) < 1e-9*max(1, math.Abs(a)) }

// quotes reports whether a headline has a number that is a figure to the digits shown, or a bound on it.
func quotes(headline string, figure float64) bool {
	numbers := regexp.MustCompile(`([<>]?)(−?\d+(?:\.(\d+))?)(%| points)?`)
	for _, m := range numbers.FindAllStringSubmatch(headline, -1) {
		shown, _ := strconv.ParseFloat(strings.Replace(m[2], "−", "-", 1), 64)
		x := figure
		if m[4] != "" {
			x *= 100
		}
		rounded := math.Abs(shown-x) <= 0.5001*math.Pow10(-len(m[3]))
		if rounded || m[1] == "<" && x < shown || m[1] == ">" && x > shown {
			return true
		}
	}
	return false
}

func TestSolveGivesWhatRunGives(t *testing.T) {
	forDrawnScenarios(t, func(t *testing.T, s *scenarios.Scenario, r *rand.Rand) {
		for _, opts := range bothMethods(r) {
			a, d := readAnswerOf(t, report.Solution, s, opts, drawTarget(t, s, r))
			checkFigures(t, s, opts, a, r)
			file, err := d.Advised.YAMLFor(".")
			if err != nil {
				t.Fatal(err)
			}
			promised, _ := a.Results[0].figure(a.Goal)
			got := ran(t, parse(t, file), opts, a.Goal, readResult{Trials: opts.Trials})
			if !same(got, promised.value()) {
				t.Errorf("by %s, the file gives %v and not %v:\n%s", opts.Method, got, promised.value(), file)
			}
			if set, ok := a.Results[0].Params[a.Solve.Path]; ok && set != a.Solve.Nearest {
				t.Errorf("the nearest is %v, and the answer sets %v", a.Solve.Nearest, set)
			}
		}
	})
}

func TestSolveClaimsWhatItsFiguresShow(t *testing.T) {
	claimed := map[string]int{}
	forDrawnScenarios(t, func(t *testing.T, s *scenarios.Scenario, r *rand.Rand) {
		for _, opts := range bothMethods(r) {
			a, _ := readAnswerOf(t, report.Solution, s, opts, drawTarget(t, s, r))
			target := a.Solve.Target
			first, _ := a.Results[0].figure(a.Goal)
			if !quotes(a.Answer, first.value()) {
				t.Errorf("%q does not give %v", a.Answer, first.value())
			}
			for claim, holdsFor := range map[string]func(reading) bool{
				"the nearest to": func(f reading) bool {
					return math.Abs(f.value()-target)-math.Abs(first.value()-target) > noise(f, first)-1e-9
				},
				"gives over":  func(f reading) bool { return f.Low > target },
				"gives under": func(f reading) bool { return f.High < target },
				"makes no difference": func(f reading) bool {
					return f.Low == f.High && same(f.value(), first.value())
				},
			} {
				if !strings.Contains(a.Answer, claim) {
					continue
				}
				claimed[claim]++
				for _, other := range a.Results[1:] {
					if f, ok := other.figure(a.Goal); ok && !holdsFor(f) {
						t.Errorf("%q, but %v gives %+v", a.Answer, other.Params, f)
					}
				}
			}
		}
	})
	if claimed["the nearest to"] == 0 || claimed["gives under"] == 0 {
		t.Errorf("too few claims were made: %v", claimed)
	}
}

// noise is the least that two figures can be apart and still be told from each other.
func noise(a, b reading) float64 {
	narrowSide := func(f reading) float64 { return min(f.High-f.value(), f.value()-f.Low) }
	return math.Hypot(narrowSide(a), narrowSide(b))
}

func TestWorthGivesWhatRunGives(t *testing.T) {
	forDrawnScenarios(t, func(t *testing.T, s *scenarios.Scenario, r *rand.Rand) {
		for _, opts := range bothMethods(r) {
			a, _ := readAnswerOf(t, report.Sensitivity, s, opts)
			checkFigures(t, s, opts, a, r)
			now, _ := a.Results[0].figure(a.Goal)
			for _, lever := range a.Levers {
				if lever.Purchase == nil || lever.bought().Difference == nil {
					continue
				}
				bought := withSet(t, s, map[string]any{lever.Path: lever.bought().Value})
				want := ran(t, bought, opts, a.Goal, a.Results[0]) - now.value()
				if got := lever.bought().Difference.Value; !same(got, want) {
					t.Errorf("by %s, %s gains %v, and by run %v", opts.Method, lever.Purchase.What, got, want)
				}
			}
		}
	})
}

// gains returns what each purchase does for the goal, in all or for each Experience.
func gains(a readAnswer, perExperience bool) map[string]reading {
	all := map[string]reading{}
	for _, l := range a.Levers {
		if l.Purchase == nil || l.bought().Difference == nil || perExperience && l.Purchase.Experience == 0 {
			continue
		}
		d := *l.bought().Difference
		if a.Lowest {
			d = reading{Value: -d.Value, Low: -d.High, High: -d.Low}
		}
		if cost := l.Purchase.Experience; perExperience {
			d = reading{Value: d.Value / cost, Low: d.Low / cost, High: d.High / cost}
		}
		all[strings.ToLower(l.Purchase.What)] = d
	}
	return all
}

func checkUnbeaten(t *testing.T, headline, what string, all map[string]reading) {
	t.Helper()
	best, ok := all[strings.ToLower(what)]
	if !ok || best.Low <= 0 {
		t.Fatalf("%q, but %s gains %+v", headline, what, best)
	}
	for name, other := range all {
		if !strings.EqualFold(name, what) && best.Value-other.Value < noise(best, other)-1e-9 {
			t.Errorf("%q, but %s gains %+v against its %+v", headline, name, other, best)
		}
	}
}

func TestWorthClaimsWhatItsFiguresShow(t *testing.T) {
	leads := regexp.MustCompile(`^(.+?)(?: \(.+ to .+\))? takes the `)
	cheapest := regexp.MustCompile(`nothing beats (.+), at `)
	claimed := map[string]int{}
	forDrawnScenarios(t, func(t *testing.T, s *scenarios.Scenario, r *rand.Rand) {
		for _, opts := range bothMethods(r) {
			a, _ := readAnswerOf(t, report.Sensitivity, s, opts)
			now, _ := a.Results[0].figure(a.Goal)
			if !quotes(a.Answer, now.value()) {
				t.Errorf("%q does not give %v", a.Answer, now.value())
			}
			all := gains(a, false)
			lead := leads.FindStringSubmatch(a.Answer)
			if lead == nil {
				claimed["nothing"]++
				for name, gain := range all {
					if gain.Low > study.LeastChange || strings.Contains(a.Answer, "nothing here") {
						t.Errorf("%q, but %s gains %+v", a.Answer, name, gain)
					}
				}
				continue
			}
			gain := all[strings.ToLower(lead[1])]
			after := now.value() + gain.Value
			if a.Lowest {
				after = now.value() - gain.Value
			}
			if gain.Low <= 0 || !quotes(a.Answer, after) {
				t.Errorf("%q, but it gains %+v", a.Answer, gain)
			}
			if strings.Contains(a.Answer, "nothing else") {
				claimed["most"]++
				checkUnbeaten(t, a.Answer, lead[1], all)
			}
			if m := cheapest.FindStringSubmatch(a.Answer); m != nil {
				claimed["for each Experience"]++
				checkUnbeaten(t, a.Answer, m[1], gains(a, true))
			}
		}
	})
	if len(claimed) < 3 {
		t.Errorf("too few claims were made: %v", claimed)
	}
}

// Since worth leaves out what it takes to be idle, a mistake there would make its headline false.
func TestWorthLeavesOutNothingThatMatters(t *testing.T) {
	number := regexp.MustCompile(` \d+\.`)
	forDrawnScenarios(t, func(t *testing.T, s *scenarios.Scenario, _ *rand.Rand) {
		opts := study.Options{Method: study.Exact}
		a, _ := readAnswerOf(t, report.Sensitivity, s, opts)
		now, _ := a.Results[0].figure(a.Goal)
		opts.Goal = a.Goal
		for _, setting := range s.Settings() {
			value, err := strconv.Atoi(setting.Value)
			// One of several like members stands for their entry.
			listed := slices.ContainsFunc(a.Levers, func(l readLever) bool {
				return l.Path == setting.Path || number.ReplaceAllString(l.Path, ".") == setting.Path
			})
			if err != nil || listed || setting.Unlisted || setting.Field.Key == "count" {
				continue
			}
			for _, next := range []int{value - 1, value + 1} {
				r, err := study.Run(t.Context(), withSet(t, s, map[string]any{setting.Path: next}), opts)
				if err != nil {
					continue // it has no such value
				}
				if got := r.Results[0].Figure(a.Goal).Value; !same(got, now.value()) {
					t.Errorf("%s is left out, but at %d it gives %v and not %v", setting.Path, next, got, now.value())
				}
			}
		}
	})
}

func TestSolveDoesNotCallADifficultyAnOpponent(t *testing.T) {
	const errands = `office: {resources: 12}
steps:
  - {name: dig, action: {type: mforce.resource, dn: 4}}
  - {name: gear, action: {type: mforce.resource, dn: 4}}`
	// At a DN of 2 each step succeeds on 3 to 12, which is half the time.
	_, d := readAnswerOf(t, report.Solution, parse(t, errands), study.Options{}, "target=25%")
	const want = "With every difficulty 2 points lower, the chance that no step fails is 25.00%"
	if !strings.HasPrefix(d.Answer(), want) {
		t.Errorf("got %q", d.Answer())
	}
}

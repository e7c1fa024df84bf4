package study

import (
	"fmt"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

// longMission has steps enough that building it is no small effort.
func longMission() string {
	text := "group: [{name: Jo, pool: 4, count: 5}]\nsteps:\n"
	for i := range 100 {
		text += fmt.Sprintf("  - {name: s%d, action: {type: hunter.teamwork}}\n", i)
	}
	return text
}

func TestRefusalsComeBeforeTheWork(t *testing.T) {
	ctx := t.Context()
	one := scenarioOf(t, pair)
	const tooLarge = "900d1000kh400"
	dice := "action: {type: dice, roll: 3d6}\n"
	badVariant := scenarioOf(t, dice+"variants: {a: {}, b: {action.roll: "+tooLarge+"}, c: {}}")
	badCell := scenarioOf(t, dice+"sweep: {action.roll: [1d6, "+tooLarge+"], action.modifier: 0..9}")
	badMiddle := scenarioOf(t, dice+"sweep: {action.modifier: [0, 1, 2.5, 3, 4], action.roll: [1d4, 1d6, 1d8]}")
	onlyAsVariant := scenarioOf(t, "action: {type: hunter.teamwork}\nvariants: {a: {group: [{name: Jo, pool: 3}]}}")
	wide := &Band{scenarios.Number{Value: 2, Percent: true}, scenarios.Number{Value: 3, Percent: true}}
	advised := func(o Options, goal string) Options {
		o.NeedsAdvice = true
		o.Goal = goal
		return o
	}
	for _, c := range []struct {
		want string
		ask  func(Options) error
	}{
		{"different totals", func(o Options) error { return errorOf(Run(ctx, badVariant, o)) }},
		{"different totals", func(o Options) error { return errorOf(Run(ctx, badCell, o)) }},
		{"different totals", func(o Options) error {
			files := []File{{Scenario: one}, {Scenario: badCell}}
			return errorOf(RunQuestion.Prepare(Request{Files: files, Options: o}))
		}},
		{"not a whole number", func(o Options) error { return errorOf(Run(ctx, badMiddle, o)) }},
		{"must have the result success", func(o Options) error {
			return errorOf(Compare(ctx, []*scenarios.Scenario{one, scenarioOf(t, dice)}, o))
		}},
		{"judged by a chance", func(o Options) error {
			return errorOf(FindLimits(ctx, one, advised(o, "successes"), LimitsOptions{Cells: 4}))
		}},
		{"the band: ", func(o Options) error {
			return errorOf(FindLimits(ctx, one, o, LimitsOptions{Cells: 4, Band: wide}))
		}},
		{"each opponent has its own advice", func(o Options) error {
			return errorOf(FindLimits(ctx, one, advised(o, ""), LimitsOptions{Cells: 4, Opponents: []int{4, 6}}))
		}},
		{"no cap without --band", func(o Options) error {
			return errorOf(FindLimits(ctx, one, advised(o, "successes"), LimitsOptions{}))
		}},
		{"for the variant a alone", func(o Options) error {
			return errorOf(Best(ctx, onlyAsVariant, advised(o, ""), BestOptions{}))
		}},
	} {
		var told []Status
		err := c.ask(Options{Meter: hasty(&told), Method: Simulate, Trials: 100, Workers: 1})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		for _, s := range told {
			if s.Done > 0 || s.Trials > 0 {
				t.Errorf("%q came after %s", c.want, s)
				break
			}
		}
	}
}

func TestAHopelessRollIsNotWaitedFor(t *testing.T) {
	s := scenarioOf(t, "action: {type: dice, roll: 1d1000+1d1000+1d1000>=3000}")
	_, err := Explain(t.Context(), s, Options{}, ExplainOptions{Until: "success"})
	if err == nil || !strings.Contains(err.Error(), "too rare to find by rolling") {
		t.Errorf("got %v", err)
	}
}

func TestAMisspeltGoalBuildsFewLargeCells(t *testing.T) {
	s := scenarioOf(t, longMission())
	built := map[string]int{}
	var jobs []job
	for cell := range 300 {
		name := []string{"first", "second", "third"}[cell/100]
		params := []Param{{scenarios.VariantPath, name}, {"modifier", fmt.Sprint(cell % 100)}}
		jobs = append(jobs, job{params: params, builder: func() (*scenarios.Setup, error) {
			built[name]++
			return s.Build()
		}})
	}
	_, err := (&runner{}).goalAmong(jobs, "sucess")
	if err == nil || built["first"]+built["third"] > 30 || built["second"] != 1 {
		t.Errorf("got %v, after building %v", err, built)
	}
}

func TestALargeMissionsGoalNeedsAnOwner(t *testing.T) {
	s := scenarioOf(t, longMission())
	for goal, isRefused := range map[string]bool{
		"no_step_fail": true, "s100.success": true,
		"no_step_fails": false, "s7.anything": false, "Jo 2.anything": false,
	} {
		if err := (&runner{Options: Options{Goal: goal}}).vetGoal(s); (err != nil) != isRefused {
			t.Errorf("%s: got %v", goal, err)
		}
	}
}

package study_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// refusal returns a question's error for options given as structs, and for the same typed.
func refusal[O any, A study.Answer](
	t *testing.T, q *study.Question[O, A], opts study.Options, own O, typed string,
) [2]error {
	t.Helper()
	req := study.Request{Files: files(t, lone)}
	for value := range strings.FieldsSeq(typed) {
		name, text, _ := strings.Cut(value, "=")
		req.Values = append(req.Values, study.Value{Name: name, Text: text})
	}
	_, asStruct := q.Ask(t.Context(), parse(t, lone), opts, own)
	_, asTyped := q.Prepare(req)
	return [2]error{asStruct, asTyped}
}

func TestStructsAndFlagsAreRefusedAlike(t *testing.T) {
	shared := func(opts study.Options, typed string) [2]error {
		return refusal(t, study.WorthQuestion, opts, study.NoOptions{}, typed)
	}
	limits := func(own study.LimitsOptions, typed string) [2]error {
		return refusal(t, study.LimitsQuestion, study.Options{}, own, typed)
	}
	best := func(own study.BestOptions, typed string) [2]error {
		return refusal(t, study.BestQuestion, study.Options{}, own, typed)
	}
	backwards := &study.Band{Low: scenarios.Number{Value: 0.8}, High: scenarios.Number{Value: 0.5}}
	for want, errs := range map[string][2]error{
		"trials is from 1":    shared(study.Options{Trials: -5}, "trials=-5"),
		"method cannot be":    shared(study.Options{Method: "guess"}, "method=guess"),
		"workers is from 1":   shared(study.Options{Workers: -1}, "workers=-1"),
		"seed ":               shared(study.Options{Seed: new(uint64(1 << 60))}, "seed=1152921504606846976"),
		"0.0001% to 50%":      shared(study.Options{Precision: 0.6}, "precision=60%"),
		"precision in points": shared(study.Options{Precision: study.Precision(math.NaN())}, "precision=NaN%"),
		"trials or precision": shared(study.Options{Trials: 5, Precision: 0.01}, "trials=5 precision=1%"),
		"lowest or highest":   shared(study.Options{Lowest: true, Highest: true}, "lowest=true highest=true"),
		"max is from 2":       limits(study.LimitsOptions{Most: 1}, "max=1"),
		"helpers is from 0":   limits(study.LimitsOptions{Helpers: []int{2, -1}}, "helpers=2,-1"),
		"at most 7":           limits(study.LimitsOptions{Opponents: make([]int, 8)}, "opponents=0,0,0,0,0,0,0,0"),
		"effort cannot be":    limits(study.LimitsOptions{Effort: "lots"}, "effort=lots"),
		"above 0":             limits(study.LimitsOptions{Flat: -1}, "flat=-1"),
		"runs backwards":      limits(study.LimitsOptions{Band: backwards}, "band=0.8..0.5"),
		"top is from 1":       best(study.BestOptions{Top: -1}, "top=-1"),
		"willpower is from 0": best(study.BestOptions{Willpower: new(-1)}, "willpower=-1"),
		"target is missing":   refusal(t, study.SolveQuestion, study.Options{}, study.SolveOptions{}, ""),
	} {
		if got := fmt.Sprint(errs[0]); got != fmt.Sprint(errs[1]) || !strings.Contains(got, want) {
			t.Errorf("want %q from both, got %v", want, errs)
		}
	}
}

func TestStructsGetTheFlagsDefaults(t *testing.T) {
	s := parse(t, lone+"trials: 1000")
	odds, err := study.Run(t.Context(), s, study.Options{})
	if err != nil || odds.Method != study.Simulate || odds.Results[0].Trials != 1000 {
		t.Errorf("got %+v, %v", odds, err)
	}
	limits, err := study.FindLimits(t.Context(), s, study.Options{}, study.LimitsOptions{})
	if err != nil || limits.Method != study.Exact || len(limits.Rows[0].Results) != 8 {
		t.Errorf("got %+v, %v", limits, err)
	}
}

// A tag cannot name a constant.
func TestOptionsKeepToTheLimitsElsewhere(t *testing.T) {
	options := append(study.LimitsQuestion.Options(), study.BestQuestion.OwnOptions()...)
	for name, limit := range map[string]int{
		"trials": montecarlo.MaxTrials, "max": scenarios.MaxMembers, "willpower": scenarios.MaxMembers,
	} {
		option, _ := study.FindOption(options, name)
		if option.Check(strconv.Itoa(limit)) != nil || option.Check(strconv.Itoa(limit+1)) == nil {
			t.Errorf("%s goes up to %d, want %d", name, option.Max, limit)
		}
	}
}

func TestAListMayBeAsLongAsItsLimit(t *testing.T) {
	s := parse(t, "group: [{name: Jo, pool: 2, count: 2}]\naction: hunter.teamwork")
	own := study.LimitsOptions{Most: 2, Helpers: []int{1, 2, 3, 4, 5, 6, 7}}
	limits, err := study.FindLimits(t.Context(), s, study.Options{}, own)
	if err != nil {
		t.Fatal(err)
	}
	if len(limits.Rows) != 8 {
		t.Errorf("got %d rows, want the scenario's own and 7 more", len(limits.Rows))
	}
}

package study_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios/study"
)

func verify(t *testing.T, yaml string, method study.Method) *study.Verification {
	t.Helper()
	report, err := study.Verify(t.Context(), parse(t, yaml), study.Options{Method: method, Trials: 20_000})
	if err != nil {
		t.Fatalf("%s: %v", yaml, err)
	}
	return report
}

func verdicts(r *study.Verification) string {
	var all []string
	for _, c := range r.Checks {
		all = append(all, c.Name+" "+string(c.Verdict))
	}
	return strings.Join(all, ", ")
}

// rolling is a mission of one roll, with the outcome x.
func rolling(dice, outcome string) string {
	return "steps: [{name: a, action: {type: dice, roll: " + dice + "}}]\noutcomes: {x: '" + outcome + "'}\n"
}

func TestCertainAndImpossibleHaveNoSlack(t *testing.T) {
	for _, c := range []struct {
		dice, outcome, expect string
		want                  study.Verdict
	}{
		{"3d6", "a.total > 3", "100%", study.Miss}, // 215 in 216
		{"3d6", "a.total > 3", "1", study.Miss},
		{"3d6", "a.total == 3", "0%", study.Miss},
		{"3d6", "a.total == 3", "0", study.Miss},
		{"15d10", "a.total > 15", "100%", study.Miss}, // 1 − 1e-15
		{"15d10", "a.total > 15", "100%..100%", study.Miss},
		{"15d10", "a.total == 15", "0%", study.Miss},
		{"15d10", "a.total > 15", "1.000000", study.Pass},
		{"4d6", "a.total > 4", "100.0%", study.Pass}, // 1,295 in 1,296
		{"3d6", "a.total >= 3", "100%", study.Pass},
		{"3d6", "a.total > 18", "0", study.Pass},
	} {
		for _, method := range []study.Method{study.Exact, study.Simulate} {
			report := verify(t, rolling(c.dice, c.outcome)+"expect: {x: "+c.expect+"}", method)
			if got := report.Checks[0].Verdict; got != c.want {
				t.Errorf("%+v by %s: got %s", c, method, got)
			}
		}
	}
	// For a mean, 1 is a number like any other.
	if !verify(t, rolling("1d2", "a.total")+"expect: {x.mean: 1}", study.Exact).Passed() {
		t.Error("a mean of 1.5 is within one unit of 1")
	}
}

func TestTrialsNeverProveCertainty(t *testing.T) {
	const huge = "steps: [{name: a, repeat: 900, action: {type: dice, roll: 1d1000}}]\n"
	s := parse(t, huge+"outcomes: {x: a.sum.total > 1000}\nexpect: {x: 100%}")
	report, err := study.Verify(t.Context(), s, study.Options{Method: study.Simulate, Trials: 100})
	if err != nil || verdicts(report) != "x undecided" {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAFigureThatNeverVariedIsSolved(t *testing.T) {
	for _, c := range []struct {
		yaml string
		want study.Verdict
	}{
		{rolling("3d6", "a.total > 0 ? 7 : 0") + "expect: {x.mean: 7.00}", study.Pass},
		{rolling("3d6", "a.total > 0 ? 7 : 0") + "expect: {x.mean: 7.50}", study.Miss},
		// One trial in 6¹⁰ makes this mean 0.01654, and until it comes all are 0.
		{rolling("10d6", "a.total == 60 ? 1000000 : 0") + "expect: {x.mean: 0..0.001}", study.Miss},
		{rolling("10d6", "a.total == 60 ? 1000000 : 0") + "expect: {x.mean: 0.0165}", study.Pass},
		{"steps: [{name: a, action: {type: dice, roll: 10d6}}, " +
			"{name: b, if: a.total == 60, action: {type: dice, roll: 1d6}}]\nexpect: {b.total.mean: 3.5}", study.Pass},
	} {
		report := verify(t, c.yaml, study.Simulate)
		check := report.Checks[0]
		trials := report.Results[0].Trials
		if check.Verdict != c.want || !check.Solved || trials > 200_000 {
			t.Errorf("%s: got %+v after %d trials, want %s", c.yaml, check, trials, c.want)
		}
	}
}

func TestCellsThatTheRulesForbid(t *testing.T) {
	const (
		// Nobody is left to roll at a count of 0.
		some = lone + "sweep: {Jo.count: [0, 1]}\n"
		none = lone + "sweep: {action.modifier: [0, 0]}\n"
		all  = "group: [{name: Jo, pool: 2, count: 0}]\naction: hunter.roll\n"
		each = all + "sweep: {action.modifier: 0..1}\n"
		own  = "steps: [{name: a, action: {type: dice, roll: 1d4}}]\noutcomes: {not_playable: a.total == 1}\n"
	)
	for yaml, want := range map[string]string{
		some + "expect: {success: 51%}":                     "not_playable miss, success pass",
		some + "expect: {success: 51%, not_playable: 1}":    "success pass, not_playable pass",
		some + "expect: {success: 51%, not_playable: 0..3}": "success pass, not_playable pass",
		some + "expect: {success: 51%, not_playable: 2}":    "success pass, not_playable miss",
		some + "expect: {not_playable: 0}":                  "not_playable miss",
		none + "expect: {not_playable: 1}":                  "not_playable miss",
		lone + "expect: {not_playable: 0}":                  "not_playable pass",
		lone + "expect: {not_playable: 1}":                  "not_playable miss",
		all + "expect: {not_playable: 1}":                   "not_playable pass",
		each + "expect: {not_playable: 2}":                  "not_playable pass",
		each + "expect: {success: 51%}":                     "not_playable miss, not_playable miss, success miss",
		each + "expect: {success: 51%, not_playable: 2}":    "not_playable pass, success miss",
		own + "expect: {not_playable: 20%..30%}":            "not_playable pass",
		own + "expect: {not_playable: 0}":                   "not_playable miss",
	} {
		for _, method := range []study.Method{study.Exact, study.Simulate} {
			if got := verdicts(verify(t, yaml, method)); got != want {
				t.Errorf("%s\nby %s: got %s, want %s", yaml, method, got, want)
			}
		}
	}
	for _, yaml := range []string{
		all + "expect: {success: 51%}", some + "expect: {not_playable: 50%}",
		some + "expect: {not_playable: 1.5}", some + "expect: {not_playable: -1}", each,
	} {
		if report, err := study.Verify(t.Context(), parse(t, yaml), study.Options{}); err == nil {
			t.Errorf("%s\ngot %s, want an error", yaml, verdicts(report))
		}
	}
}

func files(t *testing.T, yaml string) []study.File {
	t.Helper()
	return []study.File{{Scenario: parse(t, yaml)}}
}

func TestOverrideSkipsOnlyWhatDoesNotApply(t *testing.T) {
	const everything = "group: [{name: Jo, pool: 1}, {name: Al, pool: 1}]\n" +
		"action: {type: hunter.teamwork, opponent: {pool: 1}}\nexpect: {not_playable: 0}"
	const dice = "group: [{name: Jo}]\naction: {type: dice, roll: 1d6}\n"
	for _, c := range []struct {
		yaml          string
		sets, skipped []string
	}{
		{lone, []string{"Jo.pool=3"}, nil},
		{lone, []string{"group.Al.pool=3", "Jo.pool=3"}, []string{"group.Al.pool=3"}},
		{lone, []string{"action.level=high", "action.type=hunter.breaking_point"}, nil},
		{lone + "sweep: {Jo.pool: 1..2}", []string{"Al.pool=3"}, []string{"Al.pool=3"}},
		{dice, []string{"rules.ties=opponent", "modifier=1"}, []string{"rules.ties=opponent"}},
		{dice, []string{"Jo.pool=3"}, []string{"Jo.pool=3"}},
	} {
		// The second scenario has every input, so that each change applies somewhere.
		req := study.Request{Set: c.sets, Files: files(t, c.yaml+"\nexpect: {not_playable: 0}")}
		if c.skipped != nil {
			req.Files = append(req.Files, files(t, everything)...)
		}
		tasks, err := study.CheckQuestion.Prepare(req)
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		checked, err := tasks[0].Answer(t.Context(), nil)
		if err != nil || !slices.Equal(checked.Skipped, c.skipped) {
			t.Errorf("%+v: got %+v, %v", c, checked, err)
		}
	}
	for _, bad := range []string{"Jo.pool=many", "Jo.pool=9999", "Jo.pool", "Jo...pool=1"} {
		for _, sweep := range []string{"", "sweep: {action.modifier: 0..1}"} {
			req := study.Request{Set: []string{bad}, Files: files(t, lone+sweep+"\nexpect: {not_playable: 0..2}")}
			if _, err := study.CheckQuestion.Prepare(req); err == nil {
				t.Errorf("%s is no error with %q", bad, sweep)
			}
		}
	}
}

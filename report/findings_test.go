package report_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios/study"
)

// at writes what a JSON document has at a path, with numbers to four digits.
func at(t *testing.T, document, path string) string {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		t.Fatal(err)
	}
	for key := range strings.SplitSeq(path, "/") {
		switch holder := value.(type) {
		case map[string]any:
			value = holder[key]
		case []any:
			i, _ := strconv.Atoi(key)
			value = holder[i]
		}
	}
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'g', 4, 64)
	}
	return fmt.Sprint(value)
}

// A pool of n succeeds 1 − 0.7ⁿ of the time: 30%, 51%, 65.7%, 75.99%.
func TestJSONHoldsEachQuestionsFindings(t *testing.T) {
	const (
		pair = "group: [{name: A, pool: 1}, {name: B, pool: 3}]\nsteps: [{name: climb, action: hunter.roll}]\n"
		// A helper with a chance die costs more by dramatic failures than successes add.
		cooks = "group: [{name: A, pool: 6}, {name: B, pool: 0}]\naction: hunter.teamwork\n"
		// A total of 5 has the chance 1/6 with a modifier from −1 to 4, and otherwise none.
		hump = "steps: [{name: a, action: {type: dice, roll: 1d6}}]\noutcomes: {five: a.total == 5}\n"
	)
	for _, c := range []struct {
		question     report.Question
		yaml, values string
		want         map[string]string
	}{
		{report.Odds, lone + "sweep: {Jo.pool: 1..2}", "", map[string]string{
			"sweep/0/path": "Jo.pool", "sweep/0/values": "[1 2]",
		}},
		{report.Odds, lone + "sweep: {Jo.pool: [+1]}", "", map[string]string{"results/0/params/Jo.pool": "1"}},
		{report.Ranking, pair, "", map[string]string{
			"best/as_written/value": "0.3", "best/considered": "2", "best/step": "climb",
		}},
		{report.Solution, lone, "for=Jo.pool target=90% range=1..3", map[string]string{
			"solve/path": "group.Jo.pool", "solve/target": "0.9", "solve/nearest": "3",
			"solve/out_of_reach": "true", "solve/crossings": "[]",
		}},
		{report.Solution, hump, "for=a.modifier target=10% range=-3..8", map[string]string{
			"solve/nearest": "0", "solve/out_of_reach": "false", "solve/crossings": "[5]",
		}},
		{report.Sensitivity, lone, "", map[string]string{
			"levers/0/path": "group.Jo.pool", "levers/0/value": "2", "levers/0/less/value": "1",
			"levers/0/group": "cell", "levers/0/purchase/side": "more", "best_buy": "0", "best_value": "<nil>",
			"levers/1/path": "action.modifier", "groups/situation/0": "1",
			"levers/0/less/difference/value": "-0.21", "levers/0/more/difference/value": "0.147",
		}},
		{report.Limits, team, "helpers=1 band=52%..65% flat=4%", map[string]string{
			"band/low": "0.52", "band/high": "0.65", "flat": "0.04", "participant_limit": "5",
			"limits/0/cap": "4", "limits/0/label": "own helpers", "limits/0/typical": "true", "limits/0/peak": "<nil>",
			"own_participants": "2", "limits/0/leaves_band_at": "5", "limits/0/joins/2": "one like Al",
			// From 1 − 0.49 to 1 − 0.49 × 0.91⁷, in seven steps.
			"limits/0/average_change": "0.03383", "limits/0/stand_ins": "<nil>",
			"limits/1/label": "1-die stand-ins", "limits/1/stand_ins": "true", "limits/1/params/helper_pool": "1",
		}},
		{report.Limits, cooks, "helpers=0", map[string]string{"limits/0/peak": "1"}},
		{report.Comparison, lone, "variant=Jo.pool=3", map[string]string{
			"differences/failure/0": "<nil>", "differences/failure/1/value": "-0.147",
		}},
		{report.Story, "action: {type: dice, roll: 1d1+6}", "", map[string]string{"tries": "1", "goal_value": "7"}},
		{report.Verification, lone + "expect: {success: 60%}", "", map[string]string{
			"passed": "false", "checks/0/found": "0.51", "checks/0/low": "0.51", "checks/0/high": "0.51",
		}},
	} {
		opts := study.Options{Method: study.Exact}
		d, err := ask(t.Context(), c.question, parse(t, c.yaml), opts, strings.Fields(c.values)...)
		if err != nil {
			t.Fatal(err)
		}
		for path, want := range c.want {
			if got := at(t, written(t, d, "json"), path); got != want {
				t.Errorf("%s %s: %s is %s, want %s", c.question.Describe().Name, c.values, path, got, want)
			}
		}
	}
}

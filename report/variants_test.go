package report_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// The figures here follow from this: n dice succeed 1 − 0.7ⁿ of the time, with n/3 successes on average.
const (
	joRolls     = "group: [{name: Jo, pool: 2}]\naction: hunter.roll\n"
	joVariants  = joRolls + "variants: {Plain: {}, '3': {Jo.pool: 3}, Weak: {Jo.pool: 1}}\n"
	joModifiers = "sweep: {modifier: 0..1}\n"
	// A helper adds nothing in Alone, so the odds stay at 51% however many there are.
	crowds = "group: [{name: Jo, pool: 2}, {name: Al, pool: 3}]\naction: hunter.teamwork\n" +
		"variants: {Printed: {}, Alone: {rules.bonus_dice: 0}, One each: {rules.bonus_dice: participants - 1}}\n"
)

func askExactly(t *testing.T, q report.Question, yaml string, values ...string) *report.Document {
	t.Helper()
	d, err := ask(t.Context(), q, parse(t, yaml), study.Options{Method: study.Exact}, values...)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// wantWords looks for some phrases in a text, whatever its spacing.
func wantWords(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			t.Errorf("%q is not in\n%s", phrase, text)
		}
	}
}

func TestReportsOfVariantsAndSeveralResults(t *testing.T) {
	for _, c := range []struct {
		question     report.Question
		yaml, format string
		values, want []string
	}{
		{report.Odds, joVariants, "table", nil, []string{
			"is 51.00% in Plain, 65.70% in 3 (+14.70 points) and 30.00% in Weak (−21.00 points).", "Weak 30.00% −21.00",
		}},
		{report.Odds, joVariants + joModifiers, "table", nil, []string{
			"In Plain, the chance that the roll succeeds runs from 51.00% (modifier = 0) to 65.70% (modifier = 1). " +
				"Against that, 3 changes it by +10.29 to +14.70 points; Weak changes it by −14.70 to −21.00 points.",
			"modifier Plain 3 Weak", "0 51.0% 65.7% 30.0% 1 65.7% 76.0% 51.0%",
		}},
		{report.Odds, joRolls + joModifiers + "variants: {A: {}, B: {Jo.pool: 1000}, C: {Jo.touchstones: 1}}", "table",
			nil, []string{"B is never playable; C makes no difference.", "nothing here: in C, Jo.touchstones."}},
		{report.Odds, joVariants + joModifiers, "json", nil, []string{
			`"params":{"variant":"3","modifier":1}`, `{"path":"variant","values":["Plain","3","Weak"]}`,
		}},
		{report.Odds, joVariants, "csv", nil, []string{"scenario,variant,result", "test,Weak,success,chance,0."}},
		{report.Odds, joVariants, "svg", nil, []string{">Plain<", ">Weak<"}},
		{report.Odds, joRolls + joModifiers, "table", []string{"show=success, failure", "show=successes"}, []string{
			"modifier success failure mean successes", "0 51.00% 49.00% 0.667 1 65.70% 34.30% 1.000",
			"The chance that the roll fails is from 34.30% to 49.00%.",
		}},
		{report.Odds, joVariants, "markdown", []string{"show=failure,successes"}, []string{
			"| Weak | 70.00% (+21.00) | 0.333 (−0.333) |",
		}},
		{report.Odds, joVariants + joModifiers, "svg", []string{"show=failure,successes"}, []string{
			"failure (chance)", "successes (mean)", ">Weak<",
		}},
		{report.Odds, joRolls, "json", []string{"show=failure", "show=Failure,successes"}, []string{
			`"goal":"failure"`, `"shown":["failure","successes"]`,
		}},
		{report.Odds, "group: [{name: Jo, pool: 2}]\nsteps: [{name: 'a, b', action: hunter.roll}]", "json",
			[]string{"show=a, b.success,a, b.failure"}, []string{`"shown":["a, b.success","a, b.failure"]`}},
		{report.Limits, crowds, "table", nil, []string{
			"in Alone, no cap is needed up to 8; in One each, cap the group at 3 (75.99%).",
			"Alone 51% 51% 51% 51% 51% 51% 51% 51% One each 51% 66% 76% 83% 88% 92% 94% 96%",
		}},
		{report.Limits, crowds, "json", nil, []string{
			`"params":{"participants":2,"variant":"Alone"}`, `{"params":{"variant":"One each"},`,
		}},
		{report.Comparison, joVariants, "table", nil, []string{"A Plain 51.00%", "C Weak 30.00% −21.00"}},
		{report.Comparison, joVariants, "table", []string{"variant=modifier=2"}, []string{
			"C Weak 30.00%", "D modifier = 2 75.99%",
		}},
		{report.Verification, joVariants + "expect: {success: 50%..70%}", "table", nil, []string{
			"1 of", "success Weak 50%..70% 30.00%",
		}},
		{report.Solution, joVariants, "table", []string{"for=modifier", "target=65%"},
			[]string{"variants are left aside"}},
		{report.Story, "action: hunter.roll\nvariants: {B: {group: [{name: Jo, pool: 2}]}}", "table", nil,
			[]string{"taken in its variant B"}},
	} {
		wantWords(t, written(t, askExactly(t, c.question, c.yaml, c.values...), c.format), c.want...)
	}
}

func TestCompareLabelsByTitle(t *testing.T) {
	var all []*scenarios.Scenario
	tops := []string{"title: Twin\n", "title: Twin\n", "", "title: Own\n", "title: Set\nvariants: {V: {}}\n"}
	for i, top := range tops {
		s := parse(t, top+joRolls)
		s.Name = "file" + string(rune('1'+i))
		all = append(all, s)
	}
	c, err := study.Compare(t.Context(), all, study.Options{})
	if err != nil {
		t.Fatal(err)
	}
	table := written(t, report.Comparison.Of(c), "table")
	wantWords(t, table, "A file1 ", "B file2 ", "C file3 ", "D Own ", "E Set (V) ")
}

func TestWrittenAdviceKeepsVariants(t *testing.T) {
	rerun := func(d *report.Document) string {
		yaml, err := d.Advised.YAML()
		if err != nil {
			t.Fatal(err)
		}
		return askExactly(t, report.Odds, yaml).Answer()
	}
	wantWords(t, rerun(askExactly(t, report.Limits, crowds)), "51.00% in Alone", "75.99% in One each")
	solved := askExactly(t, report.Solution, joVariants, "for=modifier", "target=65%")
	wantWords(t, rerun(solved), "65.70% in Plain, 75.99% in 3", "51.00% in Weak")

	const onlyInVariants = "action: hunter.roll\nvariants: {B: {group: [{name: Jo, pool: 2}]}}"
	d := askExactly(t, report.Solution, onlyInVariants, "for=modifier", "target=65%")
	if d.Advised != nil || d.Withheld == "" {
		t.Errorf("advice for one variant is offered for all: %q", d.Withheld)
	}
}

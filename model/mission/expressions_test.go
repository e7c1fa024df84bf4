package mission_test

import (
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestAbsenceAndWholeNumbers(t *testing.T) {
	Check(t, `steps:
  - {name: a, `+d4+`}
  - {name: b, if: a.total == 4, `+d4+`}
outcomes:
  absent: nil == b.total
  present: nil != b.total
  outside: b.total not in 1..2
  on_the_right: 1 != b.total
  halved: (a.total - 2) // 2
  in_range: a.total / 2 in 1..2
  between: 1 < a.total <= 3
  chosen: if a.total > 1 { 2 } else { 6 }`, Values{
		"absent": 0.75, "present": 0.25, "outside": 0.125, "on_the_right": 0.1875,
		"halved": 0, "in_range": 0.5, "between": 0.5, "chosen": 3,
	})
}

func TestOutcomesBesideAnAction(t *testing.T) {
	const scenario = d4 + `
outcomes:
  doubled: {is: total * 2}
  high: {value: doubled > 6, label: the roll is high}`
	Check(t, scenario, Values{"total": 2.5, "doubled": 5, "high": 0.25})
	sheet := Sheet(t, scenario)
	if sheet.Headline != "high" || sheet.Results[1].Label != "" || sheet.Results[2].Label != "the roll is high" {
		t.Errorf("the headline is %s, of %+v", sheet.Headline, sheet.Results)
	}
	Refuses(t, d4+"\noutcomes: {x: {label: nothing}}", "value: EXPRESSION")
	Refuses(t, d4+"\noutcomes:\n  x: >\n    total > 1 &&\n      totl < 4", "5:7: nothing is called totl")
}

func TestFormulaForAModifier(t *testing.T) {
	const first = "steps:\n- {name: a, " + d4 + "}\n- {name: b, " + d4
	Check(t, first+", adjust: [{modifier: a.total * 2}, {if: a.total == 1, modifier: -4}]}", Values{"b.total": 6.5})
	Check(t, first+", adjust: [{if: a.total > 2, modifier: 0 - a.total}]}", Values{"b.total": 2.5 - 1.75})
	// Beyond 100 it counts as 100.
	Check(t, first+", adjust: [{modifier: a.total * 50}]}", Values{"b.total": 2.5 + 87.5})
	// Each round adds the one before, which in the first is absent.
	Check(t, first+", repeat: 3, adjust: [{modifier: total}]}", Values{"b.total": 7.5, "b.sum.total": 15})
	Check(t, first+", repeat: 2, adjust: [{modifier: 'total ?? 10'}]}", Values{"b.total": 15})
	Refuses(t, first+", adjust: [{modifier: a.total / 2}]}", "whole number")
	Refuses(t, first+", adjust: [{modifier: 101}]}", "100")
}

func TestFormulaInASkippedStepKeepsCarriedStateRight(t *testing.T) {
	// A 1 skips the step. Otherwise Jo spends her one point, for 1 + 3 dice and as many more as were rolled.
	Check(t, `group: [{name: Jo, pool: 1, willpower: 1, effort: spend}]
steps:
  - {name: a, action: {type: dice, roll: d8}}
  - {name: b, if: a.total > 1, adjust: [{modifier: a.total}], action: hunter.roll}
outcomes: {both: b.failure && a.total == 2}`, Values{
		"b.failure": (miss(6) - miss(13)) / 0.3 / 8, "both": miss(6) / 8, "Jo.willpower": 1.0 / 8, "a.total": 4.5,
	})
}

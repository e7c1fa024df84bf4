package hunter_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestWillpower(t *testing.T) {
	const roll = "}]\naction: {type: hunter.roll}"
	lose := miss(4)
	Check(t, "group: [{name: A, pool: 1, effort: spend"+roll,
		Values{"failure": lose, "dramatic_failure": 0, "willpower_change": -1})
	Check(t, "group: [{name: A, pool: 1, effort: risk, willpower: 2"+roll,
		Values{"dramatic_failure": lose, "willpower_change": 1 - 2*lose, "beats": 1 + lose})
	// At full Willpower there is nothing to regain.
	Check(t, "group: [{name: A, pool: 1, effort: risk"+roll, Values{"willpower_change": -lose})
	Check(t, "group: [{name: A, pool: 3, again: none, effort: risk, benefits: [exceptional_on_three, damage]"+roll,
		Values{"exceptional": 0.027})
	// With no 10-again, the opponent's one die can at best tie, and hunters win ties.
	Check(t, "group: [{name: A, pool: 1, effort: risk, benefits: [no_opponent_again]}]\n"+
		"action: {type: hunter.roll, opponent: {pool: 1}}\nrules: {ties: hunters}",
		Values{"success": 0.3})
}

func TestOpponentsWillpower(t *testing.T) {
	const resisted = "{type: hunter.roll, resisted_by: resolve, opponent: {traits: {resolve: 1}, effort: %s}}"
	const jo = "group: [{name: Jo, pool: 5}]\n"
	once := fmt.Sprintf(resisted, "spend, willpower: 1")
	const threeSteps = "steps: [{name: a, action: %[1]s}, {name: b, action: %[1]s}, " +
		"{name: c, begin: day, action: %[1]s}]"
	const twoSteps = "steps: [{name: a, action: %s}, {name: b, action: %s}]"
	Check(t, jo+fmt.Sprintf(threeSteps, once),
		Values{"a.failure": miss(2), "b.failure": miss(4), "c.failure": miss(2), "monster.willpower": 0})
	// A later step that does not say how much there is goes on from the earlier.
	Check(t, jo+fmt.Sprintf(twoSteps, once, fmt.Sprintf(resisted, "spend")), Values{"b.failure": miss(4)})
	Check(t, jo+fmt.Sprintf(twoSteps, once, fmt.Sprintf(resisted, "spend, willpower: 2")), Values{"b.failure": miss(2)})
	Check(t, jo+"action: "+fmt.Sprintf(resisted, "risk"), Values{"failure": miss(4)})
	Check(t, jo+"action: "+fmt.Sprintf(resisted, "spend, willpower: 0"), Values{"failure": miss(4)})
	Says(t, jo+"action: "+once, "resisted −1, its Willpower −2 = 2 dice")
	// It counts for the first roll of several.
	Check(t, jo+"action: "+strings.Replace(once, "{type", "{extended: {target: 1, rolls: 2}, type", 1),
		Values{"failure": miss(2) * miss(4)})
	Check(t, jo+"action: {type: hunter.tactic, tactic: {resisted_by: defense}, "+
		"opponent: {traits: {defense: 1}, effort: spend}}",
		Values{"failure": miss(2)})
	// One risk a scene: afterwards its one die can only tie.
	Check(t, jo+`rules: {ties: hunters}
steps: [{name: a, repeat: 2, action: {type: hunter.roll, opponent: {`+one+`, effort: risk}}}]`,
		Values{"a.failure": miss(5)})
}

func TestAnOpponentCanTakeAwayTenAgain(t *testing.T) {
	// With 10-again, a die would give a third of a success.
	Check(t, `group: [{name: A, pool: 1}]
rules: {ties: hunters}
action: {type: hunter.roll, opponent: {pool: 1, effort: risk, benefits: [no_opponent_again]}}`,
		Values{"successes": 0.3})
}

func TestNineAgainThatAddsNothingIsNamed(t *testing.T) {
	const roll = "group: [{name: A, pool: 2, effort: risk, %s}]\naction: hunter.roll"
	for inputs, why := range map[string]string{
		"benefits: [nine_again, nine_again]": "nine again counts for nothing a second time",
		"benefits: [nine_again], again: 9":   "nine again counts for nothing with 9-again already",
		"benefits: [nine_again], again: 8":   "nine again counts for nothing with 8-again already",
		"benefits: [nine_again]":             "",
	} {
		mark := Sheet(t, fmt.Sprintf(roll, inputs)).Mark(0, "group.A.benefits")
		if mark.Why != why {
			t.Errorf("for %s the reason is %q, want %q", inputs, mark.Why, why)
		}
	}
}

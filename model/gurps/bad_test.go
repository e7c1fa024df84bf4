package gurps_test

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestBADIsAPenaltyOnAnUnopposedRoll(t *testing.T) {
	const skilled = "traits: {dx: 17, stealth: 13, camouflage: 13, holdout: 13, smuggling: 13, shadowing: 13, " +
		"observation: 13, communications: 13, gesture: 13, soldier: 13, urban_survival: 13, rank: 2}"
	for action, result := range map[string]string{
		"stealth": "unnoticed", "camouflage": "unnoticed", "holdout": "unnoticed", "smuggling": "unnoticed",
		"crowd": "unnoticed", "observation": "notices", "gesture": "delivered", "flame": "stays_lit",
		"sop_change": "success", "patch, by: gadgeteer": "success", "payphone, minutes: 1": "found",
		"network, jamming: yes": "stays_up", "patch, modifier: 1": "success",
	} {
		Check(t, solo(skilled, action+", bad: -4"), Values{result: upTo(9)})
	}
}

func TestBADGivesAnOpponentALevel(t *testing.T) {
	const skilled = "traits: {stealth: 13, camouflage: 13, holdout: 13, shadowing: 13, observation: 13}"
	for action, want := range map[string]Values{
		"contest, skill: stealth":               {"win": win, "tie": tie},
		"contest, skill: stealth, opponent: {}": {"win": win},
		"tailing":                               {"follows": win},
		"tailing, quarry: {}":                   {"follows": win},
		"stealth, watchers: [{}]":               {"unnoticed": win},
		"stealth, watchers: [{search: 18}]":     {"unnoticed": win},
		"holdout, watchers: [{name: Guard}]":    {"unnoticed": win},
		"camouflage, watchers: [{count: 1}]":    {"unnoticed": win + tie},
		"observation, hidden: {}":               {"notices": win + tie},
	} {
		Check(t, solo(skilled, action+", bad: -3"), want)
	}
	Check(t, solo("traits: {shadowing: 10}", "tailing"), Values{"follows": win})
}

func leavesBADUnused(t *testing.T, yaml, why string) {
	t.Helper()
	mark := Sheet(t, yaml).Mark(0, "action.bad")
	if mark.Heed == model.Used || !strings.Contains(mark.Why, why) {
		t.Errorf("got %+v, want it unused because %q, in\n%s", mark, why, yaml)
	}
}

func TestBADIsNamedWhereItChangesNothing(t *testing.T) {
	const ownLevel = "only sets the level of an opponent who has none"
	for action, why := range map[string]string{
		"contest, skill: dx, opponent: 12":   ownLevel,
		"stealth, watchers: [{hearing: 12}]": ownLevel,
		"tailing, quarry: {vision: 12}":      ownLevel,
		"observation, hidden: {stealth: 12}": ownLevel,
		"message":                            "only under jamming",
		"message, jamming: y, blackout: y":   "nothing gets through a blackout",
		"payphone":                           "there is no roll",
	} {
		leavesBADUnused(t, solo("count: 1", action+", bad: -3"), why)
		Check(t, solo("count: 1", action+", bad: -3"), Exact(t, solo("count: 1", action)))
	}
	leavesBADUnused(t, solo("light: match", "stealth, bad: -3"), "nobody can sneak with a light")
	Refuses(t, solo("count: 1", "tailing, bad: 3"), "write a BAD of 3 as -3")
}

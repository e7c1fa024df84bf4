package hunter_test

import (
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestHelpersWhoHaveRolled(t *testing.T) {
	const lead = "action: hunter.teamwork\ngroup: [{name: A, pool: 5, again: none}, "
	Check(t, lead+"{name: B, rolled: 3}, {name: C, pool: 6, rolled: dramatic}, {name: D, "+one+", effort: spend}]",
		Values{"success": helped(4, 4), "bonus_dice": 3 - 4 + 1.2, "helper_dramatic_failure": 1})
	Check(t, lead+"{name: B, pool: 9, rolled: 0}]", Values{"success": 1 - miss(5)})
	Check(t, lead+"{name: B, pool: 9, rolled: 2 successes}]", Values{"success": 1 - miss(7)})
	// The risk that B has made in this scene is this roll.
	Check(t, lead+"{name: B, pool: 9, rolled: 0, effort: risk, risked: yes}]",
		Values{"success": 0.3, "willpower_change": -1, "beats": 2})
}

func TestAPrimaryOrAnOpponentWhoHasRolled(t *testing.T) {
	Check(t, "group: [{name: A, rolled: 5}, {name: B, pool: 4}]\naction: hunter.teamwork",
		Values{"exceptional": 1, "successes": 5})
	Check(t, "group: [{name: A, rolled: dramatic}]\naction: hunter.roll", Values{"dramatic_failure": 1})
	Check(t, "group: [{name: A, pool: 2, again: none}]\n"+
		"action: {type: hunter.tactic, tactic: {name: T}, opponent: {rolled: 2}}", Values{"success": 0.09})
	// A lone hunter's tie is rolled afresh: 21% wins, and 9% ties again.
	Check(t, "group: [{name: A, "+one+", rolled: 1}]\naction: {type: hunter.roll, opponent: {"+one+", rolled: 1}}",
		Values{"success": 0.21 / 0.91})
}

func TestARollHoldsForTheFirstTurn(t *testing.T) {
	const group = "group: [{name: A, " + one + "}, {name: B, " + one + ", rolled: 3}]\n"
	first, later := 1-miss(4), helped(1, 1)
	Check(t, group+"action: {type: hunter.tactic, tactic: {sustained: yes}, turns: 2}", Values{"lasts": first * later})
	Check(t, group+"action: {type: hunter.teamwork, extended: {target: 1, rolls: 2}}",
		Values{"failure": (1 - first) * (1 - later)})
	Check(t, group+`steps:
  - {name: alone, action: hunter.roll}
  - {name: first, action: hunter.teamwork, repeat: 2}
  - {name: later, action: hunter.teamwork}
  - {name: given, group: [A, {name: B, rolled: 1}], action: hunter.teamwork}`,
		Values{"first.sum.success": first + later, "later.success": later, "given.success": 1 - miss(2)})
	Check(t, "group: [{name: B, "+one+", rolled: 3}]\n"+`steps:
  - {name: shots, repeat: 2, action: {type: hunter.attack, opponent: {health: 20}}}
  - {name: later, action: hunter.roll}`,
		Values{"shots.sum.damage": 3.3, "later.success": 0.3})
}

func TestOneWhoHasRolledIsSeatedFirst(t *testing.T) {
	const hold = "action: {type: hunter.tactic, tactic: {roles: {hold: {max: 1}}}}\ngroup: [{name: A, " + one + "}, "
	Check(t, hold+"{name: B, pool: 9}, {name: C, rolled: 0}]", Values{"success": 0.3})
	Refuses(t, hold+"{name: B, pool: 9, role: hold}, {name: C, rolled: 0, role: hold}]", "C has rolled, but is past")
}

func TestRisked(t *testing.T) {
	const tactic = "{type: hunter.tactic, tactic: {name: T}}"
	const risked = "group: [{name: A, " + one + ", risked: yes"
	Refuses(t, risked+", effort: risk}]\naction: hunter.roll", "can only spend it")
	Refuses(t, risked+"}]\naction: "+tactic, "has done so in this scene")
	Check(t, risked+", effort: spend}]\naction: hunter.roll", Values{"success": 1 - miss(4)})
	Check(t, risked+", rolled: 0}]\naction: "+tactic, Values{"dramatic_failure": 1, "willpower_change": -1})
	Check(t, risked+"}]\nsteps: [{name: now, action: "+tactic+"}, {name: later, begin: scene, action: "+tactic+"}]",
		Values{"now.not_attempted": 1, "later.success": 0.3})
	Check(t, risked+", rolled: 1}]\nsteps: [{name: now, repeat: 2, action: "+tactic+"}]",
		Values{"now.sum.success": 1, "now.sum.not_attempted": 1})
}

func TestRolledRefusals(t *testing.T) {
	Refuses(t, "group: [{name: A, rolled: -1}]\naction: hunter.roll", "from 0 to 50, or dramatic")
	Refuses(t, "group: [{name: A, rolled: 1}]\naction: {type: hunter.roll, extended: {target: 3, rolls: 2}}",
		"may have to roll again")
	Refuses(t, "group: [{name: A, rolled: 1, willpower: 0, effort: spend}]\naction: hunter.roll",
		"from before the roll")
}

package mission_test

import (
	"math"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func miss(dice float64) float64 { return math.Pow(0.7, dice) }

func TestWillpowerCarries(t *testing.T) {
	// One point pays for the first roll alone, until a night's rest gives it back.
	Check(t, `group: [{name: Jo, pool: 1, willpower: 1, effort: spend}]
steps:
  - {name: a, action: hunter.roll}
  - {name: b, action: hunter.roll}
  - {name: c, action: hunter.roll, begin: day}`,
		Values{"a.failure": miss(4), "b.failure": miss(1), "c.failure": miss(4), "Jo.willpower": 0})
	// One risk a scene. It wins a point and a Beat, or loses the point for two Beats.
	lose := miss(4)
	Check(t, `group: [{name: Jo, pool: 1, willpower: 2, effort: risk}]
steps:
  - {name: a, action: hunter.roll}
  - {name: b, action: hunter.roll}
  - {name: c, action: hunter.roll, begin: scene}`,
		Values{"b.failure": miss(1), "b.dramatic_failure": 0, "c.dramatic_failure": lose,
			"Jo.willpower": 2 + 2*(1-2*lose), "Jo.beats": 2 * (1 + lose)})
	// Rest never goes past the maximum.
	Check(t, "group: [{name: Jo, pool: 1}]\nsteps: [{name: a, action: hunter.roll, begin: day, repeat: 3}]",
		Values{"Jo.willpower": 5})
}

func TestTacticsCarry(t *testing.T) {
	const tactic = "action: {type: hunter.tactic, tactic: {name: T}}"
	// No point, no Tactic: the second is tried only if the first won.
	Check(t, "group: [{name: Jo, pool: 2, willpower: 1}]\n"+
		"steps: [{name: a, "+tactic+"}, {name: b, begin: scene, "+tactic+"}]",
		Values{"b.not_attempted": 0.49, "b.success": 0.51 * 0.51, "b.dramatic_failure": 0.51 * 0.49})
	Check(t, "group: [{name: Jo, pool: 2}]\nsteps: [{name: a, "+tactic+"}, {name: b, "+tactic+"}]",
		Values{"b.not_attempted": 1})
	Check(t, "group: [{name: Jo, pool: 3}]\nrules: {repeat_penalty: 2}\n"+
		"steps: [{name: a, "+tactic+"}, {name: b, begin: scene, "+tactic+"}, {name: c, begin: day, "+tactic+"}]",
		Values{"a.failure": miss(3), "b.failure": miss(1), "c.failure": miss(3)})
	// The monster's one die never beats a success, so each burn works 51% of the time; both together down it.
	const burn = "action: {type: hunter.tactic, turns: 1, tactic: {effect: immolation}, opponent: {pool: 1, " +
		"again: none, health: 6}}"
	Check(t, "group: [{name: Jo, pool: 2}]\nsteps: [{name: a, "+burn+"}, {name: b, begin: scene, "+burn+"}]",
		Values{"a.downed": 0, "b.downed": 0.51 * 0.51, "monster.damage": 6 * 0.51})
	// After 3 damage of 4, its 3 dice are down to 1, which cannot beat a success.
	Check(t, `group: [{name: Jo, pool: 100}, {name: Sam, pool: 1}]
steps:
  - {name: a, group: Jo,
     action: {type: hunter.tactic, turns: 1, tactic: {effect: immolation}, opponent: {pool: 0, health: 4}}}
  - {name: b, group: Sam, action: {type: hunter.roll, opponent: {pool: 3, again: none, health: 4}}}
rules: {ties: hunters}`, Values{"b.success": 0.3})
}

func TestIntegrityCarries(t *testing.T) {
	// A second high breaking point applies only to someone still at 7.
	Check(t, "group: [{name: Jo, pool: 1}]\nsteps: [{name: a, repeat: 2, action: {type: hunter.breaking_point, "+
		"level: high}}]",
		Values{"Jo.integrity": 6 + 0.09, "Jo.beats": 1.3})
	Check(t, "group: [{name: Jo, pool: 2}]\nsteps: [{name: a, repeat: 3, action: {type: hunter.breaking_point, "+
		"event: first_monster_kill, kind: ghoul}}]",
		Values{"Jo.integrity": 6.3, "Jo.beats": 1})
	// Five dice of five is exceptional, for a point of Willpower.
	Check(t, "group: [{name: Jo, pool: 5, again: none, willpower: 1}]\n"+
		"steps: [{name: a, action: {type: hunter.breaking_point, level: high}}]",
		Values{"Jo.willpower": 1 + math.Pow(0.3, 5)})
}

func TestTheOfficeCarries(t *testing.T) {
	// At Number 10 a call works half the time, for 3 agents and 24.5 minutes on
	// average. Size 1 has one extra roll, so a third team never comes.
	const call = "action: {type: mforce.backup, max_rolls: 1}"
	Check(t, "office: {size: 1, manpower: 9}\nsteps: [{name: a, "+call+"}]",
		Values{"minutes_elapsed": (24.5 + 60) / 2, "agents_on_scene": 1.5})
	Check(t, "office: {size: 1, manpower: 9}\nsteps: [{name: a, "+call+"}, {name: b, "+call+"}, {name: c, "+call+"}]",
		Values{"b.arrives": 0.5, "c.arrives": 0.25, "backup_rolls_used": 0.75, "agents_on_scene": 3 * 1.25})
	// The tipline takes a day, which leaves 25 minutes: 5 to 10 on the d20.
	Check(t, `office: {size: 1, manpower: 9, reputation: 9}
steps: [{name: a, action: mforce.tipline}, {name: b, action: {type: mforce.backup, deadline_minutes: 1465}}]`,
		Values{"b.in_time": 0.3})
}

func TestTheSquadCarries(t *testing.T) {
	const operator = "group: [{name: A, traits: {communications: 10, stealth: 10}"
	const fumble = 4.0 / 216
	Check(t, operator+"}]\nsteps: [{name: a, action: gurps.network}, {name: b, action: gurps.network}]",
		Values{"b.stays_up": 0.25, "network_down": 0.75})
	Check(t, operator+"}]\nsteps: [{name: a, action: {type: gurps.message, phone_betrays: yes}}, {name: b, "+
		"action: gurps.stealth}, {name: c, action: gurps.stealth}]",
		Values{"b.unnoticed": 0.5 * (1 - fumble), "c.unnoticed": 0.5})
	Check(t, operator+", luck: yes}]\nsteps: [{name: a, action: gurps.stealth}, {name: b, action: gurps.stealth}, "+
		"{name: c, begin: episode, action: gurps.stealth}]",
		Values{"a.unnoticed": 0.875, "b.unnoticed": 0.5*0.5 + 0.5*0.875, "c.unnoticed": 0.875, "A.luck": 0.5})
	Check(t, "group: [{name: A, serendipity: 1, traits: {per: 15}}]\n"+
		"steps: [{name: a, repeat: 2, action: {type: gurps.payphone, minutes: 1}}]", Values{"a.sum.found": 1.5})
	// Rank 1 rolls against 5 + 5, and then one less. Without a patch nothing gets through.
	Check(t, operator+`, communicator: radio}, {name: B, communicator: phone, traits: {rank: 1}}]
steps: [{name: a, action: gurps.message}, {name: b, action: gurps.patch},
  {name: c, action: gurps.message}, {name: d, action: gurps.patch}]`,
		Values{"a.delivered": 0, "b.success": 0.5, "c.delivered": 0.25, "d.success": 81.0 / 216,
			"assistance_requests": 2})
}

func TestTheTeamCarries(t *testing.T) {
	const team = "group: [{name: A, hp: 4, saves: {spells: 11}, thac0: 11}, {name: B, saves: {spells: 11}}]\n"
	const try = "action: {type: legendaria.skill, chance: 10, points: 1, given: {B: 1}}"
	// Both points go at once. The given one is back after the Interval, and the other with the next Episode.
	Check(t, team+"steps: [{name: a, "+try+"}, {name: b, "+try+"}, {name: c, begin: interval, "+try+"}, {name: d, "+
		"begin: episode, "+try+"}]",
		Values{"a.success": 0.3, "b.success": 0.1, "c.success": 0.2, "d.success": 0.3, "A.points": 0})
	// A blast of 4 downs A on a failed save, and someone who is down does not attack.
	Check(t, team+"steps: [{name: a, action: {type: legendaria.area_spell, damage: 4}}, {name: b, "+
		"action: {type: legendaria.attack, ac: 0}}]",
		Values{"A.hp": 1, "a.A.down": 0.5, "b.hit": 0.25})
	Check(t, team+"team: {intervals_together: 2}\nsteps: [{name: a, action: {type: legendaria.save, fear: yes}}, "+
		"{name: b, begin: interval, action: {type: legendaria.save, fear: yes}}]",
		Values{"a.saved": 0.5, "b.saved": 0.6})
}

func TestCohesionIsTheWholeTeams(t *testing.T) {
	const team = "group: [{name: K, level: 8, hp: 1, saves: {spells: 15}}, {name: P, thac0: 19, " +
		"saves: {spells: 15}}, {name: N, alignment: neutral, saves: {spells: 15}}]\n"
	const fear = "action: {type: legendaria.save, fear: yes}"
	Check(t, team+"steps: [{name: s, group: [K, N], "+fear+"}]", Values{"s.saved": 0.4, "K.points": 3})
	// The +2 comes in the fourth Interval.
	Check(t, team+"team: {intervals_together: 0}\nsteps: [{name: s, begin: interval, repeat: 4, "+fear+"}]",
		Values{"s.sum.saved": 3*0.3 + 0.4})
	Check(t, team+"team: {intervals_together: 0}\nsteps: [{name: e, group: P, action: {type: legendaria.episode, "+
		"intervals: 3, ac: 5}}, {name: s, begin: interval, "+fear+"}]", Values{"s.saved": 0.4})
	// K goes down whatever the save, and so gives nothing.
	Check(t, team+"steps: [{name: s, action: {type: legendaria.area_spell, damage: 9}}, {name: hit, "+
		"action: {type: legendaria.attack, actor: P, ac: 5, given: {K: 3}}}]", Values{"hit.hit": 0.35})
}

func TestAStepsOwnWordOnCarriedState(t *testing.T) {
	// Rank 2 rolls against 7 + 5, less the four requests before.
	Check(t, "group: [{name: Jo, traits: {rank: 2}}]\n"+
		"steps: [{name: a, action: {type: gurps.patch, earlier_requests: 3}}, {name: b, action: gurps.patch}]",
		Values{"b.success": 56.0 / 216})
	const jo = "group: [{name: Jo, pool: 3}]\nrules: {repeat_penalty: 2}\n"
	const tactic = "action: {type: hunter.tactic, tactic: {name: T}"
	Check(t, jo+"steps: [{name: a, "+tactic+"}}, {name: b, begin: day, "+tactic+", second_today: yes}}]",
		Values{"b.failure": 0.7})
	Refuses(t, jo+"steps: [{name: a, action: hunter.roll}, {name: b, group: [{name: Jo, willpower: 0}], "+
		"action: hunter.roll}]", "it carries over")
	Refuses(t, jo+"steps: [{name: a, "+tactic+", opponent: {pool: 1, health: 6}}}, {name: b, "+tactic+", "+
		"opponent: {pool: 8, health: 9}}}]", "different names")
}

func TestRepeatedStepEqualsStepsInARow(t *testing.T) {
	const cell = "group: [{name: H, pool: 5, willpower: 1, count: 3}]\n"
	const corral = "begin: scene, action: {type: hunter.tactic, tactic: corral, opponent: {pool: 6}}}"
	row := Exact(t, cell+"steps: [{name: a, "+corral+", {name: b, "+corral+", {name: c, "+corral+"]")
	Check(t, cell+"steps: [{name: a, repeat: 3, "+corral+"]",
		Values{"a.success": row["c.success"], "H 1.willpower": row["H 1.willpower"],
			"a.sum.successes": row["a.successes"] + row["b.successes"]*(1-row["b.not_attempted"]) +
				row["c.successes"]*(1-row["c.not_attempted"])})
}

package legendaria_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

// pair is a team in which A holds 1 point and B holds 4.
const pair = `group:
  - {name: A, level: 3, thac0: 19, saves: {spells: 16}}
  - {name: B, level: 12, thac0: 12, saves: {spells: 10}}
`

// action writes a scenario's action, like "attack, ac: 5".
func action(inputs string) string { return "action: {type: legendaria." + inputs + "}\n" }

// The article's example: a 12th-level teammate between two of 3rd level lends all three the best save.
func TestTheTwelfthLevelSave(t *testing.T) {
	const line = `group:
  - {name: L, level: 3, saves: {spells: 16}}
  - {name: M, level: 12, saves: {spells: 10}}
  - {name: R, level: 3, saves: {spells: 16}, believes: no}
`
	fireball := line + action("area_spell, damage: 7")
	Check(t, fireball, Values{
		"L.saved":   0.55,
		"R.saved":   0.55,
		"all_saved": 0.55 * 0.55 * 0.55,
		"L.damage":  0.55*3 + 0.45*7,
	})
	Check(t, fireball+"team: {intervals_together: 2}", Values{"L.saved": 0.25})
	Check(t, line+action("area_spell, damage: 7, adjacent: no"), Values{"L.saved": 0.25})
	Check(t, line+action("area_spell, damage: 7, modifier: 2"), Values{"L.saved": 0.65})
}

func TestOnlyNeighboursShareASave(t *testing.T) {
	const line = "group: [{name: A, saves: {spells: 16}, count: 2}, {name: B, saves: {spells: 10}}]\n"
	Check(t, line+action("area_spell, damage: 7"), Values{"A 1.saved": 0.25, "A 2.saved": 0.55})
}

func TestAnAreaSpellNeverHeals(t *testing.T) {
	Check(t, pair+action("area_spell, damage: 1d4-9"), Values{"A.damage": 0})
}

func TestOneWhoIsDownDoesNothing(t *testing.T) {
	Check(t, `group: [{name: A, hp: 1, saves: {spells: 16}}]
steps:
  - {name: blast, action: {type: legendaria.area_spell, damage: 4}}
  - {name: climb, action: {type: legendaria.skill, chance: 90, points: 1}}`,
		Values{"climb.success": 0, "A.points": 1})
}

func TestPointsAreGivenBeforeAnAreaSpellLands(t *testing.T) {
	// The spell downs G whatever the save. G's three points take A from 16 to 10, wherever G stands.
	const giver = "{name: G, level: 8, hp: 1, saves: {spells: 16}}"
	const actor = "{name: A, saves: {spells: 16}}"
	fireball := action("area_spell, damage: 4, actor: A, given: {G: 3}")
	Check(t, fireball+"group: ["+giver+", "+actor+"]", Values{"A.saved": 0.55, "G.down": 1})
	Check(t, fireball+"group: ["+actor+", "+giver+"]", Values{"A.saved": 0.55, "G.down": 1})
}

func TestStanding(t *testing.T) {
	says := func(members, team, words string) {
		t.Helper()
		Says(t, action("morale, score: 7")+"group: ["+members+"]\nteam: {"+team+"}", words)
	}
	const levels = "{name: A, level: 1}, {name: B, level: 4}, {name: C, level: 20}, {name: D, level: 36}"
	says(levels, "", "A 1, B 2, C 6, D 6")
	says("{name: A}, {name: B, alignment: neutral}", "", "Unsteady (Divided)")
	says("{name: A, count: 9}, {name: B, alignment: chaotic}", "", "Unsteady (Divided)")
	says("{name: A}, {name: B, believes: no}", "", "Standing: Cohesion")
	says("{name: A}, {name: B, believes: no, count: 2}", "", "Unsteady (Purposeless)")

	const threeLosses = "base: no, trained: no, leader: no"
	says("{name: A, level: 20}", threeLosses,
		"Unready (Unsupported, Unprepared, Leaderless). No benefits are in force.\nTeamwork Points: A 3")
	says("{name: A, level: 20, alignment: chaotic, believes: no}", threeLosses, "Teamwork Points: A 0")
}

func TestBenefitsSurviveTwoLosses(t *testing.T) {
	fear := pair + action("save, fear: yes")
	Check(t, fear+"team: {base: no, leader: no}", Values{"saved": 0.35})
	Check(t, fear+"team: {base: no, leader: no, trained: no}", Values{"saved": 0.25})
}

func TestAnIntervalCountsOnlyIfTheTeamActs(t *testing.T) {
	const mission = pair + `team: {intervals_together: 1}
steps:
  - {name: first, action: legendaria.save}
  - {name: second, begin: interval, action: %s}
  - {name: last, begin: interval, action: {type: legendaria.save, fear: yes}}`
	Check(t, fmt.Sprintf(mission, "legendaria.save"), Values{"last.saved": 0.35})
	Check(t, fmt.Sprintf(mission, "{type: dice, roll: 1d6}"), Values{"last.saved": 0.25})
}

func TestMorale(t *testing.T) {
	// The published 2d6 table: of 36 rolls, how many are at or under each number.
	upTo := map[int]float64{3: 3, 4: 6, 5: 10, 6: 15, 7: 21, 8: 26, 9: 30, 10: 33, 11: 35, 12: 36}
	for score := 3; score <= 11; score++ {
		morale := pair + action(fmt.Sprintf("morale, score: %d", score))
		Check(t, morale, Values{"holds": upTo[score+1] / 36})
		Check(t, morale+"team: {base: no}", Values{"holds": upTo[score] / 36})
		Check(t, morale+"team: {intervals_together: 2}", Values{"holds": upTo[score] / 36})
	}
	Check(t, pair+action("morale, score: 2, modifier: 5"), Values{"holds": 0})
	Check(t, pair+action("morale, score: 12, modifier: -5"), Values{"holds": 1})
}

func TestAttack(t *testing.T) {
	// A 20 always hits, for 1 at least, and a 1 always misses.
	Check(t, pair+action("attack, ac: -9, damage: 1d4-9"), Values{"hit": 0.05, "damage": 0.05})
	Check(t, pair+action("attack, ac: 9, actor: B, points: 4, damage: 2"), Values{"hit": 0.95, "damage": 0.95 * 6})
	// 19 − 5 − 2 is 12 or more.
	Check(t, pair+action("attack, ac: 5, modifier: 2"), Values{"hit": 0.45})
}

func TestSavesSkillsAndSpells(t *testing.T) {
	// 16, less 2 for the team and 2 for each of 2 points, is 10 or more.
	Check(t, pair+action("save, fear: yes, points: 1, given: {B: 1}"), Values{"saved": 0.55})
	Check(t, pair+action("save, modifier: 15"), Values{"saved": 1})
	Check(t, pair+action("skill, chance: 35%, given: {b: 3}"), Values{"success": 0.65})
	Check(t, pair+action("spell, target_save: 9, points: 1"), Values{"takes_effect": 0.5})
	Check(t, pair+action("spell, target_save: 9, points: 1, chaotic: no"), Values{"takes_effect": 0.4})
	Check(t, pair+action("spell, target_save: 9, modifier: 3"), Values{"takes_effect": 0.55})
}

func TestStunt(t *testing.T) {
	Check(t, pair+action("stunt, cost: 3, given: {B: 2}"), Values{"saved": 0.25})
	// Two points to spare make it 12 or more.
	Check(t, pair+action("stunt, cost: 1, given: {B: 3}"), Values{"saved": 0.45})
	// A has spent the point that the stunt needs, so it is not tried and B pays nothing.
	Check(t, pair+`steps:
  - {name: first, action: {type: legendaria.save, points: 1}}
  - {name: stunt, action: {type: legendaria.stunt, cost: 2, given: {B: 1}}}`,
		Values{"stunt.saved": 0, "B.points": 4})
}

func TestEpisode(t *testing.T) {
	const episode = "episode, intervals: 5, ac: 5, damage: 2"
	// A needs 14 (0.35), and B needs 7 (0.7).
	Check(t, pair+action(episode), Values{"hits": 5 * 1.05, "damage": 10.5})
	// With a point, A needs 13 in one Interval and B needs 6 in four, and those hits deal 3.
	const boosted = 0.4 + 4*0.75
	const plain = 4*0.35 + 0.7
	Check(t, pair+action(episode+", policy: keep"), Values{"hits": boosted + plain, "damage": 3*boosted + 2*plain})
	// A needs 13 with C's point, and B needs 11 with A's three. C misses only on a 1 in any case.
	const three = "group: [{name: A, level: 8, thac0: 19}, {name: B, thac0: 19}, {name: C, thac0: 2}]\n"
	Check(t, three+action(episode+", policy: give"), Values{"hits": 5 * (0.4 + 0.5 + 0.95)})
	// In two Intervals, B has time for only two of the four points.
	Check(t, pair+action("episode, intervals: 2, ac: 5, policy: keep"), Values{"hits": 0.4 + 0.35 + 2*0.75})
}

func TestTakeHit(t *testing.T) {
	shield := func(guardHP int) string {
		group := fmt.Sprintf("group: [{name: W, ac: 9, hp: 4}, {name: K, ac: 0, hp: %d}]\n", guardHP)
		return group + action("take_hit, attacks: 2, thac0: 20, damage: 4, guard: K")
	}
	// Each attack hits half the time, for 4. The guard takes the first hit (6 > 4) and not the second (2 < 4).
	Check(t, shield(6), Values{"W.down": 0.25, "K.damage": 3, "K.down": 0})
	Check(t, shield(6)+"team: {trained: no}", Values{"W.down": 0.75, "K.damage": 0})
	Check(t, shield(6)+"team: {intervals_together: 2}", Values{"W.down": 0.75, "K.damage": 0})
	// A guard with no more hit points than the target does not step in.
	Check(t, shield(4), Values{"W.down": 0.75, "K.damage": 0})
	// The modifier is in the team's favour: the attacker needs 20 − 9 + 2.
	Check(t, "group: [{name: W, ac: 9, hp: 4}]\n"+action("take_hit, thac0: 20, damage: 4, modifier: 2"),
		Values{"W.down": 0.4})
}

func TestInputsThatDoNothingAreNamed(t *testing.T) {
	const newTeam = "team: {intervals_together: 2}\n"
	const wounded = "group: [{name: W, ac: 9, hp: 4}, {name: K, hp: 6}]\n"
	const novices = "group: [{name: A, thac0: 19, count: 2}]\nteam: {base: no}\n"
	const twoIntervals = "steps: [{name: s, begin: interval, repeat: 2, action: {type: legendaria.save, fear: yes}}]"
	const alone = "group: [{name: A, saves: {spells: 16}}]\n"
	for _, c := range []struct{ scenario, unused string }{
		{pair + newTeam + action("save, fear: yes"), "action.fear"},
		{pair + newTeam + action("area_spell, damage: 7, adjacent: no"), "action.adjacent"},
		{wounded + newTeam + action("take_hit, thac0: 20, guard: K"), "action.guard"},
		{alone + action("area_spell, damage: 7, adjacent: no"), "action.adjacent"},
		{pair + action("area_spell, damage: 7, actor: B"), "action.actor"},
		{novices + action("episode, intervals: 2, ac: 5, policy: keep"), "action.policy"},
		{pair + action("stunt, actor: B, cost: 3, points: 2"), "action.points"},
		// These all count.
		{pair + newTeam + twoIntervals, ""},
		{pair + action("area_spell, damage: 7, adjacent: no, actor: B, points: 1"), ""},
		{pair + action("episode, intervals: 2, ac: 5, policy: keep"), ""},
		{pair + action("stunt, actor: B, cost: 3, points: 3"), ""},
	} {
		if got := unusedIn(t, c.scenario); got != c.unused {
			t.Errorf("the unused inputs are %q, want %q, in\n%s", got, c.unused, c.scenario)
		}
	}
}

// unusedIn lists the paths of a scenario's unused inputs.
func unusedIn(t *testing.T, yaml string) string {
	t.Helper()
	scenario, err := scenarios.Parse("test.yaml", []byte(yaml), "")
	if err != nil {
		t.Fatal(err)
	}
	setup, err := scenario.Build()
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, unused := range setup.Unused {
		paths = append(paths, unused.Path)
	}
	return strings.Join(paths, ", ")
}

func TestRefusals(t *testing.T) {
	Refuses(t, pair+action("attack, ac: 5, points: 2"), "A holds 1 Teamwork Point, and cannot spend 2")
	Refuses(t, pair+action("attack, ac: 5, given: {B: 4}")+"team: {leader: no}", "B holds 3 Teamwork Points")
	Refuses(t, pair+action("attack, ac: 5, given: {A: 1}"), "given to a teammate")
	Refuses(t, pair+action("attack, ac: 5, given: {Z: 1}"), "nobody in the group")
	Refuses(t, pair+action("stunt, cost: 2"), "A holds 1")
	Refuses(t, pair+action("save, against: breath"), "no save against")
	Refuses(t, pair+action("take_hit, thac0: 10"), "needs A's ac")
}

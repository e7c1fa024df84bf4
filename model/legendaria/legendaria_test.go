package legendaria_test

import (
	"fmt"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// A holds 1 point and B holds 4.
const pair = "group: [{name: A, level: 3, thac0: 19, saves: {spells: 16}}, {name: B, level: 12, thac0: 12, saves: {spells: 10}}]\naction: {type: legendaria."

// The article's example: a 12th-level teammate between two of 3rd level lends all three the best save.
func TestTheTwelfthLevelSave(t *testing.T) {
	const line = `group: [{name: L, level: 3, saves: {spells: 16}}, {name: M, level: 12, saves: {spells: 10}}, {name: R, level: 3, saves: {spells: 16}, believes: %v}]
action: {type: legendaria.area_spell, damage: 7, adjacent: %v}
team: {intervals_together: %d}`
	Check(t, fmt.Sprintf(line, true, true, 3), Values{"L.saved": 0.55, "R.saved": 0.55, "all_saved": 0.55 * 0.55 * 0.55, "L.damage": 0.55*3 + 0.45*7})
	Check(t, fmt.Sprintf(line, false, true, 3), Values{"L.saved": 0.55})
	Check(t, fmt.Sprintf(line, true, false, 3), Values{"L.saved": 0.25})
	Check(t, fmt.Sprintf(line, true, true, 2), Values{"L.saved": 0.25})
}

func TestStanding(t *testing.T) {
	const morale = "action: {type: legendaria.morale, score: 7}\n"
	for yaml, words := range map[string]string{
		"group: [{name: A, level: 1}, {name: B, level: 4}, {name: C, level: 20}, {name: D, level: 36}]":              "A 1, B 2, C 6, D 6",
		"group: [{name: A}, {name: B, alignment: neutral}]":                                                          "Unsteady (Divided)",
		"group: [{name: A, count: 9}, {name: B, alignment: chaotic}]":                                                "Unsteady (Divided)",
		"group: [{name: A}, {name: B, believes: no}]":                                                                "Standing: Cohesion",
		"group: [{name: A, level: 20}]\nteam: {base: no, trained: no, leader: no}":                                   "Unready (Unsupported, Unprepared, Leaderless). No benefits are in force.\nTeamwork Points: A 3",
		"group: [{name: A, level: 20, alignment: chaotic, believes: no}]\nteam: {base: no, trained: no, leader: no}": "Teamwork Points: A 0",
	} {
		Says(t, morale+yaml, words)
	}
}

func TestMorale(t *testing.T) {
	// The published 2d6 table: of 36 rolls, how many are at or under each number.
	upTo := map[int]float64{3: 3, 4: 6, 5: 10, 6: 15, 7: 21, 8: 26, 9: 30, 10: 33, 11: 35, 12: 36}
	for score := 3; score <= 11; score++ {
		yaml := pair + fmt.Sprintf("morale, score: %d}\n", score)
		Check(t, yaml, Values{"holds": upTo[score+1] / 36})
		Check(t, yaml+"team: {base: no}", Values{"holds": upTo[score] / 36})
	}
	Check(t, pair+"morale, score: 2, modifier: 5}", Values{"holds": 0})
	Check(t, pair+"morale, score: 12, modifier: -5}", Values{"holds": 1})
}

func TestDeeds(t *testing.T) {
	Check(t, pair+"attack, ac: -9, damage: 1d4-9}", Values{"hit": 0.05, "damage": 0.05})
	Check(t, pair+"attack, ac: 9, actor: B, points: 4, damage: 2}", Values{"hit": 0.95, "damage": 0.95 * 6})
	// 16, less 2 for the team and 2 for each of 2 points, is 10 or more.
	Check(t, pair+"save, fear: yes, points: 1, given: {B: 1}}", Values{"saved": 0.55})
	Check(t, pair+"save, modifier: 15}", Values{"saved": 1})
	Check(t, pair+"skill, chance: 35%, given: {b: 3}}", Values{"success": 0.65})
	Check(t, pair+"spell, target_save: 9, points: 1}", Values{"takes_effect": 0.5})
	Check(t, pair+"spell, target_save: 9, points: 1, chaotic: no}", Values{"takes_effect": 0.4})
	Check(t, pair+"stunt, cost: 3, given: {B: 2}}", Values{"saved": 0.25})
	// A needs 14 (0.35), and 13 in the one Interval with a point. B needs 7 (0.7), and 6 in four.
	Check(t, pair+"episode, intervals: 5, ac: 5, damage: 2}", Values{"hits": 5 * 1.05, "damage": 10.5})
	Check(t, pair+"episode, intervals: 5, ac: 5, damage: 2, policy: keep}", Values{"hits": 0.4 + 4*0.35 + 4*0.75 + 0.7, "damage": 3*(0.4+4*0.75) + 2*(4*0.35+0.7)})
}

func TestTakeHit(t *testing.T) {
	// Each attack hits half the time, for 4. The guard takes the first hit (6 > 4) and not the second (2 < 4).
	const shield = "group: [{name: W, ac: 9, hp: 4}, {name: K, ac: 0, hp: 6}]\naction: {type: legendaria.take_hit, attacks: 2, thac0: 20, damage: 4, guard: K}\n"
	Check(t, shield, Values{"W.down": 0.25, "K.damage": 3, "K.down": 0})
	Check(t, shield+"team: {trained: no}", Values{"W.down": 0.75, "K.damage": 0})
}

func TestRefusals(t *testing.T) {
	for yaml, words := range map[string]string{
		pair + "attack, ac: 5, points: 2}":                         "A holds 1 Teamwork Point, and cannot spend 2",
		pair + "attack, ac: 5, given: {B: 4}}\nteam: {leader: no}": "B holds 3 Teamwork Points",
		pair + "attack, ac: 5, given: {A: 1}}":                     "given to a teammate",
		pair + "attack, ac: 5, given: {Z: 1}}":                     "nobody in the group",
		pair + "stunt, cost: 2}":                                   "A holds 1",
		pair + "save, against: breath}":                            "no save against",
		pair + "take_hit, thac0: 10}":                              "needs A's ac",
	} {
		Refuses(t, yaml, words)
	}
}

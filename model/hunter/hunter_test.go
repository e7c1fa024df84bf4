package hunter_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// Most tests roll without 10-again, so that a die is simply a 30% chance, and n
// dice all miss with chance 0.7ⁿ.
const one = "pool: 1, again: none"

func miss(dice float64) float64 { return math.Pow(0.7, dice) }

func TestPoolArithmetic(t *testing.T) {
	const roll = "\naction: {type: hunter.roll, roll: %s}"
	for _, c := range []struct {
		member, roll, says string
		dice               float64
	}{
		{"traits: {wits: 2}, effort: spend", "wits + brawl", "Wits 2, untrained Brawl −1, Willpower +3 = 4 dice", 4},
		{"traits: {int: 4}", "intelligence + occult", "untrained Occult −3 = 1 die", 1},
		{"traits: {Dex: 2, firearms: 1}, specialties: [Firearms (Rifles)]", "Dexterity + Firearms - 1", "Specialty +1, −1 = 3 dice", 3},
		{"traits: {wits: 2, brawl: 1, weaponry: 3}", "wits + brawl or weaponry", "Weaponry 3 = 5 dice", 5},
		{"traits: {strength: 1, athletics: 3, dexterity: 4, larceny: 1}", "str + athletics or dex + larceny", "Dexterity 4, Larceny 1 = 5 dice", 5},
		{"traits: {wits: 2, composure: 3, investigation: 2}", "wits + composure or wits + investigation", "Wits 2, Composure 3 = 5 dice", 5},
		{"traits: {wits: 2, presence: 1, manipulation: 3, rank: 1}", "wits + presence or manipulation + potency", "Potency 1 = 6 dice", 6},
		{"traits: {manipulation: 3, intimidation: 1}", "strength/manipulation + intimidation", "= 4 dice", 4},
	} {
		yaml := "group: [{name: A, " + c.member + "}]" + fmt.Sprintf(roll, c.roll)
		Says(t, yaml, c.says)
		Check(t, yaml, Values{"failure": miss(c.dice)})
	}
}

func TestTeamworkRollsOneSkill(t *testing.T) {
	// The lead picks Brawl, so the helper's Weaponry is no use.
	Says(t, `group: [{name: A, traits: {wits: 2, brawl: 2}}, {name: B, traits: {wits: 3, weaponry: 4}}]
action: {type: hunter.teamwork, roll: wits + brawl or weaponry}`, "Wits 3, untrained Brawl −1 = 2 dice")
}

func TestResisted(t *testing.T) {
	Check(t, "group: [{name: A, pool: 5}]\naction: {type: hunter.roll, resisted_by: composure, opponent: {traits: {composure: 3}}}", Values{"failure": miss(2)})
	Check(t, "group: [{name: A, pool: 5}]\naction: {type: hunter.roll, resisted_by: 1}", Values{"failure": miss(4)})
	Check(t, "group: [{name: A, pool: 6}]\naction: {type: hunter.roll, resisted_by: resolve, opponent: {pool: 7, traits: {resolve: 2}}}", Values{"failure": miss(4)})
	Check(t, "group: [{name: A, pool: 6}]\naction: {type: hunter.roll, resisted_by: resolve, opponent: {pool: 3}}", Values{"failure": miss(3)})
}

func TestTies(t *testing.T) {
	// One die each: we win outright 0.3 × 0.7, and tie on successes 0.3 × 0.3.
	const duel = "group: [{name: A, " + one + "}]\naction: {type: hunter.roll, opponent: {" + one + "}}\n"
	Check(t, duel, Values{"success": 0.21 / (1 - 0.09)})
	Check(t, duel+"rules: {ties: hunters}", Values{"success": 0.3})
	Check(t, duel+"rules: {ties: opponent}", Values{"success": 0.21})
	// A frail opponent is not yet a wounded one.
	Check(t, strings.Replace(duel, "opponent: {", "opponent: {health: 1, ", 1)+"rules: {ties: opponent}", Values{"success": 0.21})
}

func TestExtended(t *testing.T) {
	// Two successes in three single dice: 3 × 0.3² × 0.7 + 0.3³. It ends after two rolls only on 0.3².
	Check(t, "group: [{name: A, "+one+"}]\naction: {type: hunter.roll, extended: {target: 2, rolls: 3}}", Values{"success": 0.216, "rolls": 3 - 0.09})
	// A chance die's 1 ends it: 0.1 + 0.8 × 0.1 either way.
	Check(t, "group: [{name: A, pool: 0}]\naction: {type: hunter.roll, extended: {target: 1, rolls: 2}}", Values{"success": 0.18, "dramatic_failure": 0.18})
	// Attribute + Skill rolls of 3 dice, after the modifier.
	Check(t, "group: [{name: A, traits: {wits: 1, drive: 1}}]\naction: {type: hunter.roll, roll: wits + drive, modifier: 1, extended: {target: 1}}", Values{"failure": miss(6)})
	Check(t, "group: [{name: A, traits: {wits: 1, drive: 1}}]\naction: {type: hunter.roll, roll: wits + drive + 1, extended: {target: 1}}", Values{"failure": miss(6)})
	// Each round fails if the helper misses and then 1 die does, or hits and then 2 do.
	round := 0.7*miss(1) + 0.3*miss(2)
	Check(t, "group: [{name: A, "+one+", count: 2}]\naction: {type: hunter.teamwork, extended: {target: 1, rolls: 2}}", Values{"failure": round * round})
}

func TestWillpower(t *testing.T) {
	const roll = "}]\naction: {type: hunter.roll}"
	lose := miss(4)
	Check(t, "group: [{name: A, pool: 1, effort: spend"+roll, Values{"failure": lose, "dramatic_failure": 0, "willpower_change": -1})
	Check(t, "group: [{name: A, pool: 1, effort: risk, willpower: 2"+roll, Values{"dramatic_failure": lose, "willpower_change": 1 - 2*lose, "beats": 1 + lose})
	// At full Willpower there is nothing to regain.
	Check(t, "group: [{name: A, pool: 1, effort: risk"+roll, Values{"willpower_change": -lose})
	Check(t, "group: [{name: A, pool: 3, again: none, effort: risk, benefits: [exceptional_on_three, damage]"+roll, Values{"exceptional": 0.027})
	// With no 10-again, the opponent's one die can at best tie, and hunters win ties.
	Check(t, "group: [{name: A, pool: 1, effort: risk, benefits: [no_opponent_again]}]\naction: {type: hunter.roll, opponent: {pool: 1}}\nrules: {ties: hunters}", Values{"success": 0.3})
}

func TestHouseRules(t *testing.T) {
	const pair = "group: [{name: A, " + one + ", count: 2}]\naction: {type: hunter.teamwork}\nrules: "
	Check(t, pair+"{dice_per_success: 3}", Values{"failure": 0.7*miss(1) + 0.3*miss(4), "bonus_dice": 0.9})
	Check(t, pair+"{helpers_add: successes}", Values{"failure": miss(2), "successes": 0.6, "bonus_dice": 0})
	Check(t, pair+"{success_on: 6, exceptional_at: 2}", Values{"failure": 0.5*0.5 + 0.5*0.25, "exceptional": 0.5 * 0.25})
	Check(t, "group: [{name: A, pool: 5}, {name: B, pool: 0}]\naction: {type: hunter.teamwork}\nrules: {dramatic_failure_penalty: 2}",
		Values{"failure": 0.1*miss(3) + 0.8*miss(5) + 0.1*miss(6), "helper_dramatic_failure": 0.1})
	Says(t, pair+"{dice_per_success: 3}", "House rule")
}

func TestTactics(t *testing.T) {
	const alone = "group: [{name: A, pool: 2}]\naction: {type: hunter.tactic, tactic: {name: T"
	Check(t, alone+"}, impossible: yes}", Values{"dramatic_failure": 1, "willpower_change": -1, "beats": 2})
	Check(t, alone+"}, second_today: yes}\nrules: {repeat_penalty: 1}", Values{"failure": miss(1)})
	Check(t, alone+", sustained: yes}, turns: 3}", Values{"lasts": 0.132651, "turns": 0.51 + 0.2601 + 0.132651})
	Check(t, "group: [{name: A, pool: 2, rote: yes}]\naction: {type: hunter.tactic, tactic: {name: T}}", Values{"failure": miss(2)})
	// A lookout on a chance die adds nothing on a 10, and still costs 4 dice on a 1.
	Check(t, "group: [{name: A, pool: 5}, {name: B, pool: 0, role: lookout}]\naction: {type: hunter.tactic, tactic: {roles: {lookout: {no_dice: yes}}}}",
		Values{"lookout_success": 0.1, "failure": 0.1*miss(1) + 0.9*miss(5)})
	// Y can only watch, so X must herd, though X would be the better watcher.
	Says(t, `group: [{name: L, pool: 6}, {name: X, traits: {wits: 3, com: 3, man: 2, subterfuge: 2}}, {name: Y, traits: {wits: 2, com: 2}}]
action: {type: hunter.tactic, tactic: corral, opponent: {pool: 5}}`, "X (herd)")
	// With equal modifiers, both hunters reach the monster's d10 with chance Σ (k/10)² ÷ 10.
	Check(t, "group: [{name: A, pool: 2, initiative: 5, count: 2}]\naction: {type: hunter.tactic, tactic: {name: T}, opponent: {pool: 1, traits: {dex: 2, composure: 3}}}",
		Values{"acts_first": 0.385})
}

// Everyone here has 2 in every Attribute and 1 in every Skill that the Tactics
// use, and the monster 3 and 2 with Potency 1. So an Attribute and a Skill make 3
// dice, two Attributes 4, and each dot short of a requirement is one less.
func TestPublishedTactics(t *testing.T) {
	traits := func(attribute, skill int) (text string) {
		for _, name := range []string{"int", "wits", "res", "str", "dex", "sta", "pre", "man", "com"} {
			text += fmt.Sprintf("%s: %d, ", name, attribute)
		}
		for _, name := range []string{"academics", "computer", "crafts", "investigation", "medicine", "occult", "science", "athletics", "brawl", "firearms", "larceny",
			"stealth", "survival", "weaponry", "empathy", "expression", "intimidation", "persuasion", "socialize", "streetwise", "subterfuge"} {
			text += fmt.Sprintf("%s: %d, ", name, skill)
		}
		return text
	}
	for tactic, pools := range map[string][3]int{ // lead, helper, opponent
		"identification": {2, 3, 6}, "monster_lore": {3, 3, -1}, "profiling": {1, 2, 6}, "sweep": {4, 3, 6},
		"called_shot": {3 - 5, 3, -1}, "capture": {3, 3, 6}, "harvest": {1, 3, 6}, "lure": {3, 3, 7}, "scatter": {4, 3, 7},
		"adrenaline_rush": {3, 3, -1}, "expose": {4, 3, 6}, "freeing_mind": {3, 3, 7},
	} {
		opponent := ""
		if pools[2] >= 0 {
			opponent = fmt.Sprintf(", opponent: {pool: %d}", pools[2])
		}
		asTeamwork := Exact(t, fmt.Sprintf("group: [{name: L, pool: 0, modifier: %d}, {name: H, pool: %d, count: 2}]\naction: {type: hunter.teamwork%s}", pools[0], pools[1], opponent))
		Check(t, "group: [{name: H, count: 3, traits: {"+traits(2, 1)+"}}]\naction: {type: hunter.tactic, tactic: "+tactic+", opponent: {traits: {"+traits(3, 2)+"potency: 1}}}",
			Values{"success": asTeamwork["success"], "dramatic_failure": asTeamwork["failure"]})
	}
}

func TestBreakingPoint(t *testing.T) {
	const point = "group: [{name: A, pool: 4, again: none, integrity: %d}]\naction: {type: hunter.breaking_point, %s}"
	Check(t, fmt.Sprintf(point, 7, "event: [harming_a_person, betraying_a_hunter]"),
		Values{"A.loses_integrity": miss(2), "A.vigilant": miss(2), "A.guilty_shaken_or_spooked": miss(2), "A.obsession_stoic_or_vendetta": 0.51, "A.beats": 1})
	Check(t, fmt.Sprintf(point, 6, "event: first_supernatural"), Values{"A.loses_integrity": 0, "A.beats": 0, "A.integrity": 6})
	Check(t, fmt.Sprintf(point, 5, "level: 5"), Values{"A.loses_integrity": miss(3)})
	Check(t, fmt.Sprintf(point, 5, "level: 6"), Values{"A.loses_integrity": 0})
	// +3 +2 +2 is held to +5, and only then comes the level's −2.
	Check(t, fmt.Sprintf(point, 1, "level: low, circumstances: [sacrifice, defending_others, trusted_company]"), Values{"A.lost": miss(7)})
}

func TestChronicle(t *testing.T) {
	// At a low breaking point, 3 dice become 1, which loses a dot 70% of the time.
	const chronicle = "group: [{name: A, pool: 3, integrity: %d, count: %d}]\naction: {type: hunter.chronicle, %s}"
	Check(t, fmt.Sprintf(chronicle, 1, 2, "sessions: 1, events: [{level: low, chance: 50%}]"), Values{"anyone_lost": 1 - 0.65*0.65})
	Check(t, fmt.Sprintf(chronicle, 1, 2, "sessions: 1, events: [{level: low, chance: 50%, together: yes}]"), Values{"anyone_lost": 0.5 * (1 - 0.09), "A 1.lost": 0.35})
	Check(t, fmt.Sprintf(chronicle, 1, 1, "sessions: 2, events: [{level: low}]"),
		Values{"A.lost": 0.91, "A.games_until_lost": (0.7 + 2*0.21) / 0.91, "A.integrity_after_1": 0.3, "A.games_until_vigilant": 0})
	// A first time comes once, however many games there are: in 5, with chance 1 − ½⁵.
	Check(t, fmt.Sprintf(chronicle, 7, 1, "sessions: 5, events: [{event: first_torturing_a_monster, kind: ghoul, chance: 1/2}]"), Values{"A.integrity": 7 - 0.7*31/32})
	// 4 Beats and one for the breaking point make 10 after two games, which buy a dot if any was lost.
	Check(t, fmt.Sprintf(chronicle, 7, 1, "sessions: 2, events: [{level: low}], buy_integrity: yes, beats_per_session: 4"), Values{"A.integrity": 7 - 0.49, "A.dots_bought": 0.91})
	Check(t, fmt.Sprintf(chronicle, 1, 1, "sessions: 1, events: [{level: low}], buy_integrity: yes, beats_per_session: 20"), Values{"A.lost": 0.7})
}

func TestRefusals(t *testing.T) {
	const corral = "\naction: {type: hunter.tactic, tactic: corral, opponent: {pool: 5}}"
	for yaml, words := range map[string]string{
		"group: [{name: A, pool: 3, count: 2}]" + corral:                                                       "at least 1 helper in the role keep_in_sight and 1 helper in the role herd",
		"group: [{name: A, pool: 3, count: 3, hunter: no}]" + corral:                                           "only hunters",
		"group: [{name: A, pool: 3, count: 3, effort: spend}]" + corral:                                        "cannot also spend",
		"group: [{name: A, pool: 3, count: 3, willpower: 0}]" + corral:                                         "must risk a point",
		"group: [{name: A, pool: 3, count: 3, role: primary}]" + corral:                                        "one primary actor",
		"group: [{name: A, pool: 3}, {name: B, pool: 3, role: hurd}]" + corral:                                 `did you mean "herd"`,
		"group: [{name: A, pool: 3, count: 3}]\naction: {type: hunter.tactic, tactic: corral}":                 "needs an opponent",
		"group: [{name: A, pool: 3}]\naction: {type: hunter.tactic, tactic: adrenaline_rush}":                  "recall_lore or encourage",
		"group: [{name: A, traits: {brawl: 2}}]\naction: {type: hunter.roll, roll: wits + brawl}":              "needs Wits",
		"group: [{name: A, traits: {wits: 2, brwal: 2}}]\naction: {type: hunter.roll, roll: wits + brawl}":     `did you mean "brawl"`,
		"group: [{name: A, traits: {wits: 2}}]\naction: {type: hunter.roll, roll: wits + brall}":               `did you mean "brawl"`,
		"group: [{name: A, pool: 2, willpower: 0, effort: spend}]\naction: {type: hunter.roll}":                "no Willpower left",
		"group: [{name: A, pool: 2, willpower: 5, traits: {res: 2, com: 2}}]\naction: {type: hunter.roll}":     "at most Resolve + Composure",
		"group: [{name: A, pool: 2, effort: risk, benefits: [dice, dice]}]\naction: {type: hunter.roll}":       "two different benefits",
		"group: [{name: A, pool: 2}]\naction: {type: hunter.breaking_point}":                                   "either a level or an event",
		"group: [{name: A, pool: 100, count: 50}]\naction: {type: hunter.teamwork}":                            "the limit is 600",
		"group: [{name: A, pool: 2}]\naction: {type: hunter.roll, extended: {target: 3}, opponent: {pool: 2}}": "use resisted_by",
	} {
		Refuses(t, yaml, words)
	}
}

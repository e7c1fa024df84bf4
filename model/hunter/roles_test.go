package hunter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestRoleWords(t *testing.T) {
	const cell = "group: [{name: A, " + one + "}, {name: B, pool: 2, again: none, role: %s}]\naction: hunter.%s"
	for _, word := range []string{"Leader", "lead", "primary actor"} {
		Check(t, fmt.Sprintf(cell, word, "roll"), Values{"failure": miss(2)})
	}
	for _, word := range []string{"absent", "OUT", "none"} {
		Check(t, fmt.Sprintf(cell, word, "teamwork"), Values{"failure": miss(1)})
	}
	for _, word := range []string{"scout", "healer", "herd"} {
		Check(t, fmt.Sprintf(cell, word, "teamwork"), Values{"bonus_dice": 0.6})
	}
	for _, slip := range []string{"leeder", "laed", "abscent", "non", "primry"} {
		Refuses(t, fmt.Sprintf(cell, slip, "teamwork"), "did you mean")
	}
	Refuses(t, strings.Replace(fmt.Sprintf(cell, "absnet", "breaking_point"), "hunter.breaking_point",
		"{type: hunter.breaking_point, level: low}", 1), `did you mean "absent"`)
	// A Tactic's own role keeps its meaning.
	Check(t, "group: [{name: A, "+one+"}, {name: B, "+one+", role: lead}]\n"+
		"action: {type: hunter.tactic, tactic: {roles: {lead: {min: 1}}}}", Values{"bonus_dice": 0.3})
}

// Weak, risking and 8-again helpers make the most dice a poor guide to the best odds.
func TestFreeHelpersAgainstEveryPlacement(t *testing.T) {
	const action = `
action:
  type: hunter.tactic
  opponent: {pool: %d}
  tactic:
    roles:
      a: {roll: wits + brawl, min: 1, max: 2}
      b: {roll: strength + occult, min: 1, max: 1}
      c: {roll: wits + drive, max: 2, no_dice: %t}`
	styles := []string{"again: 10", "again: 10", "again: 8", "effort: risk", "effort: risk", "effort: spend"}
	formulas := []string{"", "max(successes) - 2 * dramatic_failures", "", "count(successes == 1)"}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 3))
		helpers := make([]string, 2+random.IntN(3))
		for i := range helpers {
			traits := fmt.Sprintf("wits: %d, strength: %d, brawl: %d, occult: %d, drive: %d",
				1+random.IntN(2), 1+random.IntN(4), random.IntN(3), random.IntN(3), random.IntN(3))
			helpers[i] = fmt.Sprintf("name: H%d, traits: {%s}, %s", i, traits, styles[random.IntN(len(styles))])
		}
		lead := fmt.Sprintf("group:\n- {name: L, pool: %d}", 1+random.IntN(8))
		rest := fmt.Sprintf(action, 1+random.IntN(12), random.IntN(3) == 0)
		if formula := formulas[seed%4]; formula != "" {
			rest += "\nrules: {bonus_dice: " + formula + "}"
		}
		best := 0.0
		for placement := range int(math.Pow(3, float64(len(helpers)))) {
			text := lead
			filled := map[rune]int{}
			for _, h := range helpers {
				role := 'a' + rune(placement%3)
				text += fmt.Sprintf("\n- {%s, role: %c}", h, role)
				filled[role]++
				placement /= 3
			}
			if filled['a'] >= 1 && filled['a'] <= 2 && filled['b'] == 1 && filled['c'] <= 2 {
				best = max(best, Exact(t, text+rest)["success"])
			}
		}
		free := lead + "\n- {" + strings.Join(helpers, "}\n- {") + "}" + rest
		if got := Exact(t, free)["success"]; math.Abs(got-best) > 1e-9 {
			t.Errorf("left to themselves they get %v, and at best %v, in\n%s", got, best, free)
		}
	}
}

func TestTheWeakestStandsByWhenEveryRoleIsFull(t *testing.T) {
	Check(t, `group: [{name: L, pool: 1}, {name: Weak, `+one+`}, {name: Strong, pool: 2, again: none}]
action: {type: hunter.tactic, tactic: {roles: {only: {max: 1}}}}`, Values{"bonus_dice": 0.6})
}

// What is kept from one search for roles must not be taken for another's, where only the helpers' traits differ.
func TestHelpersWhoSwapTheirSkillsSwapTheirRoles(t *testing.T) {
	const text = `rules: {bonus_dice: max(successes)}
group:
- {name: L, pool: 2}
- {name: A, traits: {wits: 1, brawl: %[1]d, occult: %[2]d}, role: %[3]s}
- {name: B, traits: {wits: 1, brawl: %[2]d, occult: %[1]d}, role: %[4]s}
action:
  type: hunter.tactic
  tactic: {roles: {a: {roll: wits + brawl, max: 1}, b: {roll: wits + occult, max: 1}}}`
	want := Exact(t, fmt.Sprintf(text, 5, 1, "a", "b"))["success"]
	for _, brawl := range []int{5, 1} {
		Check(t, fmt.Sprintf(text, brawl, 6-brawl, "", ""), Values{"success": want})
	}
}

// Two places among six helpers leave some outclassed. Each way to fill them is solved by the engine, and each cell
// meets several actions, so that no search may be taken for another's.
func TestFreeHelpersOfALargeCellAgainstEveryPlacement(t *testing.T) {
	const tactic = "tactic: {%s roles: {a: {roll: wits + brawl, max: 1}, b: {roll: wits + occult, max: 1}}}"
	actions := []struct{ effect, inputs, rules, goal string }{
		{"", "opponent: {pool: 1}", "", "success"},
		{"", "opponent: {pool: 9}", "", "success"},
		{"", "opponent: {pool: 1}, modifier: -9", "", "success"},
		{"", "opponent: {pool: 1}, second_today: yes", "repeat_penalty: 9", "success"},
		{"", "opponent: {pool: 6, effort: spend}", "ties: reroll", "success"},
		{"", "opponent: {pool: 3, rolled: 6}", "ties: reroll", "success"},
		{"effect: corral,", "opponent: {pool: 3, speed: 5}, distance: 20", "", "arrives"},
	}
	styles := []string{"again: 10", "again: 10", "again: 8", "effort: risk", "effort: risk", "effort: spend"}
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 4))
		helpers := make([]string, 6)
		for i := range helpers {
			traits := fmt.Sprintf("wits: 1, brawl: %d, occult: %d", 1+random.IntN(4), 1+random.IntN(4))
			helpers[i] = fmt.Sprintf("name: H%d, traits: {%s}, %s", i, traits, styles[random.IntN(len(styles))])
		}
		for _, a := range actions {
			const lead = "group:\n- {name: L, pool: 3}\n"
			rest := fmt.Sprintf("rules: {%s}\naction: {type: hunter.tactic, %s, "+tactic+"}",
				a.rules, a.inputs, a.effect)
			best := 0.0
			for way := range 6 * 6 {
				if i, j := way%6, way/6; i != j {
					placed := fmt.Sprintf("- {%s, role: a}\n- {%s, role: b}\n", helpers[i], helpers[j])
					best = max(best, Exact(t, lead+placed+rest)[a.goal])
				}
			}
			free := lead + "- {" + strings.Join(helpers, "}\n- {") + "}\n" + rest
			if got := Exact(t, free)[a.goal]; math.Abs(got-best) > 1e-9 {
				t.Errorf("left to themselves they get %v, and at best %v, in\n%s", got, best, free)
			}
		}
	}
}

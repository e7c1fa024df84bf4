package hunter_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// helped is the chance that so many dice succeed, with a helper who has so many.
func helped(lead, helper float64) float64 { return 1 - miss(lead)*math.Pow(0.7+0.3*0.7, helper) }

func TestWoundsCostDice(t *testing.T) {
	for sheet, dice := range map[string]float64{
		"damage: 4":                       5,
		"damage: 5":                       4,
		"damage: 6":                       3,
		"damage: 6, traits: {stamina: 3}": 4,
		"damage: 6, traits: {stamina: 3}, health: 9":      5,
		"damage: 6, merits: {Iron Stamina: 1}":            4,
		"damage: 6, merits: {iron-stamina: 3}":            5,
		"damage: 0, health: 1":                            5,
		"damage: 6, armour: 2, conditions: [Shaken, Mad]": 3,
	} {
		Check(t, "group: [{name: A, pool: 5, again: none, "+sheet+"}]\naction: hunter.roll",
			Values{"success": 1 - miss(dice)})
	}
	const pair = "group: [{name: A, pool: 3, again: none, damage: 5}, {name: B, pool: 4, again: none, damage: 6}]\n"
	Says(t, pair+"action: hunter.teamwork", "pool 4, wounds −2 = 2 dice")
	p := helped(2, 2)
	Check(t, pair+"action: {type: hunter.tactic, tactic: {sustained: yes}, turns: 3}",
		Values{"success": p, "lasts": p * p * p})
	Check(t, pair+"action: {type: hunter.teamwork, extended: {target: 1, rolls: 2}}",
		Values{"success": 1 - (1-p)*(1-p)})
}

func TestWoundsCostNothingAtABreakingPoint(t *testing.T) {
	const scenario = "group: [{name: A, traits: {res: 2, com: 2}, damage: %d}]\n" +
		"action: {type: hunter.breaking_point, level: high}"
	Check(t, fmt.Sprintf(scenario, 6), Exact(t, fmt.Sprintf(scenario, 0)))
}

func TestAnOpponentsWounds(t *testing.T) {
	// A has one success and wins ties, so the opponent needs two.
	const against = "group: [{name: A, pool: 1, rolled: 1}]\nrules: {ties: hunters}\naction: {type: hunter.roll, "
	Check(t, against+"opponent: {pool: 4, again: none, damage: 6}}", Values{"success": 1 - 0.09})
	Check(t, against+"opponent: {pool: 3, again: none, health: 9, damage: 7}}", Values{"success": 1 - 0.09})
	Check(t, "group: [{name: A, pool: 5, again: none}]\n"+
		"action: {type: hunter.roll, resisted_by: resolve, opponent: {traits: {resolve: 3}, damage: 6}}",
		Values{"success": 1 - miss(2)})

	const fire = "group: [{name: A, pool: 1, rolled: 9}]\n" +
		"action: {type: hunter.tactic, tactic: {effect: immolation}, turns: 1, opponent: {rolled: 0, health: 9, "
	Check(t, fire+"damage: 6}}", Values{"downed": 1})
	Check(t, fire+"damage: 5}}", Values{"downed": 0})
}

func TestAHunterWhoIsOut(t *testing.T) {
	const group = "group: [{name: A, pool: 9, damage: 7%s}, {name: B, pool: 2, again: none}]\naction: "
	Check(t, fmt.Sprintf(group, "")+"hunter.teamwork", Values{"success": 1 - miss(2)})
	Check(t, "group: [{name: A, damage: 7}, {name: B, rolled: 1}, {name: C, "+one+"}]\n"+
		"action: hunter.teamwork", Values{"success": 1 - miss(2)})
	Says(t, fmt.Sprintf(group, "")+"hunter.roll", "is out: 7 damage")
	Refuses(t, fmt.Sprintf(group, ", role: primary")+"hunter.teamwork", "A is out, and cannot lead")
	Refuses(t, fmt.Sprintf(group, ", rolled: 0")+"hunter.teamwork", "has no roll on the table")
	Refuses(t, fmt.Sprintf(group, "")+"{type: hunter.tactic, tactic: adrenaline_rush}", "wounds keep A out")
	Refuses(t, fmt.Sprintf(group, "")+"{type: hunter.roll, opponent: {pool: 2, damage: 7}}", "opponent is out already")
	Refuses(t, "group: [{name: A, pool: 9, damage: 7}]\naction: hunter.roll", "every Health box filled")
}

// afterABlow is a mission in which the opponent's one die hits A, of Health 7, for so much damage, 30% of the time.
func afterABlow(damage int, step string) string {
	return fmt.Sprintf(`
group: [{name: A, pool: 4, again: none}, {name: B, pool: 3, again: none}]
steps:
  - name: blow
    group: [A]
    action:
      type: hunter.fight
      turns: 1
      opponent: {name: ogre, pool: 1, again: none, health: 30, weapon: {kind: brawl, damage: %d}}
  - {name: next, %s}`, damage-1, step)
}

func TestWoundsCarryToLaterSteps(t *testing.T) {
	const (
		bLeads    = "group: [B, A], "
		sustained = "action: {type: hunter.tactic, turns: 2, tactic: {sustained: yes}}"
		extended  = "action: {type: hunter.teamwork, extended: {target: 1, rolls: 2}}"
		needsHelp = "action: {type: hunter.tactic, tactic: {roles: {hold: {min: 1}}}}"
	)
	once := func(p float64) float64 { return p }
	twice := func(p float64) float64 { return p * p }
	either := func(p float64) float64 { return 1 - (1-p)*(1-p) }
	for _, c := range []struct {
		damage       int
		step, result string
		of           func(float64) float64
		hit, missed  float64
	}{
		{6, "action: hunter.teamwork", "success", once, helped(2, 3), helped(4, 3)},
		{6, sustained, "lasts", twice, helped(2, 3), helped(4, 3)},
		{5, extended, "success", either, helped(3, 3), helped(4, 3)},
		{6, bLeads + sustained, "lasts", twice, helped(3, 2), helped(3, 4)},
		{5, bLeads + extended, "success", either, helped(3, 3), helped(3, 4)},
		{7, bLeads + sustained, "lasts", twice, helped(3, 0), helped(3, 4)},
		{7, "action: hunter.teamwork", "not_attempted", once, 1, 0},
		{7, sustained, "success", once, 0, helped(4, 3)},
		{7, bLeads + needsHelp, "not_attempted", once, 1, 0},
	} {
		Check(t, afterABlow(c.damage, c.step), Values{"next." + c.result: 0.3*c.of(c.hit) + 0.7*c.of(c.missed)})
	}
	// A helper who is out is not among the successes that a formula reads, and uses no Willpower.
	spends := afterABlow(7, "group: [B, {name: A, effort: spend}], action: hunter.teamwork")
	Check(t, spends+"\nrules: {bonus_dice: count(successes >= 0)}",
		Values{"next.bonus_dice": 0.7, "A.willpower": 5 - 0.7})
}

// afterManyBlows is a mission in which each helper, of 3 dice, is hit 30% of the time. The first
// is then out, and any other loses 2 dice.
func afterManyBlows(helpers int, action string) string {
	group := "group:\n  - {name: A, pool: 1, again: none}\n"
	steps := "steps:\n"
	for h := range helpers {
		group += fmt.Sprintf("  - {name: H%d, pool: 3, again: none, health: %d}\n", h, min(6+h, 7))
		steps += fmt.Sprintf("  - {name: blow%d, group: [H%[1]d], action: {type: hunter.fight, turns: 1, opponent: "+
			"{name: ogre%[1]d, pool: 1, again: none, health: 30, weapon: {kind: brawl, damage: 5}}}}\n", h)
	}
	return group + steps + "  - {name: next, action: {" + action + "}}\n"
}

func TestManyWoundedHelpersRollAgain(t *testing.T) {
	for _, helpers := range []int{3, 5} {
		// overDice averages a function of the helpers' dice over all the ways in which the blows can land.
		overDice := func(of func(dice float64) float64) (sum float64) {
			for hit := range 1 << helpers {
				chance := 1.0
				dice := 0.0
				for h := range helpers {
					if hit>>h&1 == 0 {
						chance *= 0.7
						dice += 3
						continue
					}
					chance *= 0.3
					if h > 0 {
						dice++
					}
				}
				sum += chance * of(dice)
			}
			return sum
		}
		mean := func(of func(p float64) float64) float64 {
			return overDice(func(dice float64) float64 { return of(helped(1, dice)) })
		}
		Check(t, afterManyBlows(helpers, "type: hunter.tactic, turns: 3, tactic: {sustained: yes}"), Values{
			"next.lasts": mean(func(p float64) float64 { return p * p * p }),
			"next.turns": mean(func(p float64) float64 { return p + p*p + p*p*p }),
		})
		Check(t, afterManyBlows(helpers, "type: hunter.teamwork, extended: {target: 1, rolls: 2}"),
			Values{"next.success": mean(func(p float64) float64 { return 1 - (1-p)*(1-p) })})

		// With a limit of one die, it matters only whether any helper succeeds.
		limited := func(dice float64) float64 {
			return math.Pow(1-miss(dice)*miss(1)-(1-miss(dice))*miss(2), 3)
		}
		sustained := afterManyBlows(helpers, "type: hunter.tactic, turns: 3, tactic: {sustained: yes}")
		Check(t, sustained+"rules: {max_bonus_dice: 1}", Values{"next.lasts": overDice(limited)})
	}
}

func TestAFightThatWoundsNobodyChangesNoLaterTurn(t *testing.T) {
	const mission = `
group: [{name: A, pool: 3}, {name: H, pool: 1, count: %d}]
rules: {repeat_penalty: 1, %s}
steps:%s
  - name: burn
    action:
      {type: hunter.tactic, tactic: {effect: immolation}, second_today: yes, opponent: {pool: 3, health: 8, damage: 1}}`
	const fight = "\n  - {name: brush%d, group: [H %[1]d], action: " +
		"{type: hunter.fight, turns: 1, opponent: {name: rat%[1]d, pool: 0, weapon: {kind: brawl, damage: 0}}}}"
	for helpers, rules := range map[int]string{3: "", 5: "bonus_dice: count(successes >= 1)"} {
		fights := ""
		for h := range helpers {
			fights += fmt.Sprintf(fight, h+1)
		}
		unhurt := Exact(t, fmt.Sprintf(mission, helpers, rules, ""))
		want := Values{}
		for _, name := range []string{"burn.downed", "burn.damage", "burn.keeps_burning"} {
			want[name] = unhurt[name]
		}
		Check(t, fmt.Sprintf(mission, helpers, rules, fights), want)
	}
}

func TestAnAttacksWoundsHinderTheOpponent(t *testing.T) {
	// Six damage of Health 7 leave it two dice, which must both succeed.
	Check(t, `
group: [{name: A, pool: 1}]
rules: {ties: hunters}
steps:
  - {name: shot, group: [{name: A, rolled: 6}], action: {type: hunter.attack, opponent: {name: ogre}}}
  - name: chase
    group: [{name: A, rolled: 1}]
    action: {type: hunter.roll, opponent: {name: ogre, pool: 4, again: none}}`,
		Values{"chase.success": 1 - 0.09})
}

func TestAnOpponentWhoIsOutDoesNotRoll(t *testing.T) {
	const mission = `
group: [{name: A, pool: 2, again: none}]
steps:
  - {name: shot, group: [{name: A, rolled: 7}], action: {type: hunter.attack, opponent: {name: ogre}}}
  - name: next
    action: {opponent: {name: ogre, pool: 20, effort: spend, willpower: 3}, `
	Check(t, mission+"type: hunter.roll}", Values{"next.success": 1 - miss(2), "ogre.willpower": 3})
	Check(t, strings.Replace(mission, "}]\nsteps", "}, {name: B, pool: 1, again: none}]\nsteps", 1)+
		"type: hunter.tactic, tactic: {sustained: yes, opposed_by: strength}, turns: 2}",
		Values{"next.lasts": helped(2, 1) * helped(2, 1)})
}

func TestFastReflexes(t *testing.T) {
	// With 2 + 2 + 3 against 7, the hunter needs as high a d10 as the opponent's.
	Check(t, "group: [{name: A, pool: 3, traits: {dex: 2, com: 2}, merits: {Fast Reflexes: 3}}]\n"+
		"action: {type: hunter.tactic, tactic: {name: T}, opponent: {pool: 1, initiative: 7}}",
		Values{"acts_first": 0.55})
}

func TestTheRestOfASheetIsShown(t *testing.T) {
	const scenario = `
group:
  - name: A
    traits: {wits: 2}
    merits: {Safe Place: 2, Library: 1, Iron Stamina: 1}
    conditions: Shaken
    virtue: Hope
    notes: "Owes Vic.\nTall."
action: {type: hunter.tactic, tactic: {primary: wits, requires: {library: 1}}}`
	Says(t, scenario,
		"On A's sheet, and changing no roll: Merits: Safe Place 2; Conditions: Shaken; Virtue: Hope; "+
			"Notes: Owes Vic. Tall.")
	Refuses(t, "group: [{name: A, pool: 1, armor: 1, armour: 2}]\naction: hunter.roll", "armour is the same as armor")
}

func TestCellsSeeWoundsAndNoRolls(t *testing.T) {
	wounded := []string{"damage: 3, health: 4", "risked: yes", "damage: 5, health: 7", "damage: 0"}
	cellCase{action: tacticCalled("corral"), size: 4, extras: wounded}.check(t, 1)
	cellCase{action: "type: hunter.teamwork, roll: wits + brawl", size: 3, extras: wounded}.check(t, 2)

	chooser, limit, err := fieldGroup(t, "group: [{name: A, pool: 9, damage: 7}, "+
		"{name: B, pool: 2, again: none, rolled: 4}]\naction: hunter.teamwork")
	if err != nil {
		t.Fatal(err)
	}
	sizes, err := chooser.Best(t.Context(), 0, limit)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := sizes[1].Success, 1-miss(2); math.Abs(got-want) > 1e-12 {
		t.Errorf("B alone has %v, want %v", got, want)
	}
	if notes := strings.Join(chooser.Notes(), "\n"); !strings.Contains(notes, "A can take no part") {
		t.Errorf("the notes are %s", notes)
	}
}

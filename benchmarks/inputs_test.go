package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// reference is the workload that the speed goals are stated for.
var reference = contest{lead: 6, helpers: []int{5, 5, 5, 5}, opponent: 9}

func drawContest(r *rand.Rand, helpers int) contest {
	c := contest{lead: 4 + r.IntN(5), opponent: 6 + r.IntN(4) + helpers/2}
	for range helpers {
		c.helpers = append(c.helpers, 3+r.IntN(5))
	}
	return c
}

// yaml writes the contest as a scenario. opponent holds more of the opponent's inputs.
func (c contest) yaml(action, opponent string) string {
	return c.groupYAML() + fmt.Sprintf("action: {%s, opponent: {pool: %d, %s}}\n", action, c.opponent, opponent)
}

func (c contest) groupYAML() string {
	text := fmt.Sprintf("group:\n  - {name: Lead, pool: %d}\n", c.lead)
	for i, helper := range c.helpers {
		text += fmt.Sprintf("  - {name: H%d, pool: %d}\n", i, helper)
	}
	return text
}

const (
	nightHunters  = 5
	fullWillpower = 5
	nightTarget   = 4
)

func nightPool(hunter int) int   { return 3 + hunter%4 }
func nightOpponent(step int) int { return 7 + step%4 }

func missionYAML(steps int) string {
	var text strings.Builder
	text.WriteString("group:\n")
	for i := range nightHunters {
		fmt.Fprintf(&text, "  - {name: H%d, pool: %d}\n", i, nightPool(i))
	}
	text.WriteString("steps:\n")
	var totals []string
	for step := range steps {
		var group []string
		for k := range nightHunters {
			group = append(group, "H"+strconv.Itoa((step+k)%nightHunters))
		}
		group[1] = "{name: " + group[1] + ", effort: risk}"
		fmt.Fprintf(&text, "  - name: s%d\n    begin: scene\n    group: [%s]\n", step, strings.Join(group, ", "))
		fmt.Fprintf(&text, "    action: {type: hunter.teamwork, opponent: {pool: %d}}\n", nightOpponent(step))
		totals = append(totals, fmt.Sprintf("s%d.successes", step))
		if step > 0 {
			fmt.Fprintf(&text, "    adjust: [{if: s%d.failure, modifier: -1}]\n", step-1)
		}
	}
	fmt.Fprintf(&text, "outcomes: {enough: %s >= %d}\n", strings.Join(totals, " + "), nightTarget*steps)
	return text.String()
}

// riskyMissionYAML has everyone risk Willpower in every step, which is too much to solve exactly.
func riskyMissionYAML(steps int) string {
	var text strings.Builder
	text.WriteString("group:\n")
	for i := range nightHunters {
		fmt.Fprintf(&text, "  - {name: H%d, pool: %d, effort: risk}\n", i, nightPool(i))
	}
	text.WriteString("steps:\n")
	for step := range steps {
		fmt.Fprintf(&text, "  - name: s%d\n    begin: scene\n", step)
		fmt.Fprintf(&text, "    action: {type: hunter.teamwork, opponent: {pool: %d}}\n", nightOpponent(step))
	}
	return text.String()
}

func chroniclePool(hunter int) int { return 4 + hunter%4 }

func chronicleYAML(hunters, games int, more string) string {
	text := "group:\n"
	for h := range hunters {
		text += fmt.Sprintf("  - {name: H%d, pool: %d}\n", h, chroniclePool(h))
	}
	return text + fmt.Sprintf(`action:
  type: hunter.chronicle
  sessions: %d
  events: [{level: high, chance: 0.6}, {level: middling, chance: 0.3}, {level: low, chance: 0.2}]
  %s
`, games, more)
}

// sharedEventsYAML writes a chronicle whose events all come to the whole cell at once.
func sharedEventsYAML(events int) string {
	text := "group: [{name: H, pool: 6, count: 5}]\naction:\n  type: hunter.chronicle\n  sessions: 20\n  events:\n"
	for e := range events {
		text += fmt.Sprintf("    - {level: %d, chance: 0.1, together: yes}\n", 1+e%7)
	}
	return text
}

// woundedTacticYAML is a mission in which a fight may wound everyone before a sustained Tactic.
const woundedTacticYAML = `
group: [{name: H, pool: 5, count: 5}]
steps:
  - name: fight
    action:
      type: hunter.fight
      turns: 3
      opponent: {name: ghoul, count: 4, pool: 5, health: 8, weapon: {kind: brawl, damage: 1}}
  - name: burn
    action: {type: hunter.tactic, tactic: controlled_immolation, opponent: {name: sire, pool: 6, health: 20}}
`

func fireballYAML(r *rand.Rand, members int) string {
	text := "group:\n"
	for i := range members {
		text += fmt.Sprintf("  - {name: M%d, level: %d, saves: {spells: %d}}\n", i, 1+r.IntN(12), 9+r.IntN(8))
	}
	return text + "action: {type: legendaria.area_spell, damage: 8d6}\n"
}

// cellYAML writes a cell of hunters with drawn traits, for best to choose from.
func cellYAML(r *rand.Rand, hunters int) string {
	text := "group:\n"
	for i := range hunters {
		attributes := fmt.Sprintf("stamina: %d, wits: %d", 1+r.IntN(4), 1+r.IntN(4))
		skills := fmt.Sprintf("firearms: %d, brawl: %d, science: %d, survival: %d",
			r.IntN(4), r.IntN(4), r.IntN(4), r.IntN(3))
		text += fmt.Sprintf("  - {name: H%d, traits: {%s, %s}}\n", i, attributes, skills)
	}
	return text + "action: {type: hunter.tactic, tactic: controlled_immolation, opponent: {pool: 11, health: 9}}\n"
}

// wholeCellYAML is hunters who can field every Tactic, and a monster that they can fight.
func wholeCellYAML(r *rand.Rand, hunters int) string {
	const monster = "{pool: 11, health: 14, traits: {defense: 4}}"
	return sheetsYAML(r, hunters) + "action: {type: hunter.tactic, tactic: corral, opponent: " + monster + "}\n"
}

// sheetsYAML writes a group of hunters who have every Attribute.
func sheetsYAML(r *rand.Rand, hunters int) string {
	const attributes = "intelligence wits resolve strength dexterity stamina presence manipulation composure"
	const skills = "occult investigation medicine athletics brawl firearms stealth survival empathy persuasion"
	text := "group:\n"
	for i := range hunters {
		var traits []string
		for attribute := range strings.FieldsSeq(attributes) {
			traits = append(traits, fmt.Sprintf("%s: %d", attribute, 1+r.IntN(4)))
		}
		for skill := range strings.FieldsSeq(skills) {
			traits = append(traits, fmt.Sprintf("%s: %d", skill, r.IntN(4)))
		}
		text += fmt.Sprintf("  - {name: H%d, traits: {%s}}\n", i, strings.Join(traits, ", "))
	}
	return text
}

func sweepYAML(opponents int) string {
	return fmt.Sprintf(`group: [{name: Lead, pool: 6}, {name: Helper, pool: 5, count: 4}]
action: {type: hunter.teamwork, opponent: {pool: 9}}
sweep: {group.Lead.pool: 1..10, group.Helper.count: 0..4, group.Helper.pool: [3, 5], action.opponent.pool: 1..%d}
`, opponents)
}

// crowdYAML is Teamwork for a group of up to 50, no two of whom roll alike.
func crowdYAML(members int) string {
	var yaml strings.Builder
	yaml.WriteString("action: {type: hunter.teamwork, opponent: {pool: 10}}\ngroup:\n")
	for i := range members {
		fmt.Fprintf(&yaml, "  - {name: H%d, pool: %d, again: %d, rote: %t}\n", i, 1+i/6, 8+i%3, i%6 >= 3)
	}
	return yaml.String()
}

// nightYAML is one night's hunt: the lore, a Corral, the fire and what it does to the hunters.
func nightYAML(r *rand.Rand) string {
	return sheetsYAML(r, 5) + `steps:
  - name: lore
    action: {type: hunter.teamwork, roll: intelligence + occult, modifier: -2}
  - name: drive
    begin: scene
    adjust: [{if: lore.exceptional, modifier: 2}]
    action:
      type: hunter.tactic
      tactic: corral
      distance: 30
      opponent: &beast {name: beast, pool: 8, health: 10, speed: 12}
  - name: burn
    begin: scene
    if: drive.arrives
    action: {type: hunter.tactic, tactic: controlled_immolation, opponent: *beast}
  - name: afterwards
    if: burn.downed
    action: {type: hunter.breaking_point, event: first_monster_kill}
outcomes: {slain: burn.downed}
`
}

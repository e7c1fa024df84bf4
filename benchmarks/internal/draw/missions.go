package draw

import (
	"fmt"
	"strings"
)

// A mission is some steps' actions. At ten times the size they are drawn ten times over, with a day between.
type mission struct {
	name string
	cast cast
	// steps are templates, in which FOE stands for the day's monster.
	steps []string
}

const (
	research   = "type: hunter.teamwork, roll: intelligence + $(occult|academics), modifier: $(-3..0)"
	stakeout   = "type: hunter.teamwork, roll: wits + $(stealth|investigation), opponent: {pool: $(6..9)}"
	tactic     = "type: hunter.tactic, tactic: $(capture|lure|called_shot|sweep), opponent: {FOE}"
	corral     = "type: hunter.tactic, tactic: corral, distance: $(20..30), opponent: {FOE}"
	immolation = "type: hunter.tactic, tactic: controlled_immolation, opponent: {FOE}"
	fight      = "type: hunter.fight, turns: $(3..6), opponent: {FOE}"
	shaken     = "type: hunter.breaking_point, level: $(high|middling)"
	downtime   = "type: hunter.chronicle, sessions: $(3..6), " + events
	backup     = "type: mforce.backup, max_rolls: $(2..6), base_minutes: $(30..60)"
)

// ownRules are a chase, a climb and a skirmish, with wounds that last for a step.
const ownRules = `mechanics:
  chase:
    inputs: {start: 3}
    member: {speed: 3}
    play: |
      gap = start
      while gap > 0 && gap < 8 {
        gap += count(4d6 >= 4) - count((leader.speed + modifier)d6 >= 4)
      }
      caught = gap <= 0
    results: {caught: the quarry is caught}
  climb:
    inputs: {dc: 12}
    member: {speed: 3}
    play: |
      for m in group {
        m.up = d20 + m.speed + modifier >= dc
      }
      all_up = sum(group.up) * 2 >= size(group)
    results: {all_up: the party gets up}
  skirmish:
    inputs: {foe_hp: 30}
    member: {hp: 8}
    play: |
      foe = foe_hp
      while foe > 0 && any(group.hp > 0) {
        for m in group {
          if m.hp > 0 && d20 + modifier >= 11 {
            foe -= d6
          }
          if m.hp > 0 && foe > 0 && d20 >= 13 {
            m.hp -= d6
          }
        }
      }
      won = foe <= 0
    results: {won: the foe is beaten}
`

var missions = []mission{
	{"legwork", daringCell, []string{research, stakeout, research, stakeout, tactic}},
	{"hunt", cell, []string{research, corral, immolation, shaken}},
	{"showdown", daringCell, []string{stakeout, immolation, fight, shaken}},
	{"campaign", cell, []string{research, tactic, shaken, downtime}},
	{"crossover", cast{cell.sheet, office.top}, []string{backup, stakeout, "type: dice, roll: 2d6>=7", fight}},
	{"heist", squad, []string{
		"type: gurps.observation, hidden: {stealth: $(10..13)}",
		"type: gurps.stealth, " + watchers,
		"type: gurps.network, phone_betrays: yes",
		"type: gurps.roll, skill: lockpicking, bad: $(-3..0)",
		"type: gurps.tailing, quarry: {vision: $(10..13)}",
	}},
	{"callout", office, []string{
		"type: mforce.research, using: [library], dn: $(1..4), base_minutes: $(60..120)",
		"type: mforce.resource, dn: $(2..5), attempts: 2, base_minutes: $(40..90)",
		backup,
		"type: mforce.mission_support, dn: $(2..5), base_minutes: 40, deadline_minutes: $(300..500)",
	}},
	{"dungeon", team, []string{
		"type: legendaria.skill, chance: $(50..80), given: {M2: 1}",
		"type: legendaria.area_spell, damage: $(2..4)d6",
		"type: legendaria.take_hit, attacks: $(2..4), thac0: $(14..18), target: M1, guard: M2",
		"type: legendaria.attack, ac: $(3..7), points: 1",
		"type: legendaria.save, fear: yes, actor: M3",
	}},
	{"own-rules", cast{"speed: $(2..6), hp: $(6..12)", ownRules}, []string{
		"type: climb, dc: $(10..14)",
		"type: chase, start: $(2..4)",
		"type: skirmish, foe_hp: $(25..45)",
	}},
}

func (m mission) write(d *drawer) (string, error) {
	var text strings.Builder
	text.WriteString(m.cast.write(d, usualMembers) + "steps:\n")
	var failures []string
	for day := range d.scale {
		foe := fmt.Sprintf("name: foe%d, %s", day+1, d.fill(monster))
		for i, action := range m.steps {
			step := len(failures) + 1
			fmt.Fprintf(&text, "  - name: s%d\n", step)
			if i == 0 {
				text.WriteString("    begin: day\n")
			} else {
				text.WriteString(d.sequel(step - 1))
			}
			fmt.Fprintf(&text, "    action: {%s}\n", strings.ReplaceAll(d.fill(action), "FOE", foe))
			if strings.Contains(action, "type: dice") {
				text.WriteString("    outcomes: {failed: not success}\n")
			}
			failures = append(failures, fmt.Sprintf("s%d.failed", step))
		}
	}
	fmt.Fprintf(&text, "outcomes: {goes_well: %s <= %d}\n", strings.Join(failures, " + "), len(failures)/4)
	return text.String(), nil
}

// sequel draws how a step follows from the one before it.
func (d *drawer) sequel(before int) string {
	ways := []string{
		"    begin: scene\n    adjust: [{if: s%d.failed, modifier: -1}]\n",
		"    begin: scene\n    if: not s%d.failed\n",
		"    adjust: [{if: not s%d.failed, modifier: 2}]\n",
		"    begin: scene\n    adjust: [{if: s%d.failed, modifier: -2}]\n    repeat: 2\n    until: not failed\n",
	}
	return fmt.Sprintf(ways[d.IntN(len(ways))], before)
}

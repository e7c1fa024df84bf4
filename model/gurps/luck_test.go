package gurps_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// lucky has one use of Luck, and an even chance at everything.
const lucky = "{name: A, luck: 1, traits: {stealth: 10, observation: 10, communications: 10, gesture: 10}}"

func TestLuckIsTheBestOfThree(t *testing.T) {
	// The first roll is one of the three, so it is a critical failure only if all are.
	Check(t, solo("luck: yes", "roll, skill: DX"),
		Values{"success": 0.875, "critical_failure": fumble * fumble * fumble})
	Check(t, solo("luck: yes", "roll, skill: DX, use_luck: no"), Values{"success": 0.5})
}

func TestLuckIsUsedOnARollThatWentWrong(t *testing.T) {
	// The contest is lost only if all three of our rolls are at least theirs.
	lost := 0.0
	for theirs := 3; theirs <= 18; theirs++ {
		chance := upTo(theirs) - upTo(theirs-1)
		lost += chance * math.Pow(1-upTo(theirs-1), 3)
	}
	Check(t, mission(lucky, "contest, skill: iq, opponent: 10"), Values{"s1.win": 1 - lost, "A.luck": win})
	// At skill 2 there is no roll to use it on.
	Check(t, mission(lucky, "stealth, modifier: -8"), Values{"s1.unnoticed": 0, "A.luck": 1})
	// Two checks are passed with no bad roll, or with one that Luck saves three times in four.
	Check(t, scenario(lucky, "network, checks: 2"), Values{"stays_up": 0.25 + 2*0.5*0.75*0.5})
	// It is no help with someone else's roll.
	Check(t, mission(lucky+", {name: B, traits: {stealth: 10}}", "stealth, group_roll: everyone"),
		Values{"s1.unnoticed": 0.875 * 0.5, "A.luck": 0.5})
	// One use is one use, however many minutes a search takes.
	Check(t, solo("luck: 1, traits: {per: 15}", "payphone, minutes: 2"), Values{"found": 1 - 0.125*0.5})
}

func TestLuckIsUsedBeforeASecretRoll(t *testing.T) {
	Check(t, mission(lucky, "message"), Values{"s1.delivered": 0.875, "A.luck": 0})
	Check(t, mission(lucky, "gesture"), Values{"s1.delivered": 0.875, "A.luck": 0})
}

func TestLuckInASearchIsKeptUnlessEveryoneFails(t *testing.T) {
	const search = "observation, group_roll: everyone"
	Check(t, mission(lucky+", {name: B, traits: {observation: 10}}", search),
		Values{"s1.notices": 1 - 0.25*0.25, "A.luck": 0.75})
	// A is the more skilled, and so tries first. B's Luck goes only if both of A's further rolls fail.
	bothFail := 0.5 * (1 - upTo(8))
	Check(t, mission("{name: B, luck: 1, traits: {observation: 8}}, "+lucky, search),
		Values{"A.luck": 1 - bothFail, "B.luck": 1 - bothFail*0.25})
}

func TestLuckComesBackWithANewDay(t *testing.T) {
	const twoMessages = "group: [" + lucky + `]
steps:
  - {name: first, action: gurps.message}
  - {name: second, begin: %s, action: gurps.message}`
	Check(t, fmt.Sprintf(twoMessages, "scene"), Values{"second.delivered": 0.5})
	Check(t, fmt.Sprintf(twoMessages, "day"), Values{"second.delivered": 0.875})
	Check(t, fmt.Sprintf(twoMessages, "episode"), Values{"second.delivered": 0.875})
}

func TestNobodySendsAMessageWithoutACommunicator(t *testing.T) {
	Check(t, `group:
- {name: A, traits: {communications: 10}}
- {name: B, communicator: none, traits: {communications: 16}}
action: {type: gurps.message, group_roll: best}`, Values{"delivered": 0.5})
}

// So many with Luck roll in several stretches.
func TestLuckInALargeSquad(t *testing.T) {
	squad := "{name: Z, traits: {stealth: 10}}"
	for _, name := range []string{"A", "B", "C", "D", "E"} {
		squad += ", {name: " + name + ", luck: 1, traits: {stealth: 10, communications: 10}}"
	}
	Check(t, mission(squad, "stealth, group_roll: everyone"),
		Values{"s1.unnoticed": 0.5 * math.Pow(0.875, 5), "A.luck": 0.5, "C.luck": 0.5, "E.luck": 0.5})
	Check(t, mission(squad, "stealth, group_roll: everyone, modifier: -8"), Values{"s1.unnoticed": 0, "C.luck": 1})
	Check(t, scenario(squad, "roll, skill: stealth, group_roll: everyone"),
		Values{"critical_failure": 1 - (1-fumble)*math.Pow(1-fumble*fumble*fumble, 5)})
	// The watcher rolls once, and each of the squad must roll under that.
	unnoticed := 0.0
	for theirs := 3; theirs <= 18; theirs++ {
		passes := upTo(theirs - 1)
		fails := 1 - passes
		unnoticed += (upTo(theirs) - passes) * passes * math.Pow(1-fails*fails*fails, 5)
	}
	Check(t, scenario(squad, "stealth, group_roll: everyone, watchers: [{hearing: 10, vision: 10}]"),
		Values{"unnoticed": unnoticed})
}

// Stretches that are alike share their tables, and the rest must not.
func TestLuckInALargeSquadOfMixedSkill(t *testing.T) {
	skills := []int{11, 12, 12, 12, 13, 13, 15}
	var members []string
	for i, skill := range skills {
		members = append(members, fmt.Sprintf("{name: M%d, luck: 1, traits: {stealth: %d}}", i, skill))
	}
	unnoticed := 0.0
	for theirs := 3; theirs <= 18; theirs++ {
		all := upTo(theirs) - upTo(theirs-1)
		for _, skill := range skills {
			all *= 1 - math.Pow(1-upTo(min(skill-10+theirs-1, 18)), 3)
		}
		unnoticed += all
	}
	const action = "stealth, group_roll: everyone, watchers: [{hearing: 10, vision: 10}]"
	Check(t, scenario(strings.Join(members, ", "), action), Values{"unnoticed": unnoticed})
}

package hunter_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
)

func TestBreakingPoint(t *testing.T) {
	const point = "group: [{name: A, pool: 4, again: none, integrity: %d}]\naction: {type: hunter.breaking_point, %s}"
	Check(t, fmt.Sprintf(point, 7, "event: [harming_a_person, betraying_a_hunter]"),
		Values{
			"A.loses_integrity":             miss(2),
			"A.vigilant":                    miss(2),
			"A.guilty_shaken_or_spooked":    miss(2),
			"A.obsession_stoic_or_vendetta": 0.51,
			"A.beats":                       1,
		})
	Check(t, fmt.Sprintf(point, 6, "event: first_supernatural"),
		Values{"A.loses_integrity": 0, "A.beats": 0, "A.integrity": 6})
	Check(t, fmt.Sprintf(point, 5, "level: 5"), Values{"A.loses_integrity": miss(3)})
	Check(t, fmt.Sprintf(point, 5, "level: 6"), Values{"A.loses_integrity": 0})
	// +3 +2 +2 is held to +5, and only then comes the level's −2.
	Check(t, fmt.Sprintf(point, 1, "level: low, circumstances: [sacrifice, defending_others, trusted_company]"),
		Values{"A.lost": miss(7)})
}

func TestChronicle(t *testing.T) {
	// At a low breaking point, 3 dice become 1, which loses a dot 70% of the time.
	const chronicle = "group: [{name: A, pool: 3, integrity: %d, count: %d}]\naction: {type: hunter.chronicle, %s}"
	Check(t, fmt.Sprintf(chronicle, 1, 2, "sessions: 1, events: [{level: low, chance: 50%}]"),
		Values{"anyone_lost": 1 - 0.65*0.65})
	Check(t, fmt.Sprintf(chronicle, 1, 2, "sessions: 1, events: [{level: low, chance: 50%, together: yes}]"),
		Values{"anyone_lost": 0.5 * (1 - 0.09), "A 1.lost": 0.35})
	Check(t, fmt.Sprintf(chronicle, 1, 1, "sessions: 2, events: [{level: low}]"),
		Values{
			"A.lost":                 0.91,
			"A.games_until_lost":     (0.7 + 2*0.21) / 0.91,
			"A.integrity_after_1":    0.3,
			"A.games_until_vigilant": 0,
		})
	// A first time comes once, however many games there are: in 5, with chance 1 − ½⁵.
	const ghouls = "sessions: 5, events: [{event: first_torturing_a_monster, kind: ghoul, chance: 1/2}]"
	Check(t, fmt.Sprintf(chronicle, 7, 1, ghouls),
		Values{"A.integrity": 7 - 0.7*31/32})
	const buying = "sessions: %d, events: [{level: low}], buy_integrity: yes, beats_per_session: %d"
	// 4 Beats and one for the breaking point make 10 after two games, which buy a dot if any was lost.
	Check(t, fmt.Sprintf(chronicle, 7, 1, fmt.Sprintf(buying, 2, 4)),
		Values{"A.integrity": 7 - 0.49, "A.dots_bought": 0.91})
	Check(t, fmt.Sprintf(chronicle, 1, 1, fmt.Sprintf(buying, 1, 20)),
		Values{"A.lost": 0.7})
}

func TestAChronicleWithManyEvents(t *testing.T) {
	const chronicle = "group: [{name: A, pool: %d, integrity: %d, count: %d}]\n" +
		"action: {type: hunter.chronicle, sessions: 2, events: [%s], %s}"
	// Each event that comes costs a member their last dot 70% of the time.
	shared := strings.Repeat("{level: low, chance: 10%, together: yes}, ", 12)
	survives := math.Pow(1-0.1*0.7, 12)
	lost := 1 - survives*survives
	Check(t, fmt.Sprintf(chronicle, 3, 1, 2, shared, ""), Values{
		"anyone_lost":           1 - math.Pow(0.9+0.1*0.3*0.3, 24),
		"A 2.integrity_after_1": survives,
		"A 2.games_until_lost":  (1 - survives) * (1 + 2*survives) / lost,
	})

	// The first kind comes again at the end, and is no first time by then.
	firsts := ""
	for _, kind := range "abcdefga" {
		firsts += fmt.Sprintf("{event: first_torturing_a_monster, kind: %c}, ", kind)
	}
	Check(t, fmt.Sprintf(chronicle, 9, 10, 1, firsts, ""), Values{"A.integrity": 10 - 7*miss(7)})

	// None of these applies at Integrity 2, and 5 Beats a game buy one dot in two games.
	harmless := strings.Repeat("{level: high, chance: 10%, together: yes}, ", 12)
	Check(t, fmt.Sprintf(chronicle, 3, 2, 1, harmless, "buy_integrity: yes, buy_up_to: 6, beats_per_session: 5"),
		Values{"A.integrity_after_1": 2, "A.integrity_after_2": 3})

	// A fall at a game's first event is noted, however many follow.
	Check(t, fmt.Sprintf(chronicle, 3, 1, 1, "{level: low}, "+harmless, ""),
		Values{"A.games_until_lost": (0.7 + 2*0.21) / 0.91})
}

func TestStayingOutOfAChronicle(t *testing.T) {
	Check(t, `group: [{name: A, pool: 3, integrity: 1}, {name: B, role: none, integrity: 1}]
action: {type: hunter.chronicle, sessions: 1, events: [{level: low}], buy_integrity: yes}`,
		Values{"anyone_lost": 0.7, "B.integrity": 1, "B.dots_bought": 0})
}

func TestFirstTimes(t *testing.T) {
	const twice = "group: [{name: A, pool: 9, integrity: 10}]\n" +
		"steps: [{name: s, repeat: 2, action: {type: hunter.breaking_point, event: %s}}]"
	for event, rolls := range map[string]float64{
		"first_supernatural": 2, "first_torturing_a_monster": 2, "first_physical_torture": 1, "first_mental_torture": 1,
		"first_supernatural, kind: Mind Control": 1,
	} {
		Check(t, fmt.Sprintf(twice, event), Values{"A.beats": rolls})
	}
	// Killing a vampire is no preparation for torturing one, or for killing a ghoul.
	Check(t, `group: [{name: A, pool: 9, integrity: 10}]
action:
  type: hunter.chronicle
  sessions: 3
  events:
    - {event: first_monster_kill, kind: vampire}
    - {event: first_monster_kill, kind: Vampire}
    - {event: first_monster_kill, kind: ghoul}
    - {event: first_torturing_a_monster, kind: vampire}`, Values{"A.integrity": 10 - 2*miss(8) - miss(7)})
}

func TestBreakingPointOnAChanceDie(t *testing.T) {
	Check(t, "group: [{name: A, pool: 0}]\naction: {type: hunter.breaking_point, level: high}",
		Values{"A.demoralized_or_violent": 0.1, "A.guilty_shaken_or_spooked": 0.8, "A.beats": 1.1})
}

func TestBreakingPointModifiers(t *testing.T) {
	const point = "group: [{name: A, pool: 4%s}]\naction: {type: hunter.breaking_point, level: high%s}"
	for touchstones, dice := range map[string]float64{"0": 2, "1": 6, "2": 7, "5": 7} {
		Check(t, fmt.Sprintf(point, ", touchstones: "+touchstones, ""), Values{"A.loses_integrity": miss(dice)})
	}
	for circumstance, dice := range map[string]float64{
		"sacrifice": 7, "defending_others": 6, "trusted_company": 6, "virtue": 5, "self_defense": 5,
		"vice": 3, "duress": 3, "no_control": 2, "betrayed": 2, "helping_monster": 1,
	} {
		Check(t, fmt.Sprintf(point, "", ", circumstances: "+circumstance), Values{"A.loses_integrity": miss(dice)})
	}
}

func TestAnExceptionalBreakingPointRestoresWillpowerThatWasSpent(t *testing.T) {
	const point = `group: [{name: A, pool: 1, willpower: %d}]
rules: {exceptional_at: 1}
steps: [{name: s, action: {type: hunter.breaking_point, level: high}}]`
	Check(t, fmt.Sprintf(point, 2), Values{"A.willpower": 2.3})
	Check(t, fmt.Sprintf(point, 5), Values{"A.willpower": 5})
}

func TestAFirstTimeIsUsedUpEvenWithoutARoll(t *testing.T) {
	// A buys Integrity 7 after game 1. A second dot is lost and bought only if the
	// ghost keeps away in game 1, comes in game 2, and the die misses.
	Check(t, `group: [{name: A, pool: 1, integrity: 6}]
action:
  type: hunter.chronicle
  sessions: 2
  events: [{event: first_supernatural, kind: ghost, chance: 50%}]
  buy_integrity: yes
  buy_up_to: 7
  beats_per_session: 10`, Values{"A.dots_bought": 1 + 0.5*0.5*0.7})
}

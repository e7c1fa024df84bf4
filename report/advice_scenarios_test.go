package report_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

// patterns are scenarios of every game, and missions, in which each "<2..5>" is drawn from that range.
var patterns = map[string]string{
	"derived Defense": `
group: [{name: Lead, pool: <5..8>}, {name: Helper, pool: <2..4>, count: <2..3>}]
action:
  type: hunter.tactic
  tactic: called_shot
  opponent: {traits: {wits: <1..4>, Dex: <1..4>, athletics: <0..2>}}`,
	"traits": `
group:
  - {name: Mara, traits: {str: <2..5>, brawl: <1..5>, resolve: 2, composure: 2}, effort: risk}
  - {name: Hand, count: 2, traits: {strength: <1..3>, athletics: <0..2>}}
action:
  type: hunter.teamwork
  roll: strength + brawl
  opponent: {roll: stamina + athletics or brawl + potency, traits: {sta: <1..4>, brawl: <0..3>, potency: <0..2>}}`,
	"breaking point": `
group: [{name: Jo, integrity: <5..8>, traits: {resolve: <1..5>, composure: <1..5>}}]
action: {type: hunter.breaking_point, level: low}`,
	"a hunt": `
group:
  - {name: Mara, traits: {wits: <2..4>, stealth: <0..3>, resolve: 1, composure: <1..2>}, effort: spend}
  - {name: Hand, count: 2, pool: <1..3>}
steps:
  - name: track
    group: [Mara, Hand]
    action: {type: hunter.teamwork, roll: wits + stealth, opponent: &it {roll: wits + brawl, traits: {wits: <1..4>}}}
  - {name: close in, group: [Hand], action: {type: hunter.teamwork, opponent: {pool: <1..5>}}}
  - {name: strike, action: {type: hunter.roll, roll: wits + stealth, opponent: *it}}`,
	"watchers": `
group: [{name: Vic, traits: {dex: <11..14>}}, {name: Grunt, count: 2, traits: {stealth: <11..15>}}]
action: {type: gurps.stealth, watchers: [{hearing: <8..12>, vision: <8..12>}, {hearing: <8..12>, count: <0..2>}]}`,
	"a job": `
group: [{name: Vic, luck: <0..1>, traits: {iq: <12..16>, shadowing: <10..14>}}, {name: Bo}]
steps:
  - {name: spot, action: {type: gurps.observation, hidden: {camouflage: <6..10>}}}
  - {name: tail, action: {type: gurps.tailing, quarry: {vision: <8..12>, observation: <8..12>}}}`,
	"a fight": `
group: [{name: Ayla, level: <1..6>, thac0: <14..19>, ac: <2..7>, hp: <4..9>}, {name: Bran, ac: 4, hp: 9}]
steps:
  - {name: swing, action: {type: legendaria.attack, ac: <2..8>}}
  - {name: riposte, action: {type: legendaria.take_hit, thac0: <14..19>, damage: 1d8}}`,
	"an office": `
office: {size: 2, manpower: <8..14>, resources: <8..14>}
steps:
  - {name: ask, action: {type: mforce.resource, dn: <0..5>}}
  - {name: send, action: {type: mforce.mission_support, dn: <2..6>}}`,
	"two games": `
group: [{name: Jo, pool: <3..6>, thac0: <12..18>}]
steps:
  - {name: shove, action: {type: hunter.roll, opponent: {pool: <2..5>}}}
  - {name: swing, action: {type: legendaria.attack, ac: <2..8>}}`,
	"dice": `action: {type: dice, roll: <1..4>d6}`,
}

var drawnRange = regexp.MustCompile(`<(\d+)\.\.(\d+)>`)

// slowExamples would take most of the tests' time.
var slowExamples = []string{
	"call-for-backup", "eight-hunters", "give-or-keep", "hit-the-books", "nights-hunt", "siege", "touchstones",
}

// sampledMechanics stand for all the examples of mechanics, which the questions treat alike.
var sampledMechanics = []string{"dnd-group-check", "crack-the-vault"}

// forDrawnScenarios runs a test on several draws of each pattern, and on the examples.
func forDrawnScenarios(t *testing.T, test func(t *testing.T, s *scenarios.Scenario, r *rand.Rand)) {
	const draws = 3
	for i, name := range slices.Sorted(maps.Keys(patterns)) {
		for draw := range uint64(draws) {
			r := rand.New(rand.NewPCG(draw, uint64(i)))
			text := drawnRange.ReplaceAllStringFunc(patterns[name], func(span string) string {
				ends := drawnRange.FindStringSubmatch(span)
				low, _ := strconv.Atoi(ends[1])
				high, _ := strconv.Atoi(ends[2])
				return strconv.Itoa(low + r.IntN(high-low+1))
			})
			t.Run(name, func(t *testing.T) {
				t.Log(text)
				test(t, parse(t, text), r)
			})
		}
	}
	for i, name := range scenarios.Examples() {
		s, err := scenarios.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if s.Has("mechanics") && !slices.Contains(sampledMechanics, name) {
			continue
		}
		if !s.Has("sweep") && !slices.Contains(slices.Concat(slowExamples, unsolvableExamples), name) {
			t.Run(name, func(t *testing.T) { test(t, s, rand.New(rand.NewPCG(uint64(i), 0))) })
		}
	}
}

// unsolvableExamples are too large for the exact figures that these tests hold answers to.
var unsolvableExamples = []string{"just-shoot-it", "burn-it-or-fight-it"}

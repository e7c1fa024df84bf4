package hunter_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/sim/narrate"

	"github.com/teamodds/teamodds/sim"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

const duel = `
group:
  - name: Jo
    traits: {strength: 3, weaponry: 4, stamina: 2, defense: 3}
    initiative: 4
    weapon: {kind: melee, damage: 1}
action: {type: hunter.fight, opponent: {pool: 7, traits: {defense: 2}, health: 9, initiative: 5}}
`

// The figure is a separate solver's.
func TestDuel(t *testing.T) {
	if win := Exact(t, duel)["win"]; math.Abs(win-0.763044) > 5e-7 {
		t.Errorf("the duel is won with chance %v, want 0.763044", win)
	}
	Check(t, duel, nil)
}

func drawBrawler(r *rand.Rand) brawler {
	b := brawler{
		pool: 1 + r.IntN(6), defense: r.IntN(4), health: 3 + r.IntN(3), damage: r.IntN(2), armor: r.IntN(3),
		weapon: r.IntN(3), iron: r.IntN(2), initiative: r.IntN(5), willpower: 1 + r.IntN(2), rolled: -1,
		gun: r.IntN(4) == 0, effort: []string{"none", "none", "spend", "risk"}[r.IntN(4)],
	}
	if r.IntN(5) == 0 {
		b.rolled = r.IntN(3)
	}
	return b
}

func TestFightsMatchARecurrence(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	sizes := []struct{ hunters, count, turns int }{{1, 1, 6}, {1, 3, 4}, {2, 1, 3}, {2, 2, 2}, {3, 1, 2}, {2, 3, 1}}
	for _, size := range sizes {
		for _, targets := range []string{"random", "weakest", "first"} {
			m := melee{monster: drawBrawler(r), count: size.count, turns: size.turns, targets: targets}
			m.successOn = 7 + r.IntN(2)
			if m.count > 1 {
				m.monster.rolled = -1 // it would be the first's alone
			}
			for range size.hunters {
				m.hunters = append(m.hunters, drawBrawler(r))
			}
			Check(t, m.yaml(), m.solve())
		}
	}
}

func TestAttack(t *testing.T) {
	attack := func(hunter, opponent string) string {
		return "group: [{name: A, again: none, " + hunter + "}]\n" +
			"action: {type: hunter.attack, opponent: {" + opponent + "}}"
	}
	const traits = "traits: {strength: 2, weaponry: 2, dexterity: 1, firearms: 2}"
	// Two dice give one success with chance 0.42, and two with 0.09.
	Check(t, attack(traits+", weapon: {kind: melee, damage: 2}", "traits: {defense: 2}, armor: 1, health: 3"),
		Values{"hit": 0.51, "damage": 0.42*2 + 0.09*3, "downed": 0.09})
	Check(t, attack("pool: 2", "armor: 5"), Values{"damage": 0.51})
	Check(t, attack(traits+", weapon: firearm", "traits: {defense: 2}"), Values{"hit": 1 - miss(3)})
	Check(t, attack(traits, "traits: {wits: 3}"), Values{"hit": 0.3})
	Check(t, attack("pool: 3", "traits: {wits: 3, dexterity: 2, athletics: 1}"), Values{"hit": 0.1})
	Check(t, attack("pool: 4, damage: 6, effort: spend", "health: 9"), Values{"hit": 1 - miss(5)})
	Check(t, attack("pool: 1, rolled: 3, weapon: {kind: brawl, damage: 1}", "health: 4"), Values{"downed": 1})
	Refuses(t, attack("traits: {strength: 2}, weapon: firearm", "health: 4"), "needs Dexterity")
	Refuses(t, attack("pool: 3, effort: risk, risked: yes", "health: 4"), "has risked Willpower")
}

// With this many, each Initiative die is rolled by itself. The monster fells A if it beats A's die by more than a tie.
func TestInitiativeInALargeFight(t *testing.T) {
	sheet := Sheet(t, `
group: [{name: A, pool: 1, rolled: 1, health: 1}, {name: B, count: 7, pool: 1, initiative: -20, rolled: 0}]
action: {type: hunter.fight, turns: 1, targets: first, opponent: {pool: 1, rolled: 1, health: 1}}`)
	results, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 40_000, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	if win := results.Of(sheet.Results[0].Var).Chance(0).Value; math.Abs(win-0.55) > 0.012 {
		t.Errorf("A acts first with chance %v, want 0.55", win)
	}
}

func TestMostSpent(t *testing.T) {
	Check(t, `
group: [{name: Jo Ann, `+one+`, effort: spend, health: 50}]
action: {type: hunter.fight, turns: 3, most_spent: {Jo Ann: 2}, opponent: {pool: 0, health: 50}}`,
		Values{"willpower_change": -2})
}

func TestWoundsCarryThroughAFight(t *testing.T) {
	// The first attack fells one of two. In the fight the other leaves A with one box, and has two left itself.
	Check(t, `
group: [{name: A, pool: 4, again: none}]
steps:
  - {name: shot, group: [{name: A, rolled: 6}], action: {type: hunter.attack, opponent: {health: 4}}}
  - name: fight
    group: [{name: A, rolled: 2}]
    action: {type: hunter.fight, turns: 1, opponent: {pool: 1, health: 4, count: 2, rolled: 6}}
  - {name: again, action: {type: hunter.attack, opponent: {health: 4}}}`,
		Values{"fight.win": 0, "fight.A.damage": 6, "monster.fallen": 1, "again.hit": 0.51, "again.downed": 0.09})
}

// Three of a pack act first, and each puts out whom it attacks. Of the cell's three squads, H2 and H8 are out already.
func TestWhomAPackPicksInALargeCell(t *testing.T) {
	const hunters = 15
	text := "group:"
	for i := range hunters {
		health := map[int]int{2: 1, 8: 1, 5: 2, 13: 1, 14: 3, 7: 3}[i]
		damage := sim.Bit(i == 2 || i == 8)
		text += fmt.Sprintf("\n- {name: H%d, pool: 1, health: %d, damage: %d}", i, cmp.Or(health, 4), damage)
	}
	text += "\naction: {type: hunter.fight, turns: 1, "
	text += "opponent: {pool: 90, count: 3, health: 50, initiative: 50}, targets: "
	for targets, picked := range map[string][]int{"first": {0, 1, 3}, "weakest": {13, 5, 7}, "random": nil} {
		sheet := Sheet(t, text+targets+"}")
		results, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 20_000, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		for i, result := range sheet.Results[len(sheet.Results)-hunters:] {
			want := float64(sim.Bit(slices.Contains(picked, i)))
			if i == 2 || i == 8 {
				want = 1
			} else if picked == nil {
				want = 3.0 / (hunters - 2)
			}
			if got := 1 - Weights(results.Of(result.Var))[0]/20_000; math.Abs(got-want) > 0.015 {
				t.Errorf("with %s, %s is over 0 with chance %v, want %v", targets, result.Name, got, want)
			}
		}
	}
}

func TestALargeCellSaysWhenSomeoneIsOut(t *testing.T) {
	// The monster's one die puts a hunter out, if it hits.
	sheet := Sheet(t, `
group: [{name: A, count: 8, pool: 1, health: 1}]
action: {type: hunter.fight, turns: 1, opponent: {pool: 1, health: 50}}`).Only("anyone_down")
	results, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: 20_000, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	if got := results.Of(sheet.Results[0].Var).Chance(0).Value; math.Abs(got-0.3) > 0.015 {
		t.Errorf("someone is out with chance %v, want 0.3", got)
	}
}

// Initiatives this far apart leave one order.
func TestTheOrderOfALargeCell(t *testing.T) {
	text := "group:"
	for i, initiative := range []int{10, 40, -20, 30, 0, 50, -10} {
		text += fmt.Sprintf("\n- {name: H%d, pool: 1, initiative: %d}", i, initiative)
	}
	sheet := Sheet(t, text+"\naction: {type: hunter.fight, turns: 1, opponent: {pool: 1, health: 50, initiative: 20}}")
	narrator, err := narrate.New(&sheet.Plan)
	if err != nil {
		t.Fatal(err)
	}
	story, err := narrator.Tell(1)
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, line := range story.Lines {
		if strings.HasPrefix(line.Roll.For, "attacking") {
			order = append(order, line.Roll.Who)
		}
	}
	if got := strings.Join(order, " "); got != "H5 H1 H3 monster H0 H4 H6 H2" {
		t.Errorf("the order is %s", got)
	}
}

// Each of the pack has one box left, so seven hits in eight turns win. Its own attacks cannot put A out in that time.
func TestAPackWithoutNumbers(t *testing.T) {
	won := 8*math.Pow(0.3, 7)*0.7 + math.Pow(0.3, 8)
	const text = `
group: [{name: A, %s, again: none, health: 50, armor: 5, initiative: 20}]
steps:
- name: s
  action: {type: hunter.fight, turns: %d, opponent: {pool: 1, again: none, count: 7, health: 3, damage: 2}}`
	if got := Exact(t, fmt.Sprintf(text, "pool: 1", 8))["s.win"]; math.Abs(got/won-1) > 1e-3 {
		t.Errorf("the fight is won with chance %v, want %v", got, won)
	}
	Check(t, fmt.Sprintf(text, "pool: 1", 3), Values{"monster.fallen": 0.9, "monster.damage": 2})
	sure := Exact(t, fmt.Sprintf(text, "pool: 99", 8))
	if math.Abs(sure["monster.fallen"]-7) > 1e-9 || math.Abs(sure["monster.damage"]-3) > 1e-9 {
		t.Errorf("got %v", sure)
	}
}

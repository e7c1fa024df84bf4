package hunter_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	. "github.com/teamodds/teamodds/model/modeltest"
)

// This file plays a fight by a recurrence over everyone's state. It shares nothing with the game's own rules.

// A brawler is a hunter, or each of a pack. A rolled of −1 is none.
type brawler struct {
	pool, defense, health, damage, armor, weapon, iron, initiative, willpower, rolled int
	gun                                                                               bool
	effort                                                                            string
}

// A melee has up to three hunters, and a pack of up to three.
type melee struct {
	hunters                 []brawler
	monster                 brawler
	count, turns, successOn int
	targets                 string
}

func (b brawler) yaml() string {
	kind := "melee"
	if b.gun {
		kind = "firearm"
	}
	text := fmt.Sprintf("pool: %d, traits: {defense: %d}, health: %d, damage: %d, armor: %d, initiative: %d, ",
		b.pool, b.defense, b.health, b.damage, b.armor, b.initiative)
	text += fmt.Sprintf("weapon: {kind: %s, damage: %d}, merits: {iron_stamina: %d}, willpower: %d, effort: %s",
		kind, b.weapon, b.iron, b.willpower, b.effort)
	if b.rolled >= 0 {
		text += fmt.Sprint(", rolled: ", b.rolled)
	}
	return text
}

func (m melee) yaml() string {
	var text strings.Builder
	fmt.Fprintf(&text, "rules: {success_on: %d}\ngroup:\n", m.successOn)
	for i, h := range m.hunters {
		fmt.Fprintf(&text, "- {name: H%d, %s}\n", i, h.yaml())
	}
	fmt.Fprintf(&text, "action: {type: hunter.fight, turns: %d, targets: %s, opponent: {count: %d, %s}}",
		m.turns, m.targets, m.count, m.monster.yaml())
	return text.String()
}

// successOdds gives the chance of each number of successes, with the last for so many or more.
func successOdds(dice, successOn, again int) (odds [12]float64) {
	if dice <= 0 {
		return [12]float64{0.9, 0.1}
	}
	var die [12]float64
	more := float64(11-max(again, successOn)) / 10
	die[0] = float64(successOn-1) / 10
	die[1] = 1 - die[0] - more + more*die[0]
	for k := 2; k < len(die); k++ {
		die[k] = more * die[k-1]
	}
	die[len(die)-1] /= 1 - more
	odds[0] = 1
	for range dice {
		var next [12]float64
		for a, p := range odds {
			for b, q := range die {
				next[min(a+b, len(next)-1)] += p * q
			}
		}
		odds = next
	}
	return odds
}

// A meleeState has the hunters first, and then the pack.
type meleeState [6]struct{ damage, met, attacks int8 }

type meleeOdds map[meleeState]float64

func (m melee) sheet(who int) brawler {
	if who < len(m.hunters) {
		return m.hunters[who]
	}
	return m.monster
}

func (m melee) boxes(s meleeState, who int) int { return m.sheet(who).health - int(s[who].damage) }

// standing lists those of one side who stand.
func (m melee) standing(s meleeState, hunters bool) []int {
	var up []int
	for who := range len(m.hunters) + m.count {
		if who < len(m.hunters) == hunters && m.boxes(s, who) > 0 {
			up = append(up, who)
		}
	}
	return up
}

func (m melee) targetsOf(s meleeState, who int) []int {
	isHunter := who < len(m.hunters)
	foes := m.standing(s, !isHunter)
	switch {
	case len(foes) == 0 || m.boxes(s, who) <= 0:
		return nil
	case isHunter || m.targets == "first":
		return foes[:1]
	case m.targets == "weakest":
		return []int{slices.MinFunc(foes, func(a, b int) int { return m.boxes(s, a) - m.boxes(s, b) })}
	}
	return foes
}

func (m melee) attack(before meleeOdds, who int) meleeOdds {
	after := meleeOdds{}
	by := m.sheet(who)
	for s, p := range before {
		targets := m.targetsOf(s, who)
		if len(targets) == 0 {
			after[s] += p
		}
		for _, target := range targets {
			next := s
			next[who].attacks++
			foe := m.sheet(target)
			dice := by.pool
			again := 10
			if s[who].damage > 0 {
				dice -= max(3-m.boxes(s, who)-by.iron, 0)
			}
			if !by.gun {
				dice -= max(foe.defense-int(s[target].met), 0)
				next[target].met++
			}
			switch made := int(s[who].attacks); {
			case by.effort == "spend" && made < by.willpower:
				dice += 3
			case by.effort == "risk" && made == 0:
				dice += 3
				again = 9
			}
			odds := successOdds(dice, m.successOn, again)
			if by.rolled >= 0 && s[who].attacks == 0 {
				odds = [12]float64{}
				odds[by.rolled] = 1
			}
			for successes, q := range odds {
				if successes > 0 {
					dealt := max(successes+by.weapon-foe.armor, 1)
					next[target].damage = int8(min(int(s[target].damage)+dealt, foe.health))
				}
				if q > 0 {
					after[next] += p * q / float64(len(targets))
				}
			}
		}
	}
	return after
}

// orders goes through all the faces of everyone's Initiative. The pack's place is the one after the hunters'.
func (m melee) orders() map[[4]int]float64 {
	n := len(m.hunters) + 1
	rolls := 1
	for range n {
		rolls *= 10
	}
	orders := map[[4]int]float64{}
	for roll := range rolls {
		order := [4]int{0, 1, 2, 3}
		var total [4]int
		for who, rest := 0, roll; who < n; who, rest = who+1, rest/10 {
			total[who] = rest%10 + m.sheet(who).initiative
		}
		slices.SortFunc(order[:n], func(a, b int) int { return cmp.Or(total[b]-total[a], a-b) })
		orders[order] += 1 / float64(rolls)
	}
	return orders
}

func (m melee) solve() Values {
	values := Values{"win": 0, "anyone_down": 0}
	var start meleeState
	for who := range len(m.hunters) + m.count {
		start[who].damage = int8(m.sheet(who).damage)
	}
	for order, chance := range m.orders() {
		going := meleeOdds{start: chance}
		for turn := 1; turn <= m.turns; turn++ {
			for _, who := range order[:len(m.hunters)+1] {
				going = m.attack(going, who)
				for other := 1; who == len(m.hunters) && other < m.count; other++ {
					going = m.attack(going, who+other)
				}
			}
			going = m.endTurn(going, turn, values)
		}
	}
	return values
}

// endTurn counts the fights that are over, and returns the rest.
func (m melee) endTurn(odds meleeOdds, turn int, values Values) meleeOdds {
	going := meleeOdds{}
	for s, p := range odds {
		hunters := len(m.standing(s, true))
		monsters := len(m.standing(s, false))
		if hunters > 0 && monsters > 0 && turn < m.turns {
			for who := range s {
				s[who].met = 0
			}
			going[s] += p
			continue
		}
		values["turns"] += p * float64(turn)
		if monsters == 0 {
			values["win"] += p
		}
		if hunters < len(m.hunters) {
			values["anyone_down"] += p
		}
		for who := range m.hunters {
			values[fmt.Sprintf("H%d.damage", who)] += p * float64(s[who].damage)
		}
	}
	return going
}

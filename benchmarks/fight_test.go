package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A combatant is a hunter or a monster who fights hand to hand.
type combatant struct{ pool, defense, health, weapon, initiative int }

// A battle is a Hunter fight against a pack that picks its targets at random.
type battle struct {
	hunters []combatant
	monster combatant
	count   int
}

const (
	mostOnASide = 5
	battleTurns = 20
)

var (
	duel = battle{hunters: []combatant{{7, 3, 7, 1, 4}}, monster: combatant{7, 2, 9, 0, 5}, count: 1}

	fiveHunters     = []combatant{{6, 3, 8, 2, 5}, {6, 3, 7, 1, 6}, {4, 4, 7, 1, 6}, {5, 2, 8, 0, 4}, {4, 2, 7, 1, 5}}
	fiveAgainstOne  = battle{hunters: fiveHunters, monster: combatant{12, 5, 25, 3, 8}, count: 1}
	fiveAgainstFour = battle{hunters: fiveHunters, monster: combatant{6, 2, 8, 1, 5}, count: 4}
)

func fightRace(name string, b battle, trials int) race {
	return race{
		name:     "fight/" + name,
		yaml:     b.yaml(),
		result:   "win",
		baseline: b.won,
		trials:   trials,
		solvable: len(b.hunters) == 1,
	}
}

func (b battle) yaml() string {
	sheet := func(c combatant) string {
		const format = "pool: %d, traits: {defense: %d}, health: %d, weapon: {kind: melee, damage: %d}, initiative: %d"
		return fmt.Sprintf(format, c.pool, c.defense, c.health, c.weapon, c.initiative)
	}
	var text strings.Builder
	text.WriteString("group:\n")
	for i, h := range b.hunters {
		fmt.Fprintf(&text, "  - {name: H%d, %s}\n", i+1, sheet(h))
	}
	fmt.Fprintf(&text, "action: {type: hunter.fight, opponent: {count: %d, %s}}\n", b.count, sheet(b.monster))
	return text.String()
}

// strike returns the damage of an attack by one who has so many boxes left.
func strike(r *rand.Rand, by *combatant, boxesLeft, defense int) int {
	successes := pool(r, by.pool+min(boxesLeft-3, 0)-max(defense, 0))
	if successes <= 0 {
		return 0
	}
	return successes + by.weapon
}

// order rolls Initiative. The pack's place is the one after the hunters'.
func (b battle) order(r *rand.Rand) (order [mostOnASide + 1]int) {
	var totals [mostOnASide + 1]int
	for i := range len(b.hunters) + 1 {
		totals[i] = r.IntN(10) + b.monster.initiative
		if i < len(b.hunters) {
			totals[i] += b.hunters[i].initiative - b.monster.initiative
		}
		at := i
		for ; at > 0 && totals[order[at-1]] < totals[i]; at-- {
			order[at] = order[at-1]
		}
		order[at] = i
	}
	return order
}

// won is the baseline.
func (b battle) won(r *rand.Rand) bool {
	order := b.order(r)
	var boxes, standing [mostOnASide]int
	for i, h := range b.hunters {
		boxes[i] = h.health
		standing[i] = i
	}
	hunters, monsters := len(b.hunters), b.count
	monsterBoxes := b.monster.health
	for range battleTurns {
		var met [mostOnASide]int
		monsterMet := 0
		for _, i := range order[:len(b.hunters)+1] {
			if i < len(b.hunters) {
				if boxes[i] <= 0 {
					continue
				}
				monsterBoxes -= strike(r, &b.hunters[i], boxes[i], b.monster.defense-monsterMet)
				monsterMet++
				if monsterBoxes <= 0 {
					monsters--
					monsterBoxes = b.monster.health
					monsterMet = 0
				}
				if monsters == 0 {
					return true
				}
				continue
			}
			left := monsterBoxes
			for range monsters {
				picked := r.IntN(hunters)
				target := standing[picked]
				boxes[target] -= strike(r, &b.monster, left, b.hunters[target].defense-met[target])
				met[target]++
				left = b.monster.health
				if boxes[target] <= 0 {
					hunters--
					standing[picked] = standing[hunters]
				}
				if hunters == 0 {
					return false
				}
			}
		}
	}
	return false
}

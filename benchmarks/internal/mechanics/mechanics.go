// Package mechanics holds rules that are written twice: as a user's mechanic, and as the plain
// die-by-die loop that a Go programmer would write for it. The loops allocate nothing, and are not tuned.
package mechanics

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A Mechanic is one rule in both forms.
type Mechanic struct {
	Name string
	// Scenario is the text of a scenario file, and Result the name of its yes or no.
	Scenario, Result string
	// Loop plays one trial, and returns that yes or no.
	Loop func(*rand.Rand) bool
}

// All lists the mechanics.
func All() []Mechanic {
	return []Mechanic{
		alone("two sides that lose dice", attritionRule, attrition),
		alone("points spent die by die", budgetRule, budget),
		alone("a pushed roll", pushRule, push),
		alone("a countdown", countdownRule, countdown),
		alone("several counts of one roll", countsRule, counts),
		alone("30d10 against 30d10, in pairs", armiesRule, armies),
		alone("sets in 80d12", crowdRule, crowd),
		alone("three questions about 12d100", percentilesRule, percentiles),
		alone("Yahtzee in three rolls", yahtzeeRule, yahtzee),
		alone("a full house", fullHouseRule, fullHouse),
		alone("four questions about five cards", handRule, hand),
		alone("a deck dealt down", dealtDownRule, dealtDown),
		alone("fractions, powers and remainders", interestRule, interest),
		alone("arithmetic on d1000", thousandsRule, thousands),
		alone("dice whose number and sides are rolled", rolledDiceRule, rolledDice),
		inGroup("three against an ogre", ogreRule, ogreGroup, ogre),
		inGroup("four against four", brawlRule, brawlGroup, brawl),
		inGroup("a fight with random targets", ambushRule, ambushGroup, ambush),
	}
}

// alone returns a mechanic that has no members, and sets won.
func alone(name, play string, loop func(*rand.Rand) bool) Mechanic {
	scenario := "action: rule\nmechanics:\n  rule:\n    results: {won: the rule is won}\n    play: |" +
		strings.ReplaceAll(play, "\n", "\n      ") + "\n"
	return Mechanic{Name: name, Scenario: scenario, Result: "won", Loop: loop}
}

// inGroup is alone for one with members. group is the definition's last key, and then the scenario's group.
func inGroup(name, play, group string, loop func(*rand.Rand) bool) Mechanic {
	m := alone(name, play, loop)
	m.Scenario += "    " + group + "\n"
	return m
}

func d(r *rand.Rand, sides int) int { return r.IntN(sides) + 1 }

// rollSorted fills dice, from the highest.
func rollSorted(r *rand.Rand, dice []int, sides int) {
	for i := range dice {
		dice[i] = d(r, sides)
	}
	slices.Sort(dice)
	slices.Reverse(dice)
}

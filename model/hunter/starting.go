package hunter

import (
	"math/rand/v2"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// What a starting hunter has. The three shares go to Mental, Physical and Social traits in any order.
var (
	attributeShares = []int{5, 4, 3}
	skillShares     = []int{11, 7, 4}

	attributeCategories = [][]string{attributes[0:3], attributes[3:6], attributes[6:9]}
	skillCategories     = [][]string{
		mentalSkills, model.FirstSpellings(physicalWords), model.FirstSpellings(socialWords),
	}
)

const (
	mostStartingDots    = 5
	startingSpecialties = 3
	startingIntegrity   = 7
)

// Starting implements [model.Fielder].
func (c *Cell) Starting(name string, random *rand.Rand) model.Character {
	m := c.Group[0]
	m.Name = name
	m.Integrity = new(startingIntegrity)
	m.Traits = Traits{}
	for _, attribute := range slices.Concat(attributeCategories...) {
		m.Traits[attribute] = 1
	}
	m.Traits.addDots(attributeCategories, attributeShares, random)
	m.Traits.addDots(skillCategories, skillShares, random)

	trained := slices.DeleteFunc(slices.Clone(skills), func(skill string) bool { return m.Traits[skill] == 0 })
	m.Specialties = nil
	for _, i := range random.Perm(len(trained))[:startingSpecialties] {
		m.Specialties = append(m.Specialties, Specialty(trained[i]))
	}
	return &m
}

// addDots deals the shares to the categories, and puts each dot in any trait of its category that has room.
func (t Traits) addDots(categories [][]string, shares []int, random *rand.Rand) {
	for share, category := range random.Perm(len(categories)) {
		traits := categories[category]
		for left := shares[share]; left > 0; {
			trait := traits[random.IntN(len(traits))]
			if t[trait] < mostStartingDots {
				t[trait]++
				left--
			}
		}
	}
}

package hunter

import (
	"slices"
	"strings"
)

// Requirements holds the dots that a Tactic asks of a participant. A key is a
// trait, a Merit, "skill" for the Skill rolled, "specialty" for a Specialty in
// it, or a Skill followed by "_specialty".
type Requirements map[string]int

// Words lists the keys that are not Merits.
func (Requirements) Words() []string { return requirementWords }

var requirementWords = func() []string {
	words := append(slices.Clone(traitWords), "skill", "specialty|speciality")
	for _, skill := range skills {
		words = append(words, skill+"_specialty")
	}
	return words
}()

// shortfall counts the dots and Specialties that c lacks when rolling a Skill.
// A finished pool already allows for them.
func (r Requirements) shortfall(c *Character, rolled string) int {
	if c.Pool != nil {
		return 0
	}
	short := 0
	for key, wanted := range r {
		short += max(wanted-c.dotsFor(key, rolled), 0)
	}
	return short
}

// dotsFor returns what the character has of one requirement, when rolling a Skill.
func (c *Character) dotsFor(key, rolled string) int {
	if key == "skill" {
		return c.Traits[rolled]
	}
	if key == "specialty" {
		return c.specialtiesIn(rolled)
	}
	if skill, ok := strings.CutSuffix(key, "_specialty"); ok {
		return c.specialtiesIn(skill)
	}
	dots, known := c.Traits.rating(key)
	if !known {
		dots = 0
	}
	return max(dots, c.Merits[key])
}

package hunter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

var (
	attributeWords = []string{
		"intelligence|int", "wits|wit", "resolve|res",
		"strength|str", "dexterity|dex", "stamina|sta|stam",
		"presence|pre|pres", "manipulation|man|manip", "composure|com",
		"power", "finesse", "resistance",
	}
	mentalWords = []string{
		"academics", "computer|computers", "crafts|craft", "investigation", "medicine", "occult", "politics", "science",
	}
	physicalWords = []string{"athletics", "brawl", "drive", "firearms", "larceny", "stealth", "survival", "weaponry"}
	socialWords   = []string{
		"animal_ken", "empathy", "expression", "intimidation", "persuasion", "socialize|socialise", "streetwise",
		"subterfuge",
	}
	skillWords = slices.Concat(mentalWords, physicalWords, socialWords)
	traitWords = slices.Concat(attributeWords, skillWords, []string{"potency|rank", "defense|defence"})

	attributes   = model.FirstSpellings(attributeWords)
	mentalSkills = model.FirstSpellings(mentalWords)
	skills       = model.FirstSpellings(skillWords)
)

// Traits holds a character's dots.
type Traits map[string]int

// Words lists the Attributes and Skills, Potency and Defense.
func (Traits) Words() []string { return traitWords }

// rating returns a trait's dots. Only an Attribute can be unknown: any other
// trait that is left out is 0.
func (t Traits) rating(trait string) (dots int, known bool) {
	if dots, ok := t[trait]; ok {
		return dots, true
	}
	if trait == "defense" {
		wits, hasWits := t["wits"]
		dexterity, hasDexterity := t["dexterity"]
		return min(wits, dexterity) + t["athletics"], hasWits && hasDexterity
	}
	return 0, !slices.Contains(attributes, trait)
}

// both adds two Attributes, if both are given.
func (t Traits) both(a, b string) (int, bool) {
	first, hasFirst := t[a]
	second, hasSecond := t[b]
	return first + second, hasFirst && hasSecond
}

func isSkill(trait string) bool { return slices.Contains(skills, trait) }

// untrained is the modifier for rolling a Skill with no dots.
func untrained(skill string) int {
	if slices.Contains(mentalSkills, skill) {
		return -3
	}
	return -1
}

// A Specialty is the Skill in which a character has a Specialty that applies.
type Specialty string

// UnmarshalText reads "firearms", or "Firearms (Rifles)".
func (s *Specialty) UnmarshalText(text []byte) error {
	name, _, _ := strings.Cut(strings.ReplaceAll(string(text), ":", "("), "(")
	skill, ok := model.Spell(model.Fold(name), skillWords)
	if !ok {
		return fmt.Errorf("name the Specialty's Skill, as in \"Firearms (Rifles)\": %q is not one%s",
			name, model.Suggest(name, skills))
	}
	*s = Specialty(skill)
	return nil
}

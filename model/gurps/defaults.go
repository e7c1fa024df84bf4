package gurps

import (
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A skillDefault is what someone who lacks a skill rolls against: an attribute or another skill, at a penalty.
type skillDefault struct {
	from    string
	penalty int
}

// defaults lists each skill's defaults. A default from a skill also comes from any specialty
// of that skill. One whose name ends in "_" comes only from a specialty.
var defaults = map[string][]skillDefault{
	"camouflage": {{"iq", -4}, {"survival", -2}},
	"communications": {
		{"iq", -5}, {"electronics_operation_", -4}, {"engineer_electronics", -5},
		{"electronics_repair_communications", -5}, {"electronics_repair_comm", -5}, {"electronics_repair_comms", -5},
	},
	"driving":        {{"dx", -5}, {"iq", -5}, {"driving_heavy_wheeled", -2}, {"driving_", -4}},
	"gesture":        {{"iq", -4}},
	"holdout":        {{"iq", -5}, {"sleight_of_hand", -3}},
	"observation":    {{"per", -5}, {"shadowing", -5}},
	"search":         {{"per", -5}, {"criminology", -5}},
	"shadowing":      {{"iq", -5}, {"observation", -5}, stealthOnFoot},
	"smuggling":      {{"iq", -5}},
	"soldier":        {{"iq", -5}},
	"stealth":        {{"dx", -5}, {"iq", -5}},
	"streetwise":     {{"iq", -5}},
	"tactics":        {{"iq", -6}, {"strategy", -6}},
	"urban_survival": {{"per", -5}},
}

// stealthOnFoot is the default of Shadowing that is no use in a vehicle.
var stealthOnFoot = skillDefault{"stealth", -4}

// defaultAttributes are the attributes that a skill can default to. Everyone has them.
var defaultAttributes = []string{"dx", "iq", "per"}

// comesFrom reports whether having a trait gives this default.
func (d skillDefault) comesFrom(trait string) bool {
	if trait == d.from {
		return true
	}
	if slices.Contains(defaultAttributes, d.from) {
		return false
	}
	specialtyPrefix := strings.TrimSuffix(d.from, "_") + "_"
	return strings.HasPrefix(trait, specialtyPrefix)
}

// A level is a member's standing in one skill.
type level struct {
	model.Sum
	// trained is false for a default.
	trained bool
	// known is false for a skill that the member lacks and that has no default.
	known bool
	// blind is set for someone who cannot make the roll at any level.
	blind bool
}

// isAbove reports whether l is the higher level. Any known level is above an unknown one.
func (l level) isAbove(other level) bool {
	return l.known && (!other.known || l.Total > other.Total)
}

// level returns the member's level in a skill, or its best default apart from any in barred.
func (m *Member) level(t *model.Table, skill string, barred ...skillDefault) level {
	if rating, ok := m.trait(skill); ok {
		return level{Sum: model.Sum{}.With(title(skill), rating), trained: true, known: true}
	}
	m.checkSpelling(t, skill)
	return m.bestDefault(skill, barred)
}

// bestDefault returns the member's level in a skill that they lack.
func (m *Member) bestDefault(skill string, barred []skillDefault) level {
	// Only what the member has is looked at, so no default comes from another default.
	traits := slices.Concat(defaultAttributes, slices.Sorted(maps.Keys(m.Traits)))
	var best level
	for _, d := range defaults[skill] {
		for _, trait := range traits {
			if !d.comesFrom(trait) || slices.Contains(barred, d) {
				continue
			}
			rating, _ := m.trait(trait)
			sum := model.Sum{}.With(title(trait), rating).Plus(title(skill)+" default", d.penalty)
			byDefault := level{Sum: sum, known: true}
			if byDefault.isAbove(best) {
				best = byDefault
			}
		}
	}
	return best
}

func givesDefault(trait, skill string) bool {
	return slices.ContainsFunc(defaults[skill], func(d skillDefault) bool { return d.comesFrom(trait) })
}

// passesFor reports whether a trait looks like a skill under another name.
func passesFor(trait, skill string) bool {
	_, misspelt := model.Nearest(trait, []string{skill})
	return misspelt || strings.Contains(trait, skill)
}

// commonSkills are skills that no action rolls unless asked to, and that are plainly no other name for one that is.
var commonSkills = strings.Fields(`
	acrobatics acting brawling carousing climbing computer_hacking computer_operation computer_programming
	criminology diplomacy disguise escape explosives fast_draw fast_talk filch first_aid forced_entry forensics
	forgery guns interrogation intimidation judo jumping karate knife leadership lockpicking mechanic merchant
	navigation parachuting photography physician pickpocket piloting research running savoir_faire scrounging
	scuba sex_appeal sleight_of_hand strategy survival swimming throwing tracking traps wrestling`)

// checkSpelling makes sure that a member who seems to lack a skill does not
// have it under another name.
func (m *Member) checkSpelling(t *model.Table, skill string) {
	var unknown []string
	for _, trait := range slices.Sorted(maps.Keys(m.Traits)) {
		_, known := model.Spell(trait, traitWords)
		if known || givesDefault(trait, skill) {
			continue
		}
		if passesFor(trait, skill) {
			t.Invalid(m.Path("traits."+trait), "%s has %q, but the roll is against %q; spell them alike",
				m.Name, trait, skill)
		}
		if !slices.Contains(commonSkills, trait) {
			unknown = append(unknown, trait)
		}
	}
	// More than a few are a whole sheet's skills, and no one of them is suspect.
	const few = 4
	if len(unknown) > 0 && len(unknown) <= few {
		t.Note("%s lacks %s. Check that %s is not meant for it.", m.Name, title(skill), model.JoinWords(unknown, "or"))
	}
}

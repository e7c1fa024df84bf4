package gurps

import (
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A fallback is a skill's default: an attribute or another skill, less a penalty.
type fallback struct {
	from    string
	penalty int
}

// defaults lists each skill's. One from a skill also comes from any specialty of
// it, and one that ends in "_" only from a specialty.
var defaults = map[string][]fallback{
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
	"shadowing":      {{"iq", -5}, {"observation", -5}, onFoot},
	"smuggling":      {{"iq", -5}},
	"soldier":        {{"iq", -5}},
	"stealth":        {{"dx", -5}, {"iq", -5}},
	"streetwise":     {{"iq", -5}},
	"tactics":        {{"iq", -6}, {"strategy", -6}},
	"urban_survival": {{"per", -5}},
}

// onFoot is the default of Shadowing that is no use in a vehicle.
var onFoot = fallback{"stealth", -4}

func (f fallback) comesFrom(trait string) bool {
	if f.from == "dx" || f.from == "iq" || f.from == "per" {
		return trait == f.from
	}
	return trait == f.from || strings.HasPrefix(trait, strings.TrimSuffix(f.from, "_")+"_")
}

// A level is a member's standing in one skill.
type level struct {
	model.Sum
	trained bool
	// known is false for a skill that the member lacks and that has no default.
	known bool
	// blind is set for someone who cannot make the roll at any level.
	blind bool
}

// level returns the member's level in a skill, or its best default apart from any in barred.
func (m *Member) level(t *model.Table, skill string, barred ...fallback) level {
	if rating, ok := m.has(skill); ok {
		return level{Sum: model.Sum{}.With(title(skill), rating), trained: true, known: true}
	}
	m.checkSpelling(t, skill)
	// Only what the member has is looked at, so no default comes from another default.
	traits := append([]string{"dx", "iq", "per"}, slices.Sorted(maps.Keys(m.Traits))...)
	var best level
	for _, f := range defaults[skill] {
		for _, trait := range traits {
			if !f.comesFrom(trait) || slices.Contains(barred, f) {
				continue
			}
			rating, _ := m.has(trait)
			sum := model.Sum{}.With(title(trait), rating).Plus(title(skill)+" default", f.penalty)
			if !best.known || sum.Total > best.Total {
				best = level{Sum: sum, known: true}
			}
		}
	}
	return best
}

// checkSpelling makes sure that a member who seems to lack a skill does not
// have it under another name.
func (m *Member) checkSpelling(t *model.Table, skill string) {
	var strange []string
	for _, trait := range slices.Sorted(maps.Keys(m.Traits)) {
		_, known := model.Spell(trait, traitWords)
		if known || slices.ContainsFunc(defaults[skill], func(f fallback) bool { return f.comesFrom(trait) }) {
			continue
		}
		if _, slip := model.Nearest(trait, []string{skill}); slip || strings.Contains(trait, skill) {
			t.Invalid(m.Path("traits."+trait), "%s has %q, but the roll is against %q; spell them alike", m.Name, trait, skill)
		}
		strange = append(strange, trait)
	}
	if len(strange) > 0 {
		t.Note("%s lacks %s. Check that %s is not meant for it.", m.Name, title(skill), model.JoinWords(strange, "or"))
	}
}

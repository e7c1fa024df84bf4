package gurps

import (
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A Member is one of the squad.
type Member struct {
	model.Person
	Traits       Traits `usual:"12" range:"0..50" open:"yes" help:"dx and iq (10 if left out), per (IQ if left out), rank, and skills at their final level."`
	Luck         int    `rare:"yes" range:"0..10" default:"0" flag:"yes" help:"Uses of Luck (yes is 1): the best of three rolls."`
	Serendipity  int    `rare:"yes" range:"0..10" default:"0" flag:"yes" help:"Uses of Serendipity (yes is 1)."`
	Communicator string `rare:"yes" words:"radio|walkie_talkie,phone|cell|cell_phone|cellphone|mobile|mobile_phone|landline|land_line|satellite|satellite_phone|sat_phone,none|no|false" help:"What the member carries. Left out, it suits everyone else's."`
	Light        string `rare:"yes" words:"none|no|false,match,lighter,glow_stick|glowstick,hand_flare|flare,electric_lantern|lantern,mini_flashlight,heavy_flashlight,small_tactical_light,large_tactical_light,backlit_display|display|backlit_digital_display" default:"none" help:"The light that the member has lit."`
	NightVision  bool   `rare:"yes" default:"no" help:"Night-vision gear, which removes darkness penalties."`
}

// Traits holds attributes, Rank and skills. It may list any skill.
type Traits map[string]int

// Words lists the traits that the rules here know, and the skills that are
// spelt so like them that they would pass for slips.
func (Traits) Words() []string { return traitWords }

var traitWords = []string{
	"dx|dexterity|dex", "iq|intelligence|int", "per|perception", "st", "ht", "will", "rank",
	"stealth", "driving|driving_automobile", "camouflage", "gesture", "holdout", "shadowing", "smuggling", "soldier", "streetwise",
	"communications|electronics_operation_communications|electronics_operation_comm|electronics_operation_comms|comms",
	"tactics", "observation", "search", "urban_survival",
	"riding", "research", "survival", "writing", "hiking", "diving", "electronics_repair_communications",
}

// A fallback is a skill's default from an attribute.
type fallback struct {
	attribute string
	penalty   int
}

var defaults = map[string][]fallback{
	"stealth": {{"dx", -5}, {"iq", -5}}, "driving": {{"dx", -5}, {"iq", -5}},
	"camouflage": {{"iq", -4}}, "gesture": {{"iq", -4}}, "tactics": {{"iq", -6}},
	"holdout": {{"iq", -5}}, "shadowing": {{"iq", -5}}, "smuggling": {{"iq", -5}},
	"soldier": {{"iq", -5}}, "streetwise": {{"iq", -5}}, "communications": {{"iq", -5}},
	"observation": {{"per", -5}}, "search": {{"per", -5}}, "urban_survival": {{"per", -5}},
}

// A Skill is the name of a skill or an attribute.
type Skill string

// UnmarshalText reads any of a skill's spellings.
func (s *Skill) UnmarshalText(text []byte) error {
	name, _ := model.Spell(model.Fold(string(text)), traitWords)
	*s = Skill(name)
	return nil
}

func title(trait string) string {
	if len(trait) == 2 {
		return strings.ToUpper(trait)
	}
	return model.Title(trait)
}

// has returns a trait that the member has, written down or not.
func (m *Member) has(trait string) (int, bool) {
	if level, ok := m.Traits[trait]; ok {
		return level, true
	}
	switch trait {
	case "dx", "iq", "st", "ht":
		return 10, true
	case "per", "will":
		return m.has("iq")
	}
	return 0, false
}

// A level is a member's standing in one skill.
type level struct {
	model.Sum
	trained bool
	// known is false for a skill that the member lacks and that has no default.
	known bool
}

// level returns the member's level in a skill, or its best default.
func (m *Member) level(t *model.Table, skill string) level {
	if rating, ok := m.has(skill); ok {
		return level{model.Sum{}.With(title(skill), rating), true, true}
	}
	m.checkSpelling(t, skill)
	var best level
	for _, f := range defaults[skill] {
		rating, _ := m.has(f.attribute)
		if sum := (model.Sum{}).With(title(f.attribute), rating).Plus(title(skill)+" default", f.penalty); !best.known || sum.Total > best.Total {
			best = level{Sum: sum, known: true}
		}
	}
	return best
}

// checkSpelling makes sure that a member who seems to lack a skill does not
// have it under another name.
func (m *Member) checkSpelling(t *model.Table, skill string) {
	var strange []string
	for _, trait := range slices.Sorted(maps.Keys(m.Traits)) {
		if _, known := model.Spell(trait, traitWords); known {
			continue
		}
		if _, slip := model.Nearest(trait, []string{skill}); slip || strings.Contains(trait, skill) {
			t.Invalid(m.Path("traits."+trait), "%s has %q, but the roll is against %q; spell them alike", m.Name, trait, skill)
		}
		strange = append(strange, trait)
	}
	if len(strange) > 0 {
		t.Note("%s lacks %s. Check that %s is not meant for it.", m.Name, title(skill), model.List(strange, "or"))
	}
}

package gurps

import (
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A Member is one of the squad.
type Member struct {
	model.Person
	Traits       Traits `trait:"yes" usual:"12" range:"0..50" open:"yes" help:"dx and iq (10 if left out), per (IQ if left out), rank, and skills at their final level."`
	Luck         int    `rare:"yes" range:"0..10" default:"0" flag:"yes" label:"Luck" help:"Uses of Luck (yes is 1): a roll that goes wrong is the best of three."`
	Serendipity  int    `rare:"yes" range:"0..10" default:"0" flag:"yes" label:"Serendipity" help:"Uses of Serendipity (yes is 1)."`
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
	"stealth", "driving|driving_automobile", "camouflage", "gesture", "holdout", "shadowing",
	"smuggling", "soldier", "streetwise",
	"communications|electronics_operation_communications|electronics_operation_comm|" +
		"electronics_operation_comms|comms",
	"tactics", "observation", "search", "urban_survival",
	"riding", "research", "survival", "writing", "hiking", "diving", "electronics_repair_communications",
}

// A Skill is the name of a skill or an attribute.
type Skill string

// UnmarshalText reads any of a skill's spellings.
func (s *Skill) UnmarshalText(text []byte) error {
	name, _ := model.Spell(model.Fold(string(text)), traitWords)
	*s = Skill(name)
	return nil
}

// title writes a trait as a character sheet would: "DX" or "Urban Survival".
func title(trait string) string {
	if len(trait) == 2 {
		return strings.ToUpper(trait)
	}
	return model.Title(trait)
}

// trait returns the member's rating in a trait, and whether they have it. Everyone has the attributes.
func (m *Member) trait(name string) (int, bool) {
	if rating, ok := m.Traits[name]; ok {
		return rating, true
	}
	switch name {
	case "dx", "iq", "st", "ht":
		return 10, true
	case "per", "will":
		return m.trait("iq")
	}
	return 0, false
}

package hunter

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/internal/charfile"
)

var foundryFiles = model.FileKind{
	Title: "Foundry VTT's Chronicles of Darkness",
	Marks: charfile.FoundryMarks,
	Read:  readFoundry,
}

// foundrySystem is a character in Foundry's mta system.
type foundrySystem struct {
	MentalAttributes   map[string]foundryTrait `json:"attributes_mental"`
	PhysicalAttributes map[string]foundryTrait `json:"attributes_physical"`
	SocialAttributes   map[string]foundryTrait `json:"attributes_social"`
	MentalSkills       map[string]foundryTrait `json:"skills_mental"`
	PhysicalSkills     map[string]foundryTrait `json:"skills_physical"`
	SocialSkills       map[string]foundryTrait `json:"skills_social"`
	Willpower          foundryTrack            `json:"willpower"`
	Health             foundryTrack            `json:"health"`
	Integrity          foundryTrack            `json:"integrity"`
	Virtue             string                  `json:"virtue"`
	Vice               string                  `json:"vice"`
}

type foundryTrait struct {
	Value       charfile.Number `json:"value"`
	Specialties []string        `json:"specialties"`
	IsRote      bool            `json:"isRote"`
	IsAsset     bool            `json:"isAssetSkill"`
}

// A foundryTrack is how much is left of something, and the most that there can be.
type foundryTrack struct {
	Value charfile.Number `json:"value"`
	Max   charfile.Number `json:"max"`
}

// UnmarshalJSON also takes a bare number for what is left.
func (t *foundryTrack) UnmarshalJSON(data []byte) error {
	type plain foundryTrack
	if data[0] == '{' {
		return json.Unmarshal(data, (*plain)(t))
	}
	return t.Value.UnmarshalJSON(data)
}

type foundryItem = charfile.Document[struct {
	Rating        charfile.Number `json:"rating"`
	EffectsActive bool            `json:"effectsActive"`
}]

type foundryActor struct {
	charfile.Document[foundrySystem]
	Items []foundryItem `json:"items"`
}

// maxFileItems bounds a file's Merits, Conditions and gear together.
const maxFileItems = 1000

func readFoundry(data []byte) (*model.Imported, error) {
	actor, err := charfile.Decode[foundryActor](data)
	system := actor.Fields()
	switch {
	case system.MentalAttributes == nil && system.PhysicalAttributes == nil && system.SocialAttributes == nil:
		return nil, nil
	case err != nil:
		return nil, err
	case len(actor.Items) > maxFileItems:
		return nil, fmt.Errorf("this character has over %d items, which is the limit", maxFileItems)
	}
	c := &model.Imported{Name: actor.Name}
	if !system.addTraits(c) {
		return nil, errors.New("this Foundry character has no dots; export it again")
	}
	system.addTracks(c)
	addItems(c, actor.Items)
	for _, effect := range actor.ActiveEffects() {
		passOver(c, effect)
	}
	return c, nil
}

func passOver(c *model.Imported, text string, actions ...string) {
	c.PassedOver = append(c.PassedOver, model.Omission{Text: text, Actions: actions})
}

// addTraits adds Attributes, Skills and Specialties, and reports whether there are any dots.
func (f *foundrySystem) addTraits(c *model.Imported) bool {
	// By keys like "animalken".
	written := map[string]foundryTrait{}
	for _, group := range []map[string]foundryTrait{
		f.MentalAttributes, f.PhysicalAttributes, f.SocialAttributes, f.MentalSkills, f.PhysicalSkills, f.SocialSkills,
	} {
		for key, trait := range group {
			written[strings.ToLower(key)] = trait
		}
	}
	var dots []model.Datum
	var specialties []string
	for _, name := range slices.Concat(attributes, skills) {
		key := strings.ReplaceAll(name, "_", "")
		trait, listed := written[key]
		delete(written, key)
		if listed && !trait.Value.Given {
			passOver(c, model.Title(name)+", which has no number")
		}
		if trait.Value.Value != 0 || trait.Value.Given && !isSkill(name) {
			dots = append(dots, charfile.Datum(name, trait.Value.Value))
		}
		// Two Specialties in one Skill seldom apply at once, so they give one die.
		named := slices.DeleteFunc(trait.Specialties, func(text string) bool { return strings.TrimSpace(text) == "" })
		if len(named) > 0 && isSkill(name) {
			specialties = append(specialties, model.Title(name)+" ("+strings.Join(named, ", ")+")")
		}
		if trait.IsAsset || trait.IsRote {
			passOver(c, model.Title(name)+" as an Asset or Rote Skill")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(written)) {
		if rating := written[key].Value.Value; rating > 0 {
			passOver(c, fmt.Sprintf("%s %d", model.Title(key), rating))
		}
	}
	c.Inputs = append(c.Inputs, model.Datum{Key: "traits", Inside: dots})
	if specialties != nil {
		c.Inputs = append(c.Inputs, model.Datum{Key: "specialties", List: specialties})
		c.Readings = append(c.Readings, "A Specialty from a character file adds its die whenever its Skill is rolled.")
	}
	return dots != nil
}

func (f *foundrySystem) addTracks(c *model.Imported) {
	if f.Willpower.Value.Given {
		c.Inputs = append(c.Inputs, charfile.Datum("willpower", f.Willpower.Value.Value))
	}
	if f.Integrity.Value.Given {
		c.Inputs = append(c.Inputs, charfile.Datum("integrity", f.Integrity.Value.Value))
	}
	if boxes := f.Health.Max.Value; boxes > 0 {
		c.Inputs = append(c.Inputs, charfile.Datum("health", boxes))
		if left := f.Health.Value; left.Given && left.Value < boxes {
			c.Inputs = append(c.Inputs, charfile.Datum("damage", boxes-max(left.Value, 0)))
		}
	}
	c.Inputs = append(c.Inputs, model.Datum{Key: "virtue", Text: f.Virtue}, model.Datum{Key: "vice", Text: f.Vice})
}

// addItems adds Merits and Conditions, and names the other items that bear on a roll.
func addItems(c *model.Imported, items []foundryItem) {
	ratings := map[string]int{}
	var conditions []string
	for _, item := range items {
		switch item.Type {
		case "merit", "":
			key := model.Fold(item.Name)
			if rating := item.Fields().Rating.Value; rating > 0 && key != "" {
				ratings[key] = max(ratings[key], rating)
			}
		case "condition":
			conditions = append(conditions, item.Name)
		case "tilt":
			passOver(c, "the Tilt "+item.Name)
		case "firearm", "melee":
			passOver(c, "the weapon "+item.Name, "hunter.attack", "hunter.fight")
		case "armor":
			passOver(c, "the armor "+item.Name, "hunter.fight")
		case "equipment":
			passOver(c, "any bonus from "+item.Name)
		}
		if item.Fields().EffectsActive {
			passOver(c, "the effects of "+item.Name)
		}
	}
	var merits []model.Datum
	for _, key := range slices.Sorted(maps.Keys(ratings)) {
		merits = append(merits, charfile.Datum(key, ratings[key]))
	}
	c.Inputs = append(c.Inputs, model.Datum{Key: "merits", Inside: merits})
	c.Inputs = append(c.Inputs, model.Datum{Key: "conditions", List: conditions})
}

package gurps

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/internal/charfile"
)

var gcsFiles = model.FileKind{
	Title:     "GURPS Character Sheet",
	Extension: ".gcs",
	Marks:     []string{"profile", "total_points", "created_date"},
	Read:      readGCS,
}

// newestGCS is the last version of the format that is known.
const newestGCS = 5

type gcsFile struct {
	Profile struct {
		Name string `json:"name"`
	} `json:"profile"`
	Attributes []struct {
		ID   string `json:"attr_id"`
		Calc struct {
			Value charfile.Number `json:"value"`
		} `json:"calc"`
	} `json:"attributes"`
	Skills []gcsRow `json:"skills"`
	Traits []gcsRow `json:"traits"`
	// Advantages is version 2's word for Traits.
	Advantages []gcsRow `json:"advantages"`
	Equipment  []gcsRow `json:"equipment"`
	Calc       struct {
		BasicLift string `json:"basic_lift"`
	} `json:"calc"`
}

// A gcsRow is a skill, a trait, a trait's modifier, a piece of equipment, or a container of those.
type gcsRow struct {
	Name           string          `json:"name"`
	Description    string          `json:"description"`
	Specialization string          `json:"specialization"`
	Points         charfile.Number `json:"points"`
	Levels         charfile.Number `json:"levels"`
	Disabled       bool            `json:"disabled"`
	Equipped       bool            `json:"equipped"`
	Features       []gcsFeature    `json:"features"`
	Modifiers      []gcsRow        `json:"modifiers"`
	Children       []gcsRow        `json:"children"`
	// Replacements fills in the blanks, like @Specialty@, of a row from a library.
	Replacements map[string]string `json:"replacements"`
	Calc         struct {
		Level  charfile.Number `json:"level"`
		Points charfile.Number `json:"points"`
		Weight string          `json:"extended_weight"`
	} `json:"calc"`
}

type gcsFeature struct {
	Type      string          `json:"type"`
	Situation string          `json:"situation"`
	Amount    charfile.Number `json:"amount"`
	PerLevel  bool            `json:"per_level"`
	// Name says which skills get a bonus. Other types of feature use the key in other ways.
	Name json.RawMessage `json:"name"`
}

func readGCS(data []byte) (*model.Imported, error) {
	head, err := charfile.Decode[struct {
		Type    string          `json:"type"`
		Version charfile.Number `json:"version"`
		Profile *struct{}       `json:"profile"`
	}](data)
	isCharacter := err == nil && head.Profile != nil && (head.Type == "" || head.Type == "character")
	if !isCharacter {
		return nil, nil
	}
	const advice = "stores no levels; open it in a newer GCS and save it again"
	if head.Version.Given && head.Version.Value < 2 {
		return nil, errors.New("this GURPS Character Sheet file is version 1, which " + advice)
	}
	file, err := charfile.Decode[gcsFile](data)
	if err != nil {
		return nil, err
	}
	sheet := file.sheet()
	if !sheet.hasLevels() {
		return nil, errors.New("this GURPS Character Sheet file " + advice)
	}
	imported, err := sheet.imported()
	if err == nil && head.Version.Value > newestGCS {
		imported.Readings = append(imported.Readings,
			fmt.Sprintf("A GCS file of version %d is read as version %d.", head.Version.Value, newestGCS))
	}
	return imported, err
}

func (f *gcsFile) sheet() *fileSheet {
	s := &fileSheet{name: f.Profile.Name, attributes: map[string]int{}}
	for _, attribute := range f.Attributes {
		if attribute.Calc.Value.Given {
			s.attributes[attribute.ID] = attribute.Calc.Value.Value
		}
	}
	s.addGCSSkills(f.Skills)
	s.addGCSTraits(append(f.Traits, f.Advantages...), false)
	s.addGCSEquipment(f.Equipment)
	carried := 0.0
	for _, item := range f.Equipment {
		carried += pounds(item.Calc.Weight)
	}
	// GCS takes encumbrance off a Stealth that it lists, but a default is worked out here.
	if lift := pounds(f.Calc.BasicLift); lift > 0 && carried > lift {
		s.onDefaults = append(s.onDefaults, defaultBonus{"encumbrance", "stealth"})
	}
	return s
}

// filled returns some of a row's text with its blanks filled in.
func (r *gcsRow) filled(text string) string {
	parts := strings.Split(text, "@")
	for i := 1; i < len(parts); i += 2 {
		if replacement, ok := r.Replacements[parts[i]]; ok {
			parts[i] = replacement
		}
	}
	return strings.Join(parts, "")
}

func (s *fileSheet) addGCSSkills(rows []gcsRow) {
	for _, row := range rows {
		s.addGCSSkills(row.Children)
		if len(row.Children) > 0 {
			continue
		}
		name := row.filled(row.Name)
		if row.Specialization != "" {
			name += " (" + strings.TrimSpace(row.filled(row.Specialization)) + ")"
		}
		points := row.Calc.Points.Or(row.Points)
		s.skills = append(s.skills, fileSkill{name: name, level: row.Calc.Level, points: points})
	}
}

func (s *fileSheet) addGCSTraits(rows []gcsRow, insideDisabled bool) {
	for _, row := range rows {
		trait := fileTrait{name: row.filled(row.Name), levels: row.Levels, disabled: insideDisabled || row.Disabled}
		s.addGCSTraits(row.Children, trait.disabled)
		if len(row.Children) > 0 {
			continue
		}
		features := row.Features
		for _, modifier := range enabled(row.Modifiers) {
			trait.modifiers += modifier.Name + ";"
			features = append(features, modifier.Features...)
		}
		s.traits = append(s.traits, trait)
		if !trait.disabled {
			s.addGCSFeatures(trait.name, features, row.Levels)
		}
	}
}

// enabled lists the modifiers that are switched on, out of their containers.
func enabled(modifiers []gcsRow) []gcsRow {
	var on []gcsRow
	for _, modifier := range modifiers {
		if len(modifier.Children) > 0 {
			on = append(on, enabled(modifier.Children)...)
		} else if !modifier.Disabled {
			on = append(on, modifier)
		}
	}
	return on
}

func (s *fileSheet) addGCSEquipment(rows []gcsRow) {
	for _, row := range rows {
		if row.Equipped {
			s.gear = append(s.gear, row.Description)
			s.addGCSFeatures(row.Description, row.Features, charfile.Number{})
			s.addGCSEquipment(row.Children)
		}
	}
}

// addGCSFeatures notes the bonuses that the sheet's levels may leave out.
func (s *fileSheet) addGCSFeatures(source string, features []gcsFeature, levels charfile.Number) {
	for _, feature := range features {
		amount := feature.Amount.Value
		if feature.PerLevel && levels.Given {
			amount *= levels.Value
		}
		switch {
		case amount == 0:
		case feature.Type == "conditional_modifier":
			s.conditional = append(s.conditional, signed(amount)+" "+feature.Situation)
		case feature.Type == "skill_bonus":
			// A bonus that names no skill is of no interest.
			target, _ := charfile.Decode[struct {
				Qualifier string `json:"qualifier"`
			}](feature.Name)
			text := fmt.Sprintf("%s to %s from %s", signed(amount), model.Capital(target.Qualifier), source)
			s.onDefaults = append(s.onDefaults, defaultBonus{text, rolledAs(target.Qualifier)})
		}
	}
}

// rolledAs returns the skill that the actions roll for a skill's name without its specialty.
func rolledAs(name string) string {
	if key := skillKey(name); key != "electronics_operation" {
		return key
	}
	return "communications"
}

// pounds reads a weight like "1,200 lb" or "3 kg". It is 0 for anything else.
func pounds(weight string) float64 {
	number, unit, _ := strings.Cut(strings.ReplaceAll(weight, ",", ""), " ")
	amount, _ := strconv.ParseFloat(number, 64)
	return amount * poundsIn[unit]
}

// poundsIn has GURPS's own round figure for a kilogram.
var poundsIn = map[string]float64{"lb": 1, "oz": 1.0 / 16, "tn": 2000, "kg": 2, "g": 0.002, "t": 2000}

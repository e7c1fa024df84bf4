package gurps

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/internal/charfile"
)

var foundryFiles = model.FileKind{Title: "Foundry VTT's GURPS", Marks: charfile.FoundryMarks, Read: readFoundry}

type foundrySystem struct {
	Attributes map[string]struct {
		Import charfile.Number `json:"import"`
		Value  charfile.Number `json:"value"`
	} `json:"attributes"`
	Vision    charfile.Number       `json:"vision"`
	Hearing   charfile.Number       `json:"hearing"`
	Skills    map[string]foundryRow `json:"skills"`
	Traits    map[string]foundryRow `json:"ads"`
	Equipment struct {
		Carried map[string]foundryRow `json:"carried"`
	} `json:"equipment"`
	Conditional map[string]struct {
		Modifier  charfile.Number `json:"modifier"`
		Situation string          `json:"situation"`
	} `json:"conditionalmods"`
	Encumbrance map[string]struct {
		Current bool            `json:"current"`
		Level   charfile.Number `json:"level"`
	} `json:"encumbrance"`
	Conditions struct {
		Modifiers []string `json:"usermods"`
	} `json:"conditions"`
}

// A foundryRow is a skill, a trait, a piece of equipment, or a container of those.
type foundryRow struct {
	Name string `json:"name"`
	// Import is a skill's level. Level is a trait's; a skill's can be stale.
	Import   charfile.Number       `json:"import"`
	Level    charfile.Number       `json:"level"`
	Points   charfile.Number       `json:"points"`
	Notes    string                `json:"notes"`
	Contains map[string]foundryRow `json:"contains"`
	// Collapsed takes the place of Contains while the container is folded up on the sheet.
	Collapsed map[string]foundryRow `json:"collapsed"`
}

// flattened lists some rows and all that they contain.
func flattened(rows map[string]foundryRow) []foundryRow {
	var all []foundryRow
	for _, row := range charfile.InOrder(rows) {
		all = append(all, row)
		all = append(all, flattened(row.Contains)...)
		all = append(all, flattened(row.Collapsed)...)
	}
	return all
}

func readFoundry(data []byte) (*model.Imported, error) {
	// Whatever else is amiss, a DX tells that it is GURPS.
	head, _ := charfile.Decode[charfile.Document[struct {
		Attributes map[string]struct{} `json:"attributes"`
	}]](data)
	if _, isGURPS := head.Fields().Attributes["DX"]; !isGURPS {
		return nil, nil
	}
	actor, err := charfile.Decode[charfile.Document[foundrySystem]](data)
	if err != nil {
		return nil, err
	}
	sheet := actor.Fields().sheet(actor.Name)
	if !sheet.hasLevels() {
		return nil, errors.New("this Foundry character has no levels; import their sheet, and export them again")
	}
	for _, effect := range actor.ActiveEffects() {
		sheet.passOver(effect)
	}
	return sheet.imported()
}

func (f *foundrySystem) sheet(name string) *fileSheet {
	s := &fileSheet{name: name, attributes: map[string]int{}}
	f.addAttributes(s)
	for _, row := range flattened(f.Skills) {
		s.skills = append(s.skills, fileSkill{name: row.Name, level: row.Import.Or(row.Level), points: row.Points})
		if row.Import.Given && row.Level.Value > 0 && row.Level != row.Import {
			s.passOver(stale(row.Name, row.Level), actionsResting(skillKey(row.Name))...)
		}
	}
	for _, row := range flattened(f.Traits) {
		s.traits = append(s.traits, fileTrait{name: row.Name, levels: row.Level, modifiers: row.Notes})
		// Foundry does not keep which skills a Talent adds to.
		if strings.Contains(row.Name, "Talent") {
			for skill := range rolledIn {
				s.onDefaults = append(s.onDefaults, defaultBonus{row.Name + " on a default", skill})
			}
		}
	}
	for _, row := range flattened(f.Equipment.Carried) {
		s.gear = append(s.gear, row.Name)
	}
	for _, bonus := range charfile.InOrder(f.Conditional) {
		s.conditional = append(s.conditional, signed(bonus.Modifier.Value)+" "+bonus.Situation)
	}
	s.conditional = append(s.conditional, f.Conditions.Modifiers...)
	for _, load := range charfile.InOrder(f.Encumbrance) {
		if load.Current && load.Level.Value > 0 {
			text := fmt.Sprintf("%s for encumbrance, unless the level has it already", signed(-load.Level.Value))
			s.passOver(text, actionsResting("stealth")...)
		}
	}
	return s
}

func (f *foundrySystem) addAttributes(s *fileSheet) {
	// blank is the value of an attribute that Foundry has never worked out.
	const blank = 10
	for _, key := range fileAttributes {
		attribute := f.Attributes[strings.ToUpper(key)]
		if level := attribute.Import.Or(attribute.Value); level.Given {
			s.attributes[key] = level.Value
		}
		if cmp.Or(attribute.Value.Value, blank) != blank && attribute.Value.Value != s.attributes[key] {
			s.passOver(stale(title(key), attribute.Value))
		}
	}
	s.attributes["vision"] = f.Vision.Value
	s.attributes["hearing"] = f.Hearing.Value
}

func stale(name string, level charfile.Number) string {
	return fmt.Sprintf("a second level of %d for %s, which may be stale", level.Value, name)
}

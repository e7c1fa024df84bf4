package gurps

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/internal/charfile"
)

// A fileSheet is what matters here of a character, whichever program's file they came from.
type fileSheet struct {
	name string
	// attributes holds the senses too.
	attributes map[string]int
	skills     []fileSkill
	traits     []fileTrait
	gear       []string
	// conditional holds the bonuses that apply only at times, like "+2 when motionless".
	conditional []string
	onDefaults  []defaultBonus
	passedOver  []model.Omission
}

type fileSkill struct {
	name          string
	level, points charfile.Number
}

// A defaultBonus is in the level of a skill that the sheet lists, but not in a default that is worked out here.
type defaultBonus struct{ text, skill string }

var fileAttributes = []string{"st", "dx", "iq", "ht", "will", "per"}

// maxFileRows bounds a file's skills, and its traits.
const maxFileRows = 1000

var techLevel = regexp.MustCompile(`/TL[^\s(]*`)

// skillKey returns the trait for a name like "Driving/TL8 (Automobile)".
func skillKey(name string) string {
	key, _ := model.Spell(model.Fold(techLevel.ReplaceAllString(name, "")), traitWords)
	return key
}

// hasLevels reports whether the file stores what its program worked out.
func (s *fileSheet) hasLevels() bool {
	_, hasDX := s.attributes["dx"]
	hasLevel := func(skill fileSkill) bool { return skill.level.Given }
	hasPoints := func(skill fileSkill) bool { return skill.points.Value > 0 }
	return slices.ContainsFunc(s.skills, hasLevel) || hasDX && !slices.ContainsFunc(s.skills, hasPoints)
}

func (s *fileSheet) imported() (*model.Imported, error) {
	if len(s.skills) > maxFileRows || len(s.traits) > maxFileRows {
		return nil, fmt.Errorf("this character has over %d skills or traits, which is the limit", maxFileRows)
	}
	m := &Member{Traits: Traits{}}
	for _, key := range fileAttributes {
		if level, ok := s.attributes[key]; ok {
			m.Traits[key] = level
		} else if len(s.attributes) > 0 && (key == "dx" || key == "iq") {
			s.passOver(title(key) + ", which has no level and is taken as 10")
		}
	}
	s.takeSkills(m)
	s.takeTraits(m)
	s.passOverBonuses(m)

	var traits []model.Datum
	for _, key := range slices.SortedFunc(maps.Keys(m.Traits), attributesFirst) {
		traits = append(traits, charfile.Datum(key, m.Traits[key]))
	}
	var inputs []model.Datum
	if m.Luck > 0 {
		inputs = append(inputs, charfile.Datum("luck", m.Luck))
	}
	if m.Serendipity > 0 {
		inputs = append(inputs, charfile.Datum("serendipity", m.Serendipity))
	}
	inputs = append(inputs, model.Datum{Key: "traits", Inside: traits})
	return &model.Imported{Name: s.name, Inputs: inputs, PassedOver: s.passedOver}, nil
}

func attributesFirst(a, b string) int {
	place := func(key string) int {
		if i := slices.Index(fileAttributes, key); i >= 0 {
			return i
		}
		return len(fileAttributes)
	}
	if place(a) != place(b) {
		return place(a) - place(b)
	}
	return strings.Compare(a, b)
}

// takeSkills gives a member the sheet's skills. Of two with one name, as at two TLs, the better counts.
func (s *fileSheet) takeSkills(m *Member) {
	// GCS leaves out points of 0, so a blank means 0 in a file that has points at all.
	hasPoints := slices.ContainsFunc(s.skills, func(skill fileSkill) bool { return skill.points.Value > 0 })
	var unlearnt []fileSkill
	names := map[string]string{}
	for _, skill := range s.skills {
		key := skillKey(skill.name)
		isLearnt := skill.points.Value > 0 || !hasPoints && !skill.points.Given
		switch {
		case key == "" || slices.Contains(fileAttributes, key):
		case skill.level.Value <= 0:
			if skill.points.Value > 0 {
				s.passOver(skill.name+", which has no level", actionsResting(key)...)
			}
		case !isLearnt && len(skillsResting(key)) > 0:
			// As a trait it would count as learnt, and give defaults.
			unlearnt = append(unlearnt, skill)
		default:
			m.Traits[key] = max(m.Traits[key], skill.level.Value)
			names[key] = skill.name
		}
	}
	for _, key := range slices.Sorted(maps.Keys(names)) {
		s.checkSkill(m, key, names[key])
	}
	for _, skill := range unlearnt {
		key := skillKey(skill.name)
		_, isLearnt := m.Traits[key]
		if ours := m.bestDefault(key, nil); !isLearnt && ours.known && ours.Total != skill.level.Value {
			text := fmt.Sprintf("the sheet's own default of %d for %s", skill.level.Value, skill.name)
			s.passOver(text, actionsRolling(key)...)
		}
	}
}

// checkSkill names a skill that may stand in for others, and takes out one that would be refused as a slip.
func (s *fileSheet) checkSkill(m *Member, key, name string) {
	text := fmt.Sprintf("%s %d", name, m.Traits[key])
	if strings.HasSuffix(key, "!") {
		s.passOver("the wildcard skill "+text+" in place of others", actionsByDefault(m)...)
	}
	if _, known := model.Spell(key, traitWords); known {
		return
	}
	var alike []string
	for skill := range rolledIn {
		if _, has := m.Traits[skill]; !has && !givesDefault(key, skill) && passesFor(key, skill) {
			alike = append(alike, skill)
		}
	}
	if _, isSlip := model.Nearest(key, model.FirstSpellings(traitWords)); isSlip || alike != nil {
		delete(m.Traits, key)
		s.passOver(text, actionsRolling(alike...)...)
	}
}

package gurps

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// rolledIn gives, for each skill, the actions that are built on it.
var rolledIn = map[string][]string{
	"camouflage":     {"gurps.camouflage"},
	"communications": {"gurps.message", "gurps.network", "gurps.patch"},
	"driving":        {"gurps.tailing"},
	"gesture":        {"gurps.gesture"},
	"holdout":        {"gurps.holdout"},
	"observation":    {"gurps.observation"},
	"search":         {},
	"shadowing":      {"gurps.crowd", "gurps.tailing"},
	"smuggling":      {"gurps.smuggling"},
	"soldier":        {"gurps.sop_change"},
	"stealth":        {"gurps.stealth"},
	"streetwise":     {},
	"tactics":        {"gurps.sop_change"},
	"urban_survival": {"gurps.payphone"},
}

// actionsRolling lists the actions that may roll one of some skills. Two may roll anything.
func actionsRolling(skills ...string) []string {
	actions := []string{"gurps.roll", "gurps.contest"}
	for _, skill := range skills {
		actions = append(actions, rolledIn[skill]...)
	}
	return actions
}

// skillsResting lists the skills of the actions that are a trait, or that default to it.
func skillsResting(trait string) []string {
	var skills []string
	for skill := range rolledIn {
		if skill == trait || givesDefault(trait, skill) {
			skills = append(skills, skill)
		}
	}
	return skills
}

func actionsResting(trait string) []string { return actionsRolling(skillsResting(trait)...) }

// actionsByDefault lists the actions in which a member may have to roll a default.
func actionsByDefault(m *Member) []string {
	var lacking []string
	for skill := range rolledIn {
		if _, has := m.Traits[skill]; !has {
			lacking = append(lacking, skill)
		}
	}
	return actionsRolling(lacking...)
}

// A topic is some words in a trait's name or a bonus's wording, with the actions that they point to. Nil is all.
type topic struct {
	words   *regexp.Regexp
	actions []string
}

func topicOf(words string, actions []string) topic {
	return topic{regexp.MustCompile(`(?i)\b(` + words + `)`), actions}
}

var topics = []topic{
	topicOf(`unluck|super luck|cursed|blessed|daredevil|destiny|higher purpose|jack of all trades`, nil),
	topicOf(`(night|dark|tunnel|peripheral|telescopic|hyperspectral|acute|restricted|360°?) vision|infravision|`+
		`ultravision|bad sight|(night |colou?r)?blindness|one eye|night.vision|thermal.imag|binoculars`,
		actionsRolling("observation", "gesture", "shadowing", "urban_survival")),
	topicOf(`acute |discriminatory|danger sense|parabolic hearing|vibration sense|scanning sense`,
		actionsRolling("observation")),
	topicOf(`deafness|hard of hearing`, actionsRolling("observation", "communications")),
	topicOf(`cannot speak|mute\b|stutter`, actionsRolling("communications")),
	topicOf(`silence\b|chameleon|invisibility|noisy|bad smell|shadow form|obscure\b|ghillie|camouflage`,
		actionsRolling("stealth", "camouflage", "shadowing")),
	topicOf(`honest face|distinctive feature|unnatural feature|forgettable face|gigantism|dwarfism|skinny`,
		actionsRolling("shadowing")),
	topicOf(`klutz|ham.fisted`, []string{"gurps.flame", "gurps.stealth", "gurps.roll", "gurps.contest"}),
}

// actionsFor reports whether some words point to any roll, and to which actions'. Nil is all.
func actionsFor(text string) (actions []string, found bool) {
	for _, t := range topics {
		if t.words.MatchString(text) {
			return t.actions, true
		}
	}
	return nil, false
}

// otherRolls matches the wording of bonuses to rolls that no squad procedure makes.
var otherRolls = regexp.MustCompile(`(?i)\b(ht|will|fright|initiative|stun|torture|poison|disease|knockdown|` +
	`self-control|influence|close quarters|smell|dodge|parry|attack|damage)`)

// actionsForBonus lists the actions that a conditional bonus could bear on.
// Where its wording does not tell, that is all.
func actionsForBonus(text string) []string {
	var named []string
	for skill := range rolledIn {
		if strings.Contains(model.Fold(text), skill) {
			named = append(named, skill)
		}
	}
	if named != nil || otherRolls.MatchString(text) {
		return actionsRolling(named...)
	}
	return nil
}

// passOver names something that could change a roll in some actions or, with none given, in any.
func (s *fileSheet) passOver(text string, actions ...string) {
	s.passedOver = append(s.passedOver, model.Omission{Text: text, Actions: actions})
}

// passOverBonuses names what the sheet adds to rolls, but not to the levels that were taken.
func (s *fileSheet) passOverBonuses(m *Member) {
	per, _ := m.trait("per")
	for _, sense := range []string{"vision", "hearing"} {
		isAcute := func(t fileTrait) bool { return !t.disabled && t.mentions("acute "+sense) }
		if level := s.attributes[sense]; level > 0 && level != per && !slices.ContainsFunc(s.traits, isAcute) {
			s.passOver(fmt.Sprintf("%s %d", title(sense), level), actionsRolling("observation")...)
		}
	}
	for _, bonus := range s.onDefaults {
		if _, has := m.Traits[bonus.skill]; !has && rolledIn[bonus.skill] != nil {
			s.passOver(bonus.text, actionsRolling(bonus.skill)...)
		}
	}
	for _, item := range s.gear {
		if actions, found := actionsFor(item); found {
			s.passOver(item, actions...)
		}
	}
	for _, bonus := range s.conditional {
		s.passOver(bonus, actionsForBonus(bonus)...)
	}
}

func signed(amount int) string {
	if amount < 0 {
		return model.Number(amount)
	}
	return "+" + model.Number(amount)
}

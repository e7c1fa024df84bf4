package gurps

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model/internal/charfile"
)

// A fileTrait is an advantage or a disadvantage.
type fileTrait struct {
	name   string
	levels charfile.Number
	// modifiers is text that names its enhancements and limitations.
	modifiers string
	disabled  bool
}

var (
	luckName = regexp.MustCompile(`(?i)^((extraordinary|ridiculous) )?luck\b`)
	// narrowLuck matches the limitations that keep Luck from most rolls.
	narrowLuck      = regexp.MustCompile(`(?i)\b(aspected|defensive)\b`)
	activeLuck      = regexp.MustCompile(`(?i)\bactive\b`)
	serendipityName = regexp.MustCompile(`(?i)^serendipity\b`)
	rankName        = regexp.MustCompile(`(?i)^([\pL@-]+ ){0,2}rank\b`)
	levelInName     = regexp.MustCompile(` (\d{1,3})( \(.*\))?$`)
)

// level returns the trait's levels, which Foundry may give only in its name.
func (t fileTrait) level() int {
	if t.levels.Given {
		return t.levels.Value
	}
	if match := levelInName.FindStringSubmatch(t.name); match != nil {
		level, _ := strconv.Atoi(match[1]) // it is a few digits
		return level
	}
	return 1
}

// title is the trait's name with its levels.
func (t fileTrait) title() string {
	if t.levels.Value > 0 && !levelInName.MatchString(t.name) {
		return t.name + " " + strconv.Itoa(t.levels.Value)
	}
	return t.name
}

func (t fileTrait) mentions(word string) bool {
	return strings.Contains(strings.ToLower(t.name+" "+t.modifiers), word)
}

// usesOfLuck returns how often a kind of Luck can be used in an hour of play.
func (t fileTrait) usesOfLuck() int {
	switch {
	case t.mentions("ridiculous"):
		return 6
	case t.mentions("extraordinary"):
		return 2
	}
	return 1
}

// takeTraits gives a member Luck, Serendipity and Rank, and names the other traits that bear on a roll.
func (s *fileSheet) takeTraits(m *Member) {
	for _, trait := range s.traits {
		name := strings.TrimSpace(trait.name)
		isLuck := luckName.MatchString(name)
		isSerendipity := serendipityName.MatchString(name)
		isRank := rankName.MatchString(name)
		actions, isNotable := actionsFor(name)
		switch {
		case trait.disabled:
			if isLuck || isSerendipity || isRank || isNotable {
				s.passOver(trait.title()+", which is switched off", actions...)
			}
		case isLuck:
			s.takeLuck(m, trait)
		case isSerendipity:
			m.Serendipity = max(m.Serendipity, trait.level())
		case isRank && !trait.mentions("courtesy"):
			m.Traits["rank"] = max(m.Traits["rank"], trait.level())
		case isNotable:
			s.passOver(trait.title(), actions...)
		}
	}
}

func (s *fileSheet) takeLuck(m *Member, luck fileTrait) {
	whole := luck.name + " " + luck.modifiers
	if limitation := narrowLuck.FindString(whole); limitation != "" {
		s.passOver("Luck that is " + limitation)
		return
	}
	m.Luck = max(m.Luck, luck.usesOfLuck())
	if activeLuck.MatchString(whole) {
		s.passOver("the Active limitation on Luck")
	}
}

package hunter

import (
	"github.com/teamodds/teamodds/model"
)

// Character is what hunters and their opponents have in common.
type Character struct {
	Pool        *int           `range:"0..100" label:"dice" help:"The finished base pool. If given, it is rolled in place of any traits."`
	Traits      Traits         `trait:"yes" usual:"2" range:"0..30" unlisted:"0" help:"Dots in Attributes, Skills and Potency."`
	Specialties []Specialty    `trait:"yes" rare:"yes" label:"Specialties" help:"The Skills in which a Specialty applies, for one more die."`
	Merits      map[string]int `usual:"2" rare:"yes" range:"0..10" label:"Merits" help:"Dots in Merits, for a Tactic's requirements."`
	Modifier    int            `rare:"yes" range:"-100..100" default:"0" help:"Dice added to this character's own roll."`
	Again       string         `rare:"yes" words:"10|10_again|ten_again,9|9_again|nine_again,8|8_again|eight_again,none|no|false|no_again" default:"10" label:"roll-again number" help:"The lowest face that is rolled again."`
	Rote        bool           `rare:"yes" default:"no" label:"rote quality" help:"Each die that misses is rolled once more."`
	Effort      string         `words:"none|no,spend,risk" default:"none" label:"use of Willpower" help:"Whether to spend or risk a point of Willpower."`
	Benefits    []string       `rare:"yes" words:"dice,nine_again|9_again,exceptional_on_three|exceptional_on_3,damage,no_opponent_again" default:"dice,nine_again" label:"benefits of risking" help:"The two benefits of risking Willpower."`
	Willpower   *int           `rare:"yes" range:"0..60" label:"Willpower" help:"Willpower left. Left out, it is full: Resolve + Composure, or else 5."`
	Initiative  *int           `rare:"yes" range:"-30..60" label:"Initiative" help:"The Initiative modifier. Left out, it is Dexterity + Composure."`
	Integrity   *int           `rare:"yes" range:"0..10" default:"7" label:"Integrity" help:"Dots of Integrity."`
	Touchstones *int           `rare:"yes" range:"0..10" label:"Touchstones" help:"Touchstones attached: 0 gives −2 at a breaking point, 1 gives +2 and more give +3. Left out, nothing."`
	Hunter      *bool          `rare:"yes" default:"yes" label:"being a hunter" help:"Only hunters can take part in a Tactic."`
}

// A Member is one of the group.
type Member struct {
	model.Person
	Role string `help:"primary (or leader), one of the Tactic's roles, or none (or absent) to stay out. Left out, the first member leads and the others fill open roles."`
	Character
}

// An Opponent is who the hunters roll against.
type Opponent struct {
	Name string `rare:"yes" default:"monster" help:"In a mission, opponents of the same name share their wounds and Willpower."`
	Character
	Roll   Formula `rare:"yes" help:"What the opponent rolls, if not the Tactic's own contest."`
	Health *int    `range:"1..300" label:"Health" help:"Health boxes. The last three give −1, −2 and −3."`
	Speed  *int    `rare:"yes" range:"1..1000" label:"Speed" help:"Speed, for Corral."`
}

// specialtiesIn counts the character's Specialties in a Skill.
func (c *Character) specialtiesIn(skill string) int {
	count := 0
	for _, s := range c.Specialties {
		if string(s) == skill {
			count++
		}
	}
	return count
}

// initiative returns the character's Initiative modifier, if it is known.
func (c *Character) initiative() (int, bool) {
	if c.Initiative != nil {
		return *c.Initiative, true
	}
	return c.Traits.both("dexterity", "composure")
}

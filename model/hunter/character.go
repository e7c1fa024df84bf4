package hunter

import (
	"github.com/teamodds/teamodds/model"
)

// Character is what hunters and their opponents have in common.
type Character struct {
	Pool        *int           `range:"0..100" label:"dice" help:"The finished base pool. If given, it is rolled in place of any traits."`
	Traits      Traits         `trait:"yes" usual:"2" range:"0..30" unlisted:"0" help:"Dots in Attributes, Skills and Potency."`
	Specialties []Specialty    `trait:"yes" rare:"yes" label:"Specialties" help:"The Skills in which a Specialty applies, for one more die."`
	Merits      map[string]int `trait:"yes" usual:"2" rare:"yes" range:"0..10" label:"Merits" help:"Dots in Merits. Fast Reflexes, Iron Stamina and any that a Tactic requires count; the rest are only shown."`
	Health      *int           `trait:"yes" range:"1..300" label:"Health" help:"Health boxes. Left out, it is 5 + Stamina, or 7."`
	Damage      *int           `trait:"yes" rare:"yes" range:"0..300" personal:"yes" help:"Health boxes filled. The last three give −1, −2 and −3, and with all filled the character is out."`
	Rolled      Rolled         `rare:"yes" offers:"0,1,2,3,4,5,dramatic" label:"roll on the table" passing:"yes" help:"A roll that is already made: its successes, or dramatic. It holds for the first turn."`
	Risked      bool           `trait:"yes" rare:"yes" default:"no" label:"having risked Willpower" passing:"yes" help:"Willpower has been risked in this scene already."`
	Armor       int            `trait:"yes" rare:"yes" also:"armour" range:"0..30" default:"0" help:"Comes off the damage of each hit, which still deals 1."`
	Weapon      *Weapon        `trait:"yes" rare:"yes" short:"kind" help:"What the character attacks with. Left out, it is Brawl, for no added damage."`
	Modifier    int            `rare:"yes" range:"-100..100" default:"0" passing:"yes" help:"Dice added to this character's own roll."`
	Again       string         `rare:"yes" words:"10|10_again|ten_again,9|9_again|nine_again,8|8_again|eight_again,none|no|false|no_again" default:"10" label:"roll-again number" help:"The lowest face that is rolled again."`
	Rote        bool           `rare:"yes" default:"no" label:"rote quality" help:"Each die that misses is rolled once more."`
	Effort      string         `words:"none|no,spend,risk" default:"none" label:"use of Willpower" passing:"yes" help:"Whether to spend or risk a point of Willpower."`
	Benefits    []string       `rare:"yes" words:"dice,nine_again|9_again,exceptional_on_three|exceptional_on_3,damage,no_opponent_again" default:"dice,nine_again" label:"benefits of risking" passing:"yes" help:"The two benefits of risking Willpower."`
	Willpower   *int           `rare:"yes" range:"0..60" label:"Willpower" personal:"yes" help:"Willpower left. Left out, it is full: Resolve + Composure, or else 5."`
	Initiative  *int           `rare:"yes" range:"-30..60" label:"Initiative" help:"The Initiative modifier. Left out, it is Dexterity + Composure + Fast Reflexes."`
	Integrity   *int           `rare:"yes" range:"0..10" default:"7" label:"Integrity" help:"Dots of Integrity."`
	Touchstones *int           `rare:"yes" range:"0..10" label:"Touchstones" help:"Touchstones attached: 0 gives −2 at a breaking point, 1 gives +2 and more give +3. Left out, nothing."`
	Hunter      *bool          `rare:"yes" default:"yes" label:"being a hunter" help:"Only hunters can take part in a Tactic."`
	Conditions  []string       `trait:"yes" rare:"yes" label:"Conditions" personal:"yes" help:"Kept and shown. They change no roll."`
	Virtue      string         `trait:"yes" rare:"yes" label:"Virtue" personal:"yes" help:"Kept and shown. It changes no roll."`
	Vice        string         `trait:"yes" rare:"yes" label:"Vice" personal:"yes" help:"Kept and shown. It changes no roll."`
	Notes       []string       `trait:"yes" rare:"yes" personal:"yes" help:"Any text, or a list. Kept and shown. It changes no roll."`
}

// The kinds of weapon.
const (
	Brawl   = "brawl"
	Melee   = "melee"
	Firearm = "firearm"
)

// A Weapon is what a character attacks with.
type Weapon struct {
	Kind   string `trait:"yes" required:"yes" words:"brawl|unarmed,melee|weaponry,firearm|firearms|gun" label:"kind of weapon" help:"Brawl rolls Strength + Brawl, melee Strength + Weaponry, and a firearm Dexterity + Firearms."`
	Damage int    `trait:"yes" range:"0..30" default:"0" label:"weapon's damage" help:"Added to the successes of a hit."`
	Name   string `trait:"yes" label:"weapon's name" help:"What it is called. It changes no roll."`
}

// A Member is one of the group.
type Member struct {
	model.Person
	Role string `offers:"primary,none" passing:"yes" refers:"roles" help:"primary (or leader), one of the Tactic's roles, or none (or absent) to stay out. Left out, the first member leads and the others fill open roles."`
	Character
}

// An Opponent is who the hunters roll against.
type Opponent struct {
	Name string `rare:"yes" default:"monster" help:"In a mission, opponents of the same name share their wounds and Willpower."`
	Character
	Roll  Formula `rare:"yes" help:"What the opponent rolls, if not the Tactic's own contest."`
	Speed *int    `rare:"yes" range:"1..1000" label:"Speed" help:"Speed, for Corral."`
	Count int     `rare:"yes" range:"1..20" default:"1" label:"number" help:"How many there are, in a fight."`
}

// Derived implements [model.Deriver].
func (c *Character) Derived() map[string]int {
	byTraits := Character{Traits: c.Traits, Merits: c.Merits}
	willpower, _ := byTraits.willpower()
	derived := map[string]int{"health": byTraits.health(), "willpower": willpower}
	if initiative, known := byTraits.initiative(); known {
		derived["initiative"] = initiative
	}
	return derived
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

// initiative returns the character's Initiative modifier, and whether it is known. One that
// is given is finished, as on a sheet. One that is not known is Fast Reflexes alone.
func (c *Character) initiative() (int, bool) {
	if c.Initiative != nil {
		return *c.Initiative, true
	}
	reflexes := c.Merits[fastReflexes]
	if traits, known := c.Traits.both("dexterity", "composure"); known {
		return traits + reflexes, true
	}
	return reflexes, false
}

package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Character is what hunters and their opponents have in common.
type Character struct {
	Pool        *int           `range:"0..100" help:"The finished base pool. If given, it is rolled in place of any traits."`
	Traits      Traits         `usual:"2" range:"0..30" unlisted:"0" help:"Dots in Attributes, Skills and Potency."`
	Specialties []Specialty    `rare:"yes" help:"The Skills in which a Specialty applies, for one more die."`
	Merits      map[string]int `usual:"2" rare:"yes" range:"0..10" help:"Dots in Merits, for a Tactic's requirements."`
	Modifier    int            `rare:"yes" range:"-100..100" default:"0" help:"Dice added to this character's own roll."`
	Again       string         `rare:"yes" words:"10|10_again|ten_again,9|9_again|nine_again,8|8_again|eight_again,none|no|false|no_again" default:"10" help:"The lowest face that is rolled again."`
	Rote        bool           `rare:"yes" default:"no" help:"Each die that misses is rolled once more."`
	Effort      string         `words:"none|no,spend,risk" default:"none" help:"Whether to spend or risk a point of Willpower."`
	Benefits    []string       `rare:"yes" words:"dice,nine_again|9_again,exceptional_on_three|exceptional_on_3,damage,no_opponent_again" default:"dice,nine_again" help:"The two benefits of risking Willpower."`
	Willpower   *int           `rare:"yes" range:"0..60" help:"Willpower left. Left out, it is full: Resolve + Composure, or else 5."`
	Initiative  *int           `rare:"yes" range:"-30..60" help:"The Initiative modifier. Left out, it is Dexterity + Composure."`
	Integrity   int            `rare:"yes" range:"0..10" default:"7" help:"Dots of Integrity."`
	Touchstones *int           `rare:"yes" range:"0..10" help:"Touchstones attached: 0 gives −2 at a breaking point, 1 gives +2 and more give +3. Left out, nothing."`
	Hunter      bool           `rare:"yes" default:"yes" help:"Only hunters can take part in a Tactic."`
}

// A Member is one of the group.
type Member struct {
	model.Person
	Role string `help:"primary, one of the Tactic's roles, or none to stay out. Left out, the first member leads and the others fill open roles."`
	Character
}

// An Opponent is who the hunters roll against.
type Opponent struct {
	Name string `rare:"yes" default:"monster" help:"In a mission, opponents of the same name share their wounds."`
	Character
	Roll   Formula `rare:"yes" help:"What the opponent rolls, if not the Tactic's own contest."`
	Health *int    `range:"1..300" help:"Health boxes. The last three give −1, −2 and −3."`
	Speed  *int    `rare:"yes" range:"1..1000" help:"Speed, for Corral."`
}

// The roles that every action knows.
const (
	Primary = "primary"
	Out     = "none"
)

// StaysOut reports whether the member takes no part.
func (m *Member) StaysOut() bool { return m.role() == Out }

// role returns the member's role in its folded form.
func (m *Member) role() string {
	role, _ := model.Spell(model.Fold(m.Role), []string{"primary|primary_actor", "none|out"})
	return role
}

func (c *Character) specialties(skill string) int {
	n := 0
	for _, s := range c.Specialties {
		n += sim.Bit(string(s) == skill)
	}
	return n
}

// A base is a character's dice before Willpower and help.
type base struct {
	model.Sum
	// dots is Attribute + Skill alone, and bonus any number in the formula.
	dots, bonus int
	skill       string
}

// best makes the largest pool that the recipes allow. If none can be made, it
// names an Attribute that is missing, or nothing if there are no recipes.
func (c *Character) best(recipes []recipe, needs Requirements) (b base, missing string, ok bool) {
	if c.Pool != nil {
		return base{Sum: model.Sum{}.With("pool", *c.Pool), dots: *c.Pool}, "", true
	}
	for _, r := range recipes {
		made, lacks := c.follow(r)
		made.Sum = made.Plus("requirements not met", -needs.shortfall(c, made.skill))
		if lacks != "" {
			missing = lacks
		} else if !ok || made.Total > b.Total {
			b, ok = made, true
		}
	}
	return b, missing, ok
}

func (c *Character) follow(r recipe) (b base, missing string) {
	b.skill, b.bonus = r.skill(), r.bonus
	for _, trait := range r.traits {
		dots, known := c.Traits.rating(trait)
		b.dots += dots
		switch {
		case !known:
			return b, trait
		case dots == 0 && isSkill(trait):
			b.Sum = b.Plus("untrained "+model.Title(trait), untrained(trait))
		case dots > 0 || trait != "potency":
			b.Sum = b.With(model.Title(trait), dots)
		}
		if isSkill(trait) && slices.Contains(c.Specialties, Specialty(trait)) {
			b.Sum = b.Plus("Specialty", 1)
		}
	}
	b.Sum = b.Plus("", r.bonus)
	return b, ""
}

// mustMake is best for a pool that the action cannot do without. path is the
// character's, and rollPath where a missing formula belongs.
func (c *Character) mustMake(t *model.Table, name, path, rollPath string, recipes []recipe, needs Requirements) base {
	b, missing, ok := c.best(recipes, needs)
	switch {
	case ok:
	case len(c.Traits) == 0:
		t.Invalid(path+".pool", "%s needs a pool, or traits to make one from", name)
	case missing != "":
		t.Invalid(path+".traits", "%s needs %s for this roll: an Attribute that is left out is not taken as 0", name, model.Title(missing))
	default:
		t.Invalid(rollPath, "say which of %s's traits are rolled, like \"wits + investigation\", or give a pool", name)
	}
	return b
}

func (m *Member) mustMake(t *model.Table, rollPath string, recipes []recipe, needs Requirements) base {
	return m.Character.mustMake(t, m.Name, "group."+m.Name, rollPath, recipes, needs)
}

func (c *Character) initiative() (int, bool) {
	if c.Initiative != nil {
		return *c.Initiative, true
	}
	return c.Traits.both("dexterity", "composure")
}

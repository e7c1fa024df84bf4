package hunter

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A Definition is a Tactic as data.
type Definition struct {
	Name            string       `default:"the Tactic" help:"The Tactic's name."`
	Primary         Formula      `label:"primary roll" help:"What the primary actor rolls."`
	Requires        Requirements `range:"0..10" open:"yes" label:"requirements" each:"required %s" help:"Dots that the primary needs; each one short is −1."`
	SomeoneRequires Requirements `range:"0..10" open:"yes" label:"requirements of anyone" each:"%s required of anyone" help:"Dots that any one participant needs; each one short is −1 to the primary."`
	OpposedBy       Formula      `label:"opposing roll" help:"What the opponent rolls."`
	ResistedBy      Formula      `label:"resistance" help:"The opponent's trait that comes off the primary's pool."`
	Contested       *bool        `default:"yes" help:"No for a Tactic that an opponent never rolls against."`
	Sustained       bool         `default:"no" help:"Everyone rolls again each turn to keep it going."`
	Effect          string       `words:"immolation,corral" help:"Borrows the sustained effect of one of the two previewed Tactics."`
	Roles           []Role       `keyed:"name" whose:"the %s role's" help:"The helpers' roles, by name."`
	AtLeastOneOf    []string     `label:"roles of which one is needed" refers:"roles" help:"Roles of which at least one must be filled."`
	Source          string       `help:"A note on where the Tactic comes from, shown with its odds."`
}

const tacticPath = "action.tactic"

// primaryRoll returns what the primary actor rolls.
func (d *Definition) primaryRoll() rollSpec {
	return rollSpec{
		recipes:      d.Primary.recipes(),
		requires:     d.Requires,
		rollPath:     tacticPath + ".primary",
		requiresPath: tacticPath + ".requires",
	}
}

// roles returns the Tactic's roles with their names folded. One with none takes any helpers.
func (d *Definition) roles() roleList {
	roles := slices.Clone(d.Roles)
	for i := range roles {
		roles[i].path = tacticPath + ".roles." + roles[i].Name
		roles[i].Name = model.Fold(roles[i].Name)
	}
	if len(roles) == 0 {
		roles = []Role{{Name: helpingRole, Roll: d.Primary, Max: new(unlimitedHelpers), path: tacticPath}}
	}
	for _, name := range d.AtLeastOneOf {
		if i := roleList(roles).find(model.Fold(name)); i >= 0 {
			roles[i].oneOf = true
		}
	}
	return roles
}

// check refuses a definition that makes no sense.
func (d *Definition) check(t *model.Table) {
	t.UseUnder(tacticPath, "name", "effect", "at_least_one_of", "source")
	t.UseIf(!d.ResistedBy.usesTraits() || len(d.OpposedBy) > 0, "the opponent only resists", tacticPath+".contested")
	roles := d.roles()
	for _, r := range roles {
		r.check(t)
	}
	for _, name := range d.AtLeastOneOf {
		if roles.find(model.Fold(name)) < 0 {
			t.Invalid(tacticPath+".at_least_one_of", "there is no role %q%s", name, model.Suggest(name, roles.names()))
		}
	}
}

// opposed reports whether an opponent's dice bear on the Tactic.
func (d *Definition) opposed() bool { return *d.Contested || d.ResistedBy.usesTraits() }

// onlyResisted reports whether the opponent resists the Tactic without rolling.
func (d *Definition) onlyResisted() bool {
	return d.ResistedBy.usesTraits() && (len(d.OpposedBy) == 0 || !*d.Contested)
}

// recipes lists the ways to make any of the hunters' rolls in the Tactic.
func (d *Definition) recipes() []recipe {
	recipes := d.Primary.recipes()
	for _, r := range d.Roles {
		recipes = append(recipes, r.Roll.recipes()...)
	}
	return recipes
}

// someoneShort is the shortfall of the participant who comes nearest to someone_requires.
// There, "skill" and "specialty" mean any one Skill that the Tactic rolls.
func (d *Definition) someoneShort(participants ...*Member) int {
	if len(d.SomeoneRequires) == 0 {
		return 0
	}
	recipes := d.recipes()
	least := math.MaxInt
	for _, m := range participants {
		sheet := m.sheetFor(recipes)
		least = min(least, d.SomeoneRequires.shortfall(sheet, "")) // the Tactic may roll no Skill
		for _, r := range recipes {
			least = min(least, d.SomeoneRequires.shortfall(sheet, r.skill()))
		}
	}
	return least
}

// useSomeoneRequires records whether someone_requires counts.
func (d *Definition) useSomeoneRequires(t *model.Table, participants []*Member) {
	const path = tacticPath + ".someone_requires"
	if len(d.SomeoneRequires) == 0 {
		return
	}
	recipes := d.recipes()
	if slices.ContainsFunc(participants, func(m *Member) bool { return m.sheetFor(recipes).Pool != nil }) {
		t.Idle("a pool is taken to meet it", path)
		return
	}
	t.Use(path)
}

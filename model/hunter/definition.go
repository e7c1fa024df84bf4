package hunter

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A Definition is a Tactic as data.
type Definition struct {
	Name            string       `default:"the Tactic" help:"The Tactic's name."`
	Primary         Formula      `help:"What the primary actor rolls."`
	Requires        Requirements `range:"0..10" open:"yes" help:"Dots that the primary needs; each one short is −1."`
	SomeoneRequires Requirements `range:"0..10" open:"yes" help:"Dots that any one participant needs; each one short is −1 to the primary."`
	OpposedBy       Formula      `help:"What the opponent rolls."`
	ResistedBy      Formula      `help:"The opponent's trait that comes off the primary's pool."`
	Contested       *bool        `default:"yes" help:"No for a Tactic that an opponent never rolls against."`
	Sustained       bool         `default:"no" help:"Everyone rolls again each turn to keep it going."`
	Effect          string       `words:"immolation,corral" help:"Borrows the sustained effect of one of the two previewed Tactics."`
	Roles           []Role       `keyed:"name" help:"The helpers' roles, by name."`
	AtLeastOneOf    []string     `help:"Roles of which at least one must be filled."`
	Source          string       `help:"A note on where the Tactic comes from, shown with its odds."`
}

// A Role is one job for helpers in a Tactic.
type Role struct {
	Name     string
	Roll     Formula      `help:"What a helper in this role rolls."`
	Min      int          `range:"0..50" default:"0" help:"The fewest helpers that the Tactic works with."`
	Max      *int         `range:"0..50" default:"50" help:"The most helpers whose rolls count."`
	Requires Requirements `range:"0..10" open:"yes" help:"Dots that a helper in this role needs; each one short is −1."`
	NoDice   bool         `default:"no" help:"Its successes give some other benefit, and no dice."`

	// path is where the scenario gives the role.
	path string
}

const tacticPath = "action.tactic"

// roles returns the Tactic's roles with their names folded. One with none takes any helpers.
func (d *Definition) roles() []Role {
	if len(d.Roles) == 0 {
		return []Role{{Name: "helping", Roll: d.Primary, Max: new(50), path: tacticPath}}
	}
	roles := slices.Clone(d.Roles)
	for i := range roles {
		roles[i].path = tacticPath + ".roles." + roles[i].Name
		roles[i].Name = model.Fold(roles[i].Name)
	}
	return roles
}

// wanted reports whether a role is among those of which one must be filled.
func (d *Definition) wanted(r Role) bool {
	return slices.ContainsFunc(d.AtLeastOneOf, func(name string) bool { return model.Fold(name) == r.Name })
}

func (d *Definition) check(t *model.Table) {
	t.UseUnder(tacticPath, "name", "effect", "at_least_one_of", "source")
	t.UseIf(!d.ResistedBy.usesTraits() || len(d.OpposedBy) > 0, "the opponent only resists", tacticPath+".contested")
	names := roleNames(d.roles())
	for _, r := range d.roles() {
		path := r.path
		t.Use(path + ".min")
		t.Idle("nobody takes that role", path+".max", path+".no_dice", path+".roll", path+".requires")
		if r.Min > *r.Max {
			t.Forbid(path+".min", "the role %s needs %d helpers but allows only %d", r.Name, r.Min, *r.Max)
		}
		if r.Name == Primary || r.Name == Out {
			t.Invalid(path, "%q already means something as a role; give this one another name", r.Name)
		}
	}
	for _, name := range d.AtLeastOneOf {
		if !slices.Contains(names, model.Fold(name)) {
			t.Invalid(tacticPath+".at_least_one_of", "there is no role %q%s", name, model.Suggest(name, names))
		}
	}
}

func roleNames(roles []Role) []string {
	names := make([]string, len(roles))
	for i, r := range roles {
		names[i] = r.Name
	}
	return names
}

// findRole returns the place of the role with a folded name, or −1.
func findRole(roles []Role, name string) int {
	return slices.IndexFunc(roles, func(r Role) bool { return r.Name == name })
}

func (r *Role) demand() demand {
	if r.path == tacticPath {
		return demand{recipes: r.Roll.recipes(), rollPath: tacticPath + ".primary"}
	}
	return demand{r.Roll.recipes(), r.Requires, r.path + ".roll", r.path + ".requires"}
}

// opposed reports whether an opponent's dice bear on the Tactic.
func (d *Definition) opposed() bool { return *d.Contested || d.ResistedBy.usesTraits() }

// onlyResisted reports whether the opponent resists the Tactic without rolling.
func (d *Definition) onlyResisted() bool {
	return d.ResistedBy.usesTraits() && (len(d.OpposedBy) == 0 || !*d.Contested)
}

// sheetOf returns a participant as any of the Tactic's rolls would find them.
func (d *Definition) sheetOf(m *Member) *Character {
	if len(m.FromStep) == 0 {
		return &m.Character
	}
	recipes := d.Primary.recipes()
	for _, r := range d.Roles {
		recipes = append(recipes, r.Roll.recipes()...)
	}
	return m.rolling(recipes)
}

// someoneShort is the shortfall of the participant who comes nearest to the requirement.
func (d *Definition) someoneShort(participants []*Member) int {
	least := math.MaxInt
	for _, m := range participants {
		least = min(least, d.SomeoneRequires.shortfall(d.sheetOf(m), ""))
	}
	return least
}

func (d *Definition) heedSomeoneRequires(t *model.Table, participants []*Member) {
	const path = tacticPath + ".someone_requires"
	if len(d.SomeoneRequires) == 0 {
		return
	}
	if slices.ContainsFunc(participants, func(m *Member) bool { return d.sheetOf(m).Pool != nil }) {
		t.Idle("a pool is taken to meet it", path)
		return
	}
	t.Use(path)
	for _, m := range participants {
		d.SomeoneRequires.useMerits(t, m.Entry())
	}
}

package legendaria

import (
	"maps"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A Member is one of the team.
type Member struct {
	model.Person
	Level     int    `trait:"yes" range:"1..100" default:"1" help:"Character level, which sets Teamwork Points."`
	Alignment string `rare:"yes" words:"lawful|law,neutral,chaotic|chaos" default:"lawful" help:"Alignment."`
	Believes  *bool  `rare:"yes" default:"yes" label:"belief in the cause" help:"Still believes in the team's cause."`
	THAC0     *int   `trait:"yes" range:"-10..30" help:"The roll needed to hit Armor Class 0."`
	Saves     Saves  `trait:"yes" usual:"15" range:"1..30" open:"yes" each:"save against %s" help:"Saving throw numbers, like spells: 16."`
	AC        *int   `trait:"yes" range:"-20..20" help:"Armor Class, descending."`
	HP        *int   `trait:"yes" range:"1..1000" help:"Hit points."`
}

// Saves holds saving throw numbers.
type Saves map[string]int

// Words lists the usual saving throws.
func (Saves) Words() []string { return saveWords }

var saveWords = []string{"spells|spell", "death", "poison", "wands|wand", "paralysis", "breath"}

// save returns the number that the member needs against something.
func (m *Member) save(t *model.Table, against string) model.Sum {
	key, _ := model.Spell(model.Fold(against), saveWords)
	number, ok := m.Saves[key]
	if !ok {
		hint := model.Suggest(against, slices.Sorted(maps.Keys(m.Saves)))
		t.Invalid(m.Path("saves"), "%s has no save against %q%s", m.Name, against, hint)
	}
	return model.Sum{}.With("save against "+model.Spaced(key), number)
}

// toHit returns the roll that the member needs against an Armor Class.
func (m *Member) toHit(t *model.Table, ac int) model.Sum {
	needed := model.Sum{}.With("THAC0", m.require(t, "thac0", m.THAC0))
	return needed.Plus("AC "+model.Number(ac)+":", -ac).Plus("modifier", -t.Modifier())
}

// require returns one of the member's numbers that the action cannot do without, and reports it if it is left out.
func (m *Member) require(t *model.Table, key string, value *int) int {
	if value == nil {
		t.Need(m.Path(key), "this action needs %s's %s", m.Name, key)
		return 0
	}
	return *value
}

// carryHP returns the member's hit points, or None if they are not given.
func (m *Member) carryHP(t *model.Table) sim.Var {
	if m.HP == nil {
		return sim.None
	}
	return t.Carry(model.Carried{Member: m.Name, Key: "hp", Label: "hit points left", Start: *m.HP})
}

// isUp reports whether a member with these hit points can act. One whose hit points are not given always can.
func isUp(in sim.Values, hp sim.Var) bool { return hp == sim.None || in.Get(hp) > 0 }

// checkDown returns the rule that reports whether a member is down after
// damage, and stops their hit points at 0.
func (m *Member) checkDown(t *model.Table) sim.Part {
	hp := m.carryHP(t)
	down := t.Chance("down", m.Name+" is down", model.Of(m.Name), model.Bad)
	return &sim.Rule[bool]{
		Reads:  []sim.Var{hp},
		Writes: []sim.Var{hp, down},
		Start:  func(in sim.Values) bool { return !isUp(in, hp) },
		End: func(isDown bool, out *sim.Out) {
			if isDown {
				out.Set(hp, 0)
				out.SetIf(down, true)
			}
		},
	}
}

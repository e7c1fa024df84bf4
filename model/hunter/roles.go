package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A Role is one job for helpers in a Tactic.
type Role struct {
	Name     string
	Roll     Formula      `help:"What a helper in this role rolls."`
	Min      int          `range:"0..50" default:"0" label:"fewest helpers" help:"The fewest helpers that the Tactic works with."`
	Max      *int         `range:"0..50" default:"50" label:"most helpers" help:"The most helpers whose rolls count."`
	Requires Requirements `range:"0..10" open:"yes" each:"required %s" help:"Dots that a helper in this role needs; each one short is −1."`
	NoDice   bool         `default:"no" label:"gives no dice" help:"Its successes give some other benefit, and no dice."`

	// path is where the scenario gives the role.
	path string
	// oneOf is set if the Tactic lists it in at_least_one_of.
	oneOf bool
}

// unlimitedHelpers is the maximum of a role that gives none.
const unlimitedHelpers = 50

// roll returns what a helper in the role rolls.
func (r *Role) roll() rollSpec {
	if r.path == tacticPath {
		// This is the one role of a Tactic that lists none.
		return rollSpec{recipes: r.Roll.recipes(), rollPath: tacticPath + ".primary"}
	}
	return rollSpec{
		recipes:      r.Roll.recipes(),
		requires:     r.Requires,
		rollPath:     r.path + ".roll",
		requiresPath: r.path + ".requires",
	}
}

// successResult names the result of a role that adds no dice.
func (r *Role) successResult() string { return r.Name + "_success" }

func (r *Role) check(t *model.Table) {
	t.Use(r.path + ".min")
	t.Idle("nobody takes that role", r.path+".max", r.path+".no_dice", r.path+".roll", r.path+".requires")
	if r.Min > *r.Max {
		t.Forbid(r.path+".min", "the role %s needs %d helpers but allows only %d", r.Name, r.Min, *r.Max)
	}
	if r.Name == Primary || r.Name == Out {
		t.Invalid(r.path, "%q already means something as a role; give this one another name", r.Name)
	}
}

// A roleList is an action's roles for helpers, with their names folded.
type roleList []Role

// A headcount is how many helpers roll in each role of a roleList.
type headcount []int

func (roles roleList) names() []string {
	names := make([]string, len(roles))
	for i, r := range roles {
		names[i] = r.Name
	}
	return names
}

// find returns the place of the role with a folded name, or −1.
func (roles roleList) find(name string) int {
	return slices.IndexFunc(roles, func(r Role) bool { return r.Name == name })
}

// vacancies counts the helpers that a role still has room for.
func (roles roleList) vacancies(role int, filled headcount) int {
	return *roles[role].Max - filled[role]
}

// missing counts the needs that are not yet met: the places under the roles' minimums,
// and at_least_one_of. The action is playable when there are none.
func (roles roleList) missing(filled headcount) int {
	short := roles.underMinimums(filled)
	if roles.lackOneOf(filled) {
		short++
	}
	return short
}

func (roles roleList) underMinimums(filled headcount) int {
	short := 0
	for i := range roles {
		short += max(roles[i].Min-filled[i], 0)
	}
	return short
}

// lackOneOf reports whether there are roles in at_least_one_of, and all are empty.
func (roles roleList) lackOneOf(filled headcount) bool {
	listed := false
	for i := range roles {
		if roles[i].oneOf && filled[i] > 0 {
			return false
		}
		listed = listed || roles[i].oneOf
	}
	return listed
}

package model

import "slices"

// Person is what the members of every game's group have in common.
type Person struct {
	Name  string `required:"yes" help:"The member's name."`
	Count *int   `trait:"yes" rare:"yes" range:"0..50" default:"1" personal:"yes" help:"How many such members there are: 3 makes Name 1 to Name 3, and 0 leaves the member out."`
	// FromStep lists the inputs that a mission's step gives in place of the scenario's
	// own, like "role" and "traits.wits".
	FromStep []string
}

// Who gives access to the Person in a game's own type of member.
func (p *Person) Who() *Person { return p }

// Entry is where the member stands in a scenario.
func (p *Person) Entry() string { return "group." + p.Name }

// Path is where one of the member's inputs stands in a scenario.
func (p *Person) Path(key string) string { return p.Entry() + "." + key }

// StepGives reports whether a mission's step gives this input of the member's.
func (p *Person) StepGives(key string) bool { return slices.Contains(p.FromStep, key) }

// A Member is a pointer to a game's type of member.
type Member[M any] interface {
	*M
	Who() *Person
}

// Find returns the place in the group of the member that the action's key
// names. With no name that is the first. A wrong name is reported, and gives
// the first too.
func Find[M any, P Member[M]](t *Table, group []M, key, name string) int {
	if name == "" {
		return 0
	}
	names := make([]string, len(group))
	for i := range group {
		names[i] = P(&group[i]).Who().Name
	}
	i := slices.IndexFunc(names, func(known string) bool { return SameName(known, name) })
	if i < 0 {
		t.Invalid("action."+key, "nobody in the group is called %q%s", name, Suggest(name, names))
	}
	return max(i, 0)
}

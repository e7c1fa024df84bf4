package hunter

import (
	"slices"

	"github.com/teamodds/teamodds/model"
)

// Seating is what a search for the best line-up needs to know about an action.
type Seating struct {
	Cell
	// Roles is the helpers' roles. A lone roll has none.
	Roles []Role
	// OneOf marks the roles of which at least one must be filled.
	OneOf []bool
	// Tactic is set if the primary's Willpower is spoken for.
	Tactic bool
	// Extended is set if the primary's dots matter apart from their dice.
	Extended bool

	lead    func(members []int) (base, bool)
	helping func(lead, member, role int) (base, bool)
}

// Seated is an action in which members lead, help or stay out.
type Seated interface {
	model.Action
	Seating() Seating
}

// Lead returns the pool of the first of these participants, if they can lead the rest.
func (s Seating) Lead(members []int) (Pool, bool) {
	b, ok := s.lead(members)
	return s.pool(members[0], b), ok && (!s.Tactic || *s.Group[members[0]].Hunter && s.Group[members[0]].HasWillpower())
}

// Helper returns a member's pool in a role, if they can take it.
func (s Seating) Helper(lead, member, role int) (Pool, bool) {
	b, ok := s.helping(lead, member, role)
	return s.pool(member, b), ok && (!s.Tactic || *s.Group[member].Hunter)
}

func (s Seating) pool(member int, b base) Pool {
	c := &s.Group[member].Character
	p := s.Rules.pool(c, b.Total+c.Modifier)
	p.Rote = p.Rote && !s.Tactic
	return p
}

// Seating implements [Seated].
func (a *Roll) Seating() Seating { return a.seating(nil) }

// Seating implements [Seated].
func (a *Teamwork) Seating() Seating {
	return a.seating([]Role{{Name: "helping", Max: new(len(a.Group))}})
}

func (a *Task) seating(roles []Role) Seating {
	recipes := make([][]recipe, len(a.Group))
	for lead := range recipes {
		recipes[lead] = a.recipesFor(lead)
	}
	helping := func(lead, member, _ int) (base, bool) {
		b, _, ok := a.Group[member].best(recipes[lead], nil)
		return b, ok
	}
	return Seating{Cell: a.Cell, Roles: roles, Extended: a.Extended != nil, helping: helping,
		lead: func(members []int) (base, bool) { return helping(members[0], members[0], 0) }}
}

// Seating implements [Seated].
func (a *Tactic) Seating() Seating {
	d := &a.Tactic
	s := Seating{Cell: a.Cell, Roles: d.roles(), Tactic: true}
	if len(d.AtLeastOneOf) > 0 {
		for _, r := range s.Roles {
			s.OneOf = append(s.OneOf, d.wanted(r))
		}
	}
	leads, able, short := make([]base, len(a.Group)), make([]bool, len(a.Group)), make([]int, len(a.Group))
	for i := range a.Group {
		leads[i], _, able[i] = a.Group[i].best(d.Primary.recipes(), d.Requires)
		short[i] = d.someoneShort([]*Member{&a.Group[i]})
	}
	s.lead = func(members []int) (base, bool) {
		b := leads[members[0]]
		b.Total -= short[slices.MinFunc(members, func(a, b int) int { return short[a] - short[b] })]
		return b, able[members[0]]
	}
	s.helping = func(_, member, role int) (base, bool) {
		b, _, ok := a.Group[member].best(s.Roles[role].Roll.recipes(), s.Roles[role].Requires)
		return b, ok
	}
	return s
}

// Leader returns the place of the member who leads as the group stands.
func (s Seating) Leader() int {
	return findPrimary(new(model.Sheet).Table(model.Place{}), s.Group, s.Roles)
}

// StaysOut reports whether a member takes no part as the group stands.
func (s Seating) StaysOut(member int) bool { return s.Group[member].role(s.Roles) == Out }

// Opposition returns the dice that the action's opponent rolls or resists with.
func Opposition(action model.Action) (int, bool) {
	var o *Opponent
	var roll, resisted Formula
	switch a := action.(type) {
	case *Roll:
		o, resisted = a.Opponent, a.ResistedBy
	case *Teamwork:
		o, resisted = a.Opponent, a.ResistedBy
	case *Tactic:
		if a.Tactic.Opposed() {
			o, roll, resisted = a.Opponent, a.Tactic.OpposedBy, a.Tactic.ResistedBy
		}
	}
	if o == nil {
		return 0, false
	}
	if len(o.Roll) > 0 {
		roll = o.Roll
	}
	if len(roll) == 0 && resisted.usesTraits() {
		b, _, ok := o.resister(resisted).best(resisted.recipes(), nil)
		return b.dots + b.bonus, ok
	}
	b, _, ok := o.best(roll.recipes(), nil)
	return b.Total, ok
}

// Suggest implements [model.Suggester].
func (a *Tactic) Suggest(key string) []string {
	if key != "role" {
		return nil
	}
	return slices.Concat([]string{Primary}, roleNames(a.Tactic.roles()), []string{Out})
}

// Suggest implements [model.Suggester].
func (a *Task) Suggest(key string) []string {
	if key != "role" {
		return nil
	}
	return []string{Primary, Out}
}

// MoreDiceHelp reports whether a result depends on the participants' dice alone,
// and one more die can only raise it or, with lowest, only lower it.
func MoreDiceHelp(result string, lowest bool) bool {
	if lowest {
		return slices.Contains([]string{"failure", "dramatic_failure", "inferno", "monster_acts"}, result)
	}
	return slices.Contains([]string{"success", "exceptional", "keeps_burning", "downed", "turns_burning", "damage",
		"arrives", "surrounded", "lasts", "turns"}, result)
}

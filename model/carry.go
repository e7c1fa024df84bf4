package model

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// Carried is state that outlives an action, such as a hunter's Willpower.
type Carried struct {
	// Member is whose it is, if anyone's. Expressions read it as Member.Key.
	Member, Key string
	// Label is as a result's. Without one, the state is not reported at the end.
	Label string
	// Flag marks a yes or no.
	Flag bool
	// Told is set if a story tells its changes even outside a mission.
	Told  bool
	Start int
	// Clash says what to do if two steps disagree on Start.
	Clash string
	Var   sim.Var
}

// Name is the name that expressions and reports use.
func (c Carried) Name() string {
	if c.Member == "" {
		return c.Key
	}
	return c.Member + "." + c.Key
}

// Carry returns the variable for carried state. Every action that asks for the
// same name gets the same variable, and they must agree on how it starts.
func (t *Table) Carry(c Carried) sim.Var {
	s := t.sheet
	for _, known := range s.carried {
		if known.Key == c.Key && (known.Member == c.Member || Fold(known.Member) == Fold(c.Member)) {
			if known.Start != c.Start {
				t.Invalid("action", "%s starts at %d here and at %d in an earlier step, but it carries over; %s",
					c.Name(), c.Start, known.Start, cmp.Or(c.Clash, "set it once, in the scenario's own group"))
			}
			return known.Var
		}
	}
	c.Var = s.Plan.Var(c.Start)
	s.carried = append(s.carried, c)
	return c.Var
}

// Carried lists the state that the sheet's actions carry.
func (s *Sheet) Carried() []Carried { return s.carried }

// A Break is a pause in the story that renews some carried state.
type Break string

// The breaks that a step can begin with. A day or an episode is a new scene too.
const (
	Scene   Break = "scene"
	Day     Break = "day"
	Episode Break = "episode"
)

type renewal struct {
	at   Break
	v    sim.Var
	rule sim.Part
}

// Renew gives the rule that renews v at a break. Only the first for each counts.
func (t *Table) Renew(at Break, v sim.Var, rule sim.Part) {
	s := t.sheet
	if t.InMission() && !slices.ContainsFunc(s.renewals, func(r renewal) bool { return r.at == at && r.v == v }) {
		s.renewals = append(s.renewals, renewal{at, v, rule})
	}
}

// Renewals returns the rules that run at a break.
func (s *Sheet) Renewals(at Break) []sim.Part {
	var parts []sim.Part
	if at != Scene {
		parts = s.Renewals(Scene)
	}
	for _, r := range s.renewals {
		if r.at == at {
			parts = append(parts, r.rule)
		}
	}
	return parts
}

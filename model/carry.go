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

// Result is the state as a report shows it.
func (c Carried) Result() Result {
	r := Result{Name: c.Name(), Member: c.Member, Key: c.Key, Label: c.Label, Measure: !c.Flag, Var: c.Var}
	r.Role = Left
	r.Start = c.Start
	if c.Member != "" && c.Label != "" {
		r.Label = c.Member + "'s " + c.Label
	}
	return r
}

// Carry returns the variable for carried state. Every action that asks for the
// same name gets the same variable, and they must agree on how it starts.
func (t *Table) Carry(c Carried) sim.Var {
	s := t.sheet
	if known, ok := s.findCarried(c.Member, c.Key); ok {
		if known.Start != c.Start {
			t.Invalid("action", "%s starts at %d here and at %d in an earlier step, but it carries over; %s",
				c.Name(), c.Start, known.Start, cmp.Or(c.Clash, "set it once, in the scenario's own group"))
		}
		return known.Var
	}
	c.Var = s.Plan.Var(c.Start)
	s.addCarried(c)
	return c.Var
}

func (s *Sheet) addCarried(c Carried) {
	if s.carriedAt == nil {
		s.carriedAt = map[carriedKey]int{}
	}
	s.carriedAt[carriedKey{Fold(c.Member), c.Key}] = len(s.carried)
	s.carried = append(s.carried, c)
}

// Carrying returns the state of this name, if some action has asked for it already.
func (t *Table) Carrying(member, key string) (Carried, bool) {
	known, ok := t.sheet.findCarried(member, key)
	seen := known
	seen.Var = sim.None // equal rules may use other variables
	t.seen = append(t.seen, seen)
	return known, ok
}

// StartOf returns what the state of this name starts at, which is 0 if no action has asked for it. It tells
// less than [Table.Carrying], so a mission's first step stays equal to the later ones.
func (t *Table) StartOf(member, key string) int {
	known, _ := t.sheet.findCarried(member, key)
	t.seen = append(t.seen, Carried{Member: member, Key: key, Start: known.Start})
	return known.Start
}

// Claim reports whether this is the first step to ask for something of a member's that only one step can have.
func (t *Table) Claim(member, key string) bool {
	s := t.sheet
	name := Fold(member) + "." + key
	if s.claims == nil {
		s.claims = map[string]int{}
	}
	if _, taken := s.claims[name]; !taken {
		s.claims[name] = t.place.Number
	}
	first := s.claims[name] == t.place.Number
	t.seen = append(t.seen, Carried{Member: member, Key: key, Flag: first})
	return first
}

// A carriedKey is the member, folded, and the key of some carried state.
type carriedKey struct{ member, key string }

func (s *Sheet) findCarried(member, key string) (Carried, bool) {
	if i, ok := s.carriedAt[carriedKey{Fold(member), key}]; ok {
		return s.carried[i], true
	}
	return Carried{}, false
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

// Downtime is the break of whole games going by. It includes every other.
const Downtime Break = "downtime"

// A renewal is the rule that renews one variable at one kind of break.
type renewal struct {
	at   Break
	v    sim.Var
	rule sim.Part
}

// Renew gives the rule that renews v at a break. Only the first for each counts.
func (t *Table) Renew(at Break, v sim.Var, rule sim.Part) {
	s := t.sheet
	same := func(r renewal) bool { return r.at == at && r.v == v }
	if t.InMission() && !slices.ContainsFunc(s.renewals, same) {
		s.renewals = append(s.renewals, renewal{at: at, v: v, rule: rule})
	}
}

// Reset says that v goes back to its first value at these breaks.
func (t *Table) Reset(v sim.Var, breaks ...Break) {
	for _, at := range breaks {
		t.Renew(at, v, sim.Set{Var: v, To: t.sheet.Plan.Start(v)})
	}
}

// Pass says that the action takes so long that a break follows it.
func (t *Table) Pass(at Break) { t.passed = at }

// Passed returns the break that follows the action, if there is one.
func (t *Table) Passed() Break { return t.passed }

// includes lists the breaks whose renewals run at each, in order.
var includes = map[Break][]Break{
	Scene:    {Scene},
	Day:      {Scene, Day},
	Episode:  {Scene, Episode},
	Downtime: {Scene, Day, Episode, Downtime},
}

// Renewals returns the rules that run at a break. With no break there are none.
func (s *Sheet) Renewals(at Break) []sim.Part {
	var parts []sim.Part
	for _, included := range includes[at] {
		for _, r := range s.renewals {
			if r.at == included {
				parts = append(parts, r.rule)
			}
		}
	}
	return parts
}

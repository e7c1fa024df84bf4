package legendaria

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Party is the group and the team's state, which every action is played with.
type Party struct {
	Group []Member `required:"yes" help:"The teammates, in the order that they stand, or the path of a party file."`
	Team  Team     `help:"The state of the team."`
	// Everyone is the whole team, of which a mission's step may have only some in Group.
	Everyone []Member
}

// whole returns the whole team, with any changes that the step makes to its members.
func (p *Party) whole() []Member {
	all := slices.Clone(p.Everyone)
	for _, m := range p.Group {
		if i := slices.IndexFunc(all, func(other Member) bool { return other.Name == m.Name }); i >= 0 {
			all[i] = m
		} else {
			all = append(all, m)
		}
	}
	return all
}

// Team holds what cohesion needs besides the members themselves.
type Team struct {
	Base              *bool `default:"yes" help:"It has a base of operations."`
	Trained           *bool `default:"yes" help:"It trains together."`
	Leader            *bool `default:"yes" help:"It has a working hierarchy."`
	IntervalsTogether *int  `range:"0..10000" default:"3" help:"Intervals since it formed. Benefits need three."`
}

// A loss is one of the five states of loss.
type loss string

const (
	divided     loss = "Divided"
	unsupported loss = "Unsupported"
	purposeless loss = "Purposeless"
	unprepared  loss = "Unprepared"
	leaderless  loss = "Leaderless"
)

// benefits lists each benefit with the loss that takes it away.
var benefits = []struct {
	needs loss
	text  string
}{
	{divided, "+2 against fear"}, {unsupported, "+1 hireling morale"}, {purposeless, "shared saves against area spells"},
	{unprepared, "taking a hit for another"}, {leaderless, "table talk"},
}

const (
	intervalsToGel = 3
	mostLosses     = 2
	mostPoints     = 6
)

// A cohesion is how the team stands.
type cohesion struct {
	*Party
	losses []loss
	// together counts Intervals, for a team that starts with too few.
	together sim.Var
}

// cohesion works out the team's standing, and states it.
func (p *Party) cohesion(t *model.Table) cohesion {
	lawful, chaotic, doubting := 0, 0, 0
	team := p.whole()
	t.UseUnder("team", "base", "trained", "leader", "intervals_together")
	for _, m := range team {
		t.UseUnder(m.Entry(), "alignment", "believes")
		lawful += sim.Bit(m.Alignment == "lawful")
		chaotic += sim.Bit(m.Alignment == "chaotic")
		doubting += sim.Bit(!*m.Believes)
	}
	c := cohesion{Party: p}
	for i, lost := range []bool{chaotic > 0 || 2*lawful <= len(team), !*p.Team.Base, 2*doubting > len(team), !*p.Team.Trained, !*p.Team.Leader} {
		if lost {
			c.losses = append(c.losses, benefits[i].needs)
		}
	}
	if *p.Team.IntervalsTogether < intervalsToGel {
		v := t.Carry(model.Carried{Key: "intervals_together", Start: *p.Team.IntervalsTogether})
		// An Interval counts once it is over, and only if the team did something in it.
		acted := t.Carry(model.Carried{Key: "team_acted", Flag: true})
		t.Renew(model.Scene, v, sim.Block{Parts: []sim.Part{sim.Add{From: acted, To: v, Times: 1}, sim.Set{Var: acted, To: 0}}})
		t.Add(sim.Set{Var: acted, To: 1})
		c.together = v
	}
	c.state(t)
	return c
}

func (c cohesion) state(t *model.Table) {
	standing := [...]string{"Cohesion", "Unsteady", "Unsteady", "Unready", "Unready", "Disbanded"}[len(c.losses)]
	var losses, inForce, points []string
	for _, l := range c.losses {
		losses = append(losses, string(l))
	}
	if len(losses) > 0 {
		standing += " (" + strings.Join(losses, ", ") + ")"
	}
	for _, b := range benefits {
		if c.allows(b.needs) {
			inForce = append(inForce, b.text)
		}
	}
	switch {
	case len(inForce) == 0:
		t.Note("Standing: %s. No benefits are in force.", standing)
	case c.together != sim.None:
		t.Note("Standing: %s. No benefits are in force until three Intervals together; then %s.", standing, model.JoinWords(inForce, "and"))
	default:
		t.Note("Standing: %s. Benefits in force: %s.", standing, model.JoinWords(inForce, "and"))
	}
	for _, m := range c.whole() {
		points = append(points, m.Name+" "+model.Number(c.points(&m)))
	}
	t.Note("Teamwork Points: %s.", strings.Join(points, ", "))
}

// allows reports whether the benefit that a loss takes away is there, time together aside.
func (c cohesion) allows(needs loss) bool {
	return len(c.losses) <= mostLosses && !slices.Contains(c.losses, needs)
}

// gelled reports whether the team has been together long enough. The rule must read together.
func (c cohesion) gelled(in sim.Values) bool {
	return c.together == sim.None || in.Get(c.together) >= intervalsToGel
}

// bonus is the value of a benefit as the scenario starts, for showing.
func (c cohesion) bonus(needs loss, value int) int {
	return value * sim.Bit(c.allows(needs) && c.together == sim.None)
}

// points is what a member starts an Episode with.
func (c cohesion) points(m *Member) int {
	if len(c.losses) == len(benefits) {
		return 0
	}
	return max(min(1+m.Level/4, mostPoints)-len(c.losses), 0)
}

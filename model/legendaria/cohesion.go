package legendaria

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A loss is one of the five states of loss.
type loss string

const (
	divided     loss = "Divided"
	unsupported loss = "Unsupported"
	purposeless loss = "Purposeless"
	unprepared  loss = "Unprepared"
	leaderless  loss = "Leaderless"
)

// A benefit is something that a team gains, unless it suffers one loss.
type benefit struct {
	name     string
	lostWhen loss
}

var (
	courage        = benefit{name: "+2 against fear", lostWhen: divided}
	hirelingMorale = benefit{name: "+1 hireling morale", lostWhen: unsupported}
	sharedSaves    = benefit{name: "shared saves against area spells", lostWhen: purposeless}
	takingHits     = benefit{name: "taking a hit for another", lostWhen: unprepared}
	tableTalk      = benefit{name: "table talk", lostWhen: leaderless}

	benefits = []benefit{courage, hirelingMorale, sharedSaves, takingHits, tableTalk}
)

const (
	// intervalsForBenefits is how long a new team must work together before it has any benefit.
	intervalsForBenefits = 3
	// A team with unreadyLosses or more has no benefits, and one with disbandedLosses no points either.
	unreadyLosses   = 3
	disbandedLosses = 5
	// A member has one Teamwork Point, and another for each levelsPerPoint, up to mostPoints.
	levelsPerPoint = 4
	mostPoints     = 6
)

// A cohesion is how the team stands.
type cohesion struct {
	*Party
	losses []loss
	// intervals counts a new team's Intervals together. It is None for a team that starts with enough.
	intervals sim.Var
}

// cohesion works out how the team stands, and says so in the notes.
func (p *Party) cohesion(t *model.Table) cohesion {
	t.UseUnder("team", "base", "trained", "leader", "intervals_together")
	c := cohesion{Party: p, losses: p.losses(t)}
	if *p.Team.IntervalsTogether < intervalsForBenefits {
		c.intervals = carryIntervals(t, *p.Team.IntervalsTogether)
	}
	c.noteBenefits(t)
	c.notePoints(t)
	return c
}

// losses lists the states of loss that the whole team is in.
func (p *Party) losses(t *model.Table) []loss {
	team := p.whole()
	var lawful, chaotic, doubters int
	for _, m := range team {
		t.UseUnder(m.Entry(), "alignment", "believes")
		switch m.Alignment {
		case "lawful":
			lawful++
		case "chaotic":
			chaotic++
		}
		if !*m.Believes {
			doubters++
		}
	}
	isMajority := func(members int) bool { return 2*members > len(team) }

	var losses []loss
	if chaotic > 0 || !isMajority(lawful) {
		losses = append(losses, divided)
	}
	if !*p.Team.Base {
		losses = append(losses, unsupported)
	}
	if isMajority(doubters) {
		losses = append(losses, purposeless)
	}
	if !*p.Team.Trained {
		losses = append(losses, unprepared)
	}
	if !*p.Team.Leader {
		losses = append(losses, leaderless)
	}
	return losses
}

// carryIntervals returns a new team's count of Intervals together. An Interval
// counts once it is over, and only if the team did something in it.
func carryIntervals(t *model.Table, start int) sim.Var {
	intervals := t.Carry(model.Carried{Key: "intervals_together", Start: start})
	acted := t.Carry(model.Carried{Key: "team_acted", Flag: true})
	t.Renew(model.Scene, intervals, sim.Block{Parts: []sim.Part{
		sim.Add{From: acted, To: intervals, Times: 1},
		sim.Set{Var: acted, To: 0},
	}})
	t.Add(sim.Set{Var: acted, To: 1})
	return intervals
}

// standing names how the team stands, with any losses: "Unsteady (Divided)".
func (c cohesion) standing() string {
	var name string
	switch {
	case len(c.losses) == 0:
		return "Cohesion"
	case len(c.losses) < unreadyLosses:
		name = "Unsteady"
	case len(c.losses) < disbandedLosses:
		name = "Unready"
	default:
		name = "Disbanded"
	}
	var losses []string
	for _, l := range c.losses {
		losses = append(losses, string(l))
	}
	return name + " (" + strings.Join(losses, ", ") + ")"
}

func (c cohesion) noteBenefits(t *model.Table) {
	var allowed []string
	for _, b := range benefits {
		if c.allows(b) {
			allowed = append(allowed, b.name)
		}
	}
	list := model.JoinWords(allowed, "and")
	switch {
	case len(allowed) == 0:
		t.Note("Standing: %s. No benefits are in force.", c.standing())
	case c.isNew():
		t.Note("Standing: %s. No benefits are in force until three Intervals together; then %s.", c.standing(), list)
	default:
		t.Note("Standing: %s. Benefits in force: %s.", c.standing(), list)
	}
}

func (c cohesion) notePoints(t *model.Table) {
	var points []string
	for _, m := range c.whole() {
		points = append(points, m.Name+" "+model.Number(c.fullPoints(&m)))
	}
	t.Note("Teamwork Points: %s.", strings.Join(points, ", "))
}

// allows reports whether the team's losses leave it a benefit. A new team must still wait for it.
func (c cohesion) allows(b benefit) bool {
	return len(c.losses) < unreadyLosses && !slices.Contains(c.losses, b.lostWhen)
}

// useBenefit records whether the input at path, which needs a benefit, can do anything, and reports
// the same. whyLost says why not, for a team whose losses have taken the benefit away.
func (c cohesion) useBenefit(t *model.Table, b benefit, path, whyLost string) bool {
	switch {
	case !c.allows(b):
		t.Idle(whyLost, path)
		return false
	case c.isNew() && !t.InMission():
		t.Idle("the team has had fewer than three Intervals together", path)
		return false
	}
	t.Use(path)
	return true
}

// isNew reports whether the team starts the scenario with too few Intervals together for any benefit.
func (c cohesion) isNew() bool { return c.intervals != sim.None }

// longEnoughTogether reports whether the team has the Intervals for its benefits by now. The rule must read intervals.
func (c cohesion) longEnoughTogether(in sim.Values) bool {
	return !c.isNew() || in.Get(c.intervals) >= intervalsForBenefits
}

// bonusNow returns a benefit's bonus, or 0 while the team must wait for it. The rule must read intervals.
func (c cohesion) bonusNow(in sim.Values, bonus int) int {
	if !c.longEnoughTogether(in) {
		return 0
	}
	return bonus
}

// bonusAtStart is bonusNow as the scenario starts, which is what the workings show.
func (c cohesion) bonusAtStart(bonus int) int {
	if c.isNew() {
		return 0
	}
	return bonus
}

// fullPoints is the Teamwork Points that a member starts an Episode with.
func (c cohesion) fullPoints(m *Member) int {
	if len(c.losses) == disbandedLosses {
		return 0
	}
	byLevel := min(1+m.Level/levelsPerPoint, mostPoints)
	return max(byLevel-len(c.losses), 0)
}

package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/scenarios"
)

// Limits on a search for the best line-up.
const (
	maxLineUps    = 3_000_000
	maxCandidates = 20_000
)

// A seat is one participant of a line-up.
type seat struct {
	member int
	// role is a place in the action's roles, or leads.
	role   int
	effort string
	pool   hunter.Pool
}

const leads = -1

// A lineUp lists its leader first.
type lineUp []seat

// A casting lists the line-ups that the rules allow.
type casting struct {
	hunter.Seating
	ctx context.Context
	// willpower is the points to place, or −1 to leave efforts alone.
	willpower int
	// twin is the place of an earlier member who is just the same, or −1.
	twin  []int
	count int
	err   error
}

// lineUps returns a job for each line-up that could be among the best, and how many there are in all.
func (r *runner) lineUps(s *scenarios.Scenario, step string, seating hunter.Seating, opts BestOptions) ([]job, int, error) {
	c := &casting{Seating: seating, ctx: r.ctx, willpower: -1}
	if opts.Willpower != nil {
		c.willpower = *opts.Willpower
	}
	for i, m := range c.Group {
		c.twin = append(c.twin, -1)
		for j, other := range c.Group[:i] {
			if step == "" && !strings.Contains(r.Goal, ".") && reflect.DeepEqual(m.Character, other.Character) {
				c.twin[i] = j
			}
		}
		if c.Tactic && c.willpower < 0 && m.Effort == hunter.Spend {
			r.report.Notes = append(r.report.Notes, m.Name+" spends Willpower, which a Tactic's primary cannot, and so does not lead. With --willpower, efforts are chosen too.")
		}
	}
	// The goal must be known first: it says which line-ups can be told apart.
	var samples []job
	c.each(func(l lineUp) bool {
		c.withEfforts(l, func(l lineUp) { samples = append(samples, c.job(s, step, l)) })
		return len(samples) < 50
	})
	if len(samples) == 0 {
		_, err := s.Build()
		return nil, 0, errors.Join(fmt.Errorf("no line-up of this group is playable within the limit of %d", c.Rules.MaxParticipants), err)
	}
	if err := r.findGoal(samples); err != nil {
		return nil, 0, err
	}
	goal := r.report.Goal
	found := c.shortlist(step == "" && hunter.MoreDiceHelp(goal.Name, goal.Lowest), opts.Top)
	if c.err != nil || len(found) > maxCandidates {
		return nil, 0, cmp.Or(c.err, errTooManyLineUps)
	}
	jobOf := func(l candidate) job { return c.job(s, step, l.lineUp) }
	found, err := r.weed(found, jobOf, opts.Top)
	jobs := make([]job, len(found))
	for i, l := range found {
		jobs[i] = jobOf(l)
	}
	return jobs, c.count, err
}

var errTooManyLineUps = errors.New("there are too many line-ups to try; leave some members out, or lower rules.max_participants or --willpower")

// each visits every line-up with efforts as they are, until visit returns false.
// The line-up is only valid during the call.
func (c *casting) each(visit func(lineUp) bool) {
	going, steps := true, 0
	filled, taken := make([]int, len(c.Roles)), make([]int, len(c.Group))
	var fill func(l lineUp, from int, options [][]seat)
	fill = func(l lineUp, from int, options [][]seat) {
		if steps++; steps > maxLineUps || c.count > maxLineUps {
			c.err = errTooManyLineUps
		} else if steps%4096 == 0 {
			c.err = c.ctx.Err()
		}
		if going = going && c.err == nil; going && c.complete(l, filled) {
			going = visit(l)
		}
		for m := from; going && m < len(c.Group) && len(l) < c.Rules.MaxParticipants; m++ {
			for _, s := range options[m] {
				// Of members who are alike, the earlier take the earlier roles.
				if twin := c.twin[m]; filled[s.role] == *c.Roles[s.role].Max || twin >= 0 && twin != l[0].member && (taken[twin] == 0 || taken[twin] > s.role+1) {
					continue
				}
				filled[s.role], taken[m] = filled[s.role]+1, s.role+1
				fill(append(l, s), m+1, options)
				filled[s.role], taken[m] = filled[s.role]-1, 0
			}
		}
	}
	for lead := range c.Group {
		if c.twin[lead] < 0 && (!c.Tactic || c.willpower >= 0 || c.Group[lead].Effort != hunter.Spend) {
			fill(lineUp{{member: lead, role: leads, effort: c.Group[lead].Effort}}, 0, c.options(lead))
		}
	}
}

// options lists the seats that each member can take under a leader.
func (c *casting) options(lead int) [][]seat {
	options := make([][]seat, len(c.Group))
	for m := range c.Group {
		for role := range c.Roles {
			if pool, able := c.Helper(lead, m, role); able && m != lead {
				options[m] = append(options[m], seat{m, role, c.Group[m].Effort, pool})
			}
		}
	}
	return options
}

// complete reports whether a line-up is playable, and gives its leader a pool.
func (c *casting) complete(l lineUp, filled []int) bool {
	hasOne := len(c.OneOf) == 0
	for i, role := range c.Roles {
		if filled[i] < role.Min {
			return false
		}
		hasOne = hasOne || c.OneOf[i] && filled[i] > 0
	}
	members := make([]int, len(l))
	for i, s := range l {
		members[i] = s.member
	}
	var able bool
	l[0].pool, able = c.Lead(members)
	return able && hasOne
}

// withEfforts visits a line-up with each way to place the Willpower.
func (c *casting) withEfforts(l lineUp, visit func(lineUp)) {
	l = slices.Clone(l)
	var place func(i, left int)
	place = func(i, left int) {
		if i == len(l) || c.willpower < 0 {
			visit(l)
			return
		}
		l[i].effort = hunter.NoEffort
		place(i+1, left)
		if left > 0 && c.Group[l[i].member].HasWillpower() && (i > 0 || !c.Tactic) && c.count <= maxLineUps {
			for _, l[i].effort = range []string{hunter.Spend, hunter.Risk} {
				place(i+1, left-1)
			}
		}
	}
	place(0, c.willpower)
}

func (c *casting) roleName(s seat) string {
	if s.role == leads {
		return hunter.Primary
	}
	return c.Roles[s.role].Name
}

// job returns the scenario with a line-up's roles and efforts.
func (c *casting) job(s *scenarios.Scenario, step string, l lineUp) job {
	var paths [][]string
	var values, out []string
	for i, m := range c.Group {
		role, effort := hunter.Out, hunter.NoEffort
		if at := slices.IndexFunc(l, func(s seat) bool { return s.member == i }); at >= 0 {
			role, effort = c.roleName(l[at]), l[at].effort
		} else {
			out = append(out, m.Name)
		}
		paths, values = append(paths, within(step, "group", m.Name, "role")), append(values, role)
		if c.willpower >= 0 {
			paths, values = append(paths, within(step, "group", m.Name, "effort")), append(values, effort)
		}
	}
	return edited(s, c.describe(l, out), paths, values)
}

func (c *casting) describe(l lineUp, out []string) string {
	who := func(s seat) string {
		return c.Group[s.member].Name + map[string]string{hunter.Spend: " (spends)", hunter.Risk: " (risks)"}[s.effort]
	}
	parts := []string{who(l[0]) + " leads"}
	for role, r := range c.Roles {
		var names []string
		for _, s := range l[1:] {
			if s.role == role {
				names = append(names, who(s))
			}
		}
		if len(names) > 0 {
			parts = append(parts, model.Spaced(r.Name)+": "+strings.Join(names, ", "))
		}
	}
	if len(out) > 0 && len(c.Roles) > 0 {
		parts = append(parts, "out: "+strings.Join(out, ", "))
	}
	return strings.Join(parts, "; ")
}

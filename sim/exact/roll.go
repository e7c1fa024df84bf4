package exact

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A rolling is a step whose part is a rule.
//
// A rule touches few of a joint's variables, and each case leads to many. So what it does is worked out once
// for each situation: the values that it reads and writes. Cases are then taken in groups that agree in all that
// it does not write. Only those of one group can lead to the same case, so finding it takes no search.
type rolling struct {
	*step
	effects *effects
	*rollingSpace
}

// rollingSpace is the working space of one rolling after another.
type rollingSpace struct {
	// These number their distinct values as cases, and have no use for probabilities.
	situations, outcomes, groups joint
	// plays is by situation, and holds stretches of leads. Each of those is an
	// outcome: the values that the rule leaves in the variables that it writes.
	plays []play
	leads []int32
	// members is by case. firstOf and lastOf give each group's first case, and its last so far.
	members         []member
	firstOf, lastOf []int32
	// caseOf is by outcome. It gives the latest case that had it, plus 1.
	caseOf []int32
}

// A play is what a rule does in one situation.
type play struct {
	// entry is its place among the effects', or −1 where the guards keep the rule from running.
	entry    int
	from, to int32
}

// chancesIn returns the chance of each of a play's leads.
func (r rolling) chancesIn(in play) []chance {
	if in.entry < 0 {
		return certain
	}
	return r.effects.entries[in.entry].chances
}

var certain = []chance{{p: 1}}

// A member is a case's situation, and the next case of its group or else 0.
type member struct{ situation, next int32 }

func (p *pass) runRule(n *sim.Node, guards []sim.Guard) {
	s := p.newStep(n, guards)
	g := p.graphOf(n)
	r := rolling{step: s, effects: newEffects(p.solver, g, s.kept), rollingSpace: &p.rollingSpace}
	r.sortCases()
	r.addOutcomes()
	if p.err == nil && slices.ContainsFunc(n.Writes, p.counts) {
		s.countEndings(g, r.effects.endings())
	}
	s.finish()
}

// sortCases finds each case's situation and group.
func (r rolling) sortCases() {
	places := slices.Concat(r.readPlaces, r.writePlaces, r.before.places(guardVars(r.guards)))
	situation := make([]int, len(places))
	rest := make([]int, len(r.before.vars))
	r.situations.reset(len(places), 0)
	r.outcomes.reset(len(r.writePlaces), 0)
	r.groups.reset(len(rest), len(r.before.p))
	r.plays, r.leads = r.plays[:0], r.leads[:0]
	r.members, r.firstOf, r.lastOf = r.members[:0], r.firstOf[:0], r.lastOf[:0]
	for i := 0; i < len(r.before.p) && r.err == nil; i++ {
		old := r.before.at(i)
		pick(situation, old, places)
		number := r.situations.add(situation, 0)
		if number == len(r.plays) {
			r.plays = append(r.plays, r.playIn(old, situation))
			r.hasRoom(len(r.outcomes.p), len(r.writePlaces))
		}
		r.charge(r.plays[number], r.before.p[i])
		r.members = append(r.members, member{situation: int32(number)})

		r.keepRest(rest, old)
		group := r.groups.add(rest, 0)
		if group == len(r.firstOf) {
			r.firstOf = append(r.firstOf, int32(i))
			r.lastOf = append(r.lastOf, int32(i))
		} else {
			r.members[r.lastOf[group]].next = int32(i)
			r.lastOf[group] = int32(i)
		}
	}
}

// playIn works out what the rule does in a case, given its situation.
func (r rolling) playIn(old, situation []int) play {
	reads := situation[:len(r.readPlaces)]
	written := situation[len(reads):][:len(r.writePlaces)]
	found := play{entry: -1, from: int32(len(r.leads))}
	if r.before.passes(old, r.guards) {
		found.entry = r.effects.entryFrom(r.effects.graph.states.Start(reads))
		outcome := make([]int, len(written))
		for _, c := range r.effects.entries[found.entry].chances {
			for k, value := range written {
				outcome[k] = r.effects.change(c.effect, k).Apply(value)
			}
			r.leads = append(r.leads, int32(r.outcomes.add(outcome, 0)))
		}
	} else {
		r.leads = append(r.leads, int32(r.outcomes.add(written, 0)))
	}
	found.to = int32(len(r.leads))
	return found
}

// charge pays for a case of some probability, and counts it towards the rule's endings.
func (r rolling) charge(in play, mass float64) {
	r.spend(caseCost + stepCost)
	if in.entry < 0 {
		r.skipped += mass
		return
	}
	r.effects.entries[in.entry].mass += mass
	r.spend(int(in.to-in.from) * (caseCost + len(r.before.vars)*valueCost))
}

// addOutcomes makes the joint after the rule.
func (r rolling) addOutcomes() {
	r.caseOf = append(r.caseOf[:0], make([]int32, len(r.outcomes.p))...)
	after := r.after
	for group, first := range r.firstOf {
		if !r.hasRoom(len(after.p), len(after.vars)) {
			return
		}
		earlier := int32(len(after.p))
		for i := first; ; i = r.members[i].next {
			in := r.plays[r.members[i].situation]
			mass := r.before.p[i]
			chances := r.chancesIn(in)
			for k, outcome := range r.leads[in.from:in.to] {
				if r.caseOf[outcome] <= earlier {
					r.addCase(group, outcome)
				}
				after.p[r.caseOf[outcome]-1] += mass * chances[k].p
			}
			if r.members[i].next == 0 {
				break
			}
		}
	}
}

// addCase adds the case that an outcome makes of a group, with no probability yet.
func (r rolling) addCase(group int, outcome int32) {
	values := r.after.appendCase(r.groups.at(group))
	for k, value := range r.outcomes.at(int(outcome)) {
		values[r.writePlaces[k]] = value
	}
	r.caseOf[outcome] = int32(len(r.after.p))
}

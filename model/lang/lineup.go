package lang

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A GroupMechanic is a [Mechanic] that has members, and so leaves a choice of who takes part.
type GroupMechanic Mechanic

// Build implements [model.Action].
func (a *GroupMechanic) Build(t *model.Table) { (*Mechanic)(a).Build(t) }

// The most choices that are all tried: for one action, and in each round of a search through a mission.
const (
	maxLineUps = 3000
	maxStarts  = 200
)

// A lineUp says who plays a mechanic, by their places in the group.
type lineUp struct {
	// leader is the primary. Under a rule that has no leader, it is the scenario's own or noLeader.
	leader int
	out    []bool
}

const noLeader = -1

// Sample implements [model.Searcher].
func (a *GroupMechanic) Sample(context.Context, model.Search) (model.Sample, error) {
	starts := a.everyLineUp(maxStarts)
	if starts == nil {
		starts = slices.Concat(a.lineUps(nil)[:1], a.eachAlone())
	}
	sample := model.Sample{Starts: a.choices(starts)}
	written := lineUp{leader: a.firstPrimary()}
	for _, m := range a.Group {
		written.out = append(written.out, m.Role == none)
	}
	own := a.choice(a.led(written))
	isEdit := func(input model.Input) bool { return !input.Already }
	if slices.Contains(written.out, false) && !slices.ContainsFunc(own.Inputs, isEdit) {
		sample.Written = &own
	}
	return sample, nil
}

func (a *GroupMechanic) firstPrimary() int {
	return slices.IndexFunc(a.Group, func(m Member) bool { return m.Role == primary })
}

// Shortlist implements [model.Searcher]. Nothing is known of what helps under a user's rule, so it lists every choice.
func (a *GroupMechanic) Shortlist(_ context.Context, s model.Search) (model.Shortlist, error) {
	all := a.everyLineUp(min(s.Most, maxLineUps))
	if all == nil {
		return model.Shortlist{}, model.ErrTooManyChoices
	}
	return model.Shortlist{Choices: a.choices(all), Considered: len(all)}, nil
}

// everyLineUp returns them all, or nil if there are more than so many.
func (a *GroupMechanic) everyLineUp(most int) []lineUp {
	var all []lineUp
	// Each round has one more member stay out.
	for outs := [][]int{nil}; len(outs) > 0 && len(outs[0]) < len(a.Group); outs = a.withOneMore(outs) {
		for _, out := range outs {
			all = append(all, a.lineUps(out)...)
			if len(all) > most {
				return nil
			}
		}
	}
	return all
}

// led returns a line-up with the leader that the rule goes by: the first who takes part, if no other does.
func (a *GroupMechanic) led(l lineUp) lineUp {
	switch {
	case !a.hasLeader:
		l.leader = a.firstPrimary()
	case l.leader == noLeader || l.out[l.leader]:
		l.leader = slices.Index(l.out, false)
	}
	return l
}

func (a *GroupMechanic) areAlike(i, k int) bool {
	return maps.Equal(a.Group[i].Values, a.Group[k].Values)
}

// isLikeNext reports whether a member and the one after could swap places and change nothing.
func (a *GroupMechanic) isLikeNext(i int) bool { return i+1 < len(a.Group) && a.areAlike(i, i+1) }

// withOneMore returns the ways for one more to stay out. Each lists its members from the
// last. Of like members in a row, the last stay out first.
func (a *GroupMechanic) withOneMore(outs [][]int) [][]int {
	var more [][]int
	for _, out := range outs {
		earliest := len(a.Group)
		if len(out) > 0 {
			earliest = out[len(out)-1]
		}
		for i := earliest - 1; i >= 0; i-- {
			if !a.isLikeNext(i) || i+1 == earliest {
				more = append(more, append(slices.Clip(out), i))
			}
		}
	}
	return more
}

// lineUps returns those in which some members stay out.
func (a *GroupMechanic) lineUps(staying []int) []lineUp {
	out := make([]bool, len(a.Group))
	for _, i := range staying {
		out[i] = true
	}
	if !a.hasLeader {
		return []lineUp{a.led(lineUp{out: out})}
	}
	var all []lineUp
	for i := range a.Group {
		if !out[i] && (i == 0 || !a.isLikeNext(i-1)) {
			all = append(all, lineUp{leader: i, out: out})
		}
	}
	return all
}

func (a *GroupMechanic) choices(lineUps []lineUp) []model.Choice {
	choices := make([]model.Choice, len(lineUps))
	for i, l := range lineUps {
		choices[i] = a.choice(l)
	}
	return choices
}

func (a *GroupMechanic) choice(l lineUp) model.Choice {
	choice := model.Choice{Label: a.label(l), Near: func() []model.Choice { return a.choices(a.near(l)) }}
	for i, m := range a.Group {
		// In a step, leaving a helper's role out would bring back the scenario's own.
		role := helper
		switch {
		case l.out[i]:
			role = none
		case i == l.leader:
			role = primary
		}
		// With no primary, the first who takes part leads.
		leadsAnyway := role == primary && slices.Index(l.out, false) == i && m.Role != none
		helpsAnyway := role == helper && m.Role != primary && m.Role != none
		if !leadsAnyway && !helpsAnyway {
			choice.Inputs = append(choice.Inputs, model.MemberInput(role, m.Name, "role").Unless(role == m.Role))
		}
	}
	return choice
}

func (a *GroupMechanic) label(l lineUp) string {
	const mostNamed = 4
	var playing, staying, clauses []string
	for i, m := range a.Group {
		if l.out[i] {
			staying = append(staying, m.Name)
		} else {
			playing = append(playing, m.Name)
		}
	}
	isAlone := len(playing) == 1 && len(staying) > mostNamed
	if a.hasLeader && !isAlone {
		clauses = append(clauses, a.Group[l.leader].Name+" leads")
	}
	switch {
	case len(staying) == 0:
		clauses = append(clauses, "everyone takes part")
	case len(staying) == 1:
		clauses = append(clauses, staying[0]+" stays out")
	case len(staying) <= max(mostNamed, len(playing)):
		clauses = append(clauses, model.JoinWords(staying, "and")+" stay out")
	case isAlone:
		clauses = append(clauses, "only "+playing[0]+" takes part")
	default:
		clauses = append(clauses, "only "+model.JoinWords(playing, "and")+" take part")
	}
	return strings.Join(clauses, "; ")
}

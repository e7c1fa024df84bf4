package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A GroupMechanic is a [Mechanic] that has members, and so leaves a choice of who takes part.
type GroupMechanic Mechanic

// Build implements [model.Action].
func (a *GroupMechanic) Build(t *model.Table) { (*Mechanic)(a).Build(t) }

// maxLineUps bounds the choices. Past it, only those with the fewest staying out are tried.
const maxLineUps = 3000

// Choices implements [model.Chooser]: who leads, and who stays out.
func (a *GroupMechanic) Choices() []model.Choice {
	program, _ := a.definition.parse() // a scenario with a fault is not asked
	u := usageOf(program)
	hasLeader := u.reads("leader") || u.reads("helpers")
	var choices []model.Choice
	// Each round has one more member stay out.
	for outs := [][]int{nil}; len(outs) > 0 && len(outs[0]) < len(a.Group); outs = a.withOneMore(outs) {
		var more []model.Choice
		for _, out := range outs {
			more = append(more, a.lineUps(out, hasLeader)...)
			if len(choices) > 0 && len(choices)+len(more) > maxLineUps {
				return choices
			}
		}
		choices = append(choices, more...)
	}
	return choices
}

// isLikeNext reports whether a member and the one after could swap places and change nothing.
func (a *GroupMechanic) isLikeNext(i int) bool {
	return i+1 < len(a.Group) && maps.Equal(a.Group[i].Values, a.Group[i+1].Values)
}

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

// lineUps returns the choices in which some members stay out.
func (a *GroupMechanic) lineUps(out []int, hasLeader bool) []model.Choice {
	if !hasLeader {
		return []model.Choice{a.lineUp(-1, out)}
	}
	var choices []model.Choice
	for i := range a.Group {
		if !slices.Contains(out, i) && (i == 0 || !a.isLikeNext(i-1)) {
			choices = append(choices, a.lineUp(i, out))
		}
	}
	return choices
}

// lineUp returns the choice with a leader, or with none for −1.
func (a *GroupMechanic) lineUp(leader int, out []int) model.Choice {
	var choice model.Choice
	var staying, clauses []string
	for i, m := range a.Group {
		role := ""
		switch {
		case slices.Contains(out, i):
			role = none
			staying = append(staying, m.Name)
		case i == leader:
			role = primary
			clauses = append(clauses, m.Name+" leads")
		}
		input := model.MemberInput(role, m.Name, "role").Unless(role == m.Role)
		// In a step, leaving the role out would bring back the scenario's own.
		if role == "" && m.Role != "" {
			input.Value = helper
		}
		// With no primary, the first who takes part leads.
		leadsAnyway := role == primary && len(staying) == i && m.Role != none
		if (role != "" || m.Role != "") && !leadsAnyway {
			choice.Inputs = append(choice.Inputs, input)
		}
	}
	switch len(staying) {
	case 0:
		clauses = append(clauses, "everyone takes part")
	case 1:
		clauses = append(clauses, staying[0]+" stays out")
	default:
		clauses = append(clauses, fmt.Sprint(model.JoinWords(staying, "and"), " stay out"))
	}
	choice.Label = strings.Join(clauses, "; ")
	return choice
}

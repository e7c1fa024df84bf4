package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// limitsRows decides which groups to try.
func (r *runner) limitsRows(s *scenarios.Scenario, own LimitsOptions) (*Limits, error) {
	plays, err := s.Plays()
	if err != nil {
		return nil, err
	}
	recruiting := model.Recruiting{
		Helpers: own.Helpers, Opponents: own.Opponents, Effort: own.Effort, WholeLibrary: own.AllTactics,
		OwnOnly: own.ownRowOnly,
	}
	if action, ok := plays[0].Action.(model.Recruiter); ok && plays[0].Step == "" {
		recruits, err := action.Recruit(recruiting)
		if err != nil {
			return nil, err
		}
		if own.AllTactics {
			return r.libraryRows(s, recruiting, recruits)
		}
		return r.recruitedRows(s, recruits)
	}
	if own.AllTactics || own.Helpers != nil || own.Opponents != nil || own.Effort != "" {
		return nil, fmt.Errorf("helpers, opponents, effort and all Tactics need a scenario with one %s action",
			model.JoinWords(recruiterTypes(s.Games()), "or"))
	}
	return r.plainRow(s, plays)
}

func recruiterTypes(games model.Games) []string {
	var types []string
	for _, game := range games {
		for _, kind := range game.Kinds {
			if _, ok := kind.New().(model.Recruiter); ok {
				types = append(types, kind.Type)
			}
		}
	}
	return types
}

// plainRow has just the scenario's own group, which suits any game and any mission.
func (r *runner) plainRow(s *scenarios.Scenario, plays []scenarios.Play) (*Limits, error) {
	members, err := s.Members()
	if setup, unplayable := s.Build(); unplayable == nil {
		members = slices.DeleteFunc(members, setup.Sheet.LeavesOut)
	}
	if err != nil || len(members) == 0 {
		return nil, cmp.Or(err, errors.New("this scenario has no group, so there are no participants to count"))
	}
	order := newJoiningOrder(s, members, 0)
	r.note(order.note())
	if plays[0].Step != "" {
		r.note("A copy takes part in the same steps as the member that it is like.")
	}
	row, err := limitsRow(s, order, model.RecruitKind{})
	if err != nil {
		return nil, err
	}
	rule, err := limitInSteps(plays)
	return &Limits{Size: len(members), Rows: []LimitsRow{row}, rule: rule}, err
}

// limitInSteps returns the participant limit of the first step that has one.
func limitInSteps(plays []scenarios.Play) (model.ParticipantLimit, error) {
	for _, play := range plays {
		if action, ok := play.Action.(model.Recruiter); ok {
			recruits, err := action.Recruit(model.Recruiting{})
			return recruits.Limit, err
		}
	}
	return model.ParticipantLimit{}, nil
}

// recruitedRows has a row for each kind of group that the action offers.
func (r *runner) recruitedRows(s *scenarios.Scenario, recruits model.Recruits) (*Limits, error) {
	order := newJoiningOrder(s, recruits.Participants, 1)
	r.note(order.note())
	r.note(recruits.Notes...)
	l := &Limits{Size: len(recruits.Participants), rule: recruits.Limit}
	for _, kind := range recruits.Kinds {
		row, err := limitsRow(s, order, kind)
		if err != nil {
			return nil, err
		}
		l.Rows = append(l.Rows, row)
	}
	return l, nil
}

// An actionLibrary is the actions that can be set side by side with a scenario's own.
type actionLibrary struct {
	// name says what each is, such as "Tactic".
	name string
	// swaps has the inputs that put each in the scenario. If its own is home-made, that comes first, with none.
	swaps [][]model.Input
	// own is the place of the scenario's own.
	own int
}

// libraryOf returns the library of a scenario's one action.
func libraryOf(s *scenarios.Scenario) (actionLibrary, error) {
	plays, err := s.Plays()
	if err != nil {
		return actionLibrary{}, err
	}
	_, kind, _ := s.Games().Find(plays[0].Type)
	at := slices.IndexFunc(kind.Fields(), func(f *model.Field) bool { return f.Library != "" })
	if at < 0 {
		return actionLibrary{}, fmt.Errorf("%s has no library of actions to set side by side", plays[0].Type)
	}
	input := kind.Fields()[at]
	library := actionLibrary{name: input.Library}
	entries := scenarios.LibraryNames(input)
	for _, entry := range entries {
		library.swaps = append(library.swaps, []model.Input{model.NewInput(input.Key, entry)})
	}
	library.own = slices.Index(entries, model.Fold(s.Written().Get("action").Get(input.Key).Text()))
	if library.own < 0 {
		library.swaps = slices.Insert(library.swaps, 0, nil)
		library.own = 0
	}
	return library, nil
}

// libraryRows has a row for each entry in the action's library, after the scenario's own if that is not one of them.
func (r *runner) libraryRows(s *scenarios.Scenario, recruiting model.Recruiting, own model.Recruits) (*Limits, error) {
	library, err := libraryOf(s)
	if err != nil {
		return nil, err
	}
	l := &Limits{Size: len(own.Participants), SideBySide: library.name, Typical: library.own, rule: own.Limit}
	for _, swap := range library.swaps {
		row, err := r.libraryRow(s, swap, recruiting)
		if err != nil {
			return nil, err
		}
		l.Rows = append(l.Rows, row)
	}
	if library.swaps[0] == nil {
		l.Rows[0].Action += " (own)"
	}
	return l, nil
}

// libraryRow returns the row for a scenario with some inputs that swap its action for another.
func (r *runner) libraryRow(s *scenarios.Scenario, swap []model.Input, recruiting model.Recruiting) (LimitsRow, error) {
	swapped, err := s.With(editsOf("", swap...)...)
	if err != nil {
		return LimitsRow{}, err
	}
	plays, err := swapped.Plays()
	if err != nil {
		return LimitsRow{}, err
	}
	recruits, err := plays[0].Action.(model.Recruiter).Recruit(recruiting)
	if err != nil {
		return LimitsRow{}, err
	}
	kind := recruits.Kinds[0]
	var order joiningOrder
	if kind.StandIns == nil {
		fitted, err := swapped.With(editsOf("", kind.Inputs...)...)
		if err != nil {
			return LimitsRow{}, err
		}
		order = newJoiningOrder(fitted, recruits.Participants, 1)
		r.note(order.note())
	}
	r.note(recruits.Notes...)
	row, err := limitsRow(swapped, order, kind, swap...)
	row.Action = recruits.Action
	return row, err
}

// limitsRow returns the row for one kind of group. The order is for the scenario's own helpers, and
// swap names the action.
func limitsRow(
	s *scenarios.Scenario, order joiningOrder, kind model.RecruitKind, swap ...model.Input,
) (LimitsRow, error) {
	group, err := s.With(editsOf("", kind.Inputs...)...)
	if err != nil {
		return LimitsRow{}, err
	}
	row := LimitsRow{
		Helpers:  kind.Helpers,
		Opponent: kind.Opponent,
		Changed:  len(kind.Params) > 0,
		StandIns: kind.StandIns != nil,
	}
	params := paramsOf("", slices.Concat(kind.Params, swap)...)
	if !row.StandIns {
		row.Joins = order.joins()
	}
	row.job = func(n int) job {
		j := job{scenario: func() (*scenarios.Scenario, error) { return order.ofSize(group, n) }}
		if kind.StandIns != nil {
			j = variant(group).withNumber(*kind.StandIns, n-1)
		}
		j.params = append([]Param{{Path: "participants", Value: strconv.Itoa(n)}}, params...)
		// An action may name a member who is left out, or roll a trait that a sheet lacks.
		j.mayBreak = true
		return j
	}
	return row, nil
}

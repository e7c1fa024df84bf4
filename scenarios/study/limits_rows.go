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
	if recruiter, ok := plays[0].Action.(model.Recruiter); ok && plays[0].Step == "" {
		return r.recruitedRows(s, plays[0], recruiter, own)
	}
	if own.AllTactics || own.Helpers != nil || own.Opponents != nil || own.Effort != "" {
		return nil, fmt.Errorf("helpers, opponents, effort and all Tactics need a scenario with one %s action",
			model.JoinWords(recruiterTypes(s.Format().Games()), "or"))
	}
	return r.plainRow(s)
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

func participantsParam(n int) Param { return Param{"participants", strconv.Itoa(n)} }

// plainRow shrinks and grows the group as it is listed, which suits any game.
func (r *runner) plainRow(s *scenarios.Scenario) (*Limits, error) {
	members, err := s.Members()
	if err != nil || len(members) == 0 {
		return nil, cmp.Or(err, errors.New("this scenario has no group, so there are no participants to count"))
	}
	last := members[len(members)-1]
	r.report.Notes = append(r.report.Notes,
		"A smaller group is the first members listed. A larger one has more like "+last+".")
	ofSize := func(n int) job {
		var edits []scenarios.Edit
		for _, name := range members[min(n, len(members)):] {
			edits = append(edits, scenarios.Put("", "group", name))
		}
		if n > len(members) {
			edits = s.MoreLike(last, "Added helper", n-len(members))
		}
		j := variant(s).with(edits...)
		j.params = []Param{participantsParam(n)}
		// An action may name a member who is not in a smaller group.
		return j.unplayableIfInvalid()
	}
	return &Limits{Rows: []LimitsRow{{job: ofSize}}}, nil
}

// unplayableIfInvalid is for a job whose edits may well break the scenario.
func (j job) unplayableIfInvalid() job {
	before := j.scenario
	j.scenario = func() (*scenarios.Scenario, error) {
		s, err := before()
		if err == nil {
			_, err = s.Build()
		}
		problems, _ := errors.AsType[scenarios.Problems](err)
		for i := range problems {
			problems[i].Forbidden = true
		}
		return s, err
	}
	return j
}

// recruitedRows has a row for each kind of group that the action offers or, side
// by side, for each entry in its library.
func (r *runner) recruitedRows(
	s *scenarios.Scenario, play scenarios.Play, action model.Recruiter, own LimitsOptions,
) (*Limits, error) {
	recruits, err := action.Recruit(model.Recruiting{
		Helpers: own.Helpers, Opponents: own.Opponents, Effort: own.Effort, WholeLibrary: own.AllTactics,
	})
	if err != nil {
		return nil, err
	}
	r.report.Notes = append(r.report.Notes, recruits.Notes...)
	l := &Limits{Limit: recruits.Limit, Typical: recruits.Typical, penalty: recruits.Penalty}
	if own.AllTactics {
		return l, r.addLibraryRows(l, s, play, recruits)
	}
	_, notes := action.Reach()
	r.report.Notes = append(r.report.Notes, notes...)
	for _, kind := range recruits.Kinds {
		l.Rows = append(l.Rows, recruitedRow(s, kind, recruits.Count))
	}
	return l, nil
}

func (r *runner) addLibraryRows(l *Limits, s *scenarios.Scenario, play scenarios.Play, recruits model.Recruits) error {
	_, kind, _ := s.Format().Games().Find(play.Type)
	at := slices.IndexFunc(kind.Fields(), func(f *model.Field) bool { return f.Library != "" })
	if at < 0 {
		return fmt.Errorf("%s has no library of actions to set side by side", play.Type)
	}
	library := kind.Fields()[at]
	l.SideBySide = library.Library
	for _, entry := range scenarios.LibraryNames(library) {
		input := model.NewInput(library.Key, entry)
		swapped, err := s.With(editsOf("", input)...)
		if err != nil {
			return err
		}
		plays, err := swapped.Plays()
		if err != nil {
			return err
		}
		name, notes := plays[0].Action.(model.Recruiter).Reach()
		r.report.Notes = append(r.report.Notes, notes...)
		group := recruits.Kinds[0]
		group.Params = append(slices.Clone(group.Params), input)
		row := recruitedRow(swapped, group, recruits.Count)
		row.Action = name
		l.Rows = append(l.Rows, row)
	}
	return nil
}

func recruitedRow(s *scenarios.Scenario, kind model.RecruitKind, count model.Input) LimitsRow {
	group := variant(s).with(editsOf("", kind.Inputs...)...)
	ofSize := func(n int) job {
		helpers := count
		helpers.Value = strconv.Itoa(n - 1)
		j := group.with(editsOf("", helpers)...)
		j.params = append([]Param{participantsParam(n)}, paramsOf("", kind.Params...)...)
		return j
	}
	return LimitsRow{Helpers: kind.Helpers, Opponent: kind.Opponent, job: ofSize}
}

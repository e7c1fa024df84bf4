package study

import (
	"cmp"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// addCellSets decides what the cells try: each variant, against each opponent.
func (r *runner) addCellSets(l *Limits, s *scenarios.Scenario, own LimitsOptions) error {
	variants, err := variantsForCells(s)
	if err != nil {
		return err
	}
	for _, v := range variants {
		base, err := r.unswept(v.Scenario)
		if err != nil {
			return err
		}
		recruits, err := recruitsForCells(base, own)
		if err != nil {
			return err
		}
		if s.IsStandIn() {
			r.note(standInNote(recruits, own))
		}
		for _, kind := range recruits.Kinds {
			set := CellSet{
				Variant: v.Name,
				Params:  paramsOf("", kind.Params...),
				Limit:   recruits.Limit.Most,
				Penalty: recruits.Limit.Penalty,
			}
			if own.Opponents != nil {
				set.Opponent = kind.Opponent
			}
			if v.Name != "" {
				set.Params = slices.Insert(set.Params, 0, Param{scenarios.VariantPath, v.Name})
			}
			set.scenario, err = base.With(editsOf("", kind.Inputs...)...)
			if err != nil {
				return err
			}
			if err := r.addCellRows(l, &set, own); err != nil {
				return err
			}
			l.Cells.Sets = append(l.Cells.Sets, set)
		}
	}
	return nil
}

// variantsForCells returns a scenario's variants, or else itself with no name. It need have no group.
func variantsForCells(s *scenarios.Scenario) ([]scenarios.Variant, error) {
	if !s.Has("variants") {
		return []scenarios.Variant{{Scenario: s}}, nil
	}
	if s.Has("group") {
		return s.Variants()
	}
	blank, err := withGroupOf(s, nil)
	if err != nil {
		return nil, err
	}
	return blank.Variants()
}

// recruitsForCells asks a scenario's action for its name, its limit and a kind of group for each opponent.
func recruitsForCells(s *scenarios.Scenario, own LimitsOptions) (model.Recruits, error) {
	blank, err := withGroupOf(s, nil)
	if err != nil {
		return model.Recruits{}, err
	}
	action, _, err := fielderOf(blank)
	if err != nil {
		return model.Recruits{}, err
	}
	recruiter, ok := action.(model.Recruiter)
	if !ok {
		return model.Recruits{}, errNoFielder
	}
	return recruiter.Recruit(model.Recruiting{Drawn: true, Opponents: own.Opponents, WholeLibrary: own.AllTactics})
}

// standInNote says what the cells try when they are given no scenario.
func standInNote(recruits model.Recruits, own LimitsOptions) string {
	tried := recruits.Action
	others := " Pick another with --set action.tactic=NAME, or pass --all-tactics."
	if own.AllTactics {
		tried = "each Tactic"
		others = ""
	}
	if opponent := recruits.Kinds[0].Opponent; opponent != "" && own.Opponents == nil {
		tried += " against an opponent with " + opponent
	}
	return "With no scenario, the cells try " + tried + "." + others
}

// addCellRows gives a set a row for its scenario's action, or for each in that action's library.
func (r *runner) addCellRows(l *Limits, set *CellSet, own LimitsOptions) error {
	library := actionLibrary{swaps: [][]model.Input{nil}}
	if own.AllTactics {
		blank, err := withGroupOf(set.scenario, nil)
		if err != nil {
			return err
		}
		library, err = libraryOf(blank)
		if err != nil {
			return err
		}
		l.SideBySide = library.name
	}
	for _, swap := range library.swaps {
		swapped, err := set.scenario.With(editsOf("", swap...)...)
		if err != nil {
			return err
		}
		recruits, err := recruitsForCells(swapped, own)
		if err != nil {
			return err
		}
		r.note(recruits.Notes...)
		row := CellRow{Action: recruits.Action, scenario: swapped}
		row.params = slices.Concat(set.Params, paramsOf("", swap...))
		if own.Effort != "" {
			row.params = append(row.params, Param{"helper_effort", own.Effort})
		}
		if own.AllTactics && swap == nil {
			row.Action += " (own)"
		}
		set.Rows = append(set.Rows, row)
	}
	return nil
}

// leaveOutMisfits moves to LeftOut the actions that make no sense in a set's scenario. It is an error if all do.
func (r *runner) leaveOutMisfits(set *CellSet, drawn *drawnCells) error {
	var kept []CellRow
	var first error
	for _, row := range set.Rows {
		misfit := r.tryAction(row.scenario, drawn)
		if misfit == nil {
			kept = append(kept, row)
			continue
		}
		first = cmp.Or(first, misfit)
		cells := len(drawn.members)
		spread := &Spread{InBand: shareOf(0, cells), CannotField: shareOf(float64(cells), cells)}
		spread.Reason = r.terms.Either(misfit.Error(), reasons(misfit))
		for size := 1; size <= drawn.most; size++ {
			result := Result{Params: row.paramsAt(size), NotPlayable: spread.Reason, Spread: spread}
			row.Results = append(row.Results, result)
		}
		set.LeftOut = append(set.LeftOut, row)
	}
	if len(kept) == 0 {
		return first
	}
	set.Rows = kept
	return r.ctx.Err()
}

// tryAction returns any error that the first cell meets in a scenario's action.
func (r *runner) tryAction(s *scenarios.Scenario, drawn *drawnCells) error {
	action, err := newCellsAction(s, drawn, "")
	if err != nil {
		return err
	}
	chooser, err := action.fielder.Field(action.Fielding)
	if err != nil {
		return err
	}
	_, err = chooser.Best(r.ctx, 0, action.limit)
	return err
}

// unused lists the inputs of the scenario that was asked about that do nothing in a row:
// its group, and those that a few of the largest cells all pass by.
func (row *CellRow) unused(asked *scenarios.Scenario, most int, isRoster bool) ([]model.Unused, error) {
	const enough = 3
	var unused []model.Unused
	tried := 0
	for _, cell := range row.fielded.odds[most-1] {
		if cell.NotPlayable != "" {
			continue
		}
		found, err := unusedWith(row.scenario, cell.LineUp)
		if err != nil {
			return nil, err
		}
		if tried == 0 {
			unused = found
		}
		unused = unusedInBoth(unused, found)
		tried++
		if tried == enough {
			break
		}
	}
	if asked.Has("group") && !asked.IsStandIn() && !isRoster {
		unused = slices.Insert(unused, 0, model.Unused{Path: "group", Why: "drawn cells take its place"})
	}
	return unused, nil
}

// unusedWith lists the inputs outside the group that do nothing when a line-up plays a scenario.
func unusedWith(s *scenarios.Scenario, lineUp model.LineUp) ([]model.Unused, error) {
	played, err := s.Format().New(scenarios.File{Action: new(lineUp.Move())})
	if err != nil {
		return nil, err
	}
	regrouped, err := withGroupOf(s, played)
	if err != nil {
		return nil, err
	}
	setup, err := regrouped.Build()
	if err != nil {
		return nil, err
	}
	inGroup := func(u model.Unused) bool { return strings.HasPrefix(u.Path+".", "group.") }
	return slices.DeleteFunc(setup.Unused, inGroup), nil
}

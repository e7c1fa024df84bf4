package study

import (
	"context"
	"errors"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// fieldedCells is how the drawn cells do at one action.
type fieldedCells struct {
	// odds is by participants − 1, and then by cell.
	odds [][]model.Fielded
	// limit is the participant limit and crowd penalty that the odds are for. Larger groups play all the same.
	limit model.ParticipantLimit
	// trials is how many were simulated for each cell at each size, or 0 if the odds are exact.
	trials int64
	// notes says what a roster's sheets keep its characters from.
	notes []string

	chooser model.LineUpChooser
	// stream keeps the trials of one action apart from another's.
	stream uint64
}

// cellsActions readies some scenarios for drawn cells. Each has one action, with the Tactic, opponent and rules that
// are wanted; its own group is left aside. effort, if not empty, is every helper's. It sets the report's goal, unless
// that is set already.
func (r *runner) cellsActions(rows []*scenarios.Scenario, drawn *drawnCells, effort string) ([]cellsAction, error) {
	actions := make([]cellsAction, len(rows))
	for i, s := range rows {
		var err error
		actions[i], err = newCellsAction(s, drawn, effort)
		if err != nil {
			return nil, err
		}
	}
	if r.report.Goal.Name == "" {
		if err := r.findCellsGoal(actions); err != nil {
			return nil, err
		}
	}
	return actions, nil
}

// fieldCells finds every cell's best line-up and its odds, at every size, for each of some actions. Pass them all at
// once, since it is they that share out the workers. Line-ups are always chosen exactly. Under [Simulate] each is
// then simulated, with the trials shared among the cells.
func (r *runner) fieldCells(actions []cellsAction, drawn *drawnCells) ([]*fieldedCells, error) {
	fielded := make([]*fieldedCells, len(actions))
	for i, a := range actions {
		a.Goal = r.report.Goal.Name
		a.Lowest = r.report.Goal.Lowest
		a.Workers = r.Workers
		chooser, err := a.fielder.Field(a.Fielding)
		if err != nil {
			return nil, err
		}
		fielded[i] = &fieldedCells{limit: a.limit, notes: chooser.Notes(), chooser: chooser, stream: uint64(i)}
	}
	return fielded, r.findCellOdds(fielded, len(drawn.members), drawn.most)
}

// refieldCells is [runner.fieldCells] again under another participant limit and crowd penalty, with line-ups chosen
// afresh. It takes a fraction of the time, and leaves the earlier odds as they are. No row may be listed twice.
func (r *runner) refieldCells(rows []*fieldedCells, limit, penalty int) ([]*fieldedCells, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	again := make([]*fieldedCells, len(rows))
	for i, row := range rows {
		again[i] = new(*row)
		again[i].limit.Most = limit
		again[i].limit.Penalty = penalty
	}
	return again, r.findCellOdds(again, len(rows[0].odds[0]), len(rows[0].odds))
}

// A cellsAction is one scenario's action, with the cells that are to try it.
type cellsAction struct {
	model.Fielding
	fielder model.Fielder
	limit   model.ParticipantLimit
}

func newCellsAction(s *scenarios.Scenario, drawn *drawnCells, effort string) (cellsAction, error) {
	blank, err := withGroupOf(s, nil)
	if err != nil {
		return cellsAction{}, err
	}
	fielder, modifier, err := fielderOf(blank)
	if err != nil {
		return cellsAction{}, err
	}
	return cellsAction{
		Fielding: model.Fielding{Cells: drawn.members, Effort: effort, Modifier: modifier},
		fielder:  fielder,
		limit:    fielder.Limit(),
	}, nil
}

// findCellsGoal looks for the goal in some of the line-ups that the cells can field.
func (r *runner) findCellsGoal(actions []cellsAction) error {
	// Some results exist only for some line-ups, such as a helper's dramatic failure.
	const enough = 200
	var jobs []job
	reason := ""
	for _, a := range actions {
		chooser, err := a.fielder.Field(a.Fielding)
		if err != nil {
			return err
		}
		wanted := len(jobs) + max(enough/len(actions), 1)
		for cell := 0; cell < len(a.Cells) && len(jobs) < wanted; cell++ {
			if cell == enough && jobs != nil {
				break // few cells can field this one
			}
			sizes, err := chooser.Best(r.ctx, cell, a.limit)
			if err != nil {
				return err
			}
			for _, f := range sizes {
				if f.NotPlayable == "" {
					jobs = append(jobs, lineUpJob(f.LineUp))
				}
				reason = f.NotPlayable
			}
		}
	}
	if len(jobs) == 0 {
		return errors.New("no cell can field it at any size: " + reason)
	}
	return r.findGoal(jobs)
}

func lineUpJob(l model.LineUp) job {
	return job{builder: func() (*scenarios.Setup, error) { return &scenarios.Setup{Sheet: model.Build(l.Move())}, nil }}
}

// findCellOdds sets the odds of some rows.
func (r *runner) findCellOdds(rows []*fieldedCells, count, most int) error {
	share := r.trialsPerCell(count)
	r.beginStage(&stage{doing: "Choosing line-ups", things: "cells", total: len(rows) * count})
	var group errgroup.Group
	group.SetLimit(r.Workers)
	// The first row's error stands, whichever worker meets one first.
	errs := make([]error, len(rows))
	for i, row := range rows {
		group.Go(func() error {
			errs[i] = row.choose(r.ctx, count, most, r.step)
			return nil
		})
	}
	_ = group.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	if r.report.Method != Simulate {
		return nil
	}
	r.beginStage(&stage{doing: "Simulating", things: "group sizes", total: len(rows) * most})
	for _, row := range rows {
		if err := r.simulateCells(row, share); err != nil {
			return err
		}
	}
	return nil
}

// choose finds each cell's best line-ups, and calls done after each cell.
func (row *fieldedCells) choose(ctx context.Context, count, most int, done func()) error {
	row.odds = make([][]model.Fielded, most)
	for size := range row.odds {
		row.odds[size] = make([]model.Fielded, count)
	}
	for cell := range count {
		sizes, err := row.chooser.Best(ctx, cell, row.limit)
		if err != nil {
			return err
		}
		for size, f := range sizes {
			row.odds[size][cell] = f
		}
		done()
	}
	return nil
}

// trialsPerCell shares out the trials that the mean over some cells is to have.
func (r *runner) trialsPerCell(count int) int64 {
	total := float64(r.Trials)
	if r.Precision > 0 {
		// A chance's interval is widest at 50%, where it reaches about 1/√trials to each side.
		total = 1 / float64(r.Precision*r.Precision)
	}
	return int64(math.Ceil(total / float64(count)))
}

// simulateCells replaces a row's odds with those of so many trials of each line-up.
func (r *runner) simulateCells(row *fieldedCells, trials int64) error {
	row.trials = trials
	goal := r.report.Goal
	for size, cells := range row.odds {
		var jobs []job
		var playable []*model.Fielded
		for cell := range cells {
			if f := &cells[cell]; f.NotPlayable == "" {
				j := lineUpJob(f.LineUp)
				j.stream = row.stream<<40 + uint64(size+1)<<32 + uint64(cell)
				jobs = append(jobs, j)
				playable = append(playable, f)
			}
		}
		results, err := r.run(jobs, pass{only: []string{goal.Name, "success"}, risks: true, trials: trials})
		if err != nil {
			return err
		}
		for i, f := range playable {
			f.Goal = valueOrZero(goal.of(&results[i]))
			f.Success = valueOrZero(results[i].Figure("success"))
			f.LeadersRisk = valueOrZero(results[i].Risk(model.LeadersRisk))
			f.HelpersRisk = valueOrZero(results[i].Risk(model.HelpersRisk))
		}
		r.step()
	}
	return nil
}

// valueOrZero is for a chance that an action leaves out where it cannot happen.
func valueOrZero(f *Figure) float64 {
	if f == nil {
		return 0
	}
	return f.Value
}

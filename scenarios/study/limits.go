package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// LimitsOptions says what [FindLimits] tries.
type LimitsOptions struct {
	// Most is the most participants: 8 if 0.
	Most int
	// Helpers and Opponents are pools. Left out, they lie around the scenario's own.
	Helpers, Opponents []int
	// Effort is every helper's use of Willpower. Left empty, it is the one that they share.
	Effort string
	// Band is where the goal should stay. Left out, it is 50% to 80% for a chance.
	Band *Band
	// Flat is the gain under which returns count as flat: 5 points, or 5% of a measure, if 0.
	Flat float64
	// AllTactics tries every built-in Tactic in place of the scenario's action.
	AllTactics bool
}

// A Band is a range of a goal.
type Band struct{ Low, High scenarios.Number }

// Holds reports whether a figure is inside the band, if there is one.
func (b *Band) Holds(f *Figure) bool {
	return b != nil && f.Exists() && f.Value >= b.Low.Value-rounding && f.Value <= b.High.Value+rounding
}

// Limits shows what each added participant does.
type Limits struct {
	// Limit is the participant limit in the rules, or 0 if the game has none.
	Limit int
	Band  *Band
	Flat  float64
	// Rows has one for each kind of helper and opponent, or each Tactic.
	Rows []LimitsRow
	// Typical is the place of the row that is most like the scenario.
	Typical    int
	AllTactics bool
}

// A LimitsRow is the odds for 1 to N participants.
type LimitsRow struct {
	// Tactic, Helpers and Opponent say which row it is, in words. Any may be empty.
	Tactic, Helpers, Opponent string
	// Results is by participants − 1. Each Difference is from one fewer.
	Results []Result
	// Flattens is the participants after which no other adds as much as Flat, or 0.
	Flattens int
	// Peak is the participants who do best, if the largest group does clearly worse, or 0.
	Peak int
	// From and To are the first run of participants inside the band, or 0.
	From, To int
	// CrowdPenalty is the least that keeps every group over the limit inside the band.
	// It is 0 if none is needed, and −1 if none does.
	CrowdPenalty int

	job func(participants int) job
}

// Risk returns the chance of one of the game's mishaps, or nil.
func (r *Result) Risk(risk model.Risk) *Figure {
	if i := slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Risk == risk && f.Step == "" }); i >= 0 {
		return &r.Figures[i]
	}
	return nil
}

// FindLimits finds the goal for each number of participants.
func FindLimits(ctx context.Context, s *scenarios.Scenario, opts Options, limits LimitsOptions) (*Report, error) {
	most := cmp.Or(limits.Most, 8)
	if most < 2 || most > scenarios.MaxMembers {
		return nil, errors.New("the most participants must be from 2 to " + strconv.Itoa(scenarios.MaxMembers))
	}
	return answer(ctx, s, opts, func(r *runner) error {
		base, err := r.single(s)
		if err != nil {
			return err
		}
		l, err := r.lineUpRows(base, limits)
		if err != nil {
			return err
		}
		var jobs []job
		for _, row := range l.Rows {
			for n := 1; n <= most; n++ {
				jobs = append(jobs, row.job(n))
				jobs[len(jobs)-1].stream = uint64(len(jobs))
			}
		}
		if err := r.findGoal(jobs); err != nil {
			return err
		}
		goal := r.report.Goal
		if l.Band = limits.Band; l.Band == nil && !goal.Measure {
			l.Band = &Band{scenarios.Number{Value: 0.5}, scenarios.Number{Value: 0.8}}
		} else if l.Band != nil {
			if err := goal.fits(l.Band.Low, l.Band.High); err != nil {
				return fmt.Errorf("the band: %w", err)
			}
		}
		if r.report.Results, err = r.run(jobs, pass{only: []string{goal.Name, "success"}, risks: true}); err != nil {
			return err
		}
		l.Flat = cmp.Or(limits.Flat, r.usualFlat())
		for i := range l.Rows {
			l.Rows[i].Results = r.report.Results[i*most:][:most]
			l.Rows[i].read(goal, l)
		}
		r.report.Limits = l
		return r.findCrowdPenalties(l, most)
	})
}

func (r *runner) usualFlat() float64 {
	largest := 0.0
	for i := range r.report.Results {
		if f := r.report.Goal.of(&r.report.Results[i]); f.Exists() && f.Measure {
			largest = max(largest, math.Abs(f.Value))
		}
	}
	return 0.05 * cmp.Or(largest, 1)
}

// read finds the gains, where they flatten and the run inside the band.
func (row *LimitsRow) read(goal Goal, l *Limits) {
	for i := range row.Results {
		result, n := &row.Results[i], i+1
		if i > 0 {
			result.Difference = Difference(goal.of(result), goal.of(&row.Results[i-1]))
		}
		if d := result.Difference; goal.of(result).Exists() && (row.Flattens == 0 || d != nil && goal.Merit(d.Value) >= l.Flat) {
			row.Flattens = n
		}
		if l.Band.Holds(goal.of(result)) && (row.From == 0 || row.To == i) {
			row.From, row.To = cmp.Or(row.From, n), n
		}
	}
	var best, last *Figure
	for i := range row.Results {
		if f := goal.of(&row.Results[i]); f.Exists() {
			if last = f; best == nil || goal.Merit(f.Value) > goal.Merit(best.Value)+rounding {
				best, row.Peak = f, i+1
			}
		}
	}
	if d := Difference(last, best); d == nil || d.Value == 0 || TooClose(d) {
		row.Peak = 0
	}
	if row.Flattens == len(row.Results) {
		row.Flattens = 0
	}
}

// findCrowdPenalties raises the penalty, for the rows that need one, until no
// group over the limit does better than the band.
func (r *runner) findCrowdPenalties(l *Limits, most int) error {
	const harshest = 20
	goal, crowds := r.report.Goal, most-l.Limit
	if l.Band == nil || l.Limit == 0 || crowds <= 0 {
		return nil
	}
	tooGood := func(result Result) bool {
		f := goal.of(&result)
		return f.Exists() && goal.Merit(f.Value) > max(goal.Merit(l.Band.Low.Value), goal.Merit(l.Band.High.Value))+rounding
	}
	var open []*LimitsRow
	for i := range l.Rows {
		if row := &l.Rows[i]; slices.ContainsFunc(row.Results[l.Limit:], tooGood) {
			row.CrowdPenalty, open = -1, append(open, row)
		}
	}
	for penalty := 1; penalty <= harshest && len(open) > 0; penalty++ {
		// The largest group does best, so it alone says whether to go on.
		results, err := r.run(crowded(open, penalty, most, most), pass{only: []string{goal.Name}})
		if err != nil {
			return err
		}
		var left []*LimitsRow
		for i, row := range open {
			if tooGood(results[i]) {
				left = append(left, row)
				continue
			}
			all, err := r.run(crowded(open[i:i+1], penalty, l.Limit+1, most), pass{only: []string{goal.Name}})
			if err != nil {
				return err
			}
			if slices.ContainsFunc(all, tooGood) {
				left = append(left, row)
			} else if !slices.ContainsFunc(all, func(result Result) bool { return !l.Band.Holds(goal.of(&result)) }) {
				row.CrowdPenalty = penalty
			}
		}
		open = left
	}
	return nil
}

func crowded(rows []*LimitsRow, penalty, from, to int) []job {
	var jobs []job
	for _, row := range rows {
		for n := from; n <= to; n++ {
			jobs = append(jobs, row.job(n).with(scenarios.Put(strconv.Itoa(penalty), "rules", "crowd_penalty")))
		}
	}
	return jobs
}

// with returns the job with further edits.
func (j job) with(edits ...scenarios.Edit) job {
	before := j.scenario
	j.scenario = func() (*scenarios.Scenario, error) {
		s, err := before()
		if err != nil {
			return nil, err
		}
		return s.With(edits...)
	}
	return j
}

// ParseBand reads a band like "50%..80%".
func ParseBand(text string) (*Band, error) {
	low, high, err := scenarios.ParseRange(text)
	if err != nil {
		return nil, fmt.Errorf("the band %q %w; write one like 50%%..80%%", text, err)
	}
	return &Band{low, high}, nil
}

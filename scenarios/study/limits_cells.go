package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

const (
	// usualCells is how many cells are drawn from a roster, unless more or fewer are asked for.
	usualCells = 200
	// mostCellLineUps bounds the cells, times their sizes, times the rows.
	mostCellLineUps = 500_000
	// ownGroup is the name of the roster that [LimitsOptions.FromGroup] makes.
	ownGroup = "the scenario's group"
)

// Cells is what [LimitsQuestion] finds with drawn cells in place of the scenario's group.
type Cells struct {
	// Count is how many were drawn, and Most is the size of each.
	Count, Most int
	// Roster names the file that they were drawn from, which has RosterSize characters. It is empty for starting ones.
	Roster     string
	RosterSize int
	// TrialsEach is how many trials each cell had at each size, or 0 if its odds are exact.
	TrialsEach int64
	// Sets has one for each variant and opponent. The same cells try them all.
	Sets []CellSet
}

// A CellSet is the actions that are tried under one set of rules, against one opponent.
type CellSet struct {
	// Variant is a name, and Opponent is in words if it is not the scenario's own. Either may be empty.
	Variant, Opponent string
	// Params says the same by paths.
	Params []Param
	// Limit is the participant limit in the rules, and Penalty the cost of passing it.
	Limit, Penalty int
	// Judged is the size at which the rows are compared: the limit, or the largest if that is smaller.
	Judged int
	// Median is that of the rows' means at that size.
	Median float64
	Rows   []CellRow
	// LeftOut has the actions that the scenario lacks something for, such as a trait of the opponent's.
	// None of their results is playable, and they count in no finding.
	LeftOut []CellRow
	// Advice is for all the rows together.
	Advice CellAdvice

	scenario *scenarios.Scenario
}

// A CellRow is how the cells do at one action.
type CellRow struct {
	// Action is its name, which Teamwork lacks.
	Action string
	// Results is by participants − 1. The figures are means over the cells that can field the action,
	// and each Difference is from one fewer, cell by cell.
	Results []Result
	// OutOfLine is [Above] or [Below] if its mean is far from the other rows', and otherwise [NoSide].
	OutOfLine Side
	// HardToField is set if far more cells cannot field it than the other rows.
	HardToField bool
	Advice      CellAdvice

	params   []Param
	scenario *scenarios.Scenario
	fielded  *fieldedCells
}

func (own LimitsOptions) drawsCells() bool {
	return own.Cells > 0 || own.Roster != nil || own.FromGroup
}

// cellsStandIn returns the scenario for cells that are given none, and try just one Tactic.
func cellsStandIn() (*scenarios.Scenario, error) {
	s, err := scenarios.BuiltIn().StandIn()
	if err != nil {
		return nil, err
	}
	s.Name = "one-tactic"
	return s.With(scenarios.Put("One Tactic, tried by many cells", "title"))
}

const adviceByOpponent = "each opponent has its own advice"

// limitsOfCells is [runner.limits] for drawn cells.
func (r *runner) limitsOfCells(s *scenarios.Scenario, own LimitsOptions) (*Limits, error) {
	switch {
	case own.Helpers != nil:
		return nil, errors.New("drawn cells roll their own sheets, so give helpers or cells, not both")
	case own.Flat != 0:
		return nil, errors.New("flat is for the bend in one group's odds, so give flat or cells, not both")
	case r.NeedsAdvice && len(own.Opponents) > 1:
		return nil, NoAdviceError(adviceByOpponent)
	}
	l := &Limits{Report: r.report, Cells: &Cells{Count: cmp.Or(own.Cells, usualCells)}}
	if err := r.addCellSets(l, s, own); err != nil {
		return nil, err
	}
	if err := r.fieldSets(l, own); err != nil {
		return nil, err
	}
	otherAction := func(set CellSet) bool { return set.Rows[0].Action != l.Cells.Sets[0].Rows[0].Action }
	if l.SideBySide != "" || slices.ContainsFunc(l.Cells.Sets, otherAction) {
		// Its clause may name one of the actions.
		l.Goal.Label = ""
		l.Goal.Not = ""
	}
	for i := range l.Cells.Sets {
		if err := r.readCellSet(l, &l.Cells.Sets[i]); err != nil {
			return nil, err
		}
	}
	first := &l.Cells.Sets[0]
	l.Limit = first.Limit
	l.Penalty = first.Penalty
	if len(own.Opponents) > 1 {
		l.Withheld = adviceByOpponent
		return l, nil
	}
	return l, r.capForCells(s, l.Cells.Sets)
}

// drawForSets draws cells that are as large as any set needs.
func (r *runner) drawForSets(cells *Cells, own LimitsOptions) (*drawnCells, error) {
	most := usualMost
	rows := 0
	for _, set := range cells.Sets {
		most = max(most, set.Limit)
		rows += len(set.Rows)
	}
	most = cmp.Or(own.Most, most)
	if lineUps := cells.Count * most * rows; lineUps > mostCellLineUps {
		const format = "%d cells at %d sizes in %d rows are %d line-ups, and the limit is %d; draw fewer cells"
		return nil, fmt.Errorf(format, cells.Count, most, rows, lineUps, mostCellLineUps)
	}
	drawn, err := r.drawCells(cells.Sets[0].scenario, own.Roster, cells.Count, most)
	if err != nil {
		return nil, err
	}
	cells.Most = drawn.most
	if own.Roster != nil {
		cells.Roster = own.Roster.Name
		cells.RosterSize = drawn.roster
	}
	r.noteCells(cells, most, own.Effort)
	return drawn, nil
}

// fieldSets draws the cells, and finds their odds in every row.
func (r *runner) fieldSets(l *Limits, own LimitsOptions) error {
	cells := l.Cells
	drawn, err := r.drawForSets(cells, own)
	if err != nil {
		return err
	}
	var rows []*CellRow
	var actions []*scenarios.Scenario
	for i := range cells.Sets {
		set := &cells.Sets[i]
		if err := r.leaveOutMisfits(set, drawn); err != nil {
			return err
		}
		for k := range set.Rows {
			rows = append(rows, &set.Rows[k])
			actions = append(actions, set.Rows[k].scenario)
		}
	}
	ready, err := r.cellsActions(actions, drawn, own.Effort)
	if err != nil {
		return err
	}
	if l.Goal.Measure {
		return fmt.Errorf("drawn cells are judged by a chance, such as success, and %s is a number", l.Goal.Name)
	}
	l.Band, err = bandFor(l.Goal, own.Band)
	if err != nil {
		return err
	}
	fielded, err := r.fieldCells(ready, drawn)
	if err != nil {
		return err
	}
	cells.TrialsEach = fielded[0].trials
	for i, row := range rows {
		row.fielded = fielded[i]
		r.note(row.fielded.notes...)
	}
	return nil
}

// noteCells says where the cells come from. asked is the largest size that was wanted.
func (r *runner) noteCells(cells *Cells, asked int, effort string) {
	if cells.Roster == "" {
		roster := r.terms.Either(r.terms.Option("roster", "FILE"), r.terms.Option("from-group"))
		r.note("The cells are of starting hunters whose dots are drawn at random, by rules known at second hand. " +
			"Real players specialise more than that: " + roster + " draws from real characters.")
	} else {
		r.note(fmt.Sprintf("Each cell is drawn from the %s in %s, with nobody twice.",
			model.Plural(cells.RosterSize, "character", "characters"), cells.Roster))
	}
	if cells.Most < asked {
		r.note(fmt.Sprintf("The roster is too small for cells of more than %d.", cells.Most))
	}
	r.note("At each size a cell's first hunters all take part, as far as the roles have room, " +
		"with their best leader and roles, even over the participant limit.")
	if r.report.Method == Simulate {
		r.note("Line-ups and crowd penalties are chosen by their exact odds.")
	}
	if effort != "" {
		r.note("Every helper has the effort " + effort + ".")
	}
}

// readCellSet gives a set's rows their results, and finds what they show.
func (r *runner) readCellSet(l *Limits, set *CellSet) error {
	set.Judged = min(set.Limit, l.Cells.Most)
	for i := range set.Rows {
		row := &set.Rows[i]
		unused, err := row.unused(l.scenario, l.Cells.Most, l.Cells.Roster == ownGroup)
		if err != nil {
			return err
		}
		for size := 1; size <= l.Cells.Most; size++ {
			result := row.result(l, size)
			result.Unused = unused
			row.Results = append(row.Results, result)
		}
		l.Results = append(l.Results, row.Results...)
	}
	for _, row := range set.LeftOut {
		l.Results = append(l.Results, row.Results...)
	}
	set.findOutOfLine(l.Goal)
	set.findCaps(l.Band)
	return r.findCellPenalties(l, set)
}

// chances returns one figure of every cell at a size.
func (f *fieldedCells) chances(size int, figure func(model.CellOdds) float64) sample {
	cells := f.odds[size-1]
	chances := make(sample, len(cells))
	for i, cell := range cells {
		chances[i] = figure(cell.CellOdds)
		if cell.NotPlayable != "" {
			chances[i] = math.NaN()
		}
	}
	return chances
}

func (f *fieldedCells) goals(size int) sample {
	return f.chances(size, func(odds model.CellOdds) float64 { return odds.Goal })
}

func (row *CellRow) paramsAt(size int) []Param {
	return slices.Concat([]Param{{"participants", strconv.Itoa(size)}}, row.params)
}

// result sums up the cells at one size.
func (row *CellRow) result(l *Limits, size int) Result {
	var reasons []string
	for _, cell := range row.fielded.odds[size-1] {
		if cell.NotPlayable != "" {
			reasons = append(reasons, cell.NotPlayable)
		}
	}
	goals := row.fielded.goals(size)
	result := Result{
		Params: row.paramsAt(size),
		Spread: newSpread(goals, l.Band, reasons),
	}
	if result.Spread.Fielded == 0 {
		result.NotPlayable = result.Spread.Reason
		return result
	}
	result.Trials = row.fielded.trials * int64(result.Spread.Fielded)
	result.Figures = []Figure{{Result: l.Goal.Result, Estimate: goals.meanChance()}}
	if l.Goal.Name != "success" {
		successes := row.fielded.chances(size, func(odds model.CellOdds) float64 { return odds.Success })
		success := Figure{Result: model.Result{Name: "success", Key: "success"}, Estimate: successes.meanChance()}
		result.Figures = append(result.Figures, success)
	}
	if size == l.Cells.RosterSize && result.Trials == 0 {
		// Every cell is then the whole roster, so nothing is left to chance.
		for i := range result.Figures {
			f := &result.Figures[i]
			f.Low = f.Value
			f.High = f.Value
		}
	}
	if size > 1 {
		result.Difference = goals.minus(row.fielded.goals(size-1), 1)
	}
	return result
}

// MovesLimit reports whether the advice is to make the set's cap its participant limit.
func (set CellSet) MovesLimit() bool {
	inCrowd := set.Advice.Cap > set.Limit && set.Penalty > 0
	return set.Advice.Cap > 0 && set.Advice.BeatsLimit() && !inCrowd
}

// capForCells advises the scenario with each set's best cap for its limit, where that is clearly better.
func (r *runner) capForCells(s *scenarios.Scenario, sets []CellSet) error {
	advised, err := s.With(scenarios.Put("", "sweep"))
	if err != nil {
		return err
	}
	for _, set := range sets {
		size := set.Advice.Cap
		if size == 0 {
			continue
		}
		capped := variant(set.scenario)
		if set.MovesLimit() {
			capped = capped.withNumber(set.Rows[0].fielded.limit.MostInput, size)
		} else if set.Advice.BeatsLimit() {
			r.note("A cap over the limit has the crowd penalty in its odds, " +
				"so the limit where that starts stays as it is.")
		}
		r.report.Advised, err = capped.scenario()
		if err != nil || set.Variant == "" {
			return err
		}
		r.report.advise(advised.WithVariant(scenarios.Variant{Name: set.Variant, Scenario: r.report.Advised}))
		advised = r.report.Advised
		if advised == nil {
			break
		}
	}
	return nil
}

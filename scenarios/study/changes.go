package study

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/stats"
)

// A Tolerance is how far a chance may move and count as the same. For a measure it is a
// share of its size: the largest of 1, its recorded mean, and twice its standard deviation.
// A chance is a measure of size 1 by that rule, so the same trials tell both from noise.
type Tolerance float64

// UsualTolerance is half a point.
const UsualTolerance Tolerance = 0.005

// ParseTolerance reads a tolerance in percentage points.
func ParseTolerance(text string) (Tolerance, error) {
	n, err := scenarios.ParseNumber(text)
	if err == nil && !n.Percent {
		// Nobody means 0.5 as fifty points, but 0.01 may well be one.
		if n.Value > 0 && n.Value < 0.1 {
			const format = "that could be points or a share; write %.12g%% or %.12g%%"
			return 0, fmt.Errorf(format, n.Value, 100*n.Value)
		}
		n.Value /= 100
	}
	if err != nil || n.Value < 0 || n.Value > 1 {
		return 0, errors.New("give the tolerance in points, from 0% to 100%")
	}
	return Tolerance(n.Value), nil
}

// String is the reverse of [ParseTolerance].
func (t Tolerance) String() string { return fmt.Sprintf("%.12g%%", 100*float64(t)) }

// A Change is one way in which a scenario differs from its record.
type Change struct {
	Kind ChangeKind
	// Scenario is its [File.Key].
	Scenario string
	// Params says which cell, and Where is the same in players' words.
	Params []Param
	Where  string
	// Result is the result's name, and Title its label. They are empty if a whole cell or scenario changed.
	Result, Title string
	// Reason is why the cell is not playable, or was not.
	Reason string
	// Move is set for the kinds Moved and Unclear.
	Move *Move

	// headline is set if the result is the one that its scenario is about.
	headline bool
}

// A ChangeKind says what happened.
type ChangeKind string

// The kinds of change. All but Unclear are failures.
const (
	Moved          ChangeKind = "moved"
	Unclear        ChangeKind = "unclear" // moved, but the trials cannot tell whether by more than the tolerance
	ScenarioAdded  ChangeKind = "scenario_added"
	ScenarioLost   ChangeKind = "scenario_lost"
	CellAdded      ChangeKind = "cell_added"
	CellLost       ChangeKind = "cell_lost"
	ResultAdded    ChangeKind = "result_added"
	ResultLost     ChangeKind = "result_lost"
	MadeUnplayable ChangeKind = "made_unplayable"
	MadePlayable   ChangeKind = "made_playable"
)

// Fails reports whether the change fails a check.
func (c Change) Fails() bool { return c.Kind != Unclear }

// A Statistic is one of the numbers that describe a result.
type Statistic string

// The statistics, named as in a record.
const (
	TheChance   Statistic = "chance"
	TheMean     Statistic = "mean"
	TheSpread   Statistic = "sd"
	ThePresence Statistic = "present"
)

// IsChance reports whether the statistic is a probability.
func (s Statistic) IsChance() bool { return s == TheChance || s == ThePresence }

// A Move is one statistic in the record and now, with intervals at [CheckConfidence].
type Move struct {
	Statistic
	Before, After, Difference stats.Estimate
	// scale is what a [Tolerance] is a share of.
	scale float64
}

func newMove(statistic Statistic, before, after stats.Estimate, scale float64) Move {
	return Move{statistic, before, after, differenceOf(after, before), scale}
}

// size is comparable with a [Tolerance].
func (m Move) size() float64 { return math.Abs(m.Difference.Value) / m.scale }

// judge says whether the move is within the tolerance, clear of the noise.
func (m Move) judge(t Tolerance) Verdict {
	// Each side was rounded for its record, which must not tip a move of just the tolerance over it.
	limit := (float64(t) + 1.5*math.Pow10(-recordedPlaces)) * m.scale
	switch d := m.Difference; {
	case d.Low > limit || d.High < -limit:
		return Miss
	case d.Low >= -limit && d.High <= limit:
		return Pass
	}
	return Undecided
}

// moves pairs the statistics of a result that two cells both have.
func moves(before, after RecordedCell, name string, t Tolerance) []Move {
	was, is := before.Results[name], after.Results[name]
	if !was.isMeasure() {
		return []Move{newMove(TheChance, before.chance(*was.Chance), after.chance(*is.Chance), 1)}
	}
	var all []Move
	if was.Present != nil || is.Present != nil {
		all = append(all, newMove(ThePresence, before.chance(was.present()), after.chance(is.present()), 1))
	}
	if was.Mean == nil || is.Mean == nil {
		return all
	}
	scale := max(1, math.Abs(*was.Mean), 2**was.SD)
	// One side's trials may have missed a rare value that the other's met.
	sd := max(*was.SD, *is.SD)
	mean := newMove(TheMean, before.mean(was, sd), after.mean(is, sd), scale)
	all = append(all, mean)
	// The spread is news only where the mean stays, as from 3d6 to a d20. Rare values
	// sway a simulated one too much for any interval to be trusted.
	if before.Trials == 0 && after.Trials == 0 && mean.judge(t) == Pass {
		all = append(all, newMove(TheSpread, within(*was.SD, 0), within(*is.SD, 0), scale))
	}
	return all
}

func within(value, margin float64) stats.Estimate {
	return stats.Estimate{Value: value, Low: value - margin, High: value + margin}
}

// chance gives one of the cell's chances its interval.
func (c RecordedCell) chance(p float64) stats.Estimate {
	if c.Trials == 0 {
		return within(p, 0)
	}
	n := float64(c.Trials)
	counts := stats.Distribution{Values: []int{0, 1}, Weights: []float64{(1 - p) * n, p * n}, Trials: c.Trials}
	return counts.Chance(CheckConfidence)
}

// mean gives the mean of one of the cell's measures its interval.
func (c RecordedCell) mean(r RecordedResult, sd float64) stats.Estimate {
	// With fewer values than this, the mean of a lopsided measure is far from normal.
	const fewest = 1000
	n := float64(c.Trials) * r.present()
	switch {
	case c.Trials == 0:
		return within(*r.Mean, 0)
	case n < fewest:
		return within(*r.Mean, math.Inf(1))
	}
	return within(*r.Mean, mathext.NormalQuantile((1+CheckConfidence)/2)*sd/math.Sqrt(n))
}

// compareCells lists a cell's changes, without saying where they are. It is settled
// if more trials could not change the list.
func compareCells(before, after RecordedCell, t Tolerance) (changes []Change, settled bool) {
	switch {
	case before.NotPlayable != "" && after.NotPlayable != "":
		return nil, true
	case after.NotPlayable != "":
		return []Change{{Kind: MadeUnplayable, Reason: after.NotPlayable}}, true
	case before.NotPlayable != "":
		return []Change{{Kind: MadePlayable, Reason: before.NotPlayable}}, true
	}
	settled = true
	for _, name := range slices.Sorted(maps.Keys(before.Results)) {
		if !after.hasLike(before, name) {
			changes = append(changes, Change{Kind: ResultLost, Result: name})
			continue
		}
		for _, m := range moves(before, after, name, t) {
			switch m.judge(t) {
			case Miss:
				changes = append(changes, Change{Kind: Moved, Result: name, Move: new(m)})
			case Undecided:
				// No trials make up for a record that has too few.
				settled = settled && math.IsInf(m.Before.High, 1)
				if !TooClose(&m.Difference) {
					changes = append(changes, Change{Kind: Unclear, Result: name, Move: new(m)})
				}
			case Pass:
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after.Results)) {
		if !before.hasLike(after, name) {
			changes = append(changes, Change{Kind: ResultAdded, Result: name})
		}
	}
	return changes, settled
}

// hasLike reports whether the cell has one of another's results, and as the same kind of result.
func (c RecordedCell) hasLike(other RecordedCell, name string) bool {
	result, ok := c.Results[name]
	return ok && result.isMeasure() == other.Results[name].isMeasure()
}

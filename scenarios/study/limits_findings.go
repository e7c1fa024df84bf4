package study

import (
	"slices"

	"github.com/teamodds/teamodds/sim/stats"
)

// read gives the row its results, and finds what they show.
func (row *LimitsRow) read(l *Limits, results []Result) {
	row.Results = results
	figures := make([]*Figure, len(results))
	for i := range results {
		figures[i] = l.Goal.of(&results[i])
		row.Sides = append(row.Sides, l.Band.Side(figures[i]))
		if i > 0 {
			results[i].Difference = Difference(figures[i], figures[i-1])
		}
	}
	if runs := row.Runs(Inside); len(runs) > 0 {
		row.From = runs[0].From
		row.To = runs[0].To
	}
	row.Flattens = findBend(l.Goal, figures, l.Flat)
	row.Peak = findPeak(l.Goal, figures)
}

// Sizes is all the numbers of participants from one to another.
type Sizes struct{ From, To int }

// Runs lists the runs of participants for whom the goal is on one side of the band.
func (row *LimitsRow) Runs(side Side) []Sizes {
	var runs []Sizes
	for i := range row.Sides {
		participants := i + 1
		switch {
		case row.Sides[i] != side:
		case i > 0 && row.Sides[i-1] == side:
			runs[len(runs)-1].To = participants
		default:
			runs = append(runs, Sizes{participants, participants})
		}
	}
	return runs
}

// Leaves returns the first group that is outside the band after some were inside, or 0.
func (row *LimitsRow) Leaves() int {
	outside := slices.IndexFunc(row.Sides[row.To:], func(side Side) bool { return side == Above || side == Below })
	if row.To == 0 || outside < 0 {
		return 0
	}
	return row.To + outside + 1
}

// Cap is the last of the first run of groups inside the band, or 0 if none is inside or none then leaves it.
func (row *LimitsRow) Cap() int {
	if row.Leaves() == 0 {
		return 0
	}
	return row.To
}

// meritRange returns the least and the most by which a change may be for the better.
func meritRange(goal Goal, change *stats.Estimate) (least, most float64) {
	low := goal.Merit(change.Low)
	high := goal.Merit(change.High)
	return min(low, high), max(low, high)
}

// findBend returns the first group that has gained at least flat, and after which each participant adds less
// than flat and at most half of what the last and most earlier ones do. So gains that only shrink steadily have
// none, and give 0. The figures are by participants − 1.
func findBend(goal Goal, figures []*Figure, flat float64) int {
	// One small gain at the end may be just one weak helper.
	const fewestAfter = 2
	first := slices.IndexFunc(figures, (*Figure).Exists)
	if first < 0 || slices.ContainsFunc(figures[first:], func(f *Figure) bool { return !f.Exists() }) {
		return 0
	}
	var leastGains, mostGains []float64
	for i := first + 1; i < len(figures); i++ {
		least, most := meritRange(goal, Difference(figures[i], figures[i-1]))
		leastGains = append(leastGains, least)
		mostGains = append(mostGains, most)
	}
	for before := 1; before+fewestAfter <= len(mostGains); before++ {
		gained, _ := meritRange(goal, Difference(figures[first+before], figures[first]))
		// Unlike the mean, the median is not raised by one leap, such as the first helper's.
		median := slices.Sorted(slices.Values(leastGains[:before]))[(before-1)/2]
		later := slices.Max(mostGains[before:])
		earlier := min(median, leastGains[before-1])
		if gained >= flat && later < flat && earlier > 0 && later <= earlier/2 {
			return first + before + 1
		}
	}
	return 0
}

// findPeak returns the smallest group that no other can be better than, if the largest does worse, or 0.
func findPeak(goal Goal, figures []*Figure) int {
	var best, last *Figure
	peak := 0
	for i, f := range figures {
		if !f.Exists() {
			continue
		}
		last = f
		if best == nil || goal.Merit(Difference(f, best).Value) > 0 {
			best = f
			peak = i + 1
		}
	}
	mayBeBetter := func(f *Figure) bool { return f != best && TooClose(Difference(f, best)) }
	if best == nil || Difference(last, best).Value == 0 || slices.ContainsFunc(figures, mayBeBetter) {
		return 0
	}
	return peak
}

package study

import (
	"math"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// What a question may spend on [model.Lengthy] actions unless it is told otherwise. Each is about a second's work.
const (
	mostRolls = 120_000_000
	mostCases = 1_500_000
)

// fewestDefaultTrials puts a chance within about a point.
const fewestDefaultTrials = 10_000

// lengthOf adds up the lengthy actions of a scenario that is run so many times in each cell of its sweep.
func lengthOf(s *scenarios.Scenario, runs int) model.Size {
	var total model.Size
	if runs == 0 {
		return total
	}
	plays, _ := s.Plays() // the question reports a scenario that cannot be read
	for _, play := range plays {
		if action, ok := play.Action.(model.Lengthy); ok {
			size := action.Size()
			total.Rolls += size.Rolls * max(play.Repeat, 1)
			total.Cases += size.Cases * float64(max(play.Repeat, 1))
		}
	}
	if total.Rolls == 0 {
		return total
	}
	if sweep, err := s.Sweep(); err == nil && runs == 1 {
		runs = max(sweep.Cells(), 1)
	}
	return model.Size{Rolls: total.Rolls * runs, Cases: total.Cases * float64(runs)}
}

// affordableTrials returns a round number of trials that make no more than some rolls in all, at so many each.
func affordableTrials(inAll, each float64) int64 {
	most := max(inAll/max(each, 1), fewestDefaultTrials)
	unit := math.Pow10(int(math.Log10(most)))
	return int64(math.Floor(most/unit) * unit)
}

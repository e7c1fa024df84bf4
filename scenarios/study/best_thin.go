package study

import (
	"slices"
)

// In a long mission, one step's line-up moves the goal by less than the noise of a trial run, and each run plays the
// whole mission. What the game knows of the line-ups then sorts them better than trying them all would.

// mostStepsTried bounds the line-ups that are all simulated, times the steps of their mission.
const mostStepsTried = 5000

// mustThin reports whether so many line-ups are too many to simulate.
func (p *planner) mustThin(lineUps int) bool { return !p.isExact() && lineUps*p.steps > mostStepsTried }

// thinned returns, of one decision's candidates, the strongest few of each kind and any that have no kind. In case
// the goal gains by this step's failing, it adds the weakest few of all. They keep their order.
func thinned(candidates []*candidate, few int) []*candidate {
	sorted := slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.Kind == "" })
	slices.SortStableFunc(sorted, func(a, b *candidate) int { return b.Strength - a.Strength })
	stronger := map[string]int{}
	dropped := map[*candidate]bool{}
	for _, c := range sorted[:max(len(sorted)-few, 0)] {
		dropped[c] = stronger[c.Kind] >= few && c.key != ""
		stronger[c.Kind]++
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return dropped[c] })
}

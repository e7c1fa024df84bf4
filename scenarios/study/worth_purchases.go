package study

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim/stats"
)

// LeastChange is the smallest change in a goal that is worth a line.
const LeastChange = 1e-6

// Moves reports whether a result differs from the one that it is compared with by more than the noise.
func Moves(side *Result) bool {
	if side == nil || side.Difference == nil {
		return false
	}
	return max(side.Difference.Value, -side.Difference.Value) >= LeastChange && !TooClose(side.Difference)
}

// A Buy is the lever that a player does best to buy.
type Buy struct {
	*Lever
	// Unbeaten is set if the figures show that no other does better.
	Unbeaten bool
}

// PerExperience returns the change in the goal for each Experience, or nil if the lever has no price.
func (l Lever) PerExperience() *stats.Estimate {
	bought := l.Bought()
	if bought == nil || bought.Difference == nil || l.Purchase.Cost == 0 {
		return nil
	}
	d, cost := bought.Difference, float64(l.Purchase.Cost)
	return &stats.Estimate{Value: d.Value / cost, Low: d.Low / cost, High: d.High / cost}
}

// change returns what buying the lever does to the goal, or nil.
func (l Lever) change() *stats.Estimate {
	if bought := l.Bought(); bought != nil {
		return bought.Difference
	}
	return nil
}

// BestBuy returns the purchase that gains most, if any gains more than the noise.
func (s *Sensitivity) BestBuy() (Buy, bool) { return s.bestBy(Lever.change) }

// BestValue is BestBuy for each Experience, among the purchases that have a price.
func (s *Sensitivity) BestValue() (Buy, bool) { return s.bestBy(Lever.PerExperience) }

func (s *Sensitivity) bestBy(change func(Lever) *stats.Estimate) (Buy, bool) {
	var best *Lever
	for i, lever := range s.Levers {
		gains := change(lever) != nil && Moves(lever.Bought()) && s.Goal.Merit(change(lever).Value) > 0
		if gains && (best == nil || s.compareBuys(lever, *best, change) < 0) {
			best = &s.Levers[i]
		}
	}
	if best == nil {
		return Buy{}, false
	}
	isRival := func(other Lever) bool { return other.Bought() != best.Bought() && s.mayBeat(other, *best, change) }
	return Buy{Lever: best, Unbeaten: !slices.ContainsFunc(s.Levers, isRival)}, true
}

// mayBeat reports whether the figures leave it open that one purchase gains more than another.
func (s *Sensitivity) mayBeat(other, best Lever, change func(Lever) *stats.Estimate) bool {
	if change(other) == nil {
		return false
	}
	lead := differenceOf(*change(best), *change(other))
	return TooClose(&lead) || s.Goal.Merit(lead.Value) < 0
}

// compareBuys puts the larger gain first. Of equal ones a dot comes before a
// Specialty, which counts only where it applies, and then the cheaper.
func (s *Sensitivity) compareBuys(a, b Lever, change func(Lever) *stats.Estimate) int {
	return cmp.Or(
		largerFirst(s.Goal.Merit(change(a).Value), s.Goal.Merit(change(b).Value)),
		falseFirst(a.Value == "", b.Value == ""),
		a.Purchase.Cost-b.Purchase.Cost,
	)
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// InGroup returns the levers of one group: what can be bought by its gain, then the rest
// by their swing, and the minor ones last.
func (s *Sensitivity) InGroup(group LeverGroup) []Lever {
	levers := slices.DeleteFunc(slices.Clone(s.Levers), func(l Lever) bool { return l.Group != group })
	slices.SortStableFunc(levers, func(a, b Lever) int {
		if a.change() != nil && b.change() != nil {
			return s.compareBuys(a, b, Lever.change)
		}
		return cmp.Or(falseFirst(a.change() == nil, b.change() == nil), falseFirst(a.Minor, b.Minor))
	})
	return levers
}

// Taking returns the scenario with a purchase made or, if that cannot be written, why not.
func (s *Sensitivity) Taking(buy Buy) (taken *scenarios.Scenario, withheld string) {
	advice := *s.Report
	advice.advise(variant(s.base, buy.Bought().Params...).scenario())
	advice.keepVariants()
	return advice.Advised, advice.Withheld
}

package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/scenarios/study"
)

// movers returns the levers that change the goal by more than the noise.
func movers(r *study.Report) []study.Lever {
	return slices.DeleteFunc(slices.Clone(r.Levers), func(l study.Lever) bool { return !moves(l.Less) && !moves(l.More) })
}

func moves(side *study.Result) bool {
	return side != nil && side.Difference != nil && math.Abs(side.Difference.Value) >= 1e-6 && !study.TooClose(side.Difference)
}

func (v *view) worth(r *study.Report) {
	base, levers := &r.Results[0], movers(r)
	stands := value(base.Figure(r.Goal.Name))
	v.Answer = "No single step in any input moves " + subject(r.Goal) + " from " + stands + "."
	if len(levers) > 0 {
		// Someone who asks what a dot is worth is seldom about to change the rules.
		at := max(slices.IndexFunc(levers, func(l study.Lever) bool { return !strings.HasPrefix(l.Path, "rules.") }), 0)
		top, side := levers[at], levers[at].More
		if less := top.Less; !moves(side) || moves(less) && max(less.Difference.Value, -less.Difference.Value) == top.Swing() {
			side = less
		}
		v.Answer = fmt.Sprintf("%s matters most: going from %s to %s moves %s from %s to %s.", shortPath(top.Path), top.Value,
			side.Params[0].Value, subject(r.Goal), stands, value(side.Figure(r.Goal.Name)))
		if at > 0 {
			v.Answer = "House rules aside, " + v.Answer
		}
	}
	t := table{Heading: "Change in " + r.Goal.Name + strings.Replace(points(r.Goal), " ", ", in ", 1),
		Columns: []column{text("Input"), number("Now"), number("One less"), number("One more")}}
	write := func(side *study.Result) string {
		if side == nil {
			return "–"
		}
		return v.cell(r, side, func(*study.Figure) string {
			if side.Difference != nil && side.Difference.Value == 0 {
				return "0"
			}
			return change(side.Difference, r.Goal.Measure) + margin(side.Difference, r.Goal.Measure)
		})
	}
	for _, l := range levers {
		t.add(shortPath(l.Path), l.Value, write(l.Less), write(l.More))
	}
	v.add(t)
	var unclear []string
	for _, l := range r.Levers {
		if l.Swing() >= 1e-6 && !moves(l.Less) && !moves(l.More) {
			unclear = append(unclear, shortPath(l.Path))
		}
	}
	if len(unclear) > 0 {
		v.note(capital(tooClose) + ": " + strings.Join(unclear, ", ") + ".")
	}
	v.note(count(len(r.Levers)-len(levers)-len(unclear)) + " other inputs change nothing in one playable step.")
	if slices.ContainsFunc(levers, func(l study.Lever) bool { return strings.Contains(l.Value, ".") }) {
		v.note("One more of an input that is a chance is 5 points.")
	}
	v.workings("How the rolls are made now", base)
}

package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// A curve is one row's goal, by the number of participants.
type curve struct {
	*study.LimitsRow
	limits *study.Limits
	// sizes lists the numbers of participants that have a figure.
	sizes []int
}

func newCurve(r *study.Limits, row int) curve {
	// A variant's row is read against that variant's own limit and group.
	for _, v := range r.Variants {
		if row < len(v.Rows) {
			return newCurve(v, row)
		}
		row -= len(v.Rows)
	}
	c := curve{LimitsRow: &r.Rows[row], limits: r}
	for size := 1; size <= len(c.Results); size++ {
		if c.at(size).Exists() {
			c.sizes = append(c.sizes, size)
		}
	}
	return c
}

func (c curve) at(size int) *study.Figure { return c.Results[size-1].Figure(c.limits.Goal.Name) }

func (c curve) smallest() int { return c.sizes[0] }
func (c curve) largest() int  { return c.sizes[len(c.sizes)-1] }

// averageChange is the mean change for each participant, or nil if there are fewer than two figures.
func (c curve) averageChange() *stats.Estimate {
	if len(c.sizes) < 2 {
		return nil
	}
	total := study.Difference(c.at(c.largest()), c.at(c.smallest()))
	steps := float64(c.largest() - c.smallest())
	return &stats.Estimate{Value: total.Value / steps, Low: total.Low / steps, High: total.High / steps}
}

// changes lists what each participant changes, from one size of group to a larger. One that is not known is nil.
func (c curve) changes(from, to int) []*stats.Estimate {
	var changes []*stats.Estimate
	for _, result := range c.Results[from:to] {
		changes = append(changes, result.Difference)
	}
	return changes
}

// answer gives the scenario's own figure, where the goal is inside the band, and what a participant is worth.
func (c curve) answer() string {
	r := c.limits
	if len(c.sizes) == 0 {
		lack := "is playable"
		if slices.ContainsFunc(c.Results, isPlayable) {
			lack = "has a figure for " + r.Goal.Noun()
		}
		return fmt.Sprintf("No group of 1 to %d like this one %s.", len(c.Results), lack)
	}
	shown := c.largest()
	group := "a group"
	if slices.Contains(c.sizes, r.Size) {
		shown = r.Size
		group = "this group"
	}
	sentences := []string{fmt.Sprintf("With %s of %d, %s is %s", group, shown, subject(r.Goal), value(c.at(shown)))}
	if r.Band != nil {
		sentences = append(sentences, c.bandSentence())
	}
	if len(c.sizes) > 1 {
		sentences = append(sentences, c.worthSentence())
	}
	return strings.Join(sentences, ". ") + "."
}

func isPlayable(result study.Result) bool { return result.NotPlayable == "" }

var sideWords = map[study.Side]string{study.Below: "below", study.Above: "above"}

// bandSentence says where the goal enters and leaves the band, and the cap that follows.
func (c curve) bandSentence() string {
	band := bandText(c.limits)
	inside := c.Runs(study.Inside)
	onEdge := c.Runs(study.OnEdge)
	if len(inside) == 0 {
		all := groupsText([]study.Sizes{{From: c.smallest(), To: c.largest()}})
		switch {
		case len(onEdge) > 0:
			return "Whether it is inside " + band + " is too close to call for " + groupsText(onEdge)
		case len(c.Runs(study.Below)) == 0:
			return "It is above " + band + " for " + all
		case len(c.Runs(study.Above)) == 0:
			return "It is below " + band + " for " + all
		}
		return "It is never inside " + band
	}
	clauses := []string{"It is inside " + band + " for " + groupsText(inside)}
	if len(onEdge) > 0 {
		clauses = append(clauses, "too close to call for "+sizesText(onEdge))
	}
	var advice string
	if leaves := c.Leaves(); leaves > 0 {
		clauses = append(clauses, fmt.Sprintf("%s it for %d", sideWords[c.Sides[leaves-1]], leaves))
		advice = fmt.Sprintf(", so cap the group at %d (%s)", c.Cap(), value(c.at(c.Cap())))
	} else if c.To == len(c.Results) {
		advice = fmt.Sprintf(", so no cap is needed up to %d", c.To)
	}
	return model.JoinWords(clauses, "and") + advice
}

func groupsText(runs []study.Sizes) string {
	if len(runs) == 1 && runs[0].From == runs[0].To {
		return "a group of " + sizesText(runs)
	}
	return "groups of " + sizesText(runs)
}

func sizesText(runs []study.Sizes) string {
	var texts []string
	for _, run := range runs {
		text := count(run.From)
		if run.To > run.From {
			text += " to " + count(run.To)
		}
		texts = append(texts, text)
	}
	return model.JoinWords(texts, "or")
}

// worthSentence gives the bend if there is one, and what each participant changes.
func (c curve) worthSentence() string {
	goal := c.limits.Goal
	if c.Flattens > 0 && c.Peak == 0 {
		before := changesText(c.changes(c.smallest(), c.Flattens), goal) + points(goal)
		after := changesText(c.changes(c.Flattens, c.largest()), goal)
		return fmt.Sprintf("It levels off after %d: each participant changes it by %s until then, and by %s later",
			c.Flattens, before, after)
	}
	var sentence string
	changes := c.changes(c.smallest(), c.largest())
	switch {
	case slices.Contains(changes, nil) || slices.ContainsFunc(changes, study.TooClose):
		sentence = fmt.Sprintf("It is %s with %d and %s with %d",
			value(c.at(c.smallest())), c.smallest(), value(c.at(c.largest())), c.largest())
	case changesText(changes, goal) == "0":
		sentence = fmt.Sprintf("From %d to %d, the size of the group makes no difference", c.smallest(), c.largest())
	default:
		sentence = "Each extra participant changes it by " + changesText(changes, goal) + points(goal)
	}
	if c.Peak > 0 {
		sentence += fmt.Sprintf(", and it is best with %d", c.Peak)
	}
	return sentence
}

// changesText gives the least and the most of some changes.
func changesText(changes []*stats.Estimate, goal study.Goal) string {
	byValue := func(a, b *stats.Estimate) int { return cmp.Compare(a.Value, b.Value) }
	least := slices.MinFunc(changes, byValue)
	most := slices.MaxFunc(changes, byValue)
	ends := slices.Compact([]string{change(least, goal.Measure), change(most, goal.Measure)})
	if most.Value < 0 {
		slices.Reverse(ends) // the smaller loss comes first
	}
	return strings.Join(ends, " to ")
}

// sideBySideAnswer compares the rows at the scenario's own size.
func sideBySideAnswer(r *study.Limits) string {
	size := ownSize(r)
	var playable []curve
	sides := map[study.Side]int{}
	for i := range r.Rows {
		if c := newCurve(r, i); c.at(size).Exists() {
			playable = append(playable, c)
			sides[c.Sides[size-1]]++
		}
	}
	group := "With " + model.Plural(size, "participant", "participants")
	if changed := changedInAllRows(r); changed != "" {
		group += " (" + changed + ")"
	}
	if unplayableAt(r, size) == len(r.Rows) {
		return fmt.Sprintf("%s, no %s can be fielded.", group, r.SideBySide)
	}
	if len(playable) == 0 {
		return fmt.Sprintf("%s, no %s has a figure for %s.", group, r.SideBySide, r.Goal.Noun())
	}
	slices.SortStableFunc(playable, func(a, b curve) int { return cmp.Compare(a.at(size).Value, b.at(size).Value) })
	lowest := firstAhead(playable, size)
	slices.Reverse(playable)
	highest := firstAhead(playable, size)
	answer := fmt.Sprintf("%s, %s runs from %s to %s", group, r.Goal.Noun(), lowest, highest)
	if lowest == highest {
		answer = fmt.Sprintf("%s, %s is %s", group, r.Goal.Noun(), lowest)
	}
	var counts []string
	if n := sides[study.Inside]; n > 0 {
		counts = append(counts, model.Plural(n, "is", "are")+" inside "+bandText(r))
	} else if r.Band != nil && sides[study.OnEdge] == 0 {
		counts = append(counts, "none is inside "+bandText(r))
	}
	if n := sides[study.OnEdge]; n > 0 {
		counts = append(counts, model.Plural(n, "is", "are")+" too close to an end of the band to call")
	}
	if n := unplayableAt(r, size); n > 0 {
		counts = append(counts, count(n)+" cannot be fielded")
	}
	if len(counts) > 0 {
		answer += fmt.Sprintf(". Of the %d %ss, %s", len(r.Rows), r.SideBySide, model.JoinWords(counts, "and"))
	}
	return answer + "."
}

// changedInAllRows names the helpers and the opponent of rows that are side by side, if flags gave them.
func changedInAllRows(r *study.Limits) string {
	row := r.Rows[0]
	if !row.Changed {
		return ""
	}
	row.Action = ""
	return row.Name()
}

func unplayableAt(r *study.Limits, size int) int {
	unplayable := 0
	for _, row := range r.Rows {
		if row.Results[size-1].NotPlayable != "" {
			unplayable++
		}
	}
	return unplayable
}

// firstAhead gives the first curve's figure, and whose it is unless another is within the noise.
func firstAhead(sorted []curve, size int) string {
	first := sorted[0].at(size)
	var names []string
	for i, c := range sorted {
		d := study.Difference(first, c.at(size))
		if i > 0 && study.TooClose(d) {
			return brief(first)
		}
		if d.Value == 0 {
			names = append(names, c.Name())
		}
	}
	if len(names) > 2 {
		return fmt.Sprintf("%s (%d %ss)", brief(first), len(names), sorted[0].limits.SideBySide)
	}
	slices.Sort(names)
	return brief(first) + " (" + model.JoinWords(names, "and") + ")"
}

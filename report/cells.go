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

// cells lays out the limits that drawn cells show.
func (l *Layout) cells(r *study.Limits) {
	l.Answer = cellsAnswer(r)
	sets := r.Cells.Sets
	if len(sets) > 1 {
		l.Add(verdicts(r))
	}
	for i := range sets {
		if r.SideBySide == "" {
			l.Add(cellsBySize(r, &sets[i]))
		} else {
			l.cellsSideBySide(r, &sets[i])
		}
	}
	l.cellsNotes(r)
}

// setName says which variant and opponent a set has. It is empty if there is no choice of either.
func setName(set *study.CellSet) string {
	if set.Opponent == "" {
		return set.Variant
	}
	return strings.TrimSpace(set.Variant + " against " + set.Opponent)
}

// ofSet puts a set's name before a heading.
func ofSet(set *study.CellSet, heading string) string {
	if name := setName(set); name != "" {
		return model.Capital(name) + ": " + heading
	}
	return model.Capital(heading)
}

// wholePercent writes a share of the cells, or one cell's chance.
func wholePercent(x float64) string {
	return rough(&study.Figure{Estimate: stats.Estimate{Value: x, Low: x, High: x}})
}

// spreadText writes the tenth and the ninetieth percentile.
func spreadText(s *study.Spread) string {
	if s.Fielded == 0 {
		return "×"
	}
	low := wholePercent(s.P10)
	high := wholePercent(s.P90)
	if low == high {
		return low
	}
	return strings.TrimSuffix(low, "%") + "–" + high
}

// meanText writes the mean over the cells in one of the ways to write a figure.
func meanText(r *study.Limits, result *study.Result, write func(*study.Figure) string) string {
	if result.NotPlayable != "" {
		return "×"
	}
	return write(result.Figure(r.Goal.Name))
}

func withMargin(f *study.Figure) string { return value(f) + margin(&f.Estimate, false) }

// cellsInterval is the interval of a mean over cells, in which no trial was "never seen".
func cellsInterval(f *study.Figure) string {
	if !f.Exists() || f.Low == f.High {
		return ""
	}
	return span(f.Estimate, 100, chancePlaces(f.Estimate)) + "%"
}

// cellsBySize has all that is known of a set's one action.
func cellsBySize(r *study.Limits, set *study.CellSet) Table {
	t := Table{
		Heading: ofSet(set, r.Goal.Noun()+" by participants, over "+cellsText(r)),
		Columns: []Column{
			number("Group"), number("Mean"), intervals(), number("Change"), number("Spread"),
			number("In band"), number("Cannot field"),
		},
	}
	results := set.Rows[0].Results
	for i := range results {
		result := &results[i]
		s := result.Spread
		t.Add(count(i+1), meanText(r, result, value), cellsInterval(result.Figure(r.Goal.Name)),
			change(result.Difference, false), spreadText(s), wholePercent(s.InBand.Value),
			wholePercent(s.CannotField.Value))
	}
	return t
}

func cellsText(r *study.Limits) string {
	if r.Cells.Count == 1 {
		return "1 cell"
	}
	return count(r.Cells.Count) + " cells"
}

// cellsSideBySide adds the tables of a set that has several actions.
func (l *Layout) cellsSideBySide(r *study.Limits, set *study.CellSet) {
	grid := func(heading string, write func(*study.Result) string) {
		t := bySizes(ofSet(set, heading+", by participants"), r.SideBySide, r.Cells.Most)
		for _, row := range set.Rows {
			texts := []string{row.Action}
			for i := range row.Results {
				texts = append(texts, write(&row.Results[i]))
			}
			t.Add(texts...)
		}
		l.Add(t)
	}
	l.Add(actionsAtLimit(r, set))
	grid("mean "+r.Goal.Noun(), func(result *study.Result) string { return meanText(r, result, rough) })
	grid("spread between cells in percent", func(result *study.Result) string {
		return strings.TrimSuffix(spreadText(result.Spread), "%")
	})
	grid("cells inside "+bandText(r), func(result *study.Result) string {
		return wholePercent(result.Spread.InBand.Value)
	})
	grid("cells that cannot field it", func(result *study.Result) string {
		return wholePercent(result.Spread.CannotField.Value)
	})
}

// bySizes returns a table with no rows yet, and a column for each number of participants.
func bySizes(heading, rows string, most int) Table {
	t := Table{Heading: heading, Columns: []Column{text(rows)}, Frozen: 1}
	for size := 1; size <= most; size++ {
		t.Columns = append(t.Columns, number(count(size)))
	}
	return t
}

// actionsAtLimit compares a set's actions at the limit, and gives each one's own cap and penalty.
func actionsAtLimit(r *study.Limits, set *study.CellSet) Table {
	heading := fmt.Sprintf("each %s with %d, and what keeps most cells in band", r.SideBySide, set.Judged)
	t := Table{
		Heading: ofSet(set, heading),
		Columns: []Column{
			text(r.SideBySide), number("Mean"), text("Outlier"), text("Limit"), number("Best cap"),
			number("Or penalty"),
		},
	}
	for _, row := range set.Rows {
		t.Add(row.Action, meanText(r, &row.Results[set.Judged-1], withMargin), outOfLineText(row),
			verdictWord(row.Advice, set.Limit), capText(row.Advice), penaltyText(row.Advice))
	}
	return t
}

var outOfLineWords = map[study.Side]string{study.Above: "high", study.Below: "low"}

func outOfLineText(row study.CellRow) string {
	words := outOfLineWords[row.OutOfLine]
	if row.HardToField {
		return strings.TrimPrefix(words+", rare", ", ")
	}
	return words
}

// verdicts sets the caps of all the sets side by side.
func verdicts(r *study.Limits) Table {
	t := Table{
		Heading: "Where to set the limit, to keep cells inside " + bandText(r),
		Columns: []Column{
			text(""), number("Limit"), text("Verdict"), number("Best cap"), text("As good"), number("Or penalty"),
		},
	}
	for i := range r.Cells.Sets {
		set := &r.Cells.Sets[i]
		a := set.Advice
		limit := count(set.Limit)
		if set.Limit <= len(a.InBand) {
			limit += " (" + wholePercent(a.InBand[set.Limit-1].Value) + ")"
		}
		t.Add(setName(set), limit, verdictWord(a, set.Limit), capText(a), sizesText(runsOf(a.AsGood)), penaltyText(a))
	}
	return t
}

// runsOf joins rising sizes into runs.
func runsOf(sizes []int) []study.Sizes {
	var runs []study.Sizes
	for _, size := range sizes {
		if last := len(runs) - 1; last >= 0 && runs[last].To == size-1 {
			runs[last].To = size
		} else {
			runs = append(runs, study.Sizes{From: size, To: size})
		}
	}
	return runs
}

func capText(a study.CellAdvice) string {
	if a.Cap == 0 {
		return "–"
	}
	return fmt.Sprintf("%d (%s)", a.Cap, wholePercent(a.InBand[a.Cap-1].Value))
}

// penaltyText is empty if no group over the limit was tried.
func penaltyText(a study.CellAdvice) string {
	if len(a.Crowds) == 0 {
		return ""
	}
	share := a.Crowds[a.CrowdPenalty].Value
	switch {
	case share == 0:
		return "–"
	case a.CrowdPenalty == 0:
		return "none (" + wholePercent(share) + ")"
	}
	return count(-a.CrowdPenalty) + " (" + wholePercent(share) + ")"
}

func (l *Layout) cellsNotes(r *study.Limits) {
	l.Note(r.Notes...)
	l.Note("The mean and the spread (tenth to ninetieth percentile) are over the cells that can field it, " +
		"and × marks that none can. Shares are of all the cells. " + marginsText(r))
	if r.SideBySide != "" || len(r.Cells.Sets) > 1 {
		l.Note("In brackets is the share of cells inside the band. A penalty's is averaged over the sizes " +
			"above the limit. The limit holds unless the best cap is clearly better.")
	}
	if len(r.Cells.Sets) > 1 {
		l.Note(`"As good" lists the caps that are not clearly worse than the best.`)
	}
	if r.SideBySide != "" {
		const format = "A %s is high or low if its mean's whole interval is over %.0f points from the median, " +
			"and rare if the share that cannot field it is as far above the median."
		l.Note(fmt.Sprintf(format, r.SideBySide, 100*study.OutOfLineBy))
	} else {
		l.Note("Each change is from one fewer, cell by cell, among the cells that can field it at both sizes.")
	}
	for i := range r.Cells.Sets {
		set := &r.Cells.Sets[i]
		if set.Penalty > 0 && set.Limit < r.Cells.Most {
			const format = "groups of more than %d have the crowd penalty of %s already."
			l.Note(ofSet(set, fmt.Sprintf(format, set.Limit, count(-set.Penalty))))
		}
		l.noteLeftOut(set.LeftOut, r.Terms)
		for _, row := range set.Rows {
			l.noteWhyNotFielded(row, set.Judged, r.SideBySide == "")
		}
	}
}

// noteLeftOut names the actions that do not fit the scenario, with the first one's reason.
func (l *Layout) noteLeftOut(rows []study.CellRow, terms model.Terms) {
	if len(rows) == 0 {
		return
	}
	var names []string
	for _, row := range rows {
		names = append(names, row.Action)
	}
	l.Note(fmt.Sprintf("Left out, since the scenario lacks something that they need: %s. For %s, %s. "+
		"An opponent with a pool, as %s gives, suits them all.",
		model.JoinWords(names, "and"), names[0], rows[0].Results[0].NotPlayable, terms.Option("opponents")))
}

// noteWhyNotFielded gives the commonest reason at one size or, if smallerToo, at the nearest that has one.
func (l *Layout) noteWhyNotFielded(row study.CellRow, size int, smallerToo bool) {
	for smallerToo && size > 1 && row.Results[size-1].Spread.Reason == "" {
		size--
	}
	if reason := row.Results[size-1].Spread.Reason; reason != "" {
		l.Note(fmt.Sprintf("The commonest reason why a cell of %d cannot field %s: %s.",
			size, cmp.Or(row.Action, "it"), strings.TrimSuffix(reason, ".")))
	}
}

// marginsText says how far the shares may be from those of all possible cells.
func marginsText(r *study.Limits) string {
	var widths []float64
	for i := range r.Results {
		s := r.Results[i].Spread
		widths = append(widths, halfWidth(s.InBand), halfWidth(s.CannotField))
	}
	return "Their 95% intervals reach up to " + fixed(roundUp(100*slices.Max(widths), 0), 0) + " points to each side."
}

// limitsFooter says how the figures were found, and of how many cells if any were drawn.
func limitsFooter(r *study.Limits) string {
	if r.Cells == nil {
		return method(r.Report, r.Results)
	}
	found := "solved exactly"
	if r.Cells.TrialsEach > 0 {
		found = "simulated with " + count(r.Cells.TrialsEach) + " trials at each size"
	}
	return fmt.Sprintf("Drawn: %s, seed %d, each %s.", cellsText(r), r.Seed, found)
}

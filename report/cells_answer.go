package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// The verdicts on the rules' own limit.
const (
	limitHolds   = "holds"
	limitTooLow  = "too low"
	limitTooHigh = "too high"
	limitUntried = "not tried"
	limitUnclear = "no verdict"
)

func verdictWord(a study.CellAdvice, limit int) string {
	switch {
	case limit > len(a.InBand):
		return limitUntried
	case a.Gain == nil:
		return limitUnclear
	case !a.BeatsLimit():
		return limitHolds
	case a.Cap > limit:
		return limitTooLow
	}
	return limitTooHigh
}

// cellsAnswer gives the verdict on the limit, and then the odds there.
func cellsAnswer(r *study.Limits) string {
	if len(r.Cells.Sets) > 1 {
		return setsAnswer(r)
	}
	set := &r.Cells.Sets[0]
	sentences := []string{verdictSentence(r, set), penaltySentence(set)}
	if len(set.Rows) == 1 {
		sentences = append(sentences, oddsSentence(r, set))
	} else if set.Compares() {
		sentences = append(sentences, outOfLineSentence(r, set))
	}
	return joinSentences(sentences)
}

func joinSentences(sentences []string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), ". ") + "."
}

func verdictSentence(r *study.Limits, set *study.CellSet) string {
	a := set.Advice
	inside := subject(r.Goal) + " inside " + bandText(r)
	if set.Opponent != "" {
		inside += " against " + set.Opponent
	}
	if a.Cap == 0 {
		return fmt.Sprintf("No cap helps: at no size from 1 to %d is %s for any cell", len(a.InBand), inside)
	}
	keeps := func(size int) string {
		text := fmt.Sprintf("keeps %s for %s of cells", inside, wholePercent(a.InBand[size-1].Value))
		if r.SideBySide != "" {
			text += averagedOver(r, set)
		}
		return text
	}
	best := wholePercent(a.InBand[a.Cap-1].Value)
	switch verdict := verdictWord(a, set.Limit); verdict {
	case limitUntried:
		return fmt.Sprintf("The limit of %d was not tried. Up to %d, the best cap is %d, which %s",
			set.Limit, len(a.InBand), a.Cap, keeps(a.Cap))
	case limitUnclear:
		return fmt.Sprintf("One cell is too few to judge the limit of %d by %s", set.Limit, subject(r.Goal))
	case limitHolds:
		rival := fmt.Sprintf("no other cap up to %d keeps more", len(a.InBand))
		if a.Cap != set.Limit {
			rival = fmt.Sprintf("the best cap, %d with %s, is not clearly better", a.Cap, best)
		}
		return fmt.Sprintf("The limit of %d holds: it %s, and %s", set.Limit, keeps(set.Limit), rival)
	default:
		return fmt.Sprintf("The limit of %d is %s: it %s, and a cap of %d does so for %s (%s%s points)",
			set.Limit, verdict, keeps(set.Limit), a.Cap, best, change(a.Gain, false), margin(a.Gain, false))
	}
}

// averagedOver says how many actions a set's shares are for.
func averagedOver(r *study.Limits, set *study.CellSet) string {
	if len(set.LeftOut) == 0 {
		return ", averaged over the " + r.SideBySide + "s"
	}
	return fmt.Sprintf(", in the %d of %d %ss that fit the scenario",
		len(set.Rows), len(set.Rows)+len(set.LeftOut), r.SideBySide)
}

// penaltySentence says which crowd penalty is best for the groups over the limit, if any were tried.
func penaltySentence(set *study.CellSet) string {
	a := set.Advice
	if len(a.Crowds) == 0 || a.CrowdGain == nil || a.Cap == 0 && !a.BeatsPenalty() {
		return ""
	}
	crowds := "For " + groupsText([]study.Sizes{{From: set.Limit + 1, To: len(a.InBand)}})
	inside := fmt.Sprintf("keeps the most of these cells inside (%s, up from %s)",
		wholePercent(a.Crowds[a.CrowdPenalty].Value), wholePercent(a.OwnCrowds.Value))
	switch {
	case a.BeatsPenalty() && a.CrowdPenalty == 0:
		return crowds + ", dropping the crowd penalty " + inside
	case a.BeatsPenalty():
		return crowds + ", a crowd penalty of " + count(-a.CrowdPenalty) + " " + inside
	case set.Penalty > 0:
		return fmt.Sprintf("%s, no crowd penalty is clearly better than the rules' %s", crowds, count(-set.Penalty))
	}
	return crowds + ", no crowd penalty clearly helps"
}

// oddsSentence gives the figures of a set's one action, at the limit.
func oddsSentence(r *study.Limits, set *study.CellSet) string {
	row := set.Rows[0]
	result := &row.Results[set.Judged-1]
	s := result.Spread
	action := cmp.Or(row.Action, "it")
	if s.Fielded == 0 {
		return fmt.Sprintf("No cell of %d can field %s", set.Judged, action)
	}
	sentence := fmt.Sprintf("With %d, the chance averages %s, with a spread between cells of %s",
		set.Judged, value(result.Figure(r.Goal.Name)), spreadText(s))
	if s.CannotField.Value > 0 {
		sentence += fmt.Sprintf(", and %s cannot field %s", wholePercent(s.CannotField.Value), action)
	}
	return sentence
}

// outOfLineSentence names the actions that are out of line with the rest.
func outOfLineSentence(r *study.Limits, set *study.CellSet) string {
	var high, low, rare []string
	fielded := false
	for _, row := range set.Rows {
		result := &row.Results[set.Judged-1]
		fielded = fielded || result.NotPlayable == ""
		named := row.Action + " (" + meanText(r, result, rough) + ")"
		switch row.OutOfLine {
		case study.Above:
			high = append(high, named)
		case study.Below:
			low = append(low, named)
		}
		if row.HardToField {
			rare = append(rare, row.Action+" ("+wholePercent(result.Spread.CannotField.Value)+")")
		}
	}
	if !fielded {
		return fmt.Sprintf("No cell of %d can field any %s", set.Judged, r.SideBySide)
	}
	var clauses []string
	if len(high) > 0 {
		clauses = append(clauses, "far above it: "+model.JoinWords(high, "and"))
	}
	if len(low) > 0 {
		clauses = append(clauses, "far below it: "+model.JoinWords(low, "and"))
	}
	if len(rare) > 0 {
		clauses = append(clauses, "many cells cannot field "+model.JoinWords(rare, "and"))
	}
	sentence := fmt.Sprintf("With %d, the median %s averages %s", set.Judged, r.SideBySide, wholePercent(set.Median))
	if len(clauses) == 0 {
		return sentence + ", and none is clearly out of line"
	}
	for _, clause := range clauses {
		sentence += ". " + model.Capital(clause)
	}
	return sentence
}

// setsAnswer gives the verdict for each variant and opponent.
func setsAnswer(r *study.Limits) string {
	const mostNamed = 6
	sets := r.Cells.Sets
	measure := "Each limit is judged by the share of cells where " + subject(r.Goal) + " is inside " + bandText(r)
	if r.SideBySide != "" {
		measure += averagedOver(r, &sets[0])
	}
	sentences := []string{measure}
	for i := range sets[:min(len(sets), mostNamed)] {
		sentences = append(sentences, ofSet(&sets[i], shortVerdict(&sets[i])))
	}
	if len(sets) > mostNamed {
		sentences = append(sentences, "The table has "+count(len(sets)-mostNamed)+" more")
	}
	return joinSentences(sentences)
}

func shortVerdict(set *study.CellSet) string {
	a := set.Advice
	verdict := verdictWord(a, set.Limit)
	switch {
	case a.Cap == 0:
		return "no cell is ever inside"
	case verdict == limitUntried || verdict == limitUnclear:
		return "the best cap tried is " + capText(a)
	}
	share := wholePercent(a.InBand[set.Limit-1].Value)
	if verdict == limitHolds {
		return fmt.Sprintf("%d holds (%s)", set.Limit, share)
	}
	return fmt.Sprintf("%d is %s (%s), and the best cap is %s", set.Limit, verdict, share, capText(a))
}

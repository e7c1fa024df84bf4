package report

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

func allCells(a *study.Audit) int {
	cells := 0
	for _, s := range a.Scenarios {
		cells += s.Cells
	}
	return cells
}

func auditAnswer(a *study.Audit) string {
	extent := howMany(allCells(a), "cell") + " of " + howMany(len(a.Scenarios), "scenario")
	var sentences []string
	if a.Options.Against != nil {
		sentences = changeSentences(a, extent)
	}
	switch {
	case a.Record == nil:
	case a.Options.Against == nil:
		sentences = append(sentences, "Recorded every result in "+extent+".")
	default:
		sentences = append(sentences, "The figures are now recorded in "+a.Options.RecordName+".")
	}
	failed, all := 0, 0
	for _, v := range expecting(a) {
		failed += failures(v)
		all += len(v.Checks)
	}
	if all > 0 {
		sentences = append(sentences, tally(failed, all))
	}
	return strings.Join(sentences, " ")
}

func changeSentences(a *study.Audit, extent string) []string {
	kinds := map[study.ChangeKind]int{}
	for _, c := range a.Changes {
		kinds[c.Kind]++
	}
	past := "moved by more than " + toleranceWords(a.Options.Tolerance)
	var sentences []string
	switch {
	case kinds[study.Moved] > 0:
		cells := 0
		for _, n := range movedCells(a) {
			cells += n
		}
		if cells < allCells(a) {
			extent = count(cells) + " of the " + extent
		}
		sentences = append(sentences, howMany(kinds[study.Moved], "figure")+" "+past+", in "+extent+".")
	case len(a.Scenarios) == 0:
	case len(inDoubt(a)) > 0:
		sentences = append(sentences, "No figure clearly "+past+", in "+extent+".")
	default:
		sentences = append(sentences, "No figure "+past+", in "+extent+".")
	}
	var others []string
	for _, words := range otherChanges {
		if n := kinds[words.kind]; n > 0 {
			others = append(others, howMany(n, words.noun)+" "+words.verb)
		}
	}
	if len(others) == 0 {
		return sentences
	}
	other := model.JoinWords(others, "and") + "."
	// The first sentence says why the check failed.
	if kinds[study.Moved] == 0 {
		return append([]string{other}, sentences...)
	}
	return append(sentences, other)
}

// inDoubt lists the scenarios in which noise could hide a move.
func inDoubt(a *study.Audit) []string {
	var keys []string
	for _, s := range a.Scenarios {
		if s.InDoubt {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

func toleranceWords(t study.Tolerance) string {
	points := strings.TrimSuffix(amount(float64(t), false), "%")
	if points == "1" {
		return "1 point"
	}
	return points + " points"
}

// howMany is a number and a noun that takes an s.
func howMany(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

func auditNotes(a *study.Audit) []string {
	var notes []string
	if keys := inDoubt(a); len(keys) > 0 {
		notes = append(notes, "In "+keys[0]+andMore(len(keys)-1)+", the trials cannot tell whether some figures are "+
			"within the tolerance. That is no failure. A record with more --trials tells more.")
	}
	for _, override := range a.Set {
		skipped := 0
		for _, s := range a.Scenarios {
			if slices.Contains(s.Skipped, override) {
				skipped++
			}
		}
		note := "The figures are with --set " + override
		if skipped > 0 {
			note += ", which did not apply to " + howMany(skipped, "scenario")
		}
		notes = append(notes, note+".")
	}
	if slices.ContainsFunc(a.Changes, func(c study.Change) bool { return c.Move != nil && !c.Move.IsChance() }) {
		notes = append(notes, "A measure's move is ranked as a share of its size, and counts past "+
			a.Options.Tolerance.String()+". Its size is the largest of 1, its mean and twice its standard deviation.")
	}
	if a.Record == nil && slices.ContainsFunc(a.Changes, study.Change.Fails) {
		notes = append(notes, "If these changes are meant, accept them with --record.")
	}
	for _, s := range a.Scenarios {
		if a.Options.Against == nil && s.NotPlayable > 0 {
			notes = append(notes, s.Key+" has "+howMany(s.NotPlayable, "cell")+" recorded as not playable.")
		}
	}
	return notes
}

func auditFooter(a *study.Audit) string {
	simulated := 0
	for _, s := range a.Scenarios {
		if s.Simulated {
			simulated++
		}
	}
	footer := "Solved exactly."
	if simulated > 0 {
		footer = "Simulated: " + count(simulated) + " of " + howMany(len(a.Scenarios), "scenario") + "."
	}
	isNoisy := func(c study.Change) bool { return c.Move != nil && c.Move.Difference.Low < c.Move.Difference.High }
	if slices.ContainsFunc(a.Changes, isNoisy) {
		footer += " The margins of simulated figures are 99.9999%."
	}
	return footer
}

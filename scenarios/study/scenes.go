package study

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/narrate"
)

// worthTelling returns the results and other state whose changes a story mentions.
func worthTelling(sheet *model.Sheet, mission bool) map[sim.Var]model.Result {
	told := map[sim.Var]model.Result{}
	for v, label := range sheet.Told {
		told[v] = model.Result{Short: label, Measure: true}
	}
	for _, r := range sheet.Results {
		if r.Series == "" && r.Role != model.Total && (r.Role != model.Progress || r.Key == "failed") {
			told[r.Var] = r
		}
	}
	for _, c := range sheet.Carried() {
		if c.Label != "" && (mission || c.Told) {
			told[c.Var] = c.Result()
		}
	}
	return told
}

// A change is a result taking a value in a story.
type change struct {
	model.Result
	from, to int
}

// isFinalOutcome reports whether the result is an outcome of the whole scenario.
func (c change) isFinalOutcome() bool { return c.Role == model.Outcome && c.Step == "" }

// A sceneWriter turns a trial's lines into headings, rolls, and between them what came of the rolls.
type sceneWriter struct {
	told   map[sim.Var]model.Result
	scenes []Scene
	// meaning, events and changes are what has come of the latest roll so far.
	meaning string
	events  []string
	changes []change
	// rolled is set if there has been a roll since the latest heading. Since then, the chances in settled were told.
	rolled  bool
	settled map[sim.Var]bool
}

// closingHeading stands over a mission's outcomes.
const closingHeading = "in the end"

func scenes(lines []narrate.Line, told map[sim.Var]model.Result) []Scene {
	w := sceneWriter{told: told, settled: map[sim.Var]bool{}}
	closing := false
	for _, line := range lines {
		if !closing && (change{Result: told[line.Var]}).isFinalOutcome() {
			closing = true
			w.add(narrate.Line{Heading: closingHeading})
		}
		w.add(line)
	}
	w.flush()
	return w.scenes
}

func (w *sceneWriter) add(line narrate.Line) {
	if line.Heading == "" && line.Roll.Dice == nil {
		w.addChange(line)
		return
	}
	w.flush()
	w.scenes = append(w.scenes, sceneOf(line))
	w.meaning = line.Meaning
	w.rolled = line.Heading == ""
	if !w.rolled {
		clear(w.settled)
	}
}

func (w *sceneWriter) addChange(line narrate.Line) {
	r, ok := w.told[line.Var]
	if !ok || line.To == sim.Absent {
		return
	}
	c := change{Result: r, from: line.From, to: line.To}
	if event := c.event(); event != "" {
		w.events = append(w.events, event)
	}
	// Before its first roll, an action only gives its results their first values, unless it cannot begin.
	isOpening := !w.rolled && (line.Constant || c.to == 0) && r.Role != model.Left && !c.isFinalOutcome()
	if isOpening || w.settled[line.Var] && c.to == c.from {
		return
	}
	w.changes = withChange(w.changes, c)
}

// flush adds the scene for what has come of the latest roll.
func (w *sceneWriter) flush() {
	var words []string
	if w.meaning != "" {
		words = append(words, w.meaning)
	}
	scene := Scene{Events: w.events}
	for _, clause := range slices.Compact(append(words, clauses(w.changes)...)) {
		scene.Sentences = append(scene.Sentences, model.Capital(clause)+".")
	}
	if scene.Events != nil || scene.Sentences != nil {
		w.scenes = append(w.scenes, scene)
	}
	for i, c := range w.changes {
		if !c.Measure && isNews(w.changes, i) {
			w.settled[c.Var] = true
		}
	}
	w.meaning = ""
	w.events = nil
	w.changes = nil
}

// sceneOf returns the scene for a heading or a roll.
func sceneOf(line narrate.Line) Scene {
	switch {
	case line.Heading != "" && line.Rounds > 1:
		return Scene{Heading: fmt.Sprintf("%s, %d of at most %d", line.Heading, line.Round, line.Rounds)}
	case line.Heading != "" && line.Rounds == 0 && line.Round > 0:
		return Scene{Heading: fmt.Sprintf("%s %d", line.Heading, line.Round)}
	case line.Heading != "":
		return Scene{Heading: line.Heading}
	}
	roll := line.Roll
	return Scene{Who: roll.Who, For: roll.For, Dice: roll.Dice.Name(), Faces: line.Faces, Outcome: line.Outcome}
}

// event writes a change by its result's name, if it is worth recording.
func (c change) event() string {
	switch {
	case c.Name == "" || c.to == c.from || !c.Measure && c.to == 0:
		return ""
	case !c.Measure:
		return c.Name
	case c.Role == model.Left:
		return c.Name + " " + model.Number(c.from) + " → " + model.Number(c.to)
	}
	return c.Name + " = " + model.Number(c.to)
}

// withChange adds a change, or joins it to an earlier one of the same result.
func withChange(changes []change, c change) []change {
	i := slices.IndexFunc(changes, func(earlier change) bool { return earlier.Result == c.Result })
	if i < 0 {
		return append(changes, c)
	}
	changes[i].to = c.to
	return changes
}

// clauses tells some changes: first what happens, and then the figures.
func clauses(changes []change) []string {
	var happenings, figures []string
	for i, c := range changes {
		switch {
		case c.Measure && c.to != c.from:
			figures = append(figures, c.words())
		case !c.Measure && isNews(changes, i):
			happenings = append(happenings, c.words())
		}
	}
	return append(happenings, figures...)
}

func (c change) words() string {
	switch {
	case c.Measure && c.Role == model.Left:
		return c.Label + ": " + model.Number(c.from) + " → " + model.Number(c.to)
	case c.Measure:
		return c.TitleInStep() + ": " + model.Number(c.to)
	case c.to == 0:
		return c.DoesNotHappen()
	case c.Step != "" && c.Key == "failed" && c.Role == model.Outcome:
		return cmp.Or(c.Label, "the step "+model.Spaced(c.Step)+" fails")
	}
	return c.Happens()
}

// isNews reports whether the chance at a place among some changes needs a sentence of its own.
func isNews(changes []change, place int) bool {
	c := changes[place]
	isRival := func(other change) bool {
		return !other.Measure && other.Role == c.Role && other.Step == c.Step && other.Member == c.Member
	}
	happens := func(other change) bool { return isRival(other) && other.to != 0 }
	switch {
	case c.isFinalOutcome():
		return true
	case c.Role == model.Progress:
		return false // the step's own results say it, and a later round may make a failure good
	case c.to != 0 && c.Role == model.Left:
		return c.to != c.from
	case c.to != 0:
		// An exceptional success need not be told as a success too.
		return !slices.ContainsFunc(changes, func(other change) bool { return happens(other) && other.PartOf == c.Key })
	case c.Role != model.OfAction || c.PartOf != "" || c.Risk != 0:
		return false
	case c.Headline || c.Decides:
		return true
	}
	// Of all that did not happen only the first is told, and only if nothing else did.
	return !slices.ContainsFunc(changes, happens) && slices.IndexFunc(changes, isRival) == place
}

package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// Solution shows the value of an input that comes nearest to a target, among its neighbours.
var Solution = View[study.SolveOptions, *study.Solution]{
	Question: study.SolveQuestion,
	LayOut:   (*Layout).solution,
	Draw:     drawSolution,
	Advise:   solutionAdvice,
	JSON:     solutionJSON,
	Footer: func(s *study.Solution) string {
		var near []study.Result
		for _, i := range s.Near {
			near = append(near, s.Results[i])
		}
		return method(s.Report, near)
	},
}

// mostInHeadline is how many changed inputs a headline names.
const mostInHeadline = 3

// settingsInWords writes the values of some inputs of one step: "the opponent's Wits at 4 and Athletics at 3".
func settingsInWords(r *study.Report, params []study.Param) string {
	parts := make([]string, len(params))
	lastOwner := ""
	for i, p := range params {
		label := r.InputLabel(p.Path)
		step, rest, inStep := strings.Cut(label, ": ")
		inStep = inStep && strings.HasPrefix(p.Path, "steps.")
		if inStep {
			label = rest
		}
		owner, what, owned := strings.Cut(label, "'s ")
		if owned && owner == lastOwner {
			label = what
		}
		lastOwner = owner
		parts[i] = label + " at " + trueMinus(r.ValueLabel(p))
		if inStep && i == len(params)-1 {
			parts[i] += " in " + step
		}
	}
	return model.JoinWords(parts, "and")
}

// directions returns the words for a move up and a move down.
func directions(whole *study.WholeOpposition) (up, down string) {
	if whole.Penalty != "" {
		return "harder", "easier"
	}
	if whole.Difficulties {
		return "higher", "lower"
	}
	return "stronger", "weaker"
}

// shiftInWords is like "2 dice stronger", or for difficulties "2 points higher".
func shiftInWords(by int, whole *study.WholeOpposition) string {
	up, down := directions(whole)
	switch {
	case by > 0:
		return model.Plural(by, whole.Unit.One, whole.Unit.Many) + " " + up
	case by < 0:
		return model.Plural(-by, whole.Unit.One, whole.Unit.Many) + " " + down
	}
	return "as it stands"
}

// namesItsChanges reports whether the headline has room for all that the answer changes.
func namesItsChanges(s *study.Solution) bool {
	return s.Whole == nil || s.Whole.Steps == 1 && len(s.Results[0].Params) <= mostInHeadline
}

// nearestInWords says what gives the answer, to follow "with".
func nearestInWords(s *study.Solution) string {
	changes := s.Results[0].Params
	if s.Whole == nil {
		return settingsInWords(s.Report, changes)
	}
	shift := s.Whole.Shifts[0]
	moved := shiftInWords(shift.By, s.Whole)
	switch {
	case s.Whole.Penalty != "":
		return penaltyInWords(s.Whole.Penalty, shift, moved)
	case shift.By == 0:
		return varied(s) + " " + moved
	case namesItsChanges(s):
		if shift.Total != "" {
			moved = shift.Total + ", " + moved
		}
		if shift.Short {
			moved = "up to " + moved
		}
		return settingsInWords(s.Report, changes) + " (" + moved + ")"
	case shift.Overlaps:
		return varied(s) + " about " + moved
	case shift.Short:
		return varied(s) + " up to " + moved
	case s.Whole.Steps > 1 && !s.Whole.Difficulties:
		return "every opponent " + moved
	}
	return varied(s) + " " + moved
}

// penaltyInWords is like "BAD at −3 in every step where it counts".
func penaltyInWords(penalty string, shift study.Shift, moved string) string {
	switch {
	case shift.Total != "":
		moved = "at " + shift.Total
	case shift.Short:
		moved = "up to " + moved
	}
	return penalty + " " + moved + " in every step where it counts"
}

// varied names what a solution varies.
func varied(s *study.Solution) string {
	switch {
	case s.Whole == nil:
		return s.InputLabel(s.Path)
	case s.Whole.Penalty != "":
		return s.Whole.Penalty
	case s.Whole.Difficulties:
		return "every difficulty"
	case s.Whole.Step != "":
		return "the opposition in " + model.Spaced(s.Whole.Step)
	}
	return "the opposition"
}

// candidate names the result at a place, in a table or a note.
func candidate(s *study.Solution, i int) string {
	if s.Whole == nil {
		return trueMinus(s.ValueLabel(s.Results[i].Params[0]))
	}
	return shiftInWords(s.Whole.Shifts[i].By, s.Whole)
}

func solutionAnswer(s *study.Solution) string {
	nearest := s.Results[0].Figure(s.Goal.Name)
	outcome := subject(s.Goal) + " is " + value(nearest)
	target := amount(s.Target, s.Goal.Measure)
	if s.Method == study.Exact && makesNoDifference(s) {
		return fmt.Sprintf("Changing %s makes no difference: %s at every value tried.", varied(s), outcome)
	}
	answer := "With " + nearestInWords(s) + ", " + outcome
	switch {
	case isNearest(s) && s.Sparse:
		answer += ", the nearest to " + target + " of those tried."
	case isNearest(s):
		answer += ", the nearest to " + target + "."
	default:
		answer += ", for a target of " + target + "."
	}
	switch {
	case !s.OutOfReach:
		return answer
	case nearest.Exists() && nearest.Value > s.Target:
		return "Every value tried gives over " + target + ". " + answer
	}
	return "Every value tried gives under " + target + ". " + answer
}

func makesNoDifference(s *study.Solution) bool {
	lacksGoal := func(result study.Result) bool { return !result.Figure(s.Goal.Name).Exists() }
	return len(s.Results) > 1 && isFlat(s.Report) && !slices.ContainsFunc(s.Results, lacksGoal)
}

// isNearest reports whether the figures show that no other value comes nearer than the answer.
func isNearest(s *study.Solution) bool {
	for i := range s.Results[1:] {
		if mayBeNearer(s, &s.Results[1+i]) {
			return false
		}
	}
	return s.Results[0].Figure(s.Goal.Name).Exists()
}

func mayBeNearer(s *study.Solution, result *study.Result) bool {
	further := study.Difference(distance(s, result), distance(s, &s.Results[0]))
	return further != nil && (further.Value < 0 || study.TooClose(further))
}

// fromTarget returns a result's goal less the target, or nil if it has no goal.
func fromTarget(s *study.Solution, result *study.Result) *stats.Estimate {
	target := &study.Figure{Estimate: stats.Estimate{Value: s.Target, Low: s.Target, High: s.Target}}
	return study.Difference(result.Figure(s.Goal.Name), target)
}

// distance is fromTarget without its sign, as a figure so that two can be compared.
func distance(s *study.Solution, result *study.Result) *study.Figure {
	d := fromTarget(s, result)
	switch {
	case d == nil:
		return nil
	case d.Value < 0:
		return &study.Figure{Estimate: stats.Estimate{Value: -d.Value, Low: -d.High, High: -d.Low}}
	}
	return &study.Figure{Estimate: *d}
}

func (l *Layout) solution(s *study.Solution) {
	const mostCrossings = 10
	l.Answer = solutionAnswer(s)
	l.neighbours(s)
	if !namesItsChanges(s) {
		l.changes(s)
	}
	if s.Whole != nil && s.Whole.Shifts[0].Overlaps {
		l.Note("An opponent has one sheet for all its steps, so a dot that is meant for one roll may move another too.")
	}
	l.workings("How the rolls are then made", &s.Results[0])
	if len(s.Crossings) > 0 {
		var shown []string
		for _, i := range s.Crossings[:min(len(s.Crossings), mostCrossings)] {
			shown = append(shown, candidate(s, i))
		}
		l.Note("The target is also passed on the way to " + strings.Join(shown, ", ") + ".")
	}
	l.noteFresh(s.Report)
}

// neighbours adds a table of the nearest value and those on each side of it.
func (l *Layout) neighbours(s *study.Solution) {
	t := Table{Columns: []Column{
		number(model.Capital(varied(s))), text("Comes to"),
		number(s.Goal.Title()), intervals(), number("From the target"), text(""),
	}}
	for _, i := range s.Near {
		result := &s.Results[i]
		name, total := candidate(s, i), ""
		if s.Whole != nil {
			total = s.Whole.Shifts[i].Total
			if s.Whole.Shifts[i].Short {
				name = "up to " + name
				l.Note(`Where a row says "up to", some of the opposition cannot move so far, and stops where it can.`)
			}
		}
		goal := l.cell(s.Report, result, value)
		off := change(fromTarget(s, result), s.Goal.Measure)
		t.Add(name, total, goal, interval(result.Figure(s.Goal.Name)), off, remarkOn(s, i))
	}
	l.Add(t)
}

func remarkOn(s *study.Solution, i int) string {
	switch {
	case i == 0 && isNearest(s):
		return "← nearest"
	case i == 0:
		return "← chosen"
	case study.TooClose(study.Difference(distance(s, &s.Results[i]), distance(s, &s.Results[0]))):
		return tooClose
	}
	return ""
}

// changes adds a table of the inputs that the answer sets.
func (l *Layout) changes(s *study.Solution) {
	t := Table{Heading: "What to change", Columns: []Column{text("Input"), number("From"), number("To")}}
	for _, p := range s.Results[0].Params {
		t.Add(s.InputLabel(p.Path), trueMinus(s.Whole.Before[p.Path]), trueMinus(p.Value))
	}
	l.Add(t)
}

func drawSolution(c *chart.Chart, s *study.Solution) {
	// reach is how many values are drawn on each side of the nearest.
	const reach = 12
	at := slices.Index(s.Order, 0)
	from := max(at-reach, 0)
	shown := s.Order[from:min(at+reach+1, len(s.Order))]
	var values []string
	for _, i := range shown {
		if s.Whole != nil {
			values = append(values, strconv.Itoa(s.Whole.Shifts[i].By))
		} else {
			values = append(values, s.ValueLabel(s.Results[i].Params[0]))
		}
	}
	axis := varied(s)
	if s.Whole != nil {
		up, _ := directions(s.Whole)
		axis += ", in " + s.Whole.Unit.Many + " " + up + " than it stands"
	}
	xs, names := places(values)
	ring := point(xs[at-from], s.Results[0].Figure(s.Goal.Name))
	if s.Sparse && len(xs) > 1 {
		first, end := closeTo(xs, at-from, 2*reach)
		xs = xs[first:end]
		shown = shown[first:end]
	}
	scale := chart.Scale{}
	if !s.Goal.Measure {
		scale = goalScale(s.Report)
	}
	goalAt := func(i int) *study.Figure { return s.Results[shown[i]].Figure(s.Goal.Name) }
	c.Panels = append(c.Panels, chart.Lines{
		X:      clean(axis),
		Y:      goalAxis(s.Goal),
		Names:  names,
		Scale:  scale,
		Series: []chart.Series{line(chart.SeriesKey("", 0), xs, goalAt)},
		Guides: []chart.Guide{{Name: "target " + amount(s.Target, s.Goal.Measure), From: s.Target, To: s.Target}},
		Ring:   &ring,
	})
}

// closeTo returns the stretch of some rising numbers that is within so many steps of
// the one at a place. A step is the way to its neighbour. Far values would squeeze the rest of a plot.
func closeTo(xs []float64, at int, steps float64) (first, end int) {
	next := max(at, 1)
	reach := steps * (xs[next] - xs[next-1])
	first, _ = slices.BinarySearch(xs, xs[at]-reach)
	end, _ = slices.BinarySearch(xs, xs[at]+reach)
	return first, end
}

func solutionJSON(s *study.Solution) ([]byte, error) {
	type opposition struct {
		Step string `json:"step,omitempty"`
		Unit string `json:"unit"`
		// Shifts has one for each result.
		Shifts []int `json:"shifts"`
	}
	type solve struct {
		Path       string            `json:"path"`
		Target     float64           `json:"target"`
		Nearest    json.RawMessage   `json:"nearest"`
		Crossings  []json.RawMessage `json:"crossings"`
		OutOfReach bool              `json:"out_of_reach"`
		Opposition *opposition       `json:"opposition,omitempty"`
	}
	var crossings []string
	for _, i := range s.Crossings {
		crossings = append(crossings, s.Values[i])
	}
	found := solve{s.Path, s.Target, valueJSON(s.Values[0]), valuesJSON(crossings), s.OutOfReach, nil}
	if s.Whole != nil {
		found.Opposition = &opposition{Step: s.Whole.Step, Unit: s.Whole.Unit.Many}
		for _, shift := range s.Whole.Shifts {
			found.Opposition.Shifts = append(found.Opposition.Shifts, shift.By)
		}
	}
	return json.Marshal(map[string]solve{"solve": found})
}

package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/report/chart"
	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// Sensitivity shows what one more and one less of each input is worth.
var Sensitivity = View[study.NoOptions, *study.Sensitivity]{
	Question: study.WorthQuestion,
	LayOut:   (*Layout).worth,
	Draw:     drawWorth,
	Advise:   worthAdvice,
	JSON:     worthJSON,
}

// leverGroups has each group's name in JSON, and its heading. The first one's heading is the game's.
var leverGroups = [...]struct{ name, heading string }{
	study.OfCell:       {"cell", ""},
	study.OfOpposition: {"opposition", "The opposition"},
	study.OfSituation:  {"situation", "The situation"},
	study.OfRules:      {"rules", "House rules"},
}

func groupHeading(r *study.Sensitivity, group int) string {
	return cmp.Or(leverGroups[group].heading, model.Capital(r.Sheets))
}

func isIdle(lever study.Lever) bool { return !study.Moves(lever.Less) && !study.Moves(lever.More) }

// movers returns the levers of a group that change the goal by more than the noise.
func movers(r *study.Sensitivity, group int) []study.Lever {
	return slices.DeleteFunc(r.InGroup(study.LeverGroup(group)), isIdle)
}

// nowText writes a lever's present value.
func nowText(lever study.Lever) string { return trueMinus(cmp.Or(lever.Value, "none")) }

func worthAnswer(r *study.Sensitivity) string {
	now := value(r.Results[0].Figure(r.Goal.Name))
	buy, found := r.BestBuy()
	if !found {
		return nothingToBuy(r, now) + anotherStep(r)
	}
	bought := buy.Bought()
	what := model.Capital(buy.Purchase.What)
	if buy.Value != "" {
		what += " (" + nowText(*buy.Lever) + " to " + trueMinus(bought.Params[0].Value) + ")"
	}
	after := value(bought.Figure(r.Goal.Name))
	gain := change(bought.Difference, r.Goal.Measure) + points(r.Goal)
	answer := fmt.Sprintf("%s takes %s from %s to %s, %s", what, subject(r.Goal), now, after, gain)
	if buy.Unbeaten {
		answer += "; nothing else that a player can buy gains more"
	}
	answer += "."
	if best, found := r.BestValue(); found && best.Unbeaten {
		each := change(best.PerExperience(), r.Goal.Measure) + points(r.Goal)
		answer += fmt.Sprintf(" For each Experience, nothing beats %s, at %s.", best.Purchase.What, each)
	}
	return answer
}

func nothingToBuy(r *study.Sensitivity, now string) string {
	switch {
	case !r.ForSale:
		return "There is nothing here for a player to buy, and " + subject(r.Goal) + " is " + now + "."
	case r.Method == study.Simulate:
		return "No one purchase improves " + subject(r.Goal) + " from " + now + " by more than the noise."
	}
	return "No one purchase improves " + subject(r.Goal) + " from " + now + "."
}

// anotherStep gives the figure for the first row that is neither minor nor a house rule, if there is one.
func anotherStep(r *study.Sensitivity) string {
	for group := range leverGroups[:study.OfRules] {
		for _, lever := range movers(r, group) {
			if lever.Minor {
				continue
			}
			side := betterSide(r.Goal, lever)
			after := value(side.Figure(r.Goal.Name))
			if lever.Value == "" {
				return " With " + lever.Label + ", it is " + after + "."
			}
			setting := settingsInWords(r.Report, side.Params)
			if lever.OfEach {
				setting = "each " + setting
			}
			return " With " + setting + " and not " + nowText(lever) + ", it is " + after + "."
		}
	}
	return ""
}

// betterSide returns, of a lever's sides that move the goal, the one that is better for it.
func betterSide(g study.Goal, lever study.Lever) *study.Result {
	switch {
	case !study.Moves(lever.Less):
		return lever.More
	case !study.Moves(lever.More) || g.Merit(lever.Less.Difference.Value) > g.Merit(lever.More.Difference.Value):
		return lever.Less
	}
	return lever.More
}

// changeIn names what the rows measure: "change in success, in points".
func changeIn(g study.Goal) string {
	if g.Measure {
		return "change in " + g.Noun()
	}
	return "change in " + g.Noun() + ", in points"
}

func (l *Layout) worth(r *study.Sensitivity) {
	l.Answer = worthAnswer(r)
	for group := range leverGroups {
		t := Table{
			Heading: groupHeading(r, group),
			Columns: []Column{
				text("Input"), number("Now"), number("One less"), number("One more"),
				number("Cost"), number("Per Exp."),
			},
		}
		if len(l.Tables) == 0 {
			t.Heading += ": " + changeIn(r.Goal)
		}
		for _, lever := range movers(r, group) {
			cost, each := "", ""
			if per := lever.PerExperience(); per != nil {
				cost = count(lever.Purchase.Cost)
				each = changeCell(per, r.Goal)
			}
			t.Add(lever.Label, nowText(lever), l.sideCell(r, lever.Less), l.sideCell(r, lever.More), cost, each)
		}
		l.Add(t)
	}
	l.worthNotes(r)
	l.workings("How the rolls are made now", &r.Results[0])
}

// sideCell writes what one less, or one more, of an input does to the goal.
func (l *Layout) sideCell(r *study.Sensitivity, side *study.Result) string {
	if side == nil {
		return "–"
	}
	return l.cell(r.Report, side, func(*study.Figure) string { return changeCell(side.Difference, r.Goal) })
}

func changeCell(d *stats.Estimate, g study.Goal) string {
	if d != nil && d.Value == 0 {
		return "0"
	}
	return change(d, g.Measure) + margin(d, g.Measure)
}

// worthNotes accounts for the inputs that the table leaves out.
func (l *Layout) worthNotes(r *study.Sensitivity) {
	const mostUnclear = 12
	var unclear []string
	unchanged := r.Idle
	for _, lever := range r.Levers {
		switch {
		case !isIdle(lever) && lever.IsChance:
			l.Note("One more of an input that is a chance is " + decimal(100*study.ChanceStep) + " points.")
		case !isIdle(lever):
		case lever.Swing() >= study.LeastChange:
			unclear = append(unclear, lever.Label)
		default:
			unchanged++
		}
	}
	if shown := min(len(unclear), mostUnclear); shown > 0 {
		l.Note(model.Capital(tooClose) + ": " + strings.Join(unclear[:shown], ", ") + andMore(len(unclear)-shown) + ".")
	}
	if unchanged > 0 {
		l.Note(model.Plural(unchanged, "other input changes", "other inputs change") +
			" nothing at one more or one less, or cannot be changed.")
	}
}

// drawWorth draws a tornado for each group, all on one scale.
func drawWorth(c *chart.Chart, r *study.Sensitivity) {
	// The players' own rows are what the question is about, so they get more room.
	const mostOfCell, mostOfOthers = 14, 6
	c.Legend = []chart.Key{{Name: "one less", Color: chart.Bad}, {Name: "one more", Color: chart.Good}}
	panel := chart.Bars{Axis: clean(changeIn(r.Goal)), Scale: chart.Scale{Signed: true}}
	for group := range leverGroups {
		levers := movers(r, group)
		if len(levers) == 0 {
			continue
		}
		most := mostOfOthers
		if study.LeverGroup(group) == study.OfCell {
			most = mostOfCell
		}
		heading := groupHeading(r, group)
		if len(levers) > most {
			heading += " (" + count(most) + " of " + count(len(levers)) + ")"
			levers = levers[:most]
		}
		panel.Rows = append(panel.Rows, chart.Row{Heading: heading})
		for _, lever := range levers {
			panel.Rows = append(panel.Rows, leverRow(lever, r.Goal, c.Legend))
		}
	}
	if len(panel.Rows) > 0 {
		c.Panels = append(c.Panels, panel)
	}
}

// leverRow has a bar for one less and for one more, in the colours of those two keys.
func leverRow(lever study.Lever, g study.Goal, keys []chart.Key) chart.Row {
	scale := scaleOf(g.Measure)
	row := chart.Row{Name: clean(lever.Label + " (" + nowText(lever) + ")")}
	for i, side := range []*study.Result{lever.Less, lever.More} {
		if study.Moves(side) {
			d := side.Difference
			row.Bars = append(row.Bars, chart.Bar{
				Value: d.Value * scale,
				Low:   d.Low * scale,
				High:  d.High * scale,
				Text:  change(d, g.Measure),
				Color: keys[i].Color,
			})
		}
	}
	// Two bars that point the same way would hide each other.
	row.Split = len(row.Bars) == 2 && math.Signbit(row.Bars[0].Value) == math.Signbit(row.Bars[1].Value)
	return row
}

type jsonLever struct {
	Path     string          `json:"path"`
	Label    string          `json:"label"`
	Group    string          `json:"group"`
	Value    json.RawMessage `json:"value"`
	Less     *jsonSide       `json:"less"`
	More     *jsonSide       `json:"more"`
	Purchase *jsonPurchase   `json:"purchase,omitempty"`
}

type jsonSide struct {
	Value       json.RawMessage `json:"value"`
	NotPlayable string          `json:"not_playable,omitempty"`
	Difference  *jsonDifference `json:"difference,omitempty"`
}

type jsonPurchase struct {
	What          string          `json:"what"`
	Side          string          `json:"side"`
	Experience    int             `json:"experience,omitempty"`
	PerExperience *jsonDifference `json:"per_experience,omitempty"`
}

func sideJSON(result *study.Result) *jsonSide {
	if result == nil {
		return nil
	}
	return &jsonSide{valueJSON(result.Params[0].Value), result.NotPlayable, differenceJSON(result.Difference)}
}

func leverJSON(l study.Lever) jsonLever {
	out := jsonLever{Path: l.Path, Label: l.Label, Group: leverGroups[l.Group].name}
	out.Less = sideJSON(l.Less)
	out.More = sideJSON(l.More)
	if l.Value != "" {
		out.Value = valueJSON(l.Value)
	}
	if l.Bought() != nil {
		out.Purchase = &jsonPurchase{l.Purchase.What, "more", l.Purchase.Cost, differenceJSON(l.PerExperience())}
		if l.Purchase.Lowers {
			out.Purchase.Side = "less"
		}
	}
	return out
}

func worthJSON(r *study.Sensitivity) ([]byte, error) {
	// Groups, BestBuy and BestValue hold places in Levers.
	found := struct {
		Levers    []jsonLever   `json:"levers"`
		Groups    object[[]int] `json:"groups"`
		BestBuy   *int          `json:"best_buy"`
		BestValue *int          `json:"best_value"`
	}{Levers: []jsonLever{}}
	places := map[study.Lever]int{}
	for i, lever := range r.Levers {
		places[lever] = i
		found.Levers = append(found.Levers, leverJSON(lever))
	}
	for group, names := range leverGroups {
		inOrder := []int{}
		for _, lever := range r.InGroup(study.LeverGroup(group)) {
			inOrder = append(inOrder, places[lever])
		}
		found.Groups = append(found.Groups, member[[]int]{names.name, inOrder})
	}
	if buy, ok := r.BestBuy(); ok {
		found.BestBuy = new(places[*buy.Lever])
	}
	if buy, ok := r.BestValue(); ok {
		found.BestValue = new(places[*buy.Lever])
	}
	return json.Marshal(found)
}

package mission

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// An Adjust changes a step's modifier.
type Adjust struct {
	If       lang.Expression `label:"condition" help:"When it applies. Left out, always."`
	Modifier lang.Expression `required:"yes" range:"-100..100" help:"What it adds to the action's modifier."`
}

// amount returns the modifier, unless it is a formula.
func (a Adjust) amount() (int, bool) {
	n, err := strconv.Atoi(string(a.Modifier))
	return n, err == nil
}

func (s Step) hasFormula() bool {
	return slices.ContainsFunc(s.Adjust, func(a Adjust) bool {
		_, isNumber := a.amount()
		return !isNumber
	})
}

// The action is built once for each total of a step's adjustments, so those are bounded.
const (
	// maxTotals is for adjustments that are all numbers.
	maxTotals = 32
	// farthestTotal is for a step with a formula. A total beyond it counts as that.
	farthestTotal = 100
)

// A span is the whole numbers from low to high.
type span struct{ low, high int }

// totalsWithin lists the totals that the step's adjustments can come to, 0 first.
func (b *builtStep) totalsWithin(reach span) []int {
	totals := []int{0}
	if b.hasFormula() {
		for total := reach.low; total <= reach.high; total++ {
			if total != 0 {
				totals = append(totals, total)
			}
		}
		return totals
	}
	for _, a := range b.Adjust {
		amount, _ := a.amount()
		for _, total := range totals {
			if !slices.Contains(totals, total+amount) {
				totals = append(totals, total+amount)
			}
		}
		if len(totals) > maxTotals {
			b.table.Forbid("adjust", "these adjustments can add up in more than %d ways, which is the limit", maxTotals)
			return totals[:1]
		}
	}
	return totals
}

func (b *builtStep) showAdjustments() {
	for _, a := range b.Adjust {
		amount, isNumber := a.amount()
		what := model.Sum{}.Plus("modifier", amount).String()
		if !isNumber {
			what = "modifier " + inWords(a.Modifier, b.sheet)
		}
		if a.If != "" {
			b.table.Show("adjusted", "%s if %s", what, inWords(a.If, b.sheet))
		} else if !isNumber {
			b.table.Show("adjusted", "%s", what)
		}
	}
}

// playWith builds the action with its modifier adjusted.
func (b *builtStep) playWith(action model.Action, total int) []sim.Part {
	move := b.Action
	move.Action = action
	move.Modifier += total
	faults := len(b.sheet.Faults)
	parts := b.table.Play(move)
	if total == 0 || !b.hasFormula() || len(b.sheet.Faults) == faults {
		return parts
	}
	// A formula may never come to this, so it is a fault only in a trial where it does.
	err := errors.New(b.sheet.Faults[faults].Message)
	err = fmt.Errorf("in the step %s, with an adjustment of %s: %w", b.Name, model.Number(total), err)
	b.sheet.Faults = b.sheet.Faults[:faults]
	return []sim.Part{&sim.Single{End: func(_ sim.Values, _ int, out *sim.Out) { out.Fail(err) }}}
}

// adjustments returns the rules that work them out, and those that then play the action as it is built for them.
func (b *builtStep) adjustments(names view, rounds sim.Var) (adjusting, playing []sim.Part) {
	if len(b.Adjust) == 0 {
		return nil, b.choosePlay(sim.None)
	}
	// The usual step has one number under one condition, which picks the play with no total to add up.
	if only := b.Adjust[0]; len(b.Adjust) == 1 && only.If != "" && !b.hasFormula() && len(b.plays) == 2 {
		applies := b.sheet.Plan.Var(0)
		return only.If.Condition(b.table, "adjust.1.if", names).Into(applies), []sim.Part{
			sim.Block{If: applies, Is: 0, Parts: b.plays[0]},
			sim.Block{If: applies, Is: 1, Else: true, Rest: true, Parts: b.plays[1]},
		}
	}
	total, adjusting := b.addUp(names, rounds)
	return adjusting, b.choosePlay(total)
}

// addUp returns the variable that holds the adjustments' total, and the rules that set it.
func (b *builtStep) addUp(names view, rounds sim.Var) (sim.Var, []sim.Part) {
	total := b.sheet.Plan.Var(0)
	parts := []sim.Part{sim.Set{Var: total, To: 0}}
	low, high := 0.0, 0.0
	for i, a := range b.Adjust {
		path := "adjust." + strconv.Itoa(i+1)
		applies := b.table.Temp()
		if a.If == "" {
			parts = append(parts, sim.Set{Var: applies, To: 1})
		} else {
			parts = append(parts, a.If.Condition(b.table, path+".if", names).Into(applies)...)
		}
		if amount, isNumber := a.amount(); isNumber {
			parts = append(parts, sim.Add{From: applies, To: total, Times: amount})
			low += float64(min(amount, 0))
			high += float64(max(amount, 0))
			continue
		}
		earlier := names
		earlier.rounds = rounds
		formula := a.Modifier.Compile(b.table, path+".modifier", earlier)
		if !formula.Whole {
			b.table.Invalid(path+".modifier", "a modifier is a whole number, and this may not be; divide with //")
		}
		amount := b.table.Temp()
		adding := append(formula.Into(amount), sim.Add{From: amount, To: total, Times: 1})
		parts = append(parts, sim.Block{If: applies, Is: 1, Parts: adding})
		low += min(formula.Low, 0)
		high += max(formula.High, 0)
	}
	b.reach = span{int(max(low, -farthestTotal)), int(min(high, farthestTotal))}
	if b.hasFormula() {
		atLeast := sim.Binary{X: total, Op: sim.Max, Y: sim.Const(-farthestTotal)}
		held := sim.Binary{X: atLeast, Op: sim.Min, Y: sim.Const(farthestTotal)}
		parts = append(parts, sim.Compute{To: total, Value: held})
	}
	return total, parts
}

// choosePlay returns the rules that play the action as it is built for the total in a variable.
func (b *builtStep) choosePlay(total sim.Var) []sim.Part {
	// Many totals are sorted into bands first, so that a trial is not tested for each.
	const bandWidth = 8
	var bands [][]sim.Part
	for i, play := range b.plays {
		band := 0
		if len(b.plays) > maxTotals {
			band = (b.totals[i] + farthestTotal) / bandWidth
		}
		for len(bands) <= band {
			bands = append(bands, nil)
		}
		block := sim.Block{If: total, Is: b.totals[i], Else: bands[band] != nil, Parts: play}
		block.Rest = block.Else && i == len(b.plays)-1
		bands[band] = append(bands[band], block)
	}
	if len(bands) == 1 {
		return bands[0]
	}
	band := b.table.Temp()
	raised := sim.Binary{X: total, Op: sim.Plus, Y: sim.Const(farthestTotal)}
	parts := []sim.Part{sim.Compute{To: band, Value: sim.Binary{X: raised, Op: sim.Divide, Y: sim.Const(bandWidth)}}}
	for i, plays := range bands {
		if plays != nil {
			parts = append(parts, sim.Block{If: band, Is: i, Else: len(parts) > 1, Parts: plays})
		}
	}
	return parts
}

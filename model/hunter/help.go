package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// helpTotal is what the helpers who have rolled so far add up to. It has no padding, and so is quick to hash.
type helpTotal struct {
	// tally takes the place of gained where a formula gives the bonus dice.
	tally tally
	// Unless the team counts fumbles, gained has lost their penalties already, and fumbles is 1 for any number.
	gained, fumbles int32
}

// countsFumbles reports whether the number of dramatic failures must be kept until all helpers have rolled.
// That multiplies a rule's states.
func (tm *team) countsFumbles() bool {
	if tm.formula != nil {
		return tm.formula.function.Reads(0)
	}
	return tm.rules.MaxBonusDice != nil || tm.rules.HelpersAdd == "successes"
}

func (tm *team) addFumble(total helpTotal) helpTotal {
	if tm.countsFumbles() {
		total.fumbles++
		return total
	}
	total.fumbles = 1
	if tm.formula == nil {
		total.gained -= int32(*tm.rules.DramaticFailurePenalty)
	}
	return total
}

// addHelp adds one helper's outcome.
func (tm *team) addHelp(total helpTotal, h *roller, outcome int) helpTotal {
	if outcome == dramatic {
		total = tm.addFumble(total)
	}
	switch {
	case h.succeeds != sim.None: // the role adds no dice
	case tm.formula != nil:
		total.tally = tm.formula.add(total.tally, outcome)
	case outcome != dramatic:
		total.gained += int32(outcome * *tm.rules.DicePerSuccess)
	}
	return tm.capped(total)
}

func (tm *team) capped(total helpTotal) helpTotal {
	if most := tm.rules.MaxBonusDice; most != nil {
		total.gained = min(total.gained, int32(*most))
	}
	return total
}

// helpVars holds a [helpTotal] between rules. The zero value holds no help.
type helpVars struct {
	gained, fumbles sim.Var
	tally           tallyVars
}

// newHelpVars returns the variables for what helpers gain. The caller adds one for fumbles, if it needs that.
func (tm *team) newHelpVars(t *model.Table) helpVars {
	if tm.formula != nil {
		return helpVars{tally: tm.formula.newVars(t, len(tm.helpers))}
	}
	return helpVars{gained: t.Scratch(0)}
}

func (v helpVars) list() []sim.Var { return append([]sim.Var{v.gained, v.fumbles}, v.tally...) }

func (v helpVars) get(in sim.Values) helpTotal {
	return helpTotal{gained: int32(in.Get(v.gained)), fumbles: int32(in.Get(v.fumbles)), tally: v.tally.get(in)}
}

// passOn adds one rule's help to a total. Of that total the rule has read only the tally.
func (tm *team) passOn(added helpTotal, to helpVars, out *sim.Out) {
	to.tally.set(out, added.tally)
	out.Add(to.gained, int(added.gained))
	switch {
	case tm.countsFumbles():
		out.Add(to.fumbles, int(added.fumbles))
	case added.fumbles > 0:
		out.SetIf(to.fumbles, true)
	}
}

// A bonus is what help gives the primary: dice for the pool, and successes for the result.
type bonus struct{ dice, successes int16 }

// bonusVars holds the bonus for the first roll.
type bonusVars struct{ dice, successes sim.Var }

// set returns the rules that give the variables a bonus.
func (v bonusVars) set(b bonus) []sim.Part {
	parts := []sim.Part{sim.Set{Var: v.dice, To: int(b.dice)}}
	if v.successes != sim.None {
		parts = append(parts, sim.Set{Var: v.successes, To: int(b.successes)})
	}
	return parts
}

func (tm *team) bonus(total helpTotal) (bonus, error) {
	if tm.formula != nil {
		dice, err := tm.formula.dice(total)
		return bonus{dice: dice}, err
	}
	gained := int16(tm.capped(total).gained) // several rules may each have added up to the limit
	if !tm.countsFumbles() {
		return bonus{dice: gained}, nil
	}
	lost := int16(total.fumbles) * int16(*tm.rules.DramaticFailurePenalty)
	if tm.rules.HelpersAdd == "successes" {
		return bonus{dice: -lost, successes: gained}, nil
	}
	return bonus{dice: gained - lost}, nil
}

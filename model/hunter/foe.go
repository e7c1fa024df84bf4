package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

const opponentPath = "action.opponent"

// A foe is an opponent who rolls against the hunters.
type foe struct {
	*Opponent
	plain, pushed Pool
	// damage is carried from step to step.
	damage sim.Var
}

// oppose shows and returns the opponent's dice. roll is used if it has none of its own.
func (r Rules) oppose(t *model.Table, o *Opponent, roll Formula) *foe {
	if len(o.Roll) > 0 {
		roll = o.Roll
	}
	o.checkEffort(t, "the opponent", opponentPath)
	sum := o.mustMake(t, "the opponent", opponentPath, opponentPath+".roll", roll.recipes(), nil).Plus("own modifier", o.Modifier)
	f := &foe{Opponent: o, plain: r.pool(&o.Character, sum.Total), damage: o.carryDamage(t)}
	f.pushed = f.plain
	if o.HasWillpower() {
		f.pushed = o.pushed(f.plain)
	}
	t.Show("against "+o.Name, "%s", f.pushed.from(sum.Plus("Willpower", f.pushed.Dice-f.plain.Dice)))
	return f
}

func (o *Opponent) carryDamage(t *model.Table) sim.Var {
	if t.InMission() && o.Health != nil {
		t.Carry(model.Carried{Member: o.Name, Key: "health", Start: *o.Health, Clash: "give different opponents different names"})
		t.Note("Opponents of the same name, or of none, are one and keep their wounds.")
	}
	if t.InMission() && o.Effort != NoEffort {
		t.Note("An opponent's Willpower is not counted down from step to step.")
	}
	return t.Carry(model.Carried{Member: o.Name, Key: "damage", Label: "damage taken"})
}

// woundable returns the variable to read for wound penalties, if there are any.
func (f *foe) woundable() sim.Var {
	if f == nil || f.Health == nil {
		return sim.None
	}
	return f.damage
}

// wounds is the penalty for so much damage.
func (f *foe) wounds(damage int) int8 {
	if f.woundable() == sim.None || damage == 0 {
		return 0
	}
	return int8(min(max(*f.Health-damage, 0)-3, 0))
}

// resist returns the dice that a resisted roll loses.
func resist(t *model.Table, by Formula, o *Opponent) int {
	if len(by) == 0 {
		return 0
	}
	if by.usesTraits() && o == nil {
		t.Invalid(opponentPath, "this roll is resisted by the target's traits, so it needs an opponent")
		return 0
	}
	// A trait is subtracted as it stands: there is no roll to be untrained in.
	made := o.resister(by).mustMake(t, "the opponent", opponentPath, "action.resisted_by", by.recipes(), nil)
	return -made.dots - made.bonus
}

// resister returns the opponent as it resists: with the traits named if it has
// them, and only otherwise with its pool.
func (o *Opponent) resister(by Formula) *Character {
	if !by.usesTraits() {
		return &Character{}
	}
	byTraits := &Character{Traits: o.Traits}
	if b, _, ok := byTraits.best(by.recipes(), nil); ok && b.dots > 0 {
		return byTraits
	}
	return &o.Character
}

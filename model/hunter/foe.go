package hunter

import (
	"strconv"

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

// oppose shows the opponent's dice, and makes the crew's roll a contest with it.
// The demand is what it rolls if it has no roll of its own.
func (c *crew) oppose(t *model.Table, o *Opponent, d demand, alone bool) {
	if len(o.Roll) > 0 {
		t.Idle("the opponent has a roll of its own", d.rollPath)
		d = demand{recipes: o.Roll.recipes(), rollPath: opponentPath + ".roll"}
	}
	o.checkEffort(t, "the opponent", opponentPath)
	o.overruleBenefits(t, opponentPath, "for an opponent", "exceptional_on_three")
	t.UseUnder(opponentPath, "name", "modifier", "again", "rote")
	if o.Pool != nil && o.traitsMake(d.recipes) {
		t.Overrule("the opponent rolls a pool", opponentPath+".traits")
	}
	sum := o.mustMake(t, "the opponent", opponentPath, d).Plus("own modifier", o.Modifier)
	f := &foe{Opponent: o, plain: c.rules.pool(&o.Character, sum.Total), damage: o.carryDamage(t)}
	f.pushed = o.pushed(f.plain)
	shown := f.plain
	if o.hasWillpower() {
		shown = f.pushed
	}
	t.Show("against "+o.Name, "%s", shown.from(sum.Plus("Willpower", shown.Dice-f.plain.Dice)))
	c.foe = f
	c.against = o.newEffort(t)
	c.ties = c.rules.ties(t, alone)
}

// newEffort returns the opponent's use of Willpower. It earns no Beats.
func (o *Opponent) newEffort(t *model.Table) effort {
	if o.Effort == NoEffort && (o.Willpower == nil || !t.InMission()) {
		return effort{kind: NoEffort}
	}
	o.useWillpower(t, opponentPath)
	key := "willpower"
	left, most := o.willpower()
	if earlier, met := t.Carrying(o.Name, key); met && earlier.Start != left {
		_, derived := o.Traits.both("resolve", "composure")
		if o.Willpower == nil && !derived {
			left = earlier.Start
		} else {
			key += "_from_" + strconv.Itoa(left)
			t.Note("Steps give %s different Willpower, so each amount is counted down by itself.", o.Name)
		}
	}
	w := carryPoints(t, o.Name, key, left, max(left, most))
	switch o.Effort {
	case NoEffort:
		return effort{kind: NoEffort}
	case Spend:
		w.risked = sim.None
	}
	return effort{will: w, kind: o.Effort}
}

// resistWithWillpower lets an opponent who only resists spend a point on that.
// It returns what the point adds to the Resistance trait, as the scenario starts.
func (c *crew) resistWithWillpower(t *model.Table, o *Opponent) int {
	t.UseIf(o.Effort != Risk, "Willpower is spent to resist, not risked", opponentPath+".effort")
	if o.Effort == Risk {
		return 0
	}
	if t.InMission() {
		t.Use(opponentPath + ".name")
	}
	c.against = o.newEffort(t)
	c.resists = true
	if o.Effort == NoEffort {
		return 0
	}
	if !o.hasWillpower() {
		t.Note("The opponent starts with no Willpower to resist with.")
		return 0
	}
	return willpowerToResist
}

func (o *Opponent) carryDamage(t *model.Table) sim.Var {
	t.UseIf(t.InMission(), "nothing here wounds it", opponentPath+".health")
	if t.InMission() && o.Health != nil {
		t.Carry(model.Carried{Member: o.Name, Key: "health", Start: *o.Health, Clash: "give different opponents different names"})
		t.Note("Opponents of the same name, or of none, are one and keep their wounds.")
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
func resist(t *model.Table, by Formula, path string, o *Opponent) int {
	if len(by) == 0 {
		return 0
	}
	if by.usesTraits() && o == nil {
		t.Invalid(opponentPath, "this roll is resisted by the target's traits, so it needs an opponent")
		return 0
	}
	// A trait is subtracted as it stands: there is no roll to be untrained in.
	made := o.resister(by).mustMake(t, "the opponent", opponentPath, demand{recipes: by.recipes(), rollPath: path})
	t.Use(path)
	return -made.dots - made.bonus
}

// resister returns the opponent as it resists: with the traits named if it has
// them, and only otherwise with its pool.
func (o *Opponent) resister(by Formula) *Character {
	if !by.usesTraits() {
		return &Character{}
	}
	if o.traitsMake(by.recipes()) {
		return &Character{Traits: o.Traits}
	}
	return &o.Character
}

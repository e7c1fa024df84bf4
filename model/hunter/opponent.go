package hunter

import (
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

const opponentPath = "action.opponent"

// An opposingRoller is an opponent who rolls against the hunters.
type opposingRoller struct {
	*Opponent
	effortPools
	// damage is carried from step to step.
	damage sim.Var
	// startPenalty is the dice that its wounds cost as the scenario starts.
	startPenalty int
	// first is the dice of its first roll as the scenario starts.
	first Pool
}

// contest shows the opponent's dice, and makes the team's roll a contest with it.
// roll is what it rolls if it has no roll of its own, and alone is set against a lone character.
func (tm *team) contest(t *model.Table, o *Opponent, roll rollSpec, alone bool) {
	if len(o.Roll) > 0 {
		const ownRoll = opponentPath + ".roll"
		if roll.rollPath != ownRoll {
			t.Idle("the opponent has a roll of its own", roll.rollPath)
		}
		roll = rollSpec{recipes: o.Roll.recipes(), rollPath: ownRoll}
	}
	o = o.afterAttacks(t)
	o.checkStanding(t)
	o.checkEffort(t, "the opponent", opponentPath)
	o.overruleBenefits(t, opponentPath, "for an opponent", "exceptional_on_three")
	t.UseUnder(opponentPath, "name", "modifier", "again", "rote")
	if o.Pool != nil && o.traitsMake(roll.recipes) {
		t.Displace("the opponent rolls a pool", opponentPath+".traits")
	}
	base := o.requirePool(t, "the opponent", opponentPath, roll).Plus("house rule", tm.opponentDice)
	pools := tm.rules.poolsFrom(&o.Character, base.Total)
	tm.opponent = &opposingRoller{Opponent: o, effortPools: pools, damage: o.carryDamage(t)}
	tm.opponent.startPenalty = o.woundPenalty(o.damageAtStart(t))

	rollsAgain := tm.rollsAgain || tm.rules.mayReroll(alone)
	effortShown := o.hasWillpower() && (o.Rolled == "" || !rollsAgain)
	pool := pools.pool(effortShown)
	wounds := -tm.opponent.startPenalty
	sum := base.Plus("own modifier", o.Modifier).Plus("wounds", wounds).Plus("Willpower", pool.Dice-pools.plain.Dice)
	tm.opponent.first = pool.plus(wounds)
	shown := tm.opponent.first.madeFrom(sum)
	t.Show("against "+o.Name, "%s", tm.useRolled(t, &o.Character, "the opponent", opponentPath, shown, rollsAgain))
	tm.opponentEffort = o.newEffort(t)
	o.reopenRisk(t, tm.opponentEffort.risked)
	tm.ties = tm.rules.ties(t, alone)
}

// checkStanding refuses an opponent who is out before anything has happened.
func (o *Opponent) checkStanding(t *model.Table) {
	if o.startsDown() {
		t.Forbid(opponentPath+".damage", "the opponent is out already: %s", o.whyDown())
	}
}

// newEffort returns the opponent's use of Willpower. It earns no Beats.
func (o *Opponent) newEffort(t *model.Table) effort {
	keptForLater := o.Willpower != nil && t.InMission()
	if o.Effort == NoEffort && !keptForLater {
		return effort{kind: NoEffort}
	}
	vars := o.carryWillpower(t)
	switch o.Effort {
	case NoEffort:
		return effort{kind: NoEffort}
	case Spend:
		vars.risked = sim.None
	}
	return effort{willpowerVars: vars, kind: o.Effort}
}

// carryWillpower returns the opponent's Willpower. A step that does not say how
// much there is goes on from an earlier step.
func (o *Opponent) carryWillpower(t *model.Table) willpowerVars {
	o.useWillpower(t, opponentPath)
	key := "willpower"
	left, most := o.willpower()
	if earlier, met := t.Carrying(o.Name, key); met && earlier.Start != left {
		_, fromTraits := o.Traits.both("resolve", "composure")
		if o.Willpower == nil && !fromTraits {
			left = earlier.Start
		} else {
			key += "_from_" + strconv.Itoa(left)
			t.Note("Steps give %s different Willpower, so each amount is counted down by itself.", o.Name)
		}
	}
	risked := o.Risked || t.StartOf(o.Name, "risked") == 1
	return carryPoints(t, o.Name, key, left, max(left, most), risked)
}

// hasHealth reports whether there is an opponent whom damage hinders. o may be nil.
func (o *opposingRoller) hasHealth() bool { return o != nil && o.Health != nil }

// woundVar returns the variable to read for wound penalties, if there are any.
func (o *opposingRoller) woundVar() sim.Var {
	if !o.hasHealth() {
		return sim.None
	}
	return o.damage
}

// woundModifier is the dice, from 0 to −3, that so much damage adds to the opponent's pool, or else −[takenOut].
func (o *opposingRoller) woundModifier(damage int) int8 {
	switch {
	case o == nil:
		return 0
	case !o.hasHealth():
		return -int8(o.startPenalty)
	case o.isDown(damage):
		return -takenOut
	}
	return -int8(o.woundPenalty(damage))
}

// isDown reports whether so much damage fills the opponent's last Health box.
func (o *opposingRoller) isDown(damage int) bool { return o.hasHealth() && damage >= *o.Health }

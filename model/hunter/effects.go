package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// fireDamage is what Controlled Immolation deals on each turn won.
const fireDamage = 3

// effect declares the results of what the Tactic does once it has begun.
func (a *Tactic) effect(t *model.Table, opponent *opposingRoller) effect {
	t.UseIf(a.Tactic.Effect == "", "its effect says how long it lasts", tacticPath+".sustained")
	t.UseIf(a.Tactic.Effect == "corral", "only a Corral goes a distance", "action.distance")
	var e effect
	switch {
	case a.Tactic.Effect == "immolation":
		e = a.immolation(t, opponent)
	case a.Tactic.Effect == "corral":
		e = a.corral(t)
	case a.Tactic.Sustained:
		e = a.keptUp(t)
	default:
		t.Idle("the Tactic is not sustained", "action.turns")
		return effect{}
	}
	if e.turns > 1 {
		t.Note("Everyone rolls again each turn, without Willpower. " +
			"A later loss ends the Tactic with no Failure effect.")
	}
	e.kind = a.Tactic.Effect
	e.firstTurn = t.Scratch(0)
	return e
}

// mayGoOn reports whether the Tactic can have a second turn.
func (a *Tactic) mayGoOn() bool {
	if a.Tactic.Effect == "corral" {
		return a.Distance != nil && a.Opponent != nil && a.Opponent.Speed != nil && *a.Distance > *a.Opponent.Speed
	}
	return (a.Tactic.Effect != "" || a.Tactic.Sustained) && a.Turns > 1
}

// needsLaterTurns reports whether the Tactic's headline takes more than its first roll.
func (a *Tactic) needsLaterTurns() bool { return a.Tactic.Effect == "corral" && a.mayGoOn() }

// keptUp is the effect of a sustained Tactic that only counts its turns.
func (a *Tactic) keptUp(t *model.Table) effect {
	t.Use("action.turns")
	lasts := t.Chance("lasts", "it is kept up for all "+model.Plural(a.Turns, "turn", "turns"),
		model.Not("it ends early"), model.Short("lasting every turn"))
	turns := t.Counter("turns", "turns that it is kept up")
	return effect{
		turns:  a.Turns,
		writes: []sim.Var{lasts, turns},
		report: func(p progress, out *sim.Out) {
			out.SetIf(lasts, int(p.turnsWon) == a.Turns)
			out.Set(turns, int(p.turnsWon))
		},
	}
}

func (a *Tactic) immolation(t *model.Table, opponent *opposingRoller) effect {
	t.Use("action.turns")
	inferno := t.Chance("inferno", "the area catches fire", model.Bad, model.Not("the area does not catch fire"))
	keepsBurning := t.Chance("keeps_burning", "the monster burns on after the Tactic",
		model.Not("the monster does not burn on after the Tactic"))
	var downed, carriedDamage sim.Var
	if opponent != nil {
		carriedDamage = opponent.damage
		t.Use(opponentPath + ".health")
	}
	if opponent.hasHealth() {
		downed = t.Chance("downed", "the monster burns to its last Health box",
			model.Not("the monster does not burn to its last Health box"))
	}
	turns := t.Counter("turns_burning", "turns that the monster burns")
	damage := t.Counter("damage", "lethal damage from the fire")
	if opponent.hasHealth() {
		t.Note("The fire deals 3 lethal on each turn won. Wound penalties apply to the monster; Blinded does not.")
	} else {
		t.Note("The fire deals 3 lethal on each turn won. Give the opponent's health to see it weaken and fall.")
	}
	return effect{
		backfires: inferno,
		turns:     a.Turns,
		damage:    fireDamage,
		writes:    []sim.Var{keepsBurning, downed, turns, damage, carriedDamage},
		report: func(p progress, out *sim.Out) {
			dealt := int(p.turnsWon) * fireDamage
			out.SetIf(keepsBurning, p.anyExceptional)
			out.SetIf(downed, opponent.isDown(int(p.damage)))
			out.Set(turns, int(p.turnsWon))
			out.Set(damage, dealt)
			out.Add(carriedDamage, dealt)
		},
	}
}

func (a *Tactic) corral(t *model.Table) effect {
	needed := a.corralTurns(t)
	options := []model.Option{model.Not("the monster is not driven all the way")}
	if a.Distance != nil {
		options = append(options, model.Headline, model.Decides)
	}
	arrives := t.Chance("arrives", "the monster is driven all the way", options...)
	surrounded := t.Chance("surrounded", "the monster arrives surrounded", model.PartOf("arrives"),
		model.Not("the monster does not arrive surrounded"))
	acts := t.Chance("monster_acts", "the monster gets a free turn", model.Bad,
		model.Short("the monster acts"), model.Not("the monster gets no free turn"))
	turns := t.Counter("turns", "turns that the monster is driven")
	return effect{
		backfires: acts,
		turns:     needed,
		writes:    []sim.Var{arrives, surrounded, turns},
		report: func(p progress, out *sim.Out) {
			arrived := int(p.turnsWon) == needed
			out.SetIf(arrives, arrived)
			out.SetIf(surrounded, arrived && p.anyExceptional)
			out.Set(turns, int(p.turnsWon))
		},
	}
}

// corralTurns shows and returns the turns that the monster takes to go the distance.
func (a *Tactic) corralTurns(t *model.Table) int {
	t.Idle("a Corral takes as many turns as its distance needs", "action.turns")
	t.UseIf(a.Distance != nil, "there is no distance to go", opponentPath+".speed")
	if a.Distance == nil {
		return 1
	}
	if a.Opponent == nil || a.Opponent.Speed == nil {
		t.Need(opponentPath+".speed", "to be driven a distance, the opponent needs a speed")
		return 1
	}
	speed := *a.Opponent.Speed
	needed := (*a.Distance + speed - 1) / speed
	t.Show("distance", "%d at Speed %d = %s", *a.Distance, speed, model.Plural(needed, "turn", "turns"))
	if needed > maxTurns {
		t.Forbid("action.distance", "that distance takes %d turns; the limit is %d", needed, maxTurns)
	}
	return needed
}

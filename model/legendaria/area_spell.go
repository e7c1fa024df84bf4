package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// AreaSpell is a spell that hits the whole team. Any points go to the actor's save.
type AreaSpell struct {
	Deed
	Damage   lang.Notation `required:"yes" help:"The damage, rolled once for all. A save halves it."`
	Adjacent *bool         `default:"yes" help:"The members stand in the listed order, each within 5 feet of the next."`
}

// A blast is one casting of an area spell: the variables that the members' saves share.
type blast struct {
	*AreaSpell
	purse *purse
	// damage holds the spell's damage before any save, and points those paid towards the actor's save.
	damage, points sim.Var
	allSaved       sim.Var
}

// Build implements [model.Action].
func (a *AreaSpell) Build(t *model.Table) {
	b := blast{AreaSpell: a, purse: a.purse(t)}
	if len(a.Group) > 1 {
		b.purse.useBenefit(t, sharedSaves, "action.adjacent", "the team does not share saves")
	} else {
		t.Idle("there is only one member", "action.adjacent")
	}
	if b.purse.asked == 0 {
		t.Overrule("it only says whose save gets Teamwork Points, and none are spent", "action.actor")
	}
	b.allSaved = t.Holds("all_saved", "everyone saves",
		model.Short("everyone saves"), model.Not("not everyone saves"))
	b.damage = t.Scratch(0)
	t.Add(&sim.Single{
		Writes: []sim.Var{b.damage},
		Roll:   sim.Always(sim.Roll{Dice: a.Damage.Dice(t), Who: "the spell", For: "damage"}),
		End: func(_ sim.Values, rolled int, out *sim.Out) {
			out.Set(b.damage, max(rolled, 0))
		},
	})
	// Points are paid before any damage lands, so those whom the spell brings down still give theirs.
	b.points = b.purse.payInAdvance(t)
	var wounds []sim.Part
	for i := range a.Group {
		m := &a.Group[i]
		t.Add(b.save(t, i))
		if m.HP != nil {
			wounds = append(wounds, m.checkDown(t))
		}
	}
	t.Add(wounds...)
}

// sharedSave returns the best save among the member at a place in the line and their two
// neighbours, or the member's own if saves are not shared.
func (b blast) sharedSave(t *model.Table, place int, own model.Sum) model.Sum {
	if !*b.Adjacent || !b.purse.allows(sharedSaves) {
		return own
	}
	best := own
	for _, beside := range []int{place - 1, place + 1} {
		if beside < 0 || beside >= len(b.Group) {
			continue
		}
		neighbour := &b.Group[beside]
		theirs := neighbour.save(t, "spells")
		if theirs.Total < best.Total {
			best = model.Sum{}.With(neighbour.Name+"'s save", theirs.Total)
		}
	}
	return best
}

// A saveState is one member's save against an area spell.
type saveState struct {
	damage int
	// needed is the roll that saves. It is cleared once the die is rolled, so that those states are few.
	needed        int
	rolled, saved bool
}

func (s saveState) after(roll int) saveState {
	return saveState{damage: s.damage, rolled: true, saved: roll >= s.needed}
}

func (s saveState) damageTaken() int {
	if s.saved {
		return s.damage / 2
	}
	return s.damage
}

// save returns the rule by which the member at a place in the line saves and takes damage.
func (b blast) save(t *model.Table, place int) sim.Part {
	m := &b.Group[place]
	own := m.save(t, "spells")
	shared := b.sharedSave(t, place, own)
	modifier := t.Modifier()
	shown := shared
	if b.purse.isNew() {
		shown = own
	}
	shown = shown.Plus("modifier", -modifier)
	points := sim.None
	if m == b.purse.actor {
		points = b.points
		shown = shown.Plus("Teamwork Points", -savePerPoint*b.purse.asked)
	}
	t.Show(m.Name, "%s or more, on a d20", shown)

	saved := t.Chance("saved", m.Name+" saves", model.Of(m.Name), model.Not(m.Name+" does not save"))
	damage := t.Measure("damage", "damage to "+m.Name, model.Of(m.Name), model.Bad)
	hp := m.carryHP(t)
	return &sim.Rule[saveState]{
		Reads:  []sim.Var{b.damage, points, b.purse.intervals},
		Writes: []sim.Var{saved, damage, hp, b.allSaved},
		Start: func(in sim.Values) saveState {
			base := own.Total
			if b.purse.longEnoughTogether(in) {
				base = shared.Total
			}
			return saveState{damage: in.Get(b.damage), needed: base - modifier - savePerPoint*in.Get(points)}
		},
		Roll: func(s saveState) sim.Roll {
			if s.rolled {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d20.Between(s.needed-1, s.needed), Who: m.Name, For: "save"}
		},
		Next: saveState.after,
		End: func(s saveState, out *sim.Out) {
			out.Set(damage, s.damageTaken())
			out.Add(hp, -s.damageTaken())
			out.SetIf(saved, s.saved)
			if !s.saved {
				out.SetIf(b.allSaved, false)
			}
		},
	}
}

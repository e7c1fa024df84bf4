package hunter

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// Attack is one hunter's attack on the opponent.
type Attack struct {
	Cell     `scope:"scenario"`
	Opponent *Opponent `required:"yes" file:"yes" whose:"the opponent's" help:"Who is attacked."`
}

// Build implements [model.Action].
func (a *Attack) Build(t *model.Table) {
	participants := findParticipants(t, a.Group, nil)
	m := &a.Group[participants[0]]
	for _, other := range participants[1:] {
		t.Idle("only "+m.Name+" attacks", a.Group[other].Entry())
		t.Note("Only %s attacks. In a fight, everyone does.", m.Name)
	}
	if m.downAt(m.startingDamage()) && !t.InMission() {
		t.Forbid(m.Path("damage"), "%s has no Health box left, and so is out", m.Name)
	}
	o := a.Opponent.underAttack(t)
	o.checkStanding(t)
	noteKept(t, a.Group, o, nil)
	hit := t.Chance("hit", "the attack hits", model.Not("the attack misses"))
	downed := t.Chance("downed", "the opponent is out", model.Not("the opponent is not out"))
	damage := t.Counter("damage", "damage that the attack deals")
	by := a.Rules.hunterAttacker(t, m)
	wounds := m.carryDamage(t)
	theirs := o.carryDamage(t)

	a.Rules.noteAttacks(t)
	t.Use(opponentPath + ".name")
	o.useHealth(t, opponentPath)
	o.useDefenses(t, opponentPath, m.meetsDefense())
	t.Idle("the opponent does not strike back", opponentPath+".pool", opponentPath+".roll", opponentPath+".effort")
	t.Show(m.Name, "%s", by.firstAttack(o.defense()))
	t.Show("against "+o.Name, "%s", o.defenses())

	rule := &sim.Single{
		Reads:  append(by.effort.reads(), wounds, theirs, by.again),
		Writes: append(by.effort.writes(), hit, downed, damage, theirs),
		Roll: func(in sim.Values) sim.Roll {
			if m.downAt(in.Get(wounds)) {
				return sim.Roll{}
			}
			pool := by.pool(by.effort.begin(in).made, in.Get(wounds), o.defense())
			return by.roll(pool, by.onTable != nil && !in.Is(by.again), m.Name, o.Name)
		},
		End: func(in sim.Values, outcome int, out *sim.Out) {
			dealt := by.dealt(outcome, &o.Character)
			out.SetIf(hit, dealt > 0)
			out.SetIf(downed, o.downAt(in.Get(theirs)+dealt))
			out.Set(damage, dealt)
			out.Add(theirs, dealt)
			if !m.downAt(in.Get(wounds)) {
				by.effort.settle(by.effort.begin(in), dealt > 0, out)
			}
		},
	}
	t.Add(model.KeyedBy(rule, "lone attack", by.key(), m.bodyKey(), o.bodyKey(), o.defense(), o.Armor))
}

package legendaria

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/sim"
)

// TakeHit is an enemy's attacks on one member, whom another may shield.
type TakeHit struct {
	Party   `scope:"scenario"`
	Attacks int           `range:"1..200" default:"1" help:"How many attacks are made. They stop once the target is down."`
	THAC0   *int          `required:"yes" range:"-10..30" label:"attacker's THAC0" help:"The attacker's THAC0."`
	Damage  lang.Notation `default:"1d6" help:"The damage of each hit."`
	Target  string        `names:"member" help:"Who is attacked. Left out, it is the first member."`
	Guard   string        `names:"member" help:"Who takes a hit in the target's place, while having more hit points left."`
}

// A victim is a member who may be hit. The zero victim is nobody, and has no hit points.
type victim struct {
	hp, damage sim.Var
	// checkDown is the rule that follows the attacks.
	checkDown sim.Part
}

// newVictim declares a member's results, "down" and "damage".
func newVictim(t *model.Table, m *Member) victim {
	m.require(t, "hp", m.HP)
	return victim{
		checkDown: m.checkDown(t),
		hp:        m.carryHP(t),
		damage:    t.Counter("damage", "damage to "+m.Name, model.Of(m.Name), model.Bad),
	}
}

func (v victim) suffer(damage int, out *sim.Out) {
	out.Add(v.hp, -damage)
	out.Add(v.damage, damage)
}

// Build implements [model.Action].
func (a *TakeHit) Build(t *model.Table) {
	c := a.cohesion(t)
	t.UseUnder("action", "attacks", "damage", "target")
	attacked := &a.Group[model.Find(t, a.Group, "target", a.Target)]
	guarding := a.findGuard(t, c, attacked)
	needed := a.toHit(t, attacked)
	t.Show("the attacker", "%s or more, on a d20", needed)

	target := newVictim(t, attacked)
	var guard victim
	if guarding != nil {
		guard = newVictim(t, guarding)
	}
	attack := attackRoll{who: "the attacker", needed: needed.Total, damage: a.Damage.Dice(t)}
	oneAttack := &sim.Rule[attackState]{
		Reads:  []sim.Var{target.hp, guard.hp, c.intervals},
		Writes: []sim.Var{target.hp, guard.hp, target.damage, guard.damage},
		Start: func(in sim.Values) attackState {
			mayGuard := c.allows(takingHits) && c.longEnoughTogether(in)
			return attackState{over: !isUp(in, target.hp), guarded: mayGuard && in.Get(guard.hp) > in.Get(target.hp)}
		},
		Roll: attack.roll,
		Next: attack.next,
		Tell: attack.tell,
		End: func(s attackState, out *sim.Out) {
			if s.guarded {
				guard.suffer(s.dealt, out)
			} else {
				target.suffer(s.dealt, out)
			}
		},
	}
	t.Add(sim.Block{Times: a.Attacks, Parts: []sim.Part{oneAttack}, Title: "attack", From: 1})
	t.Add(target.checkDown)
	if guarding != nil {
		t.Add(guard.checkDown)
	}
}

// findGuard returns the member who guards the target, or nil.
func (a *TakeHit) findGuard(t *model.Table, c cohesion, target *Member) *Member {
	mayGuard := c.useBenefit(t, takingHits, "action.guard", "the team has lost the benefit of taking a hit for another")
	if a.Guard == "" {
		return nil
	}
	guard := &a.Group[model.Find(t, a.Group, "guard", a.Guard)]
	if model.Fold(a.Guard) == model.Fold(target.Name) {
		t.Forbid("action.guard", "a hit is taken for a teammate, and %s is the target", target.Name)
	}
	if mayGuard {
		t.Note("%s takes a hit while having more hit points left than %s.", guard.Name, target.Name)
	}
	return guard
}

// toHit returns the roll that the attacker needs. It is against the target's Armor Class whoever takes the hit.
func (a *TakeHit) toHit(t *model.Table, target *Member) model.Sum {
	ac := target.require(t, "ac", target.AC)
	needed := model.Sum{}.With("THAC0", *a.THAC0).Plus(target.Name+"'s AC "+model.Number(ac)+":", -ac)
	return needed.Plus("modifier", t.Modifier())
}

// Choices implements [model.Chooser]: who guards.
func (a *TakeHit) Choices() []model.Choice {
	choice := func(guard, label string) model.Choice {
		input := model.NewInput("guard", guard).Unless(model.Fold(a.Guard) == model.Fold(guard))
		return model.Choice{Label: label, Inputs: []model.Input{input}}
	}
	choices := []model.Choice{choice("", "nobody guards")}
	for _, m := range a.Group {
		choices = append(choices, choice(m.Name, m.Name+" guards"))
	}
	return choices
}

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
	THAC0   *int          `required:"yes" range:"-10..30" help:"The attacker's THAC0."`
	Damage  lang.Notation `default:"1d6" help:"The damage of each hit."`
	Target  string        `names:"member" help:"Who is attacked. Left out, it is the first member."`
	Guard   string        `names:"member" help:"Who takes a hit in the target's place, while having more hit points left."`
}

// Build implements [model.Action].
func (a *TakeHit) Build(t *model.Table) {
	c := a.cohesion(t)
	members := []*Member{&a.Group[model.Find(t, a.Group, "target", a.Target)]}
	target := members[0]
	t.UseUnder("action", "attacks", "damage", "target")
	t.UseIf(c.allows(unprepared), "the team has lost the benefit of taking a hit for another", "action.guard")
	if a.Guard != "" {
		members = append(members, &a.Group[model.Find(t, a.Group, "guard", a.Guard)])
		if model.Fold(a.Guard) == model.Fold(target.Name) {
			t.Forbid("action.guard", "a hit is taken for a teammate, and %s is the target", target.Name)
		}
		if c.allows(unprepared) {
			t.Note("%s takes a hit while having more hit points left than %s.", members[1].Name, target.Name)
		}
	}
	ac := need(t, target, "ac", target.AC)
	needed := model.Sum{}.With("THAC0", *a.THAC0).Plus(target.Name+"'s AC "+model.Number(ac)+":", -ac).Plus("modifier", t.Modifier())
	t.Show("the attacker", "%s or more, on a d20", needed)

	// The target's come first, and the guard's, if any, second.
	var hp, damage [2]sim.Var
	var wounds []sim.Part
	for i, m := range members {
		need(t, m, "hp", m.HP)
		wounds = append(wounds, m.tendWounds(t))
		hp[i], damage[i] = m.carryHP(t), t.Counter("damage", "damage to "+m.Name, model.Of(m.Name), model.Bad)
	}
	s := swing{who: "the attacker", needed: needed.Total, damage: a.Damage.Dice(t)}
	t.Add(sim.Block{Times: a.Attacks, Parts: []sim.Part{s.rule(append(hp[:], c.together), append(hp[:], damage[:]...),
		func(in sim.Values) blow {
			return blow{done: !up(in, hp[0]), guarded: c.allows(unprepared) && c.gelled(in) && in.Get(hp[1]) > in.Get(hp[0])}
		},
		func(b blow, out *sim.Out) {
			out.Add(hp[sim.Bit(b.guarded)], -b.dealt)
			out.Add(damage[sim.Bit(b.guarded)], b.dealt)
		})}})
	t.Add(wounds...)
}

// Choices implements [model.Chooser]: who guards.
func (a *TakeHit) Choices() []model.Choice {
	choices := []model.Choice{{Label: "nobody guards", Inputs: []model.Input{model.NewInput("guard", "")}}}
	for _, m := range a.Group {
		choices = append(choices, model.Choice{Label: m.Name + " guards", Inputs: []model.Input{model.NewInput("guard", m.Name)}})
	}
	return choices
}

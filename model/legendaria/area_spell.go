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

// Build implements [model.Action].
func (a *AreaSpell) Build(t *model.Table) {
	p := a.purse(t)
	t.UseIf(p.allows(purposeless), "the team does not share saves", "action.adjacent")
	all, blast := t.Holds("all_saved", "everyone saves"), t.Scratch(0)
	t.Add(&sim.Single{
		Writes: []sim.Var{blast},
		Roll:   sim.Always(sim.Roll{Dice: a.Damage.Dice(t), Who: "the spell", For: "damage"}),
		End:    func(_ sim.Values, rolled int, out *sim.Out) { out.Set(blast, max(rolled, 0)) },
	})
	var wounds []sim.Part
	for i := range a.Group {
		t.Add(a.save(t, p, i, blast, all))
		if m := &a.Group[i]; m.HP != nil {
			wounds = append(wounds, m.tendWounds(t))
		}
	}
	t.Add(wounds...)
}

func (a *AreaSpell) save(t *model.Table, p *purse, i int, blast, all sim.Var) sim.Part {
	m := &a.Group[i]
	own := m.save(t, "spells")
	shared := own
	for j := max(i-1, 0); j < min(i+2, len(a.Group)) && *a.Adjacent && p.allows(purposeless); j++ {
		if theirs := a.Group[j].save(t, "spells"); theirs.Total < shared.Total {
			shared = model.Sum{}.With(a.Group[j].Name+"'s save", theirs.Total)
		}
	}
	asked, shown, modifier := p.asked*sim.Bit(m == p.actor), shared, t.Modifier()
	if p.together != sim.None {
		shown = own
	}
	t.Show(m.Name, "%s or more, on a d20", shown.Plus("modifier", -modifier).Plus("Teamwork Points", -savePerPoint*asked))
	saved := t.Chance("saved", m.Name+" saves", model.Of(m.Name))
	damage, hp := t.Measure("damage", "damage to "+m.Name, model.Of(m.Name), model.Bad), m.carryHP(t)
	type state struct {
		blast, needed int
		rolled, saved bool
	}
	// Points are paid before the damage lands, while the actor is still up.
	points := sim.None
	if asked > 0 {
		points = t.Scratch(0)
		t.Add(&sim.Single{Reads: p.reads(), Writes: []sim.Var{points}, End: func(in sim.Values, _ int, out *sim.Out) {
			out.Set(points, p.spent(in)*sim.Bit(up(in, p.hp)))
		}}, p.payment(0))
	}
	return &sim.Rule[state]{
		Reads:  []sim.Var{blast, points, p.together},
		Writes: []sim.Var{saved, damage, hp, all},
		Start: func(in sim.Values) state {
			needed := own.Total
			if p.gelled(in) {
				needed = shared.Total
			}
			return state{blast: in.Get(blast), needed: needed - modifier - savePerPoint*in.Get(points)}
		},
		Roll: func(s state) sim.Roll {
			if s.rolled {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d20.Between(s.needed-1, s.needed), Who: m.Name, For: "save"}
		},
		Next: func(s state, roll int) state { return state{blast: s.blast, rolled: true, saved: roll >= s.needed} },
		End: func(s state, out *sim.Out) {
			taken := s.blast / (1 + sim.Bit(s.saved))
			out.Set(damage, taken)
			out.Add(hp, -taken)
			if out.SetIf(saved, s.saved); !s.saved {
				out.SetIf(all, false)
			}
		},
	}
}

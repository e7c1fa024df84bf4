package hunter

import (
	"math/bits"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// newPack returns the opponent, who is a pack of one unless it has a count.
func (f *fight) newPack(t *model.Table, cell []*Member) *fighter {
	closeAttacks := 0
	for _, m := range cell {
		closeAttacks += sim.Bit(m.meetsDefense())
	}
	o := f.Opponent
	o.checkStanding(t)
	pack := newFighter(t, f.Rules.opposingAttacker(t, o), o.Count, closeAttacks)
	pack.harm = o.carryDamage(t)
	if o.Count > 1 && o.Effort != NoEffort {
		pack.strives = t.Scratch(0)
	}
	return pack
}

// carry returns the rules that give a pack its harm before a fight, and that keep it afterwards.
// Other actions know only the first of a pack that stands, so the carried damage is that one's.
func (c *fighter) carry(t *model.Table, o *Opponent) (load, store []sim.Part) {
	if c.count == 1 {
		return nil, nil
	}
	damage := c.harm
	fallen := t.Carry(model.Carried{Member: o.Name, Key: "fallen", Label: "fallen"})
	c.harm = t.Scratch(0)
	before := &sim.Single{
		Reads:  []sim.Var{damage, fallen},
		Writes: []sim.Var{c.harm},
		End: func(in sim.Values, _ int, out *sim.Out) {
			harm := c.wounded(in.Get(fallen)*c.health(), in.Get(damage))
			out.Set(c.harm, min(harm, c.count*c.health()))
		},
	}
	load = []sim.Part{model.KeyedBy(before, "pack before", c.bodyKey())}
	if !t.InMission() {
		return load, nil
	}
	after := &sim.Single{
		Reads:  []sim.Var{c.harm},
		Writes: []sim.Var{damage, fallen},
		End: func(in sim.Values, _ int, out *sim.Out) {
			harm := in.Get(c.harm)
			out.Set(fallen, c.fallen(harm))
			out.Set(damage, harm-min(c.fallen(harm), c.count-1)*c.health())
		},
	}
	return load, []sim.Part{model.KeyedBy(after, "pack after", c.bodyKey())}
}

// packAttacks returns the opponent's part of a turn: each of the pack that stands picks a hunter, and attacks.
func (f *fight) packAttacks(t *model.Table) []sim.Part {
	parts := []sim.Part{sim.Set{Var: f.pack.strives, To: 0}}
	byFirst := make([]sim.Part, len(f.hunters))
	byOthers := make([]sim.Part, len(f.hunters))
	for i, h := range f.hunters {
		parts = append(parts, sim.Set{Var: h.met, To: 0})
		byFirst[i] = f.attackRule(f.pack, h)
		byOthers[i] = f.followingRule(h)
	}
	if f.isLarge() {
		return append(parts, f.attacksOnLargeCell(t, byFirst, byOthers)...)
	}
	target := t.Temp()
	// Each one's attack holds the next one's, so that the fallen take no time.
	var from func(place int, attacks []sim.Part) []sim.Part
	from = func(place int, attacks []sim.Part) []sim.Part {
		another := sim.None
		var rest []sim.Part
		if place+1 < f.pack.count {
			another = t.Temp()
			rest = []sim.Part{sim.Block{If: another, Is: 1, Parts: from(place+1, byOthers)}}
		}
		return slices.Concat([]sim.Part{f.targetRule(place, target, another)}, oneOf(target, 1, attacks), rest)
	}
	return append(parts, from(0, byFirst)...)
}

// followingRule returns an attack by one of the pack behind the first, whom nobody has attacked yet.
func (f *fight) followingRule(target *fighter) sim.Part {
	by := *f.pack
	by.name = "another " + by.name
	by.count = 1
	rule := f.blowRule(&by, target)
	rule.Reads = append(rule.Reads, by.strives)
	rule.Start = func(in sim.Values) blow { return by.aim(in, target, in.Is(by.strives), by.startingDamage()) }
	return model.KeyedBy(rule, "following attack", attackKey(&by, target))
}

// targetDice holds the die that picks one of so many hunters.
var targetDice = memo[int, *dice.Dice]{most: maxFighters}

// pickingRoll returns the roll that picks one of so many hunters, if there is a choice.
func (f *fight) pickingRoll(n int) sim.Roll {
	if n < 2 {
		return sim.Roll{}
	}
	die := targetDice.get(n, func() *dice.Dice { return dice.Plain(1, n) })
	return sim.Roll{Dice: die, Who: f.pack.name, For: "picking a hunter"}
}

// nthBit returns the nth lowest bit of a set, from 1.
func nthBit(set uint, n int) uint {
	for range n - 1 {
		set &= set - 1
	}
	return set & -set
}

// targetRule returns the rule by which the opponent at a place among those that stand picks a hunter.
// It gives target that hunter's number from 1, or 0 if there is no attack to make,
// and says in another whether one more of the pack stands behind.
func (f *fight) targetRule(place int, target, another sim.Var) sim.Part {
	reads := []sim.Var{f.standing, f.pack.harm}
	var healths []int
	if f.Targets == targetWeakest {
		for _, h := range f.hunters {
			reads = append(reads, h.harm)
			healths = append(healths, h.health())
		}
	}
	type state struct {
		// open has a bit for each hunter who may yet be picked.
		open    uint
		another bool
	}
	rule := &sim.Rule[state]{
		Reads:  reads,
		Writes: []sim.Var{target, another},
		Start: func(in sim.Values) state {
			left := f.pack.count - f.pack.fallen(in.Get(f.pack.harm)) - place
			if left <= 0 {
				return state{}
			}
			return state{open: f.candidates(in), another: left > 1}
		},
		Roll: func(s state) sim.Roll { return f.pickingRoll(bits.OnesCount(s.open)) },
		Next: func(s state, face int) state {
			s.open = nthBit(s.open, face)
			return s
		},
		End: func(s state, out *sim.Out) {
			out.Set(target, bits.Len(s.open))
			out.SetIf(another, s.another)
		},
	}
	return model.KeyedBy(rule, "target", place, f.Targets, f.pack.bodyKey(), healths)
}

// candidates returns the bits of the hunters whom the opponent may pick.
func (f *fight) candidates(in sim.Values) uint {
	standing := uint(in.Get(f.standing))
	switch f.Targets {
	case targetRandom:
		return standing
	case targetWeakest:
		weakest, fewest := 0, 0
		for _, h := range f.hunters {
			left := h.health() - in.Get(h.harm)
			if left > 0 && (weakest == 0 || left < fewest) {
				weakest = h.bit
				fewest = left
			}
		}
		return uint(weakest)
	}
	return standing & -standing
}

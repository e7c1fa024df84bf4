package hunter

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

// A fighter is a hunter in a fight, or the whole pack that they face.
type fighter struct {
	attacker
	count int
	// bit is a hunter's in their squad. The pack has neither.
	bit   int
	squad sim.Var
	// harm counts filled boxes. Those of a pack are one long row, since they fall in order.
	harm sim.Var
	// up is yes while a hunter stands, and None for the pack.
	up sim.Var
	// met counts the attacks that Defense has met in this turn. It is None if none can follow another.
	met sim.Var
	// unplayed is yes until a roll on the table has been used, and allowance is the points that may
	// yet be spent. Each is None where there is no such thing.
	unplayed, allowance sim.Var
	// strives passes on to the rest of a pack that the first of it used Willpower in this turn.
	strives sim.Var
}

func newFighter(t *model.Table, a attacker, count, closeAttacks int) *fighter {
	a.useDefenses(t, a.path, closeAttacks > 0)
	c := &fighter{attacker: a, count: count}
	if closeAttacks > 1 && a.defense() > 0 {
		c.met = t.Scratch(0)
	}
	if a.onTable != nil {
		a.checkCanRollAgain(t, a.name, a.path)
		c.unplayed = t.Scratch(1)
	}
	if a.again != sim.None {
		t.Add(sim.Block{If: a.again, Is: 1, Parts: []sim.Part{sim.Set{Var: c.unplayed, To: 0}}})
	}
	return c
}

func (f *fight) newHunter(t *model.Table, m *Member, cell []*Member) *fighter {
	closeAttacks := 0
	if f.Opponent.meetsDefense() {
		closeAttacks = f.Opponent.Count
	}
	h := newFighter(t, f.Rules.hunterAttacker(t, m), 1, closeAttacks)
	place := slices.Index(cell, m)
	h.squad = f.squads[place/squadSize]
	h.bit = 1 << (place % squadSize)
	h.harm = m.carryDamage(t)
	h.up = t.Scratch(0)
	if key, most, limited := f.mostSpentBy(m); limited {
		t.UseIf(m.Effort == Spend, m.Name+" does not spend Willpower", "action.most_spent."+key)
		if m.Effort == Spend {
			h.allowance = t.Scratch(most)
		}
	}
	return h
}

// mostSpentBy returns a member's entry in MostSpent, if they have one.
func (a *Fight) mostSpentBy(m *Member) (key string, most int, limited bool) {
	for name, points := range a.MostSpent {
		if model.Fold(name) == model.Fold(m.Name) {
			return name, points, true
		}
	}
	return "", 0, false
}

// isOut reports whether so much harm leaves none of them standing.
func (c *fighter) isOut(harm int) bool { return harm >= c.count*c.health() }

// fallen returns how many of them so much harm has put out.
func (c *fighter) fallen(harm int) int { return min(harm/c.health(), c.count) }

// boxesLeft returns those of the first who stands.
func (c *fighter) boxesLeft(harm int) int { return c.health() - harm%c.health() }

// wounded returns the harm after a hit. What is left of it is lost when the first who stands falls.
func (c *fighter) wounded(harm, dealt int) int {
	left := c.boxesLeft(harm)
	if dealt < left {
		return harm + dealt
	}
	return min(harm+left+c.startingDamage(), c.count*c.health())
}

// maxNumbered is the largest pack whose members a story tells apart. That multiplies each attack's states by the count.
const maxNumbered = 6

func (c *fighter) isNumbered() bool { return c.count <= maxNumbered }

// likeHarm returns the harm that an attack's state keeps. All but the last of a pack without numbers are alike.
func (c *fighter) likeHarm(harm int) int {
	if c.isNumbered() || c.fallen(harm) >= c.count-1 {
		return harm
	}
	return harm % c.health()
}

// called returns the name of the one who is first once so many have fallen.
func (c *fighter) called(fallen int) string {
	if c.count == 1 {
		return c.name
	}
	if !c.isNumbered() {
		return "the foremost " + c.name
	}
	return c.name + " " + strconv.Itoa(fallen+1)
}

// A blow is the state of one attack in a fight.
type blow struct {
	stage blowStage
	// pool and place are cleared once it is rolled. place is the attacker's in its pack.
	pool  Pool
	place int
	// onTable is set if the roll is made already.
	onTable bool
	effort  effortState
	// harm and met are the target's. Once it is rolled, added takes the place of harm for a pack without numbers.
	harm, added, met int
	hit, fells       bool
}

type blowStage int8

const (
	noBlow blowStage = iota // the target is out
	toRoll
	struck
)

// attackRule returns an attack by a hunter who stands, or by the first of the pack that does.
func (f *fight) attackRule(by, target *fighter) sim.Part {
	rule := f.blowRule(by, target)
	rule.Reads = slices.Concat(rule.Reads, by.effort.reads(), []sim.Var{by.harm, by.unplayed, by.allowance})
	rule.Writes = slices.Concat(rule.Writes, by.effort.writes(), []sim.Var{by.unplayed, by.allowance, by.strives})
	rule.Start = func(in sim.Values) blow {
		own := in.Get(by.harm)
		var made effortState
		if by.allowance == sim.None || in.Is(by.allowance) {
			made = by.effort.begin(in)
		}
		b := by.aim(in, target, made.made, own%by.health())
		if b.stage == toRoll {
			b.effort = made
			b.onTable = in.Is(by.unplayed)
			b.place = by.fallen(by.likeHarm(own))
		}
		return b
	}
	wound := rule.End
	rule.End = func(b blow, out *sim.Out) {
		wound(b, out)
		if b.stage == noBlow {
			return
		}
		by.effort.settle(b.effort, b.hit, out)
		out.Add(by.allowance, -sim.Bit(b.effort.made))
		out.SetIf(by.strives, b.effort.made)
		out.SetIf(by.unplayed, false)
	}
	return model.KeyedBy(rule, "attack", attackKey(by, target))
}

// aim returns an attack that is yet to be rolled, by one who has so much damage, unless the target is out.
func (c *fighter) aim(in sim.Values, target *fighter, withEffort bool, damage int) blow {
	harm := target.likeHarm(in.Get(target.harm))
	if target.isOut(harm) {
		return blow{harm: harm}
	}
	met := in.Get(target.met)
	b := blow{stage: toRoll, pool: c.pool(withEffort, damage, target.defense()-met), harm: harm, met: met}
	if c.meetsDefense() && target.met != sim.None {
		b.met = min(met+1, target.defense())
	}
	return b
}

// blowRule returns what every attack in a fight does once it is aimed. It has no Start.
func (f *fight) blowRule(by, target *fighter) *sim.Rule[blow] {
	headcount := sim.None
	if target != f.pack {
		headcount = f.headcount
	}
	return &sim.Rule[blow]{
		Reads:  []sim.Var{target.harm, target.met},
		Writes: []sim.Var{target.harm, target.met, target.up, target.squad, headcount},
		Roll: func(b blow) sim.Roll {
			if b.stage != toRoll {
				return sim.Roll{}
			}
			return by.roll(b.pool, b.onTable, by.called(b.place), target.called(target.fallen(b.harm)))
		},
		Next: func(b blow, outcome int) blow {
			dealt := by.dealt(outcome, target.Character)
			after := blow{stage: struck, effort: b.effort, harm: target.wounded(b.harm, dealt), met: b.met}
			after.hit = dealt > 0 && b.effort.made // only a risk asks
			after.fells = dealt >= target.boxesLeft(b.harm)
			if after.fells {
				after.met = 0
			}
			if !target.isNumbered() {
				after.added = after.harm - b.harm
				after.harm = 0
			}
			return after
		},
		End: func(b blow, out *sim.Out) {
			if target.isNumbered() {
				out.Set(target.harm, b.harm)
			} else {
				out.Add(target.harm, b.added)
			}
			out.Set(target.met, b.met)
			out.SetIf(target.up, !target.isOut(b.harm))
			if b.fells {
				out.Add(target.squad, -target.bit)
				out.Add(headcount, -1)
			}
		},
		Tell: func(b blow, outcome int) string { return target.tellHit(b.harm, by.dealt(outcome, target.Character)) },
	}
}

// tellHit says what so much damage does to the first who stands.
func (c *fighter) tellHit(harm, dealt int) string {
	name := c.called(c.fallen(harm))
	left := c.boxesLeft(harm) - dealt
	switch {
	case dealt == 0:
		return "a miss"
	case left <= 0:
		return fmt.Sprintf("a hit for %d: %s is out", dealt, name)
	}
	text := fmt.Sprintf("a hit for %d: %s has %s left", dealt, name, model.Plural(left, "box", "boxes"))
	if penalty := c.woundPenalty(c.health() - left); penalty > 0 {
		text += ", and is at " + model.Number(-penalty)
	}
	return text
}

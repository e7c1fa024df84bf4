package main

import (
	"math/rand/v2"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A brawl is four against four. In turn, each who stands attacks the first standing
// foe, hitting on 11 or more on a d20 for a d8. It has far more states than a table holds.
const (
	perSide   = 4
	brawlers  = 2 * perSide
	hitPoints = 20
	toHit     = 11
)

// brawl is the baseline. It reports whether the first side wins.
func brawl(r *rand.Rand) bool {
	var wounds [brawlers]int
	firstUp := [2]int{0, perSide}
	for attacker := 0; ; attacker = (attacker + 1) % brawlers {
		if wounds[attacker] >= hitPoints || r.IntN(20)+1 < toHit {
			continue
		}
		foes := 1 - attacker/perSide
		wounds[firstUp[foes]] += r.IntN(8) + 1
		if wounds[firstUp[foes]] < hitPoints {
			continue
		}
		firstUp[foes]++
		if firstUp[foes] == (foes+1)*perSide {
			return foes == 1
		}
	}
}

// A brawlState has all eight's wounds, as a rule that knew nothing of the order of targets would.
type brawlState struct {
	wounds   [brawlers]int8
	attacker int8
	hit      bool
	// blows counts the attacks that hit, which the rule reports too.
	blows int16
}

// firstUp returns the first of a side who stands, or −1.
func (s brawlState) firstUp(side int) int {
	for i := side * perSide; i < (side+1)*perSide; i++ {
		if s.wounds[i] < hitPoints {
			return i
		}
	}
	return -1
}

func (s brawlState) next(outcome int) brawlState {
	if !s.hit && outcome >= toHit {
		s.hit = true
		s.blows++
		return s
	}
	if s.hit {
		foe := s.firstUp(1 - int(s.attacker)/perSide)
		s.wounds[foe] += int8(outcome)
		s.hit = false
	}
	for {
		s.attacker = (s.attacker + 1) % brawlers
		if s.wounds[s.attacker] < hitPoints {
			return s
		}
	}
}

// brawlAsRule writes the whole fight as one rule. It returns the plan and whether the first side wins.
func brawlAsRule() (*sim.Plan, sim.Var, error) {
	d20 := dice.Plain(1, 20).Between(toHit-1, toHit)
	d8 := dice.Plain(1, 8)
	plan := &sim.Plan{}
	won := plan.Var(0)
	blows := plan.Var(0)
	plan.Reported = []sim.Var{won, blows}
	plan.Parts = []sim.Part{&sim.Rule[brawlState]{
		Writes: plan.Reported,
		Roll: func(s brawlState) sim.Roll {
			switch {
			case s.hit:
				return sim.Roll{Dice: d8}
			case s.wounds[perSide-1] >= hitPoints || s.wounds[brawlers-1] >= hitPoints:
				return sim.Roll{}
			}
			return sim.Roll{Dice: d20}
		},
		Next: brawlState.next,
		End: func(s brawlState, out *sim.Out) {
			out.SetIf(won, s.firstUp(0) >= 0)
			out.Set(blows, int(s.blows))
		},
	}}
	return plan, won, nil
}

package hunter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// mostInOneRoll is the most characters whose order is drawn as one roll, which has an outcome for each order.
const mostInOneRoll = 7

// beforeOpponent is what a seat adds to the place in the cell of a hunter who acts before the opponent.
const beforeOpponent = 0

// afterOpponent is what it adds for the others.
func (f *fight) afterOpponent() int { return len(f.hunters) }

// initiative returns the rule that rolls Initiative, and the seats that it fills: who is the first of
// the hunters to act, who the second, and so on.
func (f *fight) initiative(t *model.Table) (seats []sim.Var, rule sim.Part) {
	var rolls initiativeRolls
	for _, c := range append(slices.Clone(f.hunters), f.pack) {
		modifier, known := c.initiative()
		rolls = append(rolls, initiativeRoll{who: c.name, modifier: modifier})
		t.Use(c.path + ".initiative")
		if c.Merits[fastReflexes] > 0 {
			t.UseIf(c.Initiative == nil, "the Initiative is given whole", c.path+".merits")
		}
		if known && c.Initiative == nil {
			t.Use(c.path + ".traits")
		}
	}
	for range f.hunters {
		seats = append(seats, t.Scratch(0))
	}
	key := fmt.Sprintf("Initiative %#v", rolls)
	if len(rolls) > mostInOneRoll {
		return seats, rolls.oneByOne(seats)
	}
	all := knownOrders.get(key, rolls.orders)
	return seats, sim.Keyed{Key: key, Parts: []sim.Part{&sim.Single{
		Writes: seats,
		Roll:   sim.Always(sim.Roll{Dice: all.dice, For: "Initiative"}),
		End:    func(_ sim.Values, outcome int, out *sim.Out) { fillSeats(seats, all.orders[outcome], out) },
	}}}
}

// fillSeats writes an order into the hunters' seats. The opponent's place is the one after theirs.
func fillSeats(seats []sim.Var, order []int, out *sim.Out) {
	next, side := 0, beforeOpponent
	for _, place := range order {
		if place == len(seats) {
			side = len(seats) // as [fight.afterOpponent] has it
			continue
		}
		out.Set(seats[next], side+place)
		next++
	}
}

// initiativeRolls is everyone's Initiative. Whoever is listed first wins a tie.
type initiativeRolls []initiativeRoll

// order appends the places in the list, in the order that some faces give, to an empty slice.
func (rolls initiativeRolls) order(order []int, faces []byte) []int {
	total := func(place int) int { return int(faces[place]) + rolls[place].modifier }
	// This insertion sort is several times as fast as the library's, and a large fight runs it in every trial.
	for place := range rolls {
		order = append(order, place)
		at := place
		for ; at > 0 && total(order[at-1]) < total(place); at-- {
			order[at] = order[at-1]
		}
		order[at] = place
	}
	return order
}

// oneByOne returns the rule that rolls each one's die by itself.
func (rolls initiativeRolls) oneByOne(seats []sim.Var) sim.Part {
	type state struct {
		rolled uint8
		faces  [maxFighters + 1]byte
	}
	return &sim.Rule[state]{
		Writes: seats,
		Roll: func(s state) sim.Roll {
			if int(s.rolled) == len(rolls) {
				return sim.Roll{}
			}
			return sim.Roll{Dice: d10, Who: rolls[s.rolled].who, For: "Initiative"}
		},
		Next: func(s state, face int) state {
			s.faces[s.rolled] = byte(face)
			s.rolled++
			return s
		},
		End: func(s state, out *sim.Out) {
			var room [maxFighters + 1]int
			fillSeats(seats, rolls.order(room[:0], s.faces[:]), out)
		},
	}
}

// An orderRoll is everyone's Initiative as one roll, whose outcome is a place among the orders that can come of it.
type orderRoll struct {
	orders [][]int // sorted
	dice   *dice.Dice
}

var knownOrders = memo[string, *orderRoll]{most: 50}

// faceOdds is a chance for each face of a d10, from 1.
type faceOdds [10]float64

// orders works out the chance of every order.
func (rolls initiativeRolls) orders() *orderRoll {
	all := &orderRoll{}
	var odds dice.Odds
	// last is the chance that those in order come in that order, by the face of the last of them.
	var extend func(order []int, last faceOdds)
	extend = func(order []int, last faceOdds) {
		for place := range rolls {
			if slices.Contains(order, place) {
				continue
			}
			next, chance := rolls.follows(order, last, place)
			longer := append(slices.Clip(order), place)
			switch {
			case chance == 0:
			case len(longer) < len(rolls):
				extend(longer, next)
			default:
				all.orders = append(all.orders, longer)
				odds.P = append(odds.P, chance)
			}
		}
	}
	extend(nil, faceOdds{})

	play := func(h dice.Hand) int {
		faces := make([]byte, len(rolls))
		for i := range faces {
			faces[i] = byte(h.Roll(10))
		}
		outcome, _ := slices.BinarySearchFunc(all.orders, rolls.order(nil, faces), slices.Compare)
		return outcome
	}
	say := func(outcome int) string { return rolls.names(all.orders[outcome]) }
	all.dice = dice.New("a d10 each", odds, play).Saying(say)
	return all
}

// follows returns the chance that the one at place comes after an order: for each of their faces, and in all.
func (rolls initiativeRolls) follows(order []int, last faceOdds, place int) (next faceOdds, chance float64) {
	for face := range next {
		behind := 1.0
		if len(order) > 0 {
			behind = 0
			ahead := order[len(order)-1]
			for theirs, p := range last {
				lead := theirs + rolls[ahead].modifier - face - rolls[place].modifier
				if lead > 0 || lead == 0 && ahead < place {
					behind += p
				}
			}
		}
		next[face] = behind / float64(len(next))
		chance += next[face]
	}
	return next, chance
}

func (rolls initiativeRolls) names(order []int) string {
	names := make([]string, len(order))
	for i, place := range order {
		names[i] = rolls[place].who
	}
	return strings.Join(names, " > ")
}

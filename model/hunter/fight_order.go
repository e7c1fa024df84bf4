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

// initiative returns the rules that roll Initiative, and the seats that they fill: who is the first of
// the hunters to act, who the second, and so on.
func (f *fight) initiative(t *model.Table) (seats []sim.Var, parts []sim.Part) {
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
	if len(rolls) > mostInOneRoll {
		return seats, rolls.oneByOne(t, seats)
	}
	all := knownOrders.get(fmt.Sprintf("%#v", rolls), rolls.orders)
	rule := &sim.Single{
		Writes: seats,
		Roll:   sim.Always(sim.Roll{Dice: all.dice, For: "Initiative"}),
		End:    func(_ sim.Values, outcome int, out *sim.Out) { fillSeats(seats, all.orders[outcome], out) },
	}
	return seats, []sim.Part{model.KeyedBy(rule, "Initiative", rolls.modifiers())}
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

func (rolls initiativeRolls) modifiers() []int {
	modifiers := make([]int, len(rolls))
	for i, roll := range rolls {
		modifiers[i] = roll.modifier
	}
	return modifiers
}

// order returns the places in the list, in the order that some faces give.
func (rolls initiativeRolls) order(faces []byte) []int {
	order := make([]int, len(rolls))
	for place := range order {
		order[place] = place
	}
	total := func(place int) int { return int(faces[place]) + rolls[place].modifier }
	slices.SortStableFunc(order, func(a, b int) int { return total(b) - total(a) })
	return order
}

// oneByOne returns rules that roll each one's die by itself, and sort the hunters by arithmetic.
// One rule for all that would have a state for every set of faces.
func (rolls initiativeRolls) oneByOne(t *model.Table, seats []sim.Var) []sim.Part {
	// A score is an Initiative times scale, less the place in the list. So no two are equal.
	const scale = maxFighters + 1
	var parts []sim.Part
	var scores []sim.Var
	for place, roll := range rolls {
		score := t.Scratch(0)
		scores = append(scores, score)
		rule := &sim.Single{
			Writes: []sim.Var{score},
			Roll:   sim.Always(sim.Roll{Dice: d10, Who: roll.who, For: "Initiative"}),
			End:    func(_ sim.Values, face int, out *sim.Out) { out.Set(score, (face+roll.modifier)*scale-place) },
		}
		parts = append(parts, model.KeyedBy(rule, "Initiative score", roll.modifier, place))
	}
	opponent := scores[len(seats)]
	sorting, sorted := highestFirst(t, scores[:len(seats)])
	parts = append(parts, sorting...)
	for i, score := range sorted {
		negated := sim.Binary{X: sim.Const(0), Op: sim.Minus, Y: score}
		place := sim.Binary{X: negated, Op: sim.Modulo, Y: sim.Const(scale)}
		isAfter := sim.Binary{X: score, Op: sim.Less, Y: opponent}
		side := sim.Binary{X: isAfter, Op: sim.Times, Y: sim.Const(len(seats))} // as [fight.afterOpponent] has it
		parts = append(parts, sim.Compute{To: seats[i], Value: sim.Binary{X: side, Op: sim.Plus, Y: place}})
	}
	return parts
}

// highestFirst returns an insertion sort that overwrites some variables, and the variables that then hold their values.
func highestFirst(t *model.Table, vars []sim.Var) (parts []sim.Part, sorted []sim.Var) {
	sorted = slices.Clone(vars)
	spare := t.Scratch(0)
	for last := range sorted {
		for i := last; i > 0; i-- {
			ahead, behind := sorted[i-1], sorted[i]
			parts = append(parts,
				sim.Compute{To: spare, Value: sim.Binary{X: ahead, Op: sim.Max, Y: behind}},
				sim.Compute{To: behind, Value: sim.Binary{X: ahead, Op: sim.Min, Y: behind}})
			sorted[i-1], spare = spare, ahead
		}
	}
	return parts, sorted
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
		outcome, _ := slices.BinarySearchFunc(all.orders, rolls.order(faces), slices.Compare)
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

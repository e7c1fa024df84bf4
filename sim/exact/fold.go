package exact

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// What the pieces of a fold cost, in the units of the budget.
const (
	foldStepCost = 100
	foldCellCost = 400
	// totalsPerCost is how many totals are moved for one unit.
	totalsPerCost = 2
)

// A folding solves a [sim.Fold] from one first state, a face at a time.
type folding struct {
	*solver
	query machine.Query
	pools []dice.Pool
	work  int

	// place is that of the face being placed, and from the cell whose dice are.
	place int
	from  *cell
	// These are by pool.
	rolls       []*dice.Dice
	shown, left []int

	next, ended layer
	state       []int
	key         []byte
}

// A cell is a state of the query, with the dice that are left to place.
type cell struct {
	left, state []int
	// totals holds the probability of being here with each running total, from low upwards.
	low    int
	totals []float64
}

// A layer is the cells that there are between two faces, in the order that they were reached.
type layer struct {
	cells []*cell
	byKey map[string]*cell
}

func (s *solver) solveFold(g *graph, states machine.FoldStates, first int32) *solution {
	f := &folding{solver: s, query: states.Query(first)}
	f.pools = f.query.Pools()
	f.rolls = make([]*dice.Dice, len(f.pools))
	f.shown = make([]int, len(f.pools))
	for _, pool := range f.pools {
		f.left = append(f.left, pool.Count)
	}
	f.state = slices.Clone(f.query.First())
	f.from = &cell{totals: []float64{1}}
	f.arrive(&f.next, f.left, 0, 1)
	for place, face := range f.query.Faces() {
		f.place = place
		cells := f.next.cells
		f.next = layer{}
		for _, from := range cells {
			f.from = from
			for i, pool := range f.pools {
				f.rolls[i] = pool.Showing(face, from.left[i])
			}
			f.follow(0, 1)
		}
	}
	found := &solution{spread: f.work / edgeCost}
	for _, end := range slices.Concat(f.ended.cells, f.next.cells) {
		for i, p := range end.totals {
			if p > 0 && s.err == nil {
				state := states.Terminal(first, end.state, end.low+i)
				s.reach(g, state)
				found.endings = append(found.endings, ending{state: state, terminal: g.vertices[state].terminal, p: p})
			}
		}
	}
	return found
}

// charge spends whole edges' worth, which is how a later run pays for a solution from the cache.
func (f *folding) charge(cost int) {
	cost -= cost % edgeCost
	f.work += cost
	f.spend(cost)
}

// follow goes through the numbers that may show the face, in one pool and those after it.
// p is the chance of what the pools before it have shown.
func (f *folding) follow(pool int, p float64) {
	if pool == len(f.pools) {
		f.step(p)
		return
	}
	roll := f.rolls[pool]
	if roll == nil {
		roll = none
	}
	face := f.query.Faces()[f.place]
	for shown := roll.Low(); shown <= roll.High() && f.err == nil; shown++ {
		if chance := roll.Chance(shown); chance > 0 {
			f.shown[pool] = shown
			f.left[pool] = f.pools[pool].Left(face, f.from.left[pool], shown)
			f.follow(pool+1, p*chance)
		}
	}
}

// none is the roll for a face that cannot show.
var none = dice.Plain(0, 1)

func (f *folding) step(p float64) {
	state, gain, done := f.query.Step(append(f.state[:0], f.from.state...), f.place, f.shown)
	f.state = state
	if done || f.place == len(f.query.Faces())-1 {
		f.arrive(&f.ended, nil, gain, p)
	} else {
		f.arrive(&f.next, f.left, gain, p)
	}
}

// arrive moves a share p of f.from to the cell of f.state, with gain added to each total.
func (f *folding) arrive(to *layer, left []int, gain int, p float64) {
	f.key = machine.AppendKey(f.key[:0], left...)
	f.key = machine.AppendKey(f.key, f.state...)
	f.charge(foldStepCost + len(f.key)*valueCost + len(f.from.totals)/totalsPerCost)
	low := f.from.low + gain
	c := to.byKey[string(f.key)]
	if c == nil {
		f.charge(foldCellCost + len(f.state)*valueCost)
		c = &cell{left: slices.Clone(left), state: slices.Clone(f.state), low: low}
		if to.byKey == nil {
			to.byKey = map[string]*cell{}
		}
		to.byKey[string(f.key)] = c
		to.cells = append(to.cells, c)
	}
	before := len(c.totals)
	floats.AddScaled(c.span(low, len(f.from.totals)), p, f.from.totals)
	f.charge((len(c.totals) - before) * 2 * valueCost)
}

// span returns n of the cell's totals from low, and makes room for them if need be.
func (c *cell) span(low, n int) []float64 {
	if low < c.low {
		c.totals = append(make([]float64, c.low-low, c.low-low+len(c.totals)), c.totals...)
		c.low = low
	}
	if missing := low + n - c.low - len(c.totals); missing > 0 {
		c.totals = append(c.totals, make([]float64, missing)...)
	}
	return c.totals[low-c.low:][:n]
}

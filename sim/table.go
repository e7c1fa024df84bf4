package sim

import (
	"slices"

	"github.com/teamodds/teamodds/sim/dice"
)

// A row names one state of a rule in its table. Its cells start at row × half,
// which takes one shift to find, and it is odd for an ending, which takes no
// lookup to tell. That wastes half a row where the two kinds meet.
type row = uint16

const half = cells / 2

// unknown is the row of a cell that no trial has needed yet. It leads to itself.
const unknown row = 0

func isEnding(r row) bool { return r&1 == 1 }

// A table past either limit is emptied and filled anew, which bounds memory
// whatever the rule. maxRows leaves room for a batch that misses at every step.
const (
	maxRows   = 1<<16 - 3*batch*(maxStride+2)
	maxStates = 300_000
)

// A table caches one rule's step function as a machine that runs on random
// bytes. It fills as trials need it, so an unlikely state costs nothing. What a
// trial does depends on its bytes alone, never on what is cached.
type table struct {
	// cells gives, for each row and each byte, the next row. The other slices are by row.
	cells []row
	nodes []node
	// arrivals counts the trials that ended in a row.
	arrivals []counter
	// effects holds what an ending does to each of the rule's writes that is in use.
	effects []effect
	// onward holds an ending's first row in the next rule, where that is all it takes.
	onward []row
	// door is the first row of the lookup from the values read to the first state.
	door row

	*workshop
	stage   *stage
	states  stepper
	byState []row
	endings map[string]row
}

// An effect is what a rule's endings do to one variable.
type effect struct {
	v     Var
	write int // its place in the stage's writes
	// first is the variable's value before, if that is the same in every trial.
	first *int
	// changes is by row. While sets is true, none depends on the value before.
	changes []change
	sets    bool
}

// A workshop holds what a worker's tables share.
type workshop struct {
	forks map[*dice.Dice]*fork
	key   []byte
	// memory is about the bytes that all tables take.
	memory int
	err    error
}

// A node says what a row stands for. An ending and a door have no fork.
type node struct {
	state int32
	fork  *fork
}

func newTable(shop *workshop, s *stage, effects []effect) *table {
	t := &table{workshop: shop, stage: s, effects: slices.Clone(effects)}
	t.empty()
	return t
}

// stateBytes is about the memory that a rule's state takes.
const stateBytes = 100

func (t *table) full() bool { return len(t.nodes) > maxRows || len(t.byState) > maxStates }

func (t *table) empty() {
	t.memory -= 2*cap(t.cells) + stateBytes*len(t.byState)
	*t = table{workshop: t.workshop, stage: t.stage, effects: t.effects, states: t.stage.open(), endings: map[string]row{}}
	for i := range t.effects {
		t.effects[i].changes, t.effects[i].sets = nil, true
	}
	t.add(node{}, false)
}

func (t *table) add(n node, ending bool) row {
	r := len(t.nodes) + Bit(isEnding(row(len(t.nodes))) != ending)
	if size := cap(t.cells); r*half+cells > size {
		t.cells = append(make([]row, 0, size+size/2+4*cells), t.cells...)
		t.memory += 2 * (cap(t.cells) - size)
	}
	t.cells = t.cells[:r*half+cells]
	t.nodes, t.arrivals, t.onward = grown(t.nodes, r+2), grown(t.arrivals, r+2), grown(t.onward, r+2)
	for i := range t.effects {
		t.effects[i].changes = grown(t.effects[i].changes, r+2)
	}
	t.nodes[r] = n
	return row(r)
}

func grown[T any](s []T, length int) []T { return append(s, make([]T, length-len(s))...) }

// row returns a row's cells, until the next row is added.
func (t *table) row(r row) []row { return t.cells[int(r)*half:][:cells] }

// rowOf returns the row of a state, adding it if it is new.
func (t *table) rowOf(state int32) row {
	for int(state) >= len(t.byState) {
		t.byState, t.memory = append(t.byState, unknown), t.memory+stateBytes
	}
	if t.byState[state] == unknown {
		if dice := t.states.roll(state).Dice; dice != nil {
			t.byState[state] = t.add(node{state, t.forkOf(dice)}, false)
		} else {
			t.byState[state] = t.ending(state)
		}
	}
	return t.byState[state]
}

func (t *table) forkOf(d *dice.Dice) *fork {
	const mostForks = 5000
	f := t.forks[d]
	if f == nil {
		if t.forks == nil || len(t.forks) > mostForks {
			t.forks = map[*dice.Dice]*fork{}
		}
		f = newFork(d.Odds().Low, d.Odds().P)
		t.forks[d] = f
	}
	return f
}

// ending returns a row that leads to itself. States that change the variables
// in use alike share it.
func (t *table) ending(state int32) row {
	changes, err := t.states.end(state)
	if err != nil {
		t.err = err
	}
	t.key = t.key[:0]
	for _, e := range t.effects {
		if e.first != nil {
			changes[e.write] = change{add: changes[e.write].apply(*e.first)}
		}
		t.key = appendKey(t.key, changes[e.write].keep, changes[e.write].add)
	}
	r, ok := t.endings[string(t.key)]
	if !ok {
		r = t.add(node{state: state}, true)
		fill(t.row(r), r)
		for i := range t.effects {
			e := &t.effects[i]
			e.changes[r], e.sets = changes[e.write], e.sets && changes[e.write].keep == 0
		}
		t.endings[string(t.key)] = r
	}
	return r
}

// follow takes one step, calling the rule if the cell is still unknown.
func (t *table) follow(from row, cell byte) row {
	to := t.row(from)[cell]
	if to != unknown {
		return to
	}
	n := t.nodes[from]
	b := n.fork.pick(cell)
	if b.finer != nil {
		to = t.add(node{n.state, b.finer}, false)
	} else {
		to = t.rowOf(t.states.next(n.state, b.outcome))
	}
	fill(t.row(from)[b.from:b.to], to)
	return to
}

// renew empties the table but for some rows, which it renumbers. The lists may overlap.
func (t *table) renew(lists ...[]row) {
	kept := make([][]node, len(lists))
	for i, rows := range lists {
		for _, r := range rows {
			kept[i] = append(kept[i], t.nodes[r])
		}
	}
	old := t.states
	t.empty()
	for i, nodes := range kept {
		for k, n := range nodes {
			if n.state = t.states.adopt(old, n.state); n.fork == nil {
				lists[i][k] = t.rowOf(n.state)
			} else {
				lists[i][k] = t.add(n, false)
			}
		}
	}
}

func fill[T row | int](s []T, value T) {
	if len(s) == 0 {
		return
	}
	s[0] = value
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}

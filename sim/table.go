package sim

// A row names one state of a rule in its table. The low bit is set for an
// ending, and the rest is the row's place.
type row = uint16

// unknown is the row of a cell that no trial has needed yet. It leads to itself.
const unknown row = 0

func isEnding(r row) bool { return r&1 == 1 }

// A table past either limit is emptied and filled anew, which bounds memory
// whatever the rule. maxRows leaves room for a batch that misses at every step.
const (
	maxRows  = 1<<15 - batch*(maxStride+2)
	maxSteps = 300_000
)

// A table caches one rule's step function as a machine that runs on random
// bytes. It fills as trials need it, so an unlikely state costs nothing. What a
// trial does depends on its bytes alone, never on what is cached.
type table struct {
	// cells gives, for each row's place and each byte, the next row.
	cells [][cells]row
	nodes []node
	// arrivals counts the trials that ended in each row, and changes holds what
	// an ending does to each of the rule's writes that is in use.
	arrivals []int64
	changes  [][]change
	// onward holds an ending's first row in the next rule, where that is all it takes.
	onward []row
	// door is the first row of the lookup from the values read to the first state.
	door row

	*workshop
	stage   *stage
	used    []int // places in stage.writes
	states  stepper
	byState []row
	endings map[string]row
	steps   int
}

// A workshop holds what a worker's tables share.
type workshop struct {
	forks map[*Dice]*fork
	key   []byte
	// rows is the room that all tables take, in rows.
	rows int
	err  error
}

// A node says what a row stands for. An ending and a door have no fork.
type node struct {
	state int32
	fork  *fork
}

func newTable(shop *workshop, s *stage, used []int) *table {
	t := &table{workshop: shop, stage: s, used: used}
	t.empty()
	return t
}

// statesPerRow is how many of a rule's states take the memory of one row.
const statesPerRow = 4

func (t *table) full() bool { return len(t.cells) > maxRows || t.steps > maxSteps }

func (t *table) empty() {
	t.rows -= cap(t.cells) + t.steps/statesPerRow
	*t = table{workshop: t.workshop, stage: t.stage, used: t.used,
		changes: make([][]change, len(t.used)), states: t.stage.open(), endings: map[string]row{}}
	t.add(node{})
}

func (t *table) add(n node) row {
	if size := len(t.cells); size == cap(t.cells) {
		t.cells = append(make([][cells]row, 0, size+size/2+4), t.cells...)
		t.rows += cap(t.cells) - size
	}
	t.cells, t.nodes = append(t.cells, [cells]row{}), append(t.nodes, n)
	t.arrivals, t.onward = append(t.arrivals, 0), append(t.onward, unknown)
	for i := range t.changes {
		t.changes[i] = append(t.changes[i], change{})
	}
	return row(len(t.cells)-1) << 1
}

// rowOf returns the row of a state, adding it if it is new.
func (t *table) rowOf(state int32) row {
	for int(state) >= len(t.byState) {
		t.byState = append(t.byState, unknown)
		if t.steps++; t.steps%statesPerRow == 0 {
			t.rows++
		}
	}
	if t.byState[state] == unknown {
		if dice := t.states.roll(state).Dice; dice != nil {
			t.byState[state] = t.add(node{state, t.forkOf(dice)})
		} else {
			t.byState[state] = t.ending(state)
		}
	}
	return t.byState[state]
}

func (t *table) forkOf(dice *Dice) *fork {
	const mostForks = 5000
	f := t.forks[dice]
	if f == nil {
		if t.forks == nil || len(t.forks) > mostForks {
			t.forks = map[*Dice]*fork{}
		}
		f = newFork(dice.odds.Low, dice.odds.P)
		t.forks[dice] = f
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
	for _, write := range t.used {
		t.key = appendKey(t.key, changes[write].keep, changes[write].add)
	}
	r, ok := t.endings[string(t.key)]
	if !ok {
		r = t.add(node{state: state}) | 1
		fill(t.cells[r>>1][:], r)
		for i, write := range t.used {
			t.changes[i][r>>1] = changes[write]
		}
		t.endings[string(t.key)] = r
	}
	return r
}

// follow takes one step, calling the rule if the cell is still unknown.
func (t *table) follow(from row, cell byte) row {
	to := t.cells[from>>1][cell]
	if to != unknown {
		return to
	}
	n := t.nodes[from>>1]
	b := n.fork.pick(cell)
	if b.finer != nil {
		to = t.add(node{n.state, b.finer})
	} else {
		to = t.rowOf(t.states.next(n.state, b.outcome))
	}
	fill(t.cells[from>>1][b.from:b.to], to)
	return to
}

// renew empties the table but for some rows, which it renumbers. The lists may overlap.
func (t *table) renew(lists ...[]row) {
	kept := make([][]node, len(lists))
	for i, rows := range lists {
		for _, r := range rows {
			kept[i] = append(kept[i], t.nodes[r>>1])
		}
	}
	old := t.states
	t.empty()
	for i, nodes := range kept {
		for k, n := range nodes {
			if n.state = t.states.adopt(old, n.state); n.fork == nil {
				lists[i][k] = t.rowOf(n.state)
			} else {
				lists[i][k] = t.add(n)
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

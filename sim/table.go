package sim

// A row is one state of a rule in the table: for each random byte, the next row.
type row = uint16

// unknown is the row of a cell that no trial has needed yet. It leads to itself.
const unknown row = 0

// A table past either limit is emptied and filled anew, which bounds memory
// whatever the rules. maxRows leaves room for a batch that misses at every step.
const (
	allRows  = 1 << 16
	maxRows  = allRows - batch*(maxStride+2) - 16*1024
	maxSteps = 300_000
)

// A table caches the rules' step functions as a machine that runs on random
// bytes. It fills as trials need it, so an unlikely state costs nothing. What a
// trial does depends on its bytes alone, never on what is cached.
type table struct {
	rows  [][cells]row
	nodes []node
	// rolling is 1 for a row that is not an ending. arrivals counts the trials
	// that ended in a row, and changesAt says where its changes start. They are
	// arrays so that a row needs no bounds check.
	rolling   *[allRows]uint8
	arrivals  *[allRows]int64
	changesAt *[allRows]int32
	// changes holds what each ending does to its rule's writes.
	changes []change

	program *program
	stages  []*stageRows
	forks   map[*Dice]*fork
	steps   int
	key     []byte
	err     error
}

// A node says what a row stands for. An ending has no fork.
type node struct {
	stage int32
	state int32
	fork  *fork
}

type stageRows struct {
	states  stepper
	byState []row
	endings map[string]row
	// door is the first row of the lookup from the values read to the first state.
	door row
}

func newTable(p *program) *table {
	t := &table{program: p, rolling: new([allRows]uint8), arrivals: new([allRows]int64), changesAt: new([allRows]int32)}
	t.empty()
	return t
}

func (t *table) full() bool { return len(t.rows) > maxRows || t.steps > maxSteps }

func (t *table) empty() {
	t.rows, t.nodes, t.changes = t.rows[:0], t.nodes[:0], t.changes[:0]
	t.stages = make([]*stageRows, len(t.program.stages))
	t.forks = map[*Dice]*fork{}
	t.steps = 0
	t.add(node{stage: -1})
}

func (t *table) add(n node) row {
	if len(t.rows) == cap(t.rows) {
		// Few, large steps: append's small ones leave several tables of garbage.
		t.rows = append(make([][cells]row, 0, max(4*len(t.rows), 256)), t.rows...)
	}
	t.rows = append(t.rows, [cells]row{})
	t.rolling[len(t.nodes)] = uint8(Bit(n.fork != nil || n.stage < 0))
	t.nodes = append(t.nodes, n)
	return row(len(t.rows) - 1)
}

func (t *table) stage(i int32) *stageRows {
	if t.stages[i] == nil {
		t.stages[i] = &stageRows{states: t.program.stages[i].open(), endings: map[string]row{}}
	}
	return t.stages[i]
}

// rowOf returns the row of a rule's state, adding it if it is new.
func (t *table) rowOf(stage, state int32) row {
	t.steps++
	s := t.stage(stage)
	for int(state) >= len(s.byState) {
		s.byState = append(s.byState, unknown)
	}
	if s.byState[state] == unknown {
		if dice := s.states.roll(state).Dice; dice != nil {
			s.byState[state] = t.add(node{stage, state, t.forkOf(dice)})
		} else {
			s.byState[state] = t.ending(stage, state)
		}
	}
	return s.byState[state]
}

func (t *table) forkOf(dice *Dice) *fork {
	f := t.forks[dice]
	if f == nil {
		f = newFork(dice.odds.Low, dice.odds.P)
		t.forks[dice] = f
	}
	return f
}

// ending returns a row that leads to itself. States that change the variables
// in use alike share it.
func (t *table) ending(stage, state int32) row {
	s := t.stages[stage]
	changes, err := s.states.end(state)
	if err != nil {
		t.err = err
	}
	t.key = t.key[:0]
	for i, v := range t.program.stages[stage].writes {
		if use := t.program.vars[v]; use.read || use.reported {
			t.key = appendKey(t.key, changes[i].keep, changes[i].add)
		}
	}
	r, ok := s.endings[string(t.key)]
	if !ok {
		r = t.add(node{stage: stage, state: state})
		fill(t.rows[r][:], r)
		t.changesAt[r] = int32(len(t.changes))
		t.changes = append(t.changes, changes...)
		s.endings[string(t.key)] = r
	}
	return r
}

// follow takes one step, calling the rule if the cell is still unknown.
func (t *table) follow(from row, cell byte) row {
	to := t.rows[from][cell]
	if to != unknown {
		return to
	}
	n := t.nodes[from]
	b := n.fork.pick(cell)
	if b.finer != nil {
		to = t.add(node{n.stage, n.state, b.finer})
	} else {
		to = t.rowOf(n.stage, t.stages[n.stage].states.next(n.state, b.outcome))
	}
	fill(t.rows[from][b.from:b.to], to)
	return to
}

// renew empties the table but for the given rows of one stage, which it renumbers.
func (t *table) renew(stage int32, rows []row) {
	kept := make([]node, len(rows))
	for i, r := range rows {
		kept[i] = t.nodes[r]
	}
	old := t.stages[stage].states
	t.empty()
	for i, n := range kept {
		n.state = t.stage(stage).states.adopt(old, n.state)
		if n.fork == nil {
			rows[i] = t.rowOf(stage, n.state)
		} else {
			rows[i] = t.add(n)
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

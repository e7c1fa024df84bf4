package montecarlo

import (
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// A row names one state of a rule in its table. Its cells start at row × half,
// which takes one shift to find, and it is odd for a terminal state, which takes no
// lookup to tell. That wastes half a row where the two kinds meet.
type row = uint16

const (
	half = cells / 2
	// rowsPerAdd is the most row numbers that one new row uses up.
	rowsPerAdd = 3
)

// unknown is the row of a cell that no trial has needed yet. It leads to itself.
const unknown row = 0

func isTerminal(r row) bool { return r&1 == 1 }

// A table past either limit is emptied, which bounds memory whatever the rule.
// maxRows leaves room for a batch that misses at every step of a round.
const (
	maxRows   = 1<<16 - rowsPerAdd*batch*(maxStride+2)
	maxStates = 300_000
)

// missCost is about how many rolls can be made directly in the time that it takes to fill a cell.
const missCost = 16

// About the memory that a cell, a rule's own state, a row's meaning and counter, and its change to one output take.
const (
	cellBytes   = 2
	stateBytes  = 100
	rowBytes    = 48
	changeBytes = 16
)

// A table is a lazy DFA: it caches one rule's step function as a machine that runs
// on random bytes. It fills as trials need it, so an unlikely state costs nothing.
type table struct {
	// cells gives, for each row and each byte, the next row.
	cells []row
	// meanings and arrivals are by row. arrivals counts trials for the site in counting.
	meanings []meaning
	arrivals []counter
	counting *site
	outputs  []output
	// terminals lists the terminal rows, and byChanges finds one by what it does.
	terminals []row
	byChanges map[string]row
	// trie is for a rule with inputs, and onlyStart is the first row of one with none.
	trie      trie
	onlyStart row

	rule    machine.Rule
	states  machine.States
	byState []row

	*pool
	// bytes is about the memory that the table takes.
	bytes int
	// generation counts the times that it has been emptied.
	generation int
	// lookups and misses count its use since then. thrashed is set once it has had
	// to be emptied before it paid for itself, and direct once it is given up for that.
	lookups, misses  int
	thrashed, direct bool
}

// An output is what a rule's terminal states do to one variable.
type output struct {
	outputPlan
	// changes is by row. adds is set once any depends on the value before, and sets once any does not.
	changes    []machine.Change
	adds, sets bool
	// moves is set once any does more than add 0.
	moves bool
}

// A meaning says what a row stands for: a state and, while it rolls, how the next
// byte is read. A row of the entry trie has neither.
type meaning struct {
	state   int32
	sampler *sampler
}

// A pool holds what one worker's tables have in common.
type pool struct {
	samplers map[*dice.Dice]*sampler
	key      []byte
	// memory is the total of the tables' bytes.
	memory int
	err    error
}

// fail stops the worker. The first error stands.
func (p *pool) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// samplerOf returns the sampler of a roll, or nil for no roll.
func (p *pool) samplerOf(d *dice.Dice) *sampler {
	const maxSamplers = 5000
	if d == nil {
		return nil
	}
	s := p.samplers[d]
	if s == nil {
		if p.samplers == nil || len(p.samplers) > maxSamplers {
			p.samplers = map[*dice.Dice]*sampler{}
		}
		s = newSampler(d.Low(), d.Odds().P)
		p.samplers[d] = s
	}
	return s
}

func newTable(s *site, p *pool) *table {
	t := &table{pool: p, rule: s.node.Machine.Rule}
	for _, o := range s.table.outputs {
		t.outputs = append(t.outputs, output{outputPlan: o})
	}
	t.empty()
	return t
}

// join gives a table from the cache to a worker.
func (t *table) join(p *pool) {
	t.pool = p
	t.memory += t.bytes
}

func (t *table) grow(bytes int) {
	t.bytes += bytes
	t.memory += bytes
}

func (t *table) isFull() bool { return len(t.meanings) > maxRows || len(t.byState) > maxStates }

func (t *table) empty() {
	t.grow(-t.bytes)
	*t = table{
		counting:   t.counting,
		outputs:    t.outputs,
		byChanges:  map[string]row{},
		rule:       t.rule,
		states:     t.rule.NewStates(),
		pool:       t.pool,
		generation: t.generation + 1,
		thrashed:   t.thrashed || t.misses*missCost > t.lookups,
	}
	for i, o := range t.outputs {
		t.outputs[i] = output{outputPlan: o.outputPlan}
	}
	t.addRow(meaning{}, false) // unknown
}

// renew empties the table but for some rows, which it renumbers. The lists may overlap.
func (t *table) renew(lists ...[]row) {
	kept := make([][]meaning, len(lists))
	for i, rows := range lists {
		for _, r := range rows {
			kept[i] = append(kept[i], t.meanings[r])
		}
	}
	old := t.states
	t.empty()
	for i, meanings := range kept {
		for k, m := range meanings {
			m.state = t.states.Adopt(old, m.state)
			if m.sampler == nil {
				lists[i][k] = t.rowOf(m.state)
			} else {
				lists[i][k] = t.addRow(m, false)
			}
		}
	}
}

func (t *table) addRow(m meaning, terminal bool) row {
	r := len(t.meanings)
	if isTerminal(row(r)) != terminal {
		r++
	}
	if size := cap(t.cells); r*half+cells > size {
		t.cells = append(make([]row, 0, size+size/2+4*cells), t.cells...)
		t.grow(cellBytes * (cap(t.cells) - size))
	}
	t.cells = t.cells[:r*half+cells]
	// A row's cells also cover the next row number.
	t.grow((r + 2 - len(t.meanings)) * (rowBytes + changeBytes*len(t.outputs)))
	t.meanings = grown(t.meanings, r+2)
	t.arrivals = grown(t.arrivals, r+2)
	for i := range t.outputs {
		t.outputs[i].changes = grown(t.outputs[i].changes, r+2)
	}
	t.meanings[r] = m
	return row(r)
}

// row returns a row's cells, until the next row is added.
func (t *table) row(r row) []row { return t.cells[int(r)*half:][:cells] }

// firstRow asks the rule where it starts, given the values of its reads.
func (t *table) firstRow(reads []int) row {
	t.misses++
	return t.rowOf(t.states.Start(reads))
}

// rowOf returns the row of a state, adding it if it is new.
func (t *table) rowOf(state int32) row {
	for int(state) >= len(t.byState) {
		t.byState = append(t.byState, unknown)
		t.grow(stateBytes)
	}
	if t.byState[state] != unknown {
		return t.byState[state]
	}
	if roll := t.states.Dice(state); roll != nil {
		t.byState[state] = t.addRow(meaning{state, t.samplerOf(roll)}, false)
	} else {
		t.byState[state] = t.terminalRow(state)
	}
	return t.byState[state]
}

// terminalRow returns a row that leads to itself. States that change the outputs alike share it.
func (t *table) terminalRow(state int32) row {
	changes, err := t.states.End(state)
	t.fail(err)
	t.key = t.key[:0]
	for _, o := range t.outputs {
		change := o.resolve(changes)
		t.key = machine.AppendKey(t.key, change.Keep, change.Add)
	}
	if r, ok := t.byChanges[string(t.key)]; ok {
		return r
	}
	r := t.addRow(meaning{state: state}, true)
	fill(t.row(r), r)
	for i := range t.outputs {
		o := &t.outputs[i]
		o.changes[r] = o.resolve(changes)
		o.adds = o.adds || !o.changes[r].Sets()
		o.sets = o.sets || o.changes[r].Sets()
		o.moves = o.moves || o.changes[r] != machine.Unchanged
	}
	t.terminals = append(t.terminals, r)
	t.byChanges[string(t.key)] = r
	return r
}

// follow takes one step, calling the rule if the cell is still unknown.
func (t *table) follow(from row, cell byte) row {
	to := t.row(from)[cell]
	if to != unknown {
		return to
	}
	t.misses++
	m := t.meanings[from]
	b := m.sampler.pick(cell)
	if b.finer != nil {
		to = t.addRow(meaning{m.state, b.finer()}, false)
	} else {
		to = t.rowOf(t.states.Next(m.state, b.outcome))
	}
	fill(t.row(from)[b.from:b.to], to)
	return to
}

// grown returns s with zeros added to make it at least this long.
func grown[T any](s []T, length int) []T { return append(s, make([]T, max(length-len(s), 0))...) }

// fill sets every element by doubling, which is quicker than one at a time.
func fill[T row | int](s []T, value T) {
	if len(s) == 0 {
		return
	}
	s[0] = value
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}

package sim

import (
	"slices"

	"gonum.org/v1/gonum/mathext/prng"
)

// A column holds one variable for a batch of trials.
type column = [batch]int

// A worker runs batches of trials, with a table and tallies of its own.
type worker struct {
	// at holds the row of each trial that is in the current rule.
	at [batch]row
	// The rest of the arrays are a walk's working space.
	packed, before            [batch]row
	places, rolling, everyone [batch]lane
	bytes                     [batch * maxStride]byte
	spare                     column
	random                    prng.SplitMix64

	program *program
	table   *table
	columns []*column // by Var; nil if not stored
	stored  []Var
	keys    [][]Var  // by stage: the reads that can vary
	paces   []pace   // by stage
	counts  []bool   // by stage: it writes a counted result
	lanes   [][]lane // by depth of block

	trials  int64
	tallies []tally // by Var

	values []int
	path   []byte
}

func newWorker(p *program) *worker {
	w := &worker{
		program: p,
		table:   newTable(p),
		columns: make([]*column, len(p.vars)),
		keys:    make([][]Var, len(p.stages)),
		counts:  make([]bool, len(p.stages)),
		paces:   make([]pace, len(p.stages)),
		tallies: make([]tally, len(p.vars)),
	}
	for l := range w.everyone {
		w.everyone[l] = lane(l)
	}
	for v, use := range p.vars {
		if use.stored() {
			w.columns[v] = new(column)
			w.stored = append(w.stored, Var(v))
		}
	}
	for i, s := range p.stages {
		w.counts[i] = slices.ContainsFunc(s.writes, func(v Var) bool { return p.vars[v].counted() })
		for _, v := range s.reads {
			if p.vars[v].read {
				w.keys[i] = append(w.keys[i], v)
			}
		}
	}
	w.findPaces()
	return w
}

// findPaces times each rule on a few trials that are thrown away. Their seed is
// fixed, so that all workers agree.
func (w *worker) findPaces() {
	w.random.Seed(0)
	w.runBatch(batch / 4)
	for i := range w.paces {
		w.paces[i].plan()
	}
	w.harvest()
	w.trials = 0
	clear(w.tallies)
}

func (w *worker) runBatch(trials int) {
	for _, v := range w.stored {
		fill(w.columns[v][:trials], w.program.vars[v].start)
	}
	lanes := w.everyone[:trials]
	w.run(w.program.ops, lanes, 0)
	for _, v := range w.stored {
		if w.program.vars[v].reported {
			w.tallies[v].addColumn(w.columns[v], lanes)
		}
	}
	w.trials += int64(trials)
}

func (w *worker) run(ops []op, lanes []lane, depth int) {
	for i := 0; i < len(ops) && w.table.err == nil; i++ {
		switch o := &ops[i]; {
		case o.block != nil:
			w.runBlock(o, lanes, depth)
		case o.add != nil && w.columns[o.add.From] != nil:
			w.runAdd(*o.add, lanes)
		default:
			w.runStage(int32(o.stage), lanes)
		}
	}
}

func (w *worker) runAdd(a Add, lanes []lane) {
	from, to, use := w.columns[a.From], w.columns[a.To], w.program.vars[a.To]
	if to == nil {
		to = &w.spare
		fill(to[:], use.start)
	}
	for _, l := range lanes {
		to[l%batch] = a.change(from[l%batch]).apply(to[l%batch])
	}
	if use.counted() {
		w.tallies[a.To].addColumn(to, lanes)
	}
}

func (w *worker) runBlock(o *op, lanes []lane, depth int) {
	if depth == len(w.lanes) {
		w.lanes = append(w.lanes, make([]lane, batch))
	}
	for range o.block.rounds() {
		if values := w.columns[o.block.If]; values != nil {
			lanes = choose(w.lanes[depth], lanes, values, o.block.Is)
		} else if o.block.If != None && w.program.vars[o.block.If].start != o.block.Is {
			return
		}
		if len(lanes) == 0 {
			return
		}
		w.run(o.body, lanes, depth+1)
	}
}

func choose(chosen, lanes []lane, values *column, want int) []lane {
	n := 0
	for _, l := range lanes {
		chosen[n] = l
		n += Bit(values[l%batch] == want)
	}
	return chosen[:n]
}

func (w *worker) value(v Var, l lane) int {
	if values := w.columns[v]; values != nil {
		return values[l]
	}
	return w.program.vars[v].start
}

func (w *worker) runStage(stage int32, lanes []lane) {
	t := w.table
	if t.full() {
		w.harvest()
		t.empty()
	}
	w.enter(stage, lanes)
	if w.walk(stage, len(lanes)); t.err != nil {
		return
	}
	rows := w.at[:len(lanes)]
	if w.counts[stage] {
		count(t.arrivals, rows)
	}
	for i, v := range w.program.stages[stage].writes {
		if values := w.columns[v]; values != nil {
			store(values, lanes, rows, t.changesAt, t.changes[i:])
		}
	}
}

//go:noinline
func count(arrivals *[allRows]int64, rows []row) {
	for ; len(rows) >= 4; rows = rows[4:] {
		a, b, c, d := rows[0], rows[1], rows[2], rows[3]
		arrivals[a]++
		arrivals[b]++
		arrivals[c]++
		arrivals[d]++
	}
	for _, r := range rows {
		arrivals[r]++
	}
}

//go:noinline
func store(values *column, lanes []lane, rows []row, changesAt *[allRows]int32, changes []change) {
	rows = rows[:len(lanes)]
	for i, l := range lanes {
		values[l%batch] = changes[changesAt[rows[i]]].apply(values[l%batch])
	}
}

// harvest moves the table's counts of endings into the tallies.
func (w *worker) harvest() {
	t := w.table
	for r, n := range t.nodes {
		if t.arrivals[r] == 0 {
			continue
		}
		for i, v := range w.program.stages[n.stage].writes {
			if use := w.program.vars[v]; use.counted() {
				w.tallies[v].add(t.changes[int(t.changesAt[r])+i].apply(use.start), t.arrivals[r])
			}
		}
		t.arrivals[r] = 0
	}
}

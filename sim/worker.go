package sim

import (
	"math"

	"gonum.org/v1/gonum/mathext/prng"
)

// A column holds one variable for a batch of trials.
type column = [batch]int

// A worker runs batches of trials, with a table and tallies of its own.
type worker struct {
	at      [batch]row
	rolling [batch]lane
	padded  [maxStride + batch*maxStride + 8]byte
	bytes   []byte
	spare   column
	random  prng.Xoshiro256plusplus

	program *program
	table   *table
	columns []*column // by Var; nil if not stored
	stored  []Var
	keys    [][]Var // by stage: the reads that can vary
	paces   []pace  // by stage
	lanes   [][]lane

	trials  int64
	tallies []tally // by Var

	values []int
	path   []byte
}

// A pace is how many steps a stage's trials take at a time.
type pace struct{ stride, trials, steps int }

func newWorker(p *program) *worker {
	w := &worker{
		program: p,
		table:   newTable(p),
		columns: make([]*column, len(p.vars)),
		keys:    make([][]Var, len(p.stages)),
		paces:   make([]pace, len(p.stages)),
		lanes:   [][]lane{make([]lane, batch)},
		tallies: make([]tally, len(p.vars)),
	}
	w.bytes = w.padded[maxStride:]
	for l := range w.lanes[0] {
		w.lanes[0][l] = lane(l)
	}
	for v, use := range p.vars {
		if use.stored() {
			w.columns[v] = new(column)
			w.stored = append(w.stored, Var(v))
		}
	}
	for i, s := range p.stages {
		w.paces[i].stride = 1
		for _, v := range s.reads {
			if p.vars[v].read {
				w.keys[i] = append(w.keys[i], v)
			}
		}
	}
	w.findPaces()
	return w
}

// findPaces sets each stride to the stage's usual length, from a few trials
// that are thrown away. Their seed is fixed, so that all workers agree.
func (w *worker) findPaces() {
	w.random.Seed(0)
	w.runBatch(64)
	for i := range w.paces {
		p := &w.paces[i]
		rounds := float64(p.steps) / float64(max(p.trials, 1))
		p.stride = min(max(int(math.Round(rounds)), 1), maxStride)
	}
	w.harvest()
	w.trials = 0
	clear(w.tallies)
}

func (w *worker) runBatch(trials int) {
	for _, v := range w.stored {
		fill(w.columns[v][:trials], w.program.vars[v].start)
	}
	lanes := w.lanes[0][:trials]
	w.run(w.program.ops, lanes, 1)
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
	w.walk(stage, lanes, w.begin(stage, lanes))
	if t.err != nil {
		return
	}
	for i, v := range w.program.stages[stage].writes {
		if values := w.columns[v]; values != nil {
			store(values, &w.at, lanes, t.marks, t.changes[i:])
		}
	}
}

// begin puts the lanes on their first rows and returns those that must roll.
func (w *worker) begin(stage int32, lanes []lane) []lane {
	if len(w.keys[stage]) == 0 {
		first := w.firstRow(stage, lanes[0])
		fill(w.at[:], first)
		m := &w.table.marks[first]
		m.arrivals += int64(len(lanes))
		return lanes[:len(lanes)*int(m.rolling)]
	}
	w.enter(stage, lanes)
	marks, left := w.table.marks, 0
	for _, l := range lanes {
		m := &marks[w.at[l%batch]]
		m.arrivals++
		w.rolling[uint(left)%batch] = l
		left += int(m.rolling)
	}
	return w.rolling[:left]
}

func store(values *column, at *[batch]row, lanes []lane, marks []mark, changes []change) {
	for _, l := range lanes {
		l %= batch
		values[l] = changes[marks[at[l]].changes].apply(values[l])
	}
}

// harvest moves the table's counts of endings into the tallies.
func (w *worker) harvest() {
	t := w.table
	for r := range t.marks {
		m, n := &t.marks[r], t.nodes[r]
		if m.arrivals > 0 && n.fork == nil {
			for i, v := range w.program.stages[n.stage].writes {
				if use := w.program.vars[v]; use.counted() {
					w.tallies[v].add(t.changes[int(m.changes)+i].apply(use.start), m.arrivals)
				}
			}
		}
		m.arrivals = 0
	}
}

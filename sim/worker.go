package sim

import "gonum.org/v1/gonum/mathext/prng"

// batch is the number of trials that a worker walks side by side.
const batch = 1024

// A lane is a trial's place in its batch. Indexing with l%batch lets the
// compiler drop the bounds check.
type lane = uint16

var everyLane = func() (lanes [batch]lane) {
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return lanes
}()

// A column holds one variable for a batch of trials.
type column = [batch]int

// roomFor bounds the bytes of each worker's tables. Tables that do not fit are
// filled again for every batch, which is several times slower.
func roomFor(workers int) int { return min(max(512/workers, 64), 256) << 20 }

// A worker runs batches of trials, with tables and tallies of its own.
type worker struct {
	// at holds the row of each trial that is in the current rule.
	at [batch]row
	// The rest of the arrays are working space.
	packed, before  [batch]row
	places, rolling [batch]lane
	bytes           [batch * maxStride]byte
	spare, constant column
	random          prng.SplitMix64

	*layout
	workshop
	room    int
	tables  []*table  // by stage
	paces   []pace    // by stage
	columns []*column // by Var, while it is held
	free    []*column
	lanes   [][]lane // by depth of block

	trials  int64
	tallies []tally // by Var

	values []int
	path   []byte
}

func newWorker(l *layout, room int) *worker {
	w := &worker{layout: l, room: room, tables: make([]*table, len(l.stages)), paces: make([]pace, len(l.stages)),
		columns: make([]*column, len(l.vars)), tallies: make([]tally, len(l.vars))}
	// Each rule is timed on a few trials that are thrown away. Their seed is
	// fixed, so that all workers agree.
	w.runBatch(batch / 4)
	for i := range w.paces {
		w.paces[i].plan()
	}
	w.harvestAll()
	w.trials = 0
	clear(w.tallies)
	return w
}

func (w *worker) runBatch(trials int) {
	lanes := everyLane[:trials]
	for i := range w.ops {
		for _, v := range w.born[i] {
			if len(w.free) == 0 {
				w.free = append(w.free, new(column))
			}
			w.columns[v], w.free = w.free[len(w.free)-1], w.free[:len(w.free)-1]
			fill(w.columns[v][:trials], w.vars[v].start)
		}
		w.run(w.ops[i:i+1], lanes, 0)
		for _, v := range w.dying[i] {
			if w.vars[v].reported && !w.once[v] {
				w.tallies[v].addColumn(w.columns[v], lanes)
			}
			w.columns[v], w.free = nil, append(w.free, w.columns[v])
		}
	}
	w.trials += int64(trials)
}

func (w *worker) run(ops []op, lanes []lane, depth int) {
	for i := 0; i < len(ops) && w.err == nil; i++ {
		switch o := &ops[i]; {
		case o.block != nil:
			w.runBlock(o, lanes, depth)
		case o.add != nil:
			w.runAdd(*o.add, lanes)
		default:
			w.runStage(o.stage, lanes)
		}
	}
}

func (w *worker) runAdd(a Add, lanes []lane) {
	from, to := w.columns[a.From], w.columns[a.To]
	if from == nil {
		from = &w.constant
		fill(from[:], w.vars[a.From].start)
	}
	switch {
	case to != nil:
	case !w.counted(a.To):
		return
	case a.Strict && a.Times == 1 && w.vars[a.To].start == 0:
		w.tallies[a.To].addColumn(from, lanes) // a snapshot
		return
	default:
		to = &w.spare
		fill(to[:], w.vars[a.To].start)
	}
	for _, l := range lanes {
		to[l%batch] = a.change(from[l%batch]).apply(to[l%batch])
	}
	if w.counted(a.To) {
		w.tallies[a.To].addColumn(to, lanes)
	}
}

func (w *worker) runBlock(o *op, lanes []lane, depth int) {
	if depth == len(w.lanes) {
		w.lanes = append(w.lanes, make([]lane, batch))
	}
	for range o.block.rounds() {
		if values := w.columns[o.block.If]; values != nil {
			lanes = choose((*[batch]lane)(w.lanes[depth]), lanes, values, o.block.Is)
		} else if o.block.If != None && w.vars[o.block.If].start != o.block.Is {
			return
		}
		if len(lanes) == 0 {
			return
		}
		w.run(o.body, lanes, depth+1)
	}
}

func (w *worker) runStage(stage int, lanes []lane) {
	st := &w.stations[stage]
	if w.tables[stage] == nil {
		w.tables[stage] = newTable(&w.workshop, w.stages[stage], st.effects)
	}
	t, rows := w.tables[stage], w.at[:len(lanes)]
	// Past the worker's limit only this table goes, so that the rest stay warm.
	if t.full() || w.memory > w.room {
		w.renew(stage)
	}
	w.enter(stage, lanes)
	alike := len(st.keys) == 0 && isEnding(rows[0])
	if alike {
		t.arrivals[rows[0]][0] += int64(len(rows))
	} else if w.walk(stage, len(lanes)); w.err != nil {
		return
	}
	for _, e := range t.effects {
		switch values := w.columns[e.v]; {
		case values == nil:
		case !e.sets:
			update(values, lanes, rows, e.changes)
		case alike && int(lanes[len(lanes)-1]) == len(lanes)-1: // no lane is skipped
			fill(values[:len(lanes)], e.changes[rows[0]].add)
		default:
			set(values, lanes, rows, e.changes)
		}
	}
}

// renew empties a stage's table, but for some rows.
func (w *worker) renew(stage int, kept ...[]row) {
	w.harvest(stage)
	w.tables[stage].renew(kept...)
	if from := w.stations[stage].relayFrom; from >= 0 {
		clear(w.tables[from].onward)
	}
}

// harvest moves a table's counts of endings into the tallies.
func (w *worker) harvest(stage int) {
	t := w.tables[stage]
	for r, counter := range t.arrivals {
		arrived := counter.total()
		for _, e := range t.effects {
			if arrived > 0 && isEnding(row(r)) && w.counted(e.v) {
				w.tallies[e.v].add(e.changes[r].add, arrived)
			}
		}
	}
	clear(t.arrivals)
}

func (w *worker) harvestAll() {
	for stage, t := range w.tables {
		if t != nil {
			w.harvest(stage)
		}
	}
}

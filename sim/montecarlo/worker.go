package montecarlo

import (
	"context"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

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

// noneSkipped reports whether some rising lanes are 0, 1, 2 and so on.
func noneSkipped(lanes []lane) bool { return int(lanes[len(lanes)-1]) == len(lanes)-1 }

// A column holds one variable for a batch of trials.
type column = [batch]int

// A worker runs batches of trials, with tables and tallies of its own.
type worker struct {
	// at holds the row of each trial that is in the current rule.
	at [batch]row
	// The rest of the arrays are working space.
	packed, before  [batch]row
	places, rolling [batch]lane
	bytes           [batch * maxStride]byte
	samplerAt       [batch]*sampler
	random          prng.SplitMix64

	*layout
	pool
	// room bounds the bytes of the tables.
	room   int
	cache  *Cache
	tables []*table    // by tablePlan
	states []siteState // by site

	columns []*column // by Var, while it is live
	free    []*column
	// chosen holds the lanes that are in each of the blocks being run.
	chosen []*[batch]lane
	// piles holds the lanes that are in each of the cases being run, by depth and then by case.
	piles [][][batch]lane
	// directChanges holds, by output, what the last rule to run directly did in each trial.
	directChanges [][]machine.Change

	ctx context.Context
	// outermost is the While being run that is in no other, and rounds counts its own and those of any in it.
	outermost *sim.Node
	rounds    int

	trials  int64
	tallies []tally // by Var

	reads []int
	path  []byte
}

func newWorker(ctx context.Context, l *layout, room int, cache *Cache) *worker {
	w := &worker{
		ctx:     ctx,
		layout:  l,
		room:    room,
		cache:   cache,
		tables:  make([]*table, len(l.tables)),
		states:  make([]siteState, len(l.sites)),
		columns: make([]*column, len(l.Vars)),
		tallies: make([]tally, len(l.Vars)),
	}
	// Each rule's strides are planned from a few trials that are thrown away. Their
	// seed is fixed, so that all workers agree.
	w.runBatch(batch / 4)
	for i := range w.states {
		w.states[i].pace.plan()
	}
	w.tallyAllEndings()
	w.trials = 0
	clear(w.tallies)
	return w
}

// takeColumn returns a column that holds anything at all.
func (w *worker) takeColumn() *column {
	if len(w.free) == 0 {
		return new(column)
	}
	last := len(w.free) - 1
	values := w.free[last]
	w.free = w.free[:last]
	return values
}

func (w *worker) releaseColumn(values *column) { w.free = append(w.free, values) }

func (w *worker) runBatch(trials int) {
	lanes := everyLane[:trials]
	for i := range w.Nodes {
		for _, v := range w.born[i] {
			w.columns[v] = w.takeColumn()
			fill(w.columns[v][:trials], w.Vars[v].Start)
		}
		w.run(w.Nodes[i:i+1], lanes, 0)
		for _, v := range w.dying[i] {
			if w.Vars[v].Reported && !w.once[v] {
				w.tallies[v].addColumn(w.columns[v], lanes)
			}
			w.releaseColumn(w.columns[v])
			w.columns[v] = nil
		}
	}
	w.trials += int64(trials)
}

// run runs nodes in some lanes, which are at least one and in rising order.
func (w *worker) run(nodes []*sim.Node, lanes []lane, depth int) {
	for i := 0; i < len(nodes) && w.err == nil; i++ {
		switch n := nodes[i]; n.Kind {
		case sim.KindBlock, sim.KindWhile:
			if cases := casesAt(nodes[i:]); len(cases) > 1 && w.columns[n.Guard.If] != nil {
				w.runCases(cases, lanes, depth)
				i += len(cases) - 1
			} else {
				w.runRounds(n, lanes, depth)
			}
		case sim.KindRule, sim.KindPool:
			w.runRule(w.siteOf(n), lanes)
		case sim.KindSet, sim.KindAdd, sim.KindCompute:
			w.runArithmetic(n, lanes)
		}
	}
}

func (w *worker) runRounds(n *sim.Node, lanes []lane, depth int) {
	for depth >= len(w.chosen) {
		w.chosen = append(w.chosen, new([batch]lane))
	}
	if n.Kind == sim.KindWhile && w.outermost == nil {
		w.outermost = n
		w.rounds = 0
		defer func() { w.outermost = nil }()
	}
	for range n.Rounds {
		lanes = w.passing(n.Guard, lanes, depth)
		if len(lanes) == 0 || w.err != nil {
			return
		}
		if n.Kind == sim.KindWhile {
			w.countRound()
		}
		w.run(n.Body, lanes, depth+1)
	}
	if n.Kind == sim.KindWhile && len(w.passing(n.Guard, lanes, depth)) > 0 {
		w.fail(sim.ErrEndless)
	}
}

// countRound ends a batch whose loops within loops go on too long, or that is no longer wanted.
// A batch is otherwise played to its end, so that a run which is stopped has whole trials to report.
func (w *worker) countRound() {
	const fewRounds, mostRounds = 64, 2 * sim.MaxRounds
	w.rounds++
	if w.rounds > mostRounds {
		w.fail(sim.ErrEndless)
	}
	if w.rounds > fewRounds {
		w.fail(w.ctx.Err())
	}
}

// passing returns the lanes that pass a guard.
func (w *worker) passing(guard sim.Guard, lanes []lane, depth int) []lane {
	if values := w.columns[guard.If]; values != nil {
		return choose(w.chosen[depth], lanes, values, guard.Is)
	}
	if guard.If != sim.None && w.Vars[guard.If].Start != guard.Is {
		return nil
	}
	return lanes
}

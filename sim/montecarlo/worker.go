package montecarlo

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
	"github.com/teamodds/teamodds/sim/montecarlo/internal/flow"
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

	// columns is by Var. Variables that are never live together share one.
	columns []*column
	// constants has a column full of each constant that steps have lately used.
	constants map[int]*column
	// borrowed holds columns for inputs that are usually relayed.
	borrowed []*column
	piles
	// directChanges holds, by output, what the last rule to run directly did in each trial.
	directChanges [][]machine.Change
	// playColumns holds the reads and writes of a rule that is played die by die.
	playColumns [][]int
	// isSampling is set during the trials that are thrown away.
	isSampling bool

	ctx context.Context
	// rounds is by loop. nestedRounds counts those of the outermost While, and of any in it.
	rounds       []int
	nestedRounds int

	trials  int64
	tallies []tally // by Var

	reads []int
	path  []byte
}

func newWorker(ctx context.Context, l *layout, room int, cache *Cache) *worker {
	w := &worker{
		ctx:       ctx,
		layout:    l,
		room:      room,
		cache:     cache,
		tables:    make([]*table, len(l.tables)),
		states:    make([]siteState, len(l.sites)),
		columns:   newColumns(l.graph),
		constants: map[int]*column{},
		piles:     newPiles(len(l.graph.Blocks)),
		rounds:    make([]int, l.graph.Loops),
		tallies:   make([]tally, len(l.Vars)),
	}
	// Each rule's strides are planned from a few trials that are thrown away. Their
	// seed is fixed, so that all workers agree.
	w.isSampling = true
	w.runBatch(batch / 4)
	w.isSampling = false
	for i, m := range l.Machines {
		w.states[i].pace.plan(m.NeverRolls)
	}
	w.tallyAllEndings()
	w.trials = 0
	clear(w.tallies)
	return w
}

func newColumns(graph *flow.Graph) []*column {
	shared := make([]column, slices.Max(graph.Column))
	byVar := make([]*column, len(graph.Column))
	for v, number := range graph.Column {
		if number > 0 {
			byVar[v] = &shared[number-1]
		}
	}
	return byVar
}

// runBatch always runs the earliest block that has trials waiting. So all those
// that will come to a block in a round are there before it runs.
func (w *worker) runBatch(trials int) {
	w.send(w.graph.Blocks[0], everyLane[:trials], true)
	for w.err == nil {
		index, waiting := w.takeEarliest()
		if waiting == nil {
			break
		}
		b := w.graph.Blocks[index]
		w.runSteps(b, waiting)
		w.jump(b, waiting)
	}
	w.trials += int64(trials)
}

func (w *worker) runSteps(b *flow.Block, p *pile) {
	lanes := p.all()
	if !p.sorted && isWhole(lanes) {
		copy(lanes, everyLane[:])
		p.sorted = true
	}
	for i := 0; i < len(b.Steps) && w.err == nil; i++ {
		switch step := &b.Steps[i]; step.Kind {
		case flow.Copy, flow.Compute, flow.Add:
			w.runArithmetic(step, lanes)
		case flow.Tally:
			w.runTally(step, lanes)
		case flow.Roll:
			// Bytes are dealt in the order of the lanes, so the way that the trials came here changes no result.
			p.sort()
			w.runRule(w.siteOf(step.Node), lanes, step.Writes)
		case flow.Enter:
			w.enterLoop(step.Loop)
		case flow.Round:
			w.countRound(step.Loop)
		}
	}
}

// jump sends a block's trials on, and takes over their pile.
func (w *worker) jump(b *flow.Block, p *pile) {
	switch b.Jump {
	case flow.Goto:
		for _, next := range b.Next {
			w.send(next, p.all(), p.sorted)
		}
	case flow.Branch:
		w.sendByTest(b, w.columns[b.Test.Var], p)
	case flow.Switch:
		w.sendByValue(b, w.columns[b.Test.Var], p)
	case flow.Repeat:
		isOver := w.rounds[b.Loop.Index] == b.Loop.Rounds
		if isOver && b.Loop.Kind == sim.KindWhile {
			w.fail(b.Loop.Endless())
		}
		w.send(b.Next[sim.Bit(isOver)], p.all(), p.sorted)
	}
	if b.RejoinAt != nil {
		w.hand(b.RejoinAt, p, p.size, p.sorted)
	} else {
		w.release(p)
	}
}

func (w *worker) enterLoop(loop *flow.Loop) {
	w.rounds[loop.Index] = 0
	if loop.Outermost {
		w.nestedRounds = 0
	}
}

// countRound ends a batch whose loops go on too long, or that is no longer wanted.
// A batch is otherwise played to its end, so that a run which is stopped has whole trials to report.
func (w *worker) countRound(loop *flow.Loop) {
	const fewRounds, mostRounds = 64, 2 * sim.MaxRounds
	w.rounds[loop.Index]++
	if loop.Kind != sim.KindWhile {
		return
	}
	w.nestedRounds++
	if w.nestedRounds > mostRounds {
		w.fail(loop.Endless())
	}
	if w.nestedRounds > fewRounds {
		w.fail(w.ctx.Err())
	}
}

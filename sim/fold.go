package sim

import (
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// A Fold rolls some pools and answers questions about them, without listing the rolls.
// It goes through the faces from the highest, and carries a small state from each to the next.
//
// The simulator rolls how many show each face. The exact solver follows every such
// number. The narrator rolls the dice one by one, and then counts them.
type Fold struct {
	Reads, Writes []Var
	// Ask gives the query for the values of Reads. An error stops the run.
	Ask func(in Values) (Query, error)
	// Who rolls, and For what, are only for the narrator.
	Who, For string
}

// A Query is what a [Fold] asks of its pools. It is used by one goroutine at a time.
type Query interface {
	// Pools lists what is rolled.
	Pools() []dice.Pool
	// Faces lists the faces to go through, from the highest. It has all that the pools can show.
	Faces() []int
	// First returns the state before any face.
	First() []int
	// Step takes in how many of each pool show the face at a place in Faces. It may reuse state.
	// The gain, which is never negative, goes to a running total. That is kept out of the state, so
	// that the solver can take all totals in one step. Done says that no later face matters.
	Step(state []int, place int, shown []int) (next []int, gain int, done bool)
	// End reports the answers.
	End(state []int, total int, out *Out)
}

func (f *Fold) appendNodes(nodes []*Node, b *builder) []*Node {
	if f == nil {
		return b.appendAll(nodes, []Part{nil})
	}
	n := b.node(f, KindRule, f.Reads, f.Writes)
	if f.Ask == nil {
		b.fail(invalid(n, "has no Ask"))
	}
	b.setMachine(n, foldMachine{f, n.Reads, n.Writes}, b.nextIdentity(f.Reads, f.Writes))
	return append(nodes, n)
}

// foldMachine is a [Fold] as the engines run it. reads and writes are its node's.
type foldMachine struct {
	fold          *Fold
	reads, writes []Var
}

// A foldState is a [foldProgress] that can be compared.
type foldState struct {
	inputs string
	// numbers encodes left, shown and state.
	numbers            string
	place, pool, total int
}

// A foldProgress is how far a fold has come: pool is the next to be rolled for the face at place.
type foldProgress struct {
	query              Query
	place, pool, total int
	// left and shown are by pool.
	left, shown []int
	state       []int
}

func (p *foldProgress) start(query Query) {
	*p = foldProgress{query: query, left: p.left[:0], shown: p.shown[:0], state: append(p.state[:0], query.First()...)}
	for _, pool := range query.Pools() {
		p.left = append(p.left, pool.Count)
		p.shown = append(p.shown, 0)
	}
}

// roll goes on to the next roll that has more than one outcome. It returns nil at the end.
func (p *foldProgress) roll() *dice.Dice {
	pools := p.query.Pools()
	faces := p.query.Faces()
	for p.place < len(faces) {
		if p.pool == len(pools) {
			p.step()
			continue
		}
		switch roll := pools[p.pool].Showing(faces[p.place], p.left[p.pool]); {
		case roll == nil:
			p.take(0)
		case roll.Low() == roll.High():
			p.take(roll.Low())
		default:
			return roll
		}
	}
	clear(p.left)
	return nil
}

// take notes how many of the next pool show the face.
func (p *foldProgress) take(shown int) {
	p.shown[p.pool] = shown
	p.left[p.pool] = p.query.Pools()[p.pool].Left(p.query.Faces()[p.place], p.left[p.pool], shown)
	p.pool++
}

// step hands the query what showed, and moves to the next face.
func (p *foldProgress) step() {
	state, gain, done := p.query.Step(p.state, p.place, p.shown)
	p.state = state
	p.total += gain
	p.place++
	if done {
		p.place = len(p.query.Faces())
	}
	p.pool = 0
	clear(p.shown)
}

// A foldRunner runs a fold for one goroutine.
type foldRunner struct {
	foldMachine
	// queries is by encoded inputs.
	queries map[string]Query
	current foldProgress
	key     []byte
	numbers []int
}

// maxQueries bounds the memory of a foldRunner.
const maxQueries = 1024

func (m foldMachine) newRunner() *foldRunner {
	return &foldRunner{foldMachine: m, queries: map[string]Query{}}
}

func (m foldMachine) ask(values []int) Query {
	query, err := m.fold.Ask(Values{m.reads, values})
	if err != nil {
		machine.Abort(err)
	}
	return query
}

func (r *foldRunner) queryFor(inputs string) Query {
	if r.queries[inputs] == nil {
		if len(r.queries) == maxQueries {
			clear(r.queries)
		}
		r.queries[inputs] = r.ask(machine.DecodeAll(nil, inputs))
	}
	return r.queries[inputs]
}

func (r *foldRunner) inputsOf(values []int) string {
	r.key = machine.AppendKey(r.key[:0], values...)
	return string(r.key)
}

// save runs the current progress to its next roll, and returns it as a state.
func (r *foldRunner) save(inputs string) foldState {
	p := &r.current
	p.roll()
	r.key = machine.AppendKey(r.key[:0], p.left...)
	r.key = machine.AppendKey(r.key, p.shown...)
	r.key = machine.AppendKey(r.key, p.state...)
	return foldState{inputs: inputs, numbers: string(r.key), place: p.place, pool: p.pool, total: p.total}
}

// load makes a state the current progress.
func (r *foldRunner) load(s foldState) *foldProgress {
	p := &r.current
	p.query = r.queryFor(s.inputs)
	p.place = s.place
	p.pool = s.pool
	p.total = s.total
	r.numbers = machine.DecodeAll(r.numbers[:0], s.numbers)
	pools := len(p.query.Pools())
	p.left = append(p.left[:0], r.numbers[:pools]...)
	p.shown = append(p.shown[:0], r.numbers[pools:2*pools]...)
	p.state = append(p.state[:0], r.numbers[2*pools:]...)
	return p
}

func (m foldMachine) NewStates() machine.States {
	r := m.newRunner()
	rule := &Rule[foldState]{
		Start: func(in Values) foldState {
			inputs := r.inputsOf(in.values)
			r.current.start(r.queryFor(inputs))
			return r.save(inputs)
		},
		Roll: func(s foldState) Roll { return Roll{Dice: r.load(s).roll()} },
		Next: func(s foldState, shown int) foldState {
			r.load(s).take(shown)
			return r.save(s.inputs)
		},
		End: func(s foldState, out *Out) {
			p := r.load(s)
			p.query.End(p.state, p.total, out)
		},
	}
	states := ruleMachine[foldState]{rule, m.reads, m.writes}.NewStates()
	return foldStates{states.(*ruleStates[foldState]), r}
}

// foldStates implements [machine.FoldStates].
type foldStates struct {
	*ruleStates[foldState]
	runner *foldRunner
}

func (f foldStates) Adopt(from machine.States, state int32) int32 {
	return f.ruleStates.Adopt(from.(foldStates).ruleStates, state)
}

func (f foldStates) Query(first int32) machine.Query {
	return f.runner.queryFor(f.byNumber[first].inputs)
}

func (f foldStates) Terminal(first int32, state []int, total int) int32 {
	inputs := f.byNumber[first].inputs
	p := &f.runner.current
	p.start(f.runner.queryFor(inputs))
	p.place = len(p.query.Faces())
	p.state = append(p.state[:0], state...)
	p.total = total
	return f.number(f.runner.save(inputs))
}

func (m foldMachine) NewTrials(n int) machine.Trials {
	return &foldTrials{foldRunner: m.newRunner(), out: newOut(m.writes), trials: make([]foldProgress, n)}
}

// foldTrials implements [machine.FoldTrials].
type foldTrials struct {
	*foldRunner
	out    Out
	trials []foldProgress
}

func (f *foldTrials) Start(trial int, values []int) machine.Roll {
	f.trials[trial].start(f.queryFor(f.inputsOf(values)))
	return machine.Roll{Dice: f.trials[trial].roll()}
}

func (f *foldTrials) Next(trial, shown int) machine.Roll {
	f.trials[trial].take(shown)
	return machine.Roll{Dice: f.trials[trial].roll()}
}

func (f *foldTrials) End(trial int) ([]machine.Change, error) {
	p := &f.trials[trial]
	f.out.reset()
	p.query.End(p.state, p.total, &f.out)
	return f.out.changes, f.out.err
}

func (f *foldTrials) Play(trial int, values []int, roll func(pool dice.Pool, who, purpose string) []int) {
	p := &f.trials[trial]
	p.start(f.queryFor(f.inputsOf(values)))
	var rolled [][]dice.Run
	for _, pool := range p.query.Pools() {
		rolled = append(rolled, dice.Runs(roll(pool, f.fold.Who, f.fold.For)))
	}
	for faces := p.query.Faces(); p.place < len(faces); p.step() {
		for i, runs := range rolled {
			p.shown[i] = dice.CountOf(runs, faces[p.place])
		}
	}
}

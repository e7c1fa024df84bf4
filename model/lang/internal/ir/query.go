package ir

import (
	"math"
	"slices"

	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A query is some questions that are answered together, for known values of what they read.
// It implements [sim.Query].
//
// Its state has fixed slots for each question and each kept pool. After those come the
// items that are being stored, three numbers for a run: the question's place, a face and a count.
type query struct {
	ev      evaluator
	sources []*source
	pools   []dice.Pool
	faces   []int
	first   []int
	tallies []tally
	// stride is what the next count to go into the running total is multiplied by, or 0 if no more can.
	stride int
	// at and found are working space.
	at    step
	found []dice.Run
	err   error
}

// A tally works out the answer to one question.
type tally struct {
	*question
	of []*stream
	// slot is the first of its two in the state.
	slot int
	// With a stride, the answer is a digit of the running total: total / stride % radix.
	stride, radix int
	// most is how many items are stored.
	most int
}

// maxTotals bounds the running totals of a query that has several answers in them.
const maxTotals = 1 << 14

func newQuery(questions []*question, get func(*Var) int) (*query, error) {
	q := &query{ev: evaluator{get: get}, stride: 1}
	for _, asked := range questions {
		t := tally{question: asked, most: maxStored + 1}
		for _, p := range asked.of {
			t.of = append(t.of, q.newStream(p))
		}
		t.slot = len(q.first)
		q.first = append(q.first, 0, 0)
		if t.kind == Highest || t.kind == Lowest {
			q.first[t.slot] = sim.Absent
		}
		if t.keep != nil {
			t.most = min(q.count(t.keep), t.most)
		}
		q.placeInTotal(&t)
		q.tallies = append(q.tallies, t)
	}
	slices.Sort(q.faces)
	q.faces = slices.Compact(q.faces)
	slices.Reverse(q.faces)
	return q, q.err
}

func (q *query) fail(err error) {
	if q.err == nil {
		q.err = err
	}
}

// placeInTotal gives an answer that only grows a digit of the running total, if there is room.
func (q *query) placeInTotal(t *tally) {
	p := t.of[0]
	each := 1
	switch {
	case q.stride == 0 || slices.ContainsFunc(q.sources, (*source).arrives):
		return
	case t.kind == Sum && p.Low >= 0 && p.High <= MaxReach:
		each = int(p.High)
	case t.kind != Size && t.kind != Wins:
		return
	}
	switch radix := p.size*each + 1; {
	case q.stride*radix <= maxTotals:
		t.stride = q.stride
		t.radix = radix
		q.stride *= radix
	case q.stride*each <= maxTotals/256:
		// The highest digit needs no bound.
		t.stride = q.stride
		t.radix = math.MaxInt
		q.stride = 0
	}
}

func (q *query) Pools() []dice.Pool { return q.pools }
func (q *query) Faces() []int       { return q.faces }
func (q *query) First() []int       { return q.first }

func (q *query) Step(state []int, place int, shown []int) (next []int, gain int, done bool) {
	follows := place > 0 && q.faces[place-1] == q.faces[place]+1
	return q.take(state, q.faces[place], follows, shown)
}

// take is Step for a face, which follows if the one before it was one higher.
func (q *query) take(state []int, face int, follows bool, shown []int) (next []int, gain int, done bool) {
	q.at = step{query: q, state: state, shown: shown, face: face}
	done = true
	for i := range q.tallies {
		t := &q.tallies[i]
		slots := q.at.state[t.slot:][:2]
		switch t.kind {
		case Wins:
			// ahead is how many more of ours than of theirs are higher than this face.
			ours, theirs, ahead := t.of[0].number(&q.at), t.of[1].number(&q.at), slots[1]
			gain += t.add(slots, min(max(ahead, 0), theirs))
			slots[1] += ours - theirs
		case Straight:
			t.extendRun(slots, follows, t.of[0].number(&q.at) > 0)
		default:
			q.found = t.of[0].runs(&q.at, q.found[:0])
			for _, run := range q.found {
				gain += q.tallyRun(i, run)
			}
		}
		done = done && t.isDone(q.at.state)
	}
	return q.at.state, gain, done
}

// add adds to an answer, and returns the gain of the running total.
func (t *tally) add(slots []int, amount int) int {
	if t.stride == 0 {
		slots[0] = saturated(slots[0] + amount)
	}
	return amount * t.stride
}

// saturated keeps a sum from overflowing. So large a one is out of range whatever its last digits are.
func saturated(sum int) int { return min(max(sum, -largestPlain), largestPlain) }

// amountOf returns the sum of a run, saturated.
func amountOf(run dice.Run) int {
	if run.Count == 1 {
		return run.Face
	}
	return int(min(max(float64(run.Face)*float64(run.Count), -largestPlain), largestPlain))
}

// extendRun keeps the longest run of faces in the first slot, and the present one in the second.
func (t *tally) extendRun(slots []int, follows, shows bool) {
	if !follows || !shows {
		slots[1] = 0
	}
	slots[1] += sim.Bit(shows)
	slots[0] = t.answers[0].hold(max(slots[0], slots[1]))
	if t.isHighEnough(slots[0]) {
		slots[1] = 0
	}
}

func (q *query) tallyRun(i int, run dice.Run) (gain int) {
	t := &q.tallies[i]
	slots := q.at.state[t.slot:][:2]
	switch t.kind {
	case Sum:
		return t.add(slots, amountOf(run))
	case Size:
		return t.add(slots, run.Count)
	case Highest:
		slots[0] = t.answers[0].hold(max(run.Face, slots[0]))
	case Lowest:
		if isAbsent(slots[0]) || run.Face < slots[0] {
			slots[0] = t.answers[0].hold(run.Face)
		}
	case contents:
		q.store(i, run)
	}
	return 0
}

func (t *tally) isHighEnough(value int) bool {
	n := t.answers[0].need
	return n.any && !isAbsent(value) && float64(value) >= n.high
}

// isDone reports whether no later face can change the answer.
func (t *tally) isDone(state []int) bool {
	switch value := state[t.slot]; {
	case t.kind == Wins:
		return t.of[1].isSpent(state)
	case t.kind == Highest && t.of[0].sorted && !isAbsent(value):
		return true
	case (t.kind == Highest || t.kind == Straight) && t.isHighEnough(value):
		return true
	}
	return t.of[0].isSpent(state)
}

// store adds a run to the items of the ith question, and drops any past those that it keeps.
func (q *query) store(i int, run dice.Run) {
	t := &q.tallies[i]
	state := q.at.state
	at := len(q.first)
	for at < len(state) && (state[at] < i || state[at] == i && state[at+1] > run.Face) {
		at += 3
	}
	if at == len(state) || state[at] != i || state[at+1] != run.Face {
		state = slices.Insert(state, at, i, run.Face, 0)
	}
	state[at+2] += run.Count
	state[t.slot] += run.Count
	for state[t.slot] > t.most {
		worst := len(q.first)
		for state[worst] != i || !t.lowest && worst+3 < len(state) && state[worst+3] == i {
			worst += 3
		}
		dropped := min(state[worst+2], state[t.slot]-t.most)
		state[t.slot] -= dropped
		state[worst+2] -= dropped
		if state[worst+2] == 0 {
			state = slices.Delete(state, worst, worst+3)
		}
	}
	q.at.state = state
}

func (q *query) End(state []int, total int, out *sim.Out) {
	out.Fail(q.report(state, total, func(v *Var, value int) { out.Set(v.plan, value) }))
}

// report gives each answer its value.
func (q *query) report(state []int, total int, set func(*Var, int)) error {
	for i, t := range q.tallies {
		values := []int{state[t.slot]}
		if t.stride > 0 {
			values[0] = total / t.stride % t.radix
		}
		if t.kind == contents {
			if state[t.slot] > maxStored {
				return t.place().blame(errTooManyStored)
			}
			values = make([]int, t.format.words)
			if err := t.format.pack(values, q.storedBy(i, state)); err != nil {
				return t.place().blame(err)
			}
		}
		for k, v := range t.answers {
			if err := v.holdAll(values[k : k+1]); err != nil {
				return t.place().blame(err)
			}
			set(v, values[k])
		}
	}
	return nil
}

func (q *query) storedBy(i int, state []int) []dice.Run {
	var runs []dice.Run
	for run := range slices.Chunk(state[len(q.first):], 3) {
		if run[0] == i {
			runs = append(runs, dice.Run{Face: run[1], Count: run[2]})
		}
	}
	return runs
}

// answerGiven answers questions about pools in which nothing is rolled.
func answerGiven(questions []*question, get func(*Var) int, set func(*Var, int)) error {
	q, err := newQuery(questions, get)
	if err != nil {
		return err
	}
	state := slices.Clone(q.first)
	total := 0
	for place := range q.faces {
		var gain int
		state, gain, _ = q.Step(state, place, nil)
		total += gain
	}
	return q.report(state, total, set)
}

// answerNow answers a question that is the same in every trial.
func (b *Builder) answerNow(q *question) []*Expr {
	b.newAnswers(q)
	for _, p := range q.of {
		p.walk(func(inner *Pool) { b.Spend(len(inner.values)) })
	}
	var answers []*Expr
	err := answerGiven([]*question{q}, nil, func(_ *Var, value int) {
		if isAbsent(value) {
			answers = append(answers, Absent())
		} else {
			answers = append(answers, Number(float64(value)))
		}
	})
	if err != nil {
		syntax.Fail(b.At, "%v", err)
	}
	return answers
}

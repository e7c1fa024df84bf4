package ir

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A player answers some questions from dice that it rolls one by one. It implements [sim.Player].
// Unlike a query it has no states, so its work does not depend on how many there would be.
type player struct {
	calculator
	at place
	// hands has each pool once, after those that it is made of. varying leaves out any that is the same in all trials.
	hands, varying []*hand
	// asked is answered trial by trial. rests has each question that only stores what a dealer leaves.
	asked []asking
	rests []rest
	// columns has each number that describes a pool.
	columns []*column
	dealers []*dealer

	trial int
	err   error
	// The rest is working space.
	ev     evaluator
	sorter dice.Sorter
	spare  []dice.Run
	words  [maxWords]int
}

// A column is a number's value in each trial of a batch.
type column struct {
	*Expr
	values []int
}

// An asking is a question as a player has it.
type asking struct {
	*question
	of   []*hand
	keep *column
	// into has a column for each answer.
	into [][]int
}

// A rest is a question whose answers are the words that a dealer leaves.
type rest struct {
	*question
	dealer *dealer
}

// playable lets the simulator answer a part's questions die by die.
func playable(part sim.Part, questions []*question) sim.Part {
	return sim.Playable{Part: part, NewPlayer: func() sim.Player { return newPlayer(questions) }}
}

func newPlayer(questions []*question) *player {
	p := &player{at: questions[0].place()}
	p.ev.get = func(v *Var) int { return p.In(v.plan)[p.trial] }
	for _, q := range questions {
		if d := p.dealerLeaving(q.of[0]); d != nil && q.kind == contents && q.keep == nil && q.format == d.format {
			p.handOf(q.of[0].of[1]) // the cards are dealt even if nothing asks about them
			p.rests = append(p.rests, rest{q, d})
			continue
		}
		a := asking{question: q, keep: p.columnOf(q.keep), into: make([][]int, len(q.answers))}
		for _, pool := range q.of {
			a.of = append(a.of, p.handOf(pool))
		}
		p.asked = append(p.asked, a)
	}
	return p
}

// columnOf returns the column of a number. A nil one is a count with no bound.
func (p *player) columnOf(e *Expr) *column {
	if e == nil {
		e = Number(unbounded)
	}
	if i := slices.IndexFunc(p.columns, func(c *column) bool { return Same(c.Expr, e) }); i >= 0 {
		return p.columns[i]
	}
	c := &column{Expr: e}
	p.columns = append(p.columns, c)
	return c
}

func (p *player) handOf(pool *Pool) *hand {
	if i := slices.IndexFunc(p.hands, func(h *hand) bool { return h.equals(pool) }); i >= 0 {
		return p.hands[i]
	}
	h := &hand{Pool: pool, dealer: p.dealerOf(pool)}
	h.low, h.high = pool.ends()
	parts, numbers := pool.of, pool.values
	switch s := pool.source; {
	case h.dealer != nil:
		numbers = []*Expr{s.count}
	case s != nil && s.deck != nil:
		parts = []*Pool{s.deck}
		numbers = []*Expr{s.count}
	case s != nil:
		numbers = []*Expr{s.count, s.sides}
	case pool.kind == kept:
		numbers = []*Expr{pool.skip, pool.take}
	case len(parts) == 0 && len(readsOf(numbers...)) == 0:
		var q query
		h.runs = q.runsOf(pool)
		h.isInOrder = true
		p.fail(q.err)
		p.hands = append(p.hands, h)
		return h
	}
	for _, inner := range parts {
		h.of = append(h.of, p.handOf(inner))
	}
	for _, e := range numbers {
		h.numbers = append(h.numbers, p.columnOf(e))
	}
	if pool.each != nil && len(pool.each.reads) == 0 && h.of[0].high-h.of[0].low <= MaxSides {
		for item := h.of[0].low; item <= h.of[0].high; item++ {
			h.worths = append(h.worths, p.ev.worthOf(pool.each, item))
		}
	}
	p.hands = append(p.hands, h)
	p.varying = append(p.varying, h)
	return h
}

func (p *player) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// count returns a number of items in this trial, which is 0 if it would be negative or absent.
func (p *player) count(c *column) int { return min(max(c.values[p.trial], 0), unbounded) }

func (p *player) Play(b sim.Batch) error {
	p.Batch = b
	for _, c := range p.columns {
		// A constant's column is filled once.
		if len(c.reads) > 0 || len(c.values) < b.Size {
			c.values = resized(c.values, b.Size)
			p.fail(p.wholes(c.values, c.Expr))
		}
	}
	for _, d := range p.dealers {
		d.begin(b.Size)
	}
	for _, a := range p.asked {
		for i, v := range a.answers {
			a.into[i] = b.Out(v.plan)
		}
	}
	for p.trial = 0; p.trial < b.Size && p.err == nil; p.trial++ {
		for _, h := range p.varying {
			p.fill(h)
		}
		for i := range p.asked {
			if a := &p.asked[i]; a.kind == contents {
				p.store(a)
			} else {
				a.into[0][p.trial] = p.answer(a)
			}
		}
	}
	for _, a := range p.asked {
		p.fail(a.place().blame(a.answers[0].holdAll(a.into[0])))
	}
	for _, r := range p.rests {
		for i, v := range r.answers {
			copy(b.Out(v.plan), r.dealer.left[i].values)
		}
	}
	return p.at.blame(p.err)
}

func (p *player) answer(a *asking) int {
	runs := a.of[0].runs
	switch {
	case a.kind == Sum:
		sum := 0
		for _, run := range runs {
			sum = saturated(sum + amountOf(run))
		}
		return sum
	case a.kind == Size:
		return dice.Size(runs)
	case a.kind == Straight:
		return longestStraight(p.inOrder(a.of[0]))
	case a.kind == Wins:
		return pairsWon(p.inOrder(a.of[0]), p.inOrder(a.of[1]))
	case len(runs) == 0:
		return sim.Absent
	}
	low, high := runs[len(runs)-1].Face, runs[0].Face
	if !a.of[0].isInOrder {
		low, high = dice.Ends(runs)
	}
	if a.kind == Lowest {
		return low
	}
	return high
}

func (p *player) store(a *asking) {
	runs := p.inOrder(a.of[0])
	size := dice.Size(runs)
	if keep := p.count(a.keep); keep < size {
		skip := 0
		if a.lowest {
			skip = size - keep
		}
		p.spare = appendKept(p.spare[:0], runs, skip, keep)
		runs = p.spare
		size = keep
	}
	if size > maxStored {
		p.fail(errTooManyStored)
		return
	}
	words := p.words[:len(a.into)]
	p.fail(a.format.pack(words, runs))
	for i, word := range words {
		a.into[i][p.trial] = word
	}
}

func longestStraight(runs []dice.Run) int {
	longest, length := 0, 0
	for i, run := range runs {
		if i > 0 && runs[i-1].Face != run.Face+1 {
			length = 0
		}
		length++
		longest = max(longest, length)
	}
	return longest
}

// pairsWon counts the pairs in which our item is higher, with highest against highest.
func pairsWon(ours, theirs []dice.Run) int {
	// ahead is how many more of ours than of theirs are higher than the face.
	won, ahead := 0, 0
	for _, run := range theirs {
		for len(ours) > 0 && ours[0].Face > run.Face {
			ahead += ours[0].Count
			ours = ours[1:]
		}
		won += min(max(ahead, 0), run.Count)
		ahead -= run.Count
	}
	return won
}

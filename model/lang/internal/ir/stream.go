package ir

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A stream is a [Pool] within one query, where all its numbers are known. At each
// face it gives the items that come of it.
type stream struct {
	*Pool
	of []*stream
	// pool is the place of a rolled pool's source in the query, and given holds a listed or stored pool.
	pool  int
	given []dice.Run
	// slot is where a kept pool has, in the state, how many items are still to be skipped and taken.
	slot int
	// worth holds what the pool's test or function gives for each item met so far.
	worth map[int]int
	// size bounds its items, unless dice explode.
	size int
}

const unbounded = math.MaxInt32

func isAbsent(value int) bool { return value == sim.Absent }

// whole returns the value of a number that describes a pool.
func (q *query) whole(e *Expr) int {
	value, err := q.ev.whole(e)
	q.fail(err)
	return value
}

// count is whole for a number of items, which is 0 if it would be negative or absent.
func (q *query) count(e *Expr) int { return min(max(q.whole(e), 0), unbounded) }

func (q *query) newStream(p *Pool) *stream {
	s := &stream{Pool: p}
	for _, inner := range p.of {
		s.of = append(s.of, q.newStream(inner))
		s.size = min(s.size+s.of[len(s.of)-1].size, unbounded)
	}
	switch p.kind {
	case rolled:
		s.pool = q.placeOf(p.source)
		s.size = q.pools[s.pool].Count
		if p.source.explodes || p.source.arrives() {
			s.size = unbounded
		}
	case listed, stored:
		s.given = q.runsOf(p)
		for _, run := range s.given {
			q.faces = append(q.faces, run.Face)
			s.size = min(s.size+run.Count, unbounded)
		}
	case kept:
		take := unbounded
		if p.take != nil {
			take = q.count(p.take)
		}
		s.slot = len(q.first)
		q.first = append(q.first, q.count(p.skip), take)
		s.size = min(s.size, take)
	case filtered, mapped:
		s.worth = map[int]int{}
	}
	return s
}

func (q *query) runsOf(p *Pool) []dice.Run {
	values := make([]int, len(p.values))
	for i, e := range p.values {
		values[i] = q.whole(e)
	}
	if p.kind == stored {
		return p.format.unpack(nil, values)
	}
	return dice.Runs(slices.DeleteFunc(values, isAbsent))
}

// placeOf returns where a source stands among the query's pools, and adds it if it is new.
func (q *query) placeOf(s *source) int {
	if i := slices.Index(q.sources, s); i >= 0 {
		return i
	}
	pool := q.poolOf(s)
	faces := pool.Faces()
	if pool.Count*len(faces) > maxFolded {
		const format = "%w: %s is too large to sort; its dice times its faces may come to %d"
		q.fail(s.blame(fmt.Errorf(format, dice.ErrTooMany, pool.Name, maxFolded)))
	}
	q.sources = append(q.sources, s)
	q.pools = append(q.pools, pool)
	if pool.Count > 0 {
		q.faces = append(q.faces, faces...)
	}
	return len(q.pools) - 1
}

// maxFolded bounds the different rolls that one pool needs as it is folded.
const maxFolded = 40_000

func (q *query) poolOf(s *source) dice.Pool {
	var pool dice.Pool
	count := q.count(s.count)
	switch {
	case s.deck != nil:
		pool.Deck = q.runsOf(s.deck)
		pool.Count = dice.Size(pool.Deck)
		if pool.Count > MaxDice {
			q.fail(s.blame(tooManyDice(pool.Count)))
		}
		pool.Count = min(pool.Count, count)
		pool.Name = model.Plural(pool.Count, "card", "cards")
	case count > MaxDice:
		q.fail(s.blame(tooManyDice(count)))
	case s.die != nil && count > 0:
		var err error
		pool, err = s.dieOf(q.count(s.sides))
		q.fail(s.blame(err))
		if err == nil {
			pool.Count = count
		}
		pool.Name = strconv.Itoa(count) + s.name
	default:
		pool.Name = "0" + s.name
	}
	return pool
}

// A step is one face of a fold.
type step struct {
	*query
	state, shown []int
	face         int
}

// number returns how many items of a sorted stream show the face.
func (s *stream) number(at *step) int {
	switch s.kind {
	case rolled:
		return at.shown[s.pool]
	case listed, stored:
		return dice.CountOf(s.given, at.face)
	case joined:
		all := 0
		for _, inner := range s.of {
			all += inner.number(at)
		}
		return all
	case without:
		return max(s.of[0].number(at)-s.of[1].number(at), 0)
	}
	n := s.of[0].number(at)
	if n == 0 || s.kind == filtered && s.worthOf(at.query, at.face) != 1 {
		return 0
	}
	if s.kind == kept {
		skip, take := &at.state[s.slot], &at.state[s.slot+1]
		skipped := min(n, *skip)
		*skip -= skipped
		n = min(n-skipped, *take)
		if *take < unbounded {
			*take -= n
		}
	}
	return n
}

// runs appends the items that any stream gives at the face.
func (s *stream) runs(at *step, out []dice.Run) []dice.Run {
	switch {
	case s.sorted || s.kind == rolled:
		if n := s.number(at); n > 0 {
			out = append(out, dice.Run{Face: at.face, Count: n})
		}
		return out
	case s.kind == matched:
		if n := s.of[0].number(at); n > 0 {
			out = append(out, dice.Run{Face: n, Count: 1})
		}
		return out
	}
	start := len(out)
	for _, inner := range s.of {
		out = inner.runs(at, out)
	}
	if s.kind == joined {
		return out
	}
	passed := out[:start]
	for _, run := range out[start:] {
		switch worth := s.worthOf(at.query, run.Face); {
		case s.kind == filtered && worth == 1:
			passed = append(passed, run)
		case s.kind == mapped && !isAbsent(worth):
			passed = append(passed, dice.Run{Face: worth, Count: run.Count})
		}
	}
	return passed
}

func (s *stream) worthOf(q *query, item int) int {
	worth, known := s.worth[item]
	if !known {
		worth = q.ev.worthOf(s.each, item)
		s.worth[item] = worth
	}
	return worth
}

// isSpent reports whether the stream will give nothing more.
func (s *stream) isSpent(state []int) bool {
	switch s.kind {
	case kept:
		return state[s.slot+1] == 0
	case filtered, mapped, matched, without:
		return s.of[0].isSpent(state)
	}
	return false
}

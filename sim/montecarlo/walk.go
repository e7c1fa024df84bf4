package montecarlo

import (
	"encoding/binary"

	"github.com/teamodds/teamodds/sim"
)

// maxStride is the most steps that a trial takes before it is looked at.
const maxStride = 8

// walk takes the lanes' rows in w.at to the end of their rule.
//
// It goes in rounds. All trials take the round's steps together, each step on a
// fresh byte, and a terminal row leads to itself; then those still rolling are
// packed for the next round.
func (w *worker) walk(s *site, lanes []lane) {
	n := len(lanes)
	t := w.tableOf(s)
	pace := &w.stateOf(s).pace
	rows := w.at[:n]
	places := everyLane[:n] // of rows, in w.at
	steps := 0
	for round := 0; ; round++ {
		stride := pace.stride(round, len(rows))
		steps += stride
		if steps > sim.MaxRolls {
			w.fail(sim.ErrEndless)
			return
		}
		var entering []lane
		if round == 0 {
			entering = lanes
		} else if t.isFull() {
			w.renew(s, w.at[:n], rows)
		}
		rolling := w.round(s, rows, stride, entering)
		if len(rolling) == len(rows) {
			continue // none has ended, so there is nothing to count or pack
		}
		if s.counts {
			count(t.arrivals, rows)
		}
		if s.ordered && round > 0 {
			scatter(&w.at, places, rows)
		}
		if len(rolling) == 0 {
			return
		}
		rows = gather(&w.packed, rows, rolling)
		if s.ordered {
			places = gather(&w.places, places, rolling)
		}
	}
}

// round moves each row on by stride steps, and returns the places of those that
// are still rolling. entering has the rows' lanes in the first round, and is then nil.
func (w *worker) round(s *site, rows []row, stride int, entering []lane) []lane {
	t := w.tableOf(s)
	n := len(rows)
	t.lookups += n * stride
	copy(w.before[:], rows)
	random := w.draw(n * stride)
	for step := 0; step < stride; step += 4 {
		switch bytes := random[n*step:]; {
		case stride == 1 && entering != nil && len(s.inputs) == 0:
			stepFromOneRow((*[cells]row)(t.row(rows[0])), rows, bytes)
		case stride-step == 1:
			stepOnce(t.cells, rows, bytes)
		case stride-step == 2:
			stepTwice(t.cells, rows, bytes)
		case stride-step == 3:
			stepThrice(t.cells, rows, bytes)
		default:
			stepFourTimes(t.cells, rows, bytes)
		}
	}
	rolling := stillRolling(&w.rolling, rows)
	// A trial that met an unknown cell takes its steps again, filling the table.
	missed := false
	for _, i := range rolling {
		if rows[i] != unknown {
			continue
		}
		r := w.before[i]
		if r == unknown {
			r = w.learnEntry(s, entering[i])
		}
		for step := range stride {
			r = t.follow(r, random[n*step+int(i)])
		}
		rows[i] = r
		missed = true
	}
	// Looking again makes the next round the same as if every cell had been known.
	if missed {
		return stillRolling(&w.rolling, rows)
	}
	return rolling
}

// draw returns at least n fresh random bytes. It makes 32 at a time, from a copy
// of the generator that can stay in a register.
func (w *worker) draw(n int) []byte {
	random := w.random
	for rest := w.bytes[:(n+31)&^31]; len(rest) >= 32; rest = rest[32:] {
		binary.LittleEndian.PutUint64(rest, random.Uint64())
		binary.LittleEndian.PutUint64(rest[8:], random.Uint64())
		binary.LittleEndian.PutUint64(rest[16:], random.Uint64())
		binary.LittleEndian.PutUint64(rest[24:], random.Uint64())
	}
	w.random = random
	return w.bytes[:]
}

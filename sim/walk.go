package sim

import "encoding/binary"

// maxStride is the most steps that a trial takes before it is looked at.
const maxStride = 8

// walk takes the first n rows of w.at to the end of their rule.
//
// It goes in rounds. All trials take the round's steps together, each step on a
// fresh byte, and an ending leads to itself; then those still rolling are packed
// for the next round.
func (w *worker) walk(stage, n int) {
	t, st, pace := w.tables[stage], &w.stations[stage], &w.paces[stage]
	rows, places := w.at[:n], everyLane[:n]
	for round, steps := 0, 0; ; round++ {
		stride := pace.stride(round, len(rows))
		if steps += stride; steps > maxRolls {
			w.err = ErrEndless
			return
		}
		if t.full() {
			w.renew(stage, w.at[:n], rows)
		}
		rolling := w.round(t, rows, stride)
		if len(rolling) == len(rows) {
			continue // nobody has ended, so there is nothing to count or pack
		}
		if st.counts {
			count(t.arrivals, rows)
		}
		if st.ordered && round > 0 {
			scatter(&w.at, places, rows)
		}
		if len(rolling) == 0 {
			return
		}
		if rows = gather(&w.packed, rows, rolling); st.ordered {
			places = gather(&w.places, places, rolling)
		}
	}
}

// round moves each row on by stride steps, and returns the places of those that
// are still rolling.
func (w *worker) round(t *table, rows []row, stride int) []lane {
	n := len(rows)
	copy(w.before[:], rows)
	random := w.draw(n * stride)
	for step := 0; step+1 < stride; step += 2 {
		stepTwice(t.cells, rows, random[n*step:], random[n*(step+1):])
	}
	if stride%2 == 1 {
		stepOnce(t.cells, rows, random[n*(stride-1):])
	}
	rolling, learnt := stillRolling(&w.rolling, rows), false
	for _, i := range rolling {
		if rows[i] != unknown {
			continue
		}
		r := w.before[i]
		for step := range stride {
			r = t.follow(r, random[n*step+int(i)])
		}
		rows[i], learnt = r, true
	}
	// Looking again makes the next round the same as if the table had been full.
	if learnt {
		return stillRolling(&w.rolling, rows)
	}
	return rolling
}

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

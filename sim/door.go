package sim

import (
	"math/bits"
	"slices"
)

// A trial enters a rule by looking up the values that the rule reads. The
// lookup runs on the table's own rows, a cell for each base-128 digit of each
// value, so the usual small value costs one step.

// digits maps Absent to 0 and values near zero to small numbers.
func digits(value int) uint64 { return uint64(value<<1^value>>63) + 1 }

// topDigit is the shift of the highest digit. It goes first, so that nearby
// values share rows.
func topDigit(d uint64) uint { return uint(bits.Len64(d|1)-1) / 7 * 7 }

// moreDigits marks a cell that another digit of the same value follows.
const moreDigits = 0x80

// enter puts the first row of each lane in w.at.
func (w *worker) enter(stage int, lanes []lane) {
	t, st, rows := w.tables[stage], &w.stations[stage], w.at[:len(lanes)]
	if len(st.keys) == 0 {
		fill(rows, w.firstRow(t, nil))
		return
	}
	if st.relayFrom >= 0 {
		from := w.tables[st.relayFrom]
		for done := relay(from.onward, rows); done < len(rows); done += relay(from.onward, rows[done:]) {
			w.learnRelay(from, t, rows[done])
		}
		return
	}
	if t.door == unknown {
		t.door = t.add(node{}, false)
	}
	fill(rows, t.door)
	known := true
	for _, v := range st.keys {
		known = lookUp(t.cells, rows, w.columns[v], lanes)
	}
	for i := 0; !known && i < len(rows); i++ {
		if rows[i] == unknown {
			rows[i] = w.learnEntry(t, st.keys, lanes[i])
		}
	}
}

// firstRow asks the rule where it starts, given the variables that can vary.
func (w *worker) firstRow(t *table, valueOf func(Var) int) row {
	w.values = w.values[:0]
	for _, v := range t.stage.reads {
		if w.vars[v].read {
			w.values = append(w.values, valueOf(v))
		} else {
			w.values = append(w.values, w.vars[v].start)
		}
	}
	return t.rowOf(t.states.start(w.values))
}

func (w *worker) learnRelay(from, to *table, ending row) {
	from.onward[ending] = w.firstRow(to, func(v Var) int {
		return from.effects[slices.IndexFunc(from.effects, func(e effect) bool { return e.v == v })].changes[ending].add
	})
}

// learnEntry finds a lane's first row, and remembers it while there is room.
func (w *worker) learnEntry(t *table, keys []Var, l lane) row {
	first := w.firstRow(t, func(v Var) int { return w.columns[v][l] })
	w.path = w.path[:0]
	for _, v := range keys {
		d := digits(w.columns[v][l])
		for shift := topDigit(d); shift > 0; shift -= 7 {
			w.path = append(w.path, byte(d>>shift)|moreDigits)
		}
		w.path = append(w.path, byte(d%moreDigits))
	}
	if len(t.nodes)+3*len(w.path) > maxRows*3/4 {
		return first
	}
	r, last := t.door, len(w.path)-1
	for _, cell := range w.path[:last] {
		if t.row(r)[cell] == unknown {
			next := t.add(node{}, false)
			t.row(r)[cell] = next
		}
		r = t.row(r)[cell]
	}
	t.row(r)[w.path[last]] = first
	return first
}

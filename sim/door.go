package sim

import "math/bits"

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
func (w *worker) enter(stage int32, lanes []lane) {
	t, rows := w.table, w.at[:len(lanes)]
	if len(w.keys[stage]) == 0 {
		fill(rows, w.firstRow(stage, lanes[0]))
		return
	}
	s := t.stage(stage)
	if s.door == unknown {
		s.door = t.add(node{stage: -1})
	}
	fill(rows, s.door)
	known := true
	for _, v := range w.keys[stage] {
		known = lookUp(t.rows, rows, w.columns[v], lanes)
	}
	for i := 0; !known && i < len(rows); i++ {
		if rows[i] == unknown {
			rows[i] = w.learnEntry(stage, lanes[i])
		}
	}
}

// lookUp moves each row on by its lane's value, and reports whether all were known.
//
//go:noinline
func lookUp(table [][cells]row, rows []row, values *column, lanes []lane) bool {
	rows = rows[:len(lanes)]
	missed := 0
	for i, l := range lanes {
		r, d := rows[i], digits(values[l%batch])
		if d >= moreDigits {
			for shift := topDigit(d); shift > 0; shift -= 7 {
				r = table[r][byte(d>>shift)|moreDigits]
			}
		}
		r = table[r][d%moreDigits]
		rows[i] = r
		missed |= int(r) - 1 // negative only for unknown
	}
	return missed >= 0
}

// firstRow asks the rule where a lane starts.
func (w *worker) firstRow(stage int32, l lane) row {
	w.values = w.values[:0]
	for _, v := range w.program.stages[stage].reads {
		w.values = append(w.values, w.value(v, l))
	}
	return w.table.rowOf(stage, w.table.stage(stage).states.start(w.values))
}

// learnEntry finds a lane's first row, and remembers it while there is room.
func (w *worker) learnEntry(stage int32, l lane) row {
	t, first := w.table, w.firstRow(stage, l)
	w.path = w.path[:0]
	for _, v := range w.keys[stage] {
		d := digits(w.columns[v][l])
		for shift := topDigit(d); shift > 0; shift -= 7 {
			w.path = append(w.path, byte(d>>shift)|moreDigits)
		}
		w.path = append(w.path, byte(d%moreDigits))
	}
	if len(t.rows)+len(w.path) > maxRows/2 {
		return first
	}
	r, last := t.stages[stage].door, len(w.path)-1
	for _, cell := range w.path[:last] {
		if t.rows[r][cell] == unknown {
			next := t.add(node{stage: -1})
			t.rows[r][cell] = next
		}
		r = t.rows[r][cell]
	}
	t.rows[r][w.path[last]] = first
	return first
}

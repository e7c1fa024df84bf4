package montecarlo

import (
	"math/bits"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A trial enters a rule by looking up its inputs in the entry trie. The trie is made of the table's
// own rows. A short value takes one cell, under longCells. Any other takes one for each of its
// base-128 digits, of which there are at least two, and all but the last are from longCells up.
const longCells = 0x80

// shortCell is under longCells for the values from −16 to 47, and for Absent.
func shortCell(value int) uint64 { return bits.RotateLeft64(uint64(value+16), 1) }

// longDigits returns a number that is small if the value is near zero, and the shift of its
// highest digit. That goes first, so that nearby values share rows.
func longDigits(value int) (digits uint64, shift uint) {
	digits = uint64(value<<1 ^ value>>63)
	return digits, uint(uint8(bits.Len64(digits|longCells)-1) / 7 * 7)
}

// enter puts the first row of each lane in w.at. That is unknown if the trie does not have it yet.
func (w *worker) enter(s *site, lanes []lane) {
	t := w.tableOf(s)
	rows := w.at[:len(lanes)]
	switch {
	case len(s.inputs) == 0:
		if t.onlyStart == unknown {
			t.onlyStart = t.firstRow(s.table.start)
		}
		fill(rows, t.onlyStart)
	case w.isRelayed(s):
		w.enterByRelay(s, rows)
	default:
		w.enterByTrie(s, lanes)
	}
}

func (w *worker) isRelayed(s *site) bool { return s.relayFrom != nil && !w.tableOf(s.relayFrom).direct }

// readsOf returns the values of a site's reads, given those of its inputs. They
// are valid until the next call.
func (w *worker) readsOf(s *site, input func(sim.Var) int) []int {
	w.reads = append(w.reads[:0], s.table.start...)
	for i, v := range s.node.Reads {
		if s.table.varies[i] {
			w.reads[i] = input(v)
		}
	}
	return w.reads
}

func (w *worker) readsOfLane(s *site, l lane) []int {
	return w.readsOf(s, func(v sim.Var) int { return w.columns[v][l] })
}

// enterByRelay moves each trial from its terminal row in the rule before to its first row.
func (w *worker) enterByRelay(s *site, rows []row) {
	from := w.tableOf(s.relayFrom)
	to := w.tableOf(s)
	state := w.stateOf(s)
	if now := [2]int{from.generation, to.generation}; state.generations != now {
		state.generations = now
		state.relayed = state.relayed[:0]
	}
	state.relayed = grown(state.relayed, len(from.meanings))
	for {
		rows = rows[relay(state.relayed, rows):]
		if len(rows) == 0 {
			return
		}
		terminal := rows[0]
		reads := w.readsOf(s, func(v sim.Var) int { return w.relayedOutput(s, v).changes[terminal].Add })
		state.relayed[terminal] = to.firstRow(reads)
	}
}

// relayedOutput returns the output of the rule before that gives a site the input v.
func (w *worker) relayedOutput(s *site, v sim.Var) *output {
	return &w.tableOf(s.relayFrom).outputs[slices.Index(s.relayFrom.outputs, v)]
}

// unrelay gives a site's relayed inputs columns after all, for when either of the
// two rules runs directly. It returns the columns to pass to restoreColumns.
func (w *worker) unrelay(s *site, lanes []lane) (own []*column) {
	if s.relayFrom == nil {
		return nil
	}
	for i, v := range s.inputs {
		if i == len(w.borrowed) {
			w.borrowed = append(w.borrowed, new(column))
		}
		own = append(own, w.columns[v])
		w.columns[v] = w.borrowed[i]
		set(w.columns[v], lanes, w.at[:], w.relayedOutput(s, v).changes)
	}
	return own
}

func (w *worker) restoreColumns(s *site, own []*column) {
	for i, values := range own {
		w.columns[s.inputs[i]] = values
	}
}

func (w *worker) enterByTrie(s *site, lanes []lane) {
	t := w.tableOf(s)
	if t.trieRoot == unknown {
		t.trieRoot = t.addRow(meaning{}, false)
	}
	t.hasLongValues = t.hasLongValues || w.enterQuickly(s, lanes) >= longCells
	if !t.hasLongValues {
		return
	}
	rows := w.at[:len(lanes)]
	fill(rows, t.trieRoot)
	for _, v := range s.inputs {
		lookUp(t.cells, rows, w.columns[v], lanes)
	}
}

// enterQuickly looks up a site's inputs by the loops for short values, and returns all their cells ORed together.
func (w *worker) enterQuickly(s *site, lanes []lane) (allCells uint64) {
	t := w.tableOf(s)
	rows := w.at[:len(lanes)]
	root := (*[longCells]row)(t.row(t.trieRoot))
	first := w.columns[s.inputs[0]]
	switch {
	case len(s.inputs) == 1 && isWhole(lanes):
		return lookUpOneWhole(root, &w.at, first)
	case len(s.inputs) == 1:
		return lookUpOne(root, rows, first, lanes)
	case isWhole(lanes):
		allCells = lookUpTwoWhole(t.cells, root, &w.at, first, w.columns[s.inputs[1]])
	default:
		allCells = lookUpTwo(t.cells, root, rows, first, w.columns[s.inputs[1]], lanes)
	}
	for _, v := range s.inputs[2:] {
		allCells |= lookUpShort(t.cells, rows, w.columns[v], lanes)
	}
	return allCells
}

// learnEntry finds a lane's first row, and adds it to the trie while there is room.
func (w *worker) learnEntry(s *site, l lane) row {
	t := w.tableOf(s)
	first := t.firstRow(w.readsOfLane(s, l))
	w.path = w.path[:0]
	for _, v := range s.inputs {
		value := w.columns[v][l]
		last := shortCell(value)
		if last >= longCells {
			digits, shift := longDigits(value)
			for ; shift > 0; shift -= 7 {
				w.path = append(w.path, byte(digits>>shift)|longCells)
			}
			last = digits % longCells
		}
		w.path = append(w.path, byte(last))
	}
	if len(t.meanings)+rowsPerAdd*len(w.path) > maxRows*3/4 {
		return first
	}
	r := t.trieRoot
	last := len(w.path) - 1
	for _, cell := range w.path[:last] {
		if t.row(r)[cell] == unknown {
			next := t.addRow(meaning{}, false)
			t.row(r)[cell] = next
		}
		r = t.row(r)[cell]
	}
	t.row(r)[w.path[last]] = first
	return first
}

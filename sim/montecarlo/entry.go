package montecarlo

import (
	"math/bits"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A trial enters a rule by looking up its inputs in the entry trie, which is made of the table's own rows.
// An input takes one row for each byte of its code. All its values take as many, so no lookup branches.
type trie struct {
	root row
	// widths gives each input's bytes. It is nil while they all take one.
	widths []int
}

// codeOf fits so many bytes if the value is near enough to zero, or is Absent. One byte holds −32 to 95.
func codeOf(value, width int) uint64 { return bits.RotateLeft64(uint64(value+offsetOf(width)), 1) }

func offsetOf(width int) int { return 1 << (8*width - 3) }

func (t *trie) widthOf(input int) int {
	if t.widths == nil {
		return 1
	}
	return t.widths[input]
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
	if t.trie.root == unknown {
		t.trie.root = t.addRow(meaning{}, false)
	}
	if t.trie.widths == nil {
		if w.enterQuickly(s, lanes) < cells {
			return
		}
		t.trie.widths = slices.Repeat([]int{1}, len(s.inputs))
	}
	if w.enterByBytes(s, lanes) {
		return
	}
	// The paths so far are too short, so the trie starts again.
	for i, v := range s.inputs {
		for _, l := range lanes {
			for codeOf(w.columns[v][l], t.trie.widths[i])>>(8*t.trie.widths[i]) != 0 {
				t.trie.widths[i]++
			}
		}
	}
	t.trie.root = t.addRow(meaning{}, false)
	fill(w.at[:len(lanes)], unknown)
}

// enterByBytes looks up a site's inputs, and reports whether they all fitted their widths.
func (w *worker) enterByBytes(s *site, lanes []lane) bool {
	t := w.tableOf(s)
	rows := w.at[:len(lanes)]
	fill(rows, t.trie.root)
	for i, v := range s.inputs {
		width := t.trie.widths[i]
		// The highest byte goes first, so that nearby values share rows.
		for place := width - 1; place >= 0; place-- {
			if lookUpByte(t.cells, rows, w.columns[v], lanes, offsetOf(width), place)>>(8*width) != 0 {
				return false
			}
		}
	}
	return true
}

// enterQuickly looks up a site's inputs by the loops for one byte, and returns all their codes ORed together.
func (w *worker) enterQuickly(s *site, lanes []lane) (allCodes uint64) {
	t := w.tableOf(s)
	rows := w.at[:len(lanes)]
	root := (*[cells]row)(t.row(t.trie.root))
	first := w.columns[s.inputs[0]]
	switch {
	case len(s.inputs) == 1 && isWhole(lanes):
		return lookUpOneWhole(root, &w.at, first)
	case len(s.inputs) == 1:
		return lookUpOne(root, rows, first, lanes)
	case isWhole(lanes):
		allCodes = lookUpTwoWhole(t.cells, root, &w.at, first, w.columns[s.inputs[1]])
	default:
		allCodes = lookUpTwo(t.cells, root, rows, first, w.columns[s.inputs[1]], lanes)
	}
	for _, v := range s.inputs[2:] {
		allCodes |= lookUpShort(t.cells, rows, w.columns[v], lanes)
	}
	return allCodes
}

// learnEntry finds a lane's first row, and adds it to the trie while there is room.
func (w *worker) learnEntry(s *site, l lane) row {
	t := w.tableOf(s)
	w.path = w.path[:0]
	for i, v := range s.inputs {
		width := t.trie.widthOf(i)
		code := codeOf(w.columns[v][l], width)
		for place := width - 1; place >= 0; place-- {
			w.path = append(w.path, byte(code>>(8*place)))
		}
	}
	if len(t.meanings)+rowsPerAdd*len(w.path) > maxRows*3/4 {
		return t.firstRow(w.readsOfLane(s, l))
	}
	r := t.trie.root
	for i, cell := range w.path {
		next := t.row(r)[cell]
		switch {
		case next != unknown: // as when an earlier lane of the batch had the same inputs
		case i < len(w.path)-1:
			next = t.addRow(meaning{}, false)
		default:
			next = t.firstRow(w.readsOfLane(s, l))
		}
		t.row(r)[cell] = next
		r = next
	}
	return r
}

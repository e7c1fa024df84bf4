package montecarlo

import "github.com/teamodds/teamodds/sim/internal/machine"

// These are the commonest inner loops again, for when no trial of a batch is left out. They
// need not look up each lane, and most take four at a time, which makes them up to twice as fast.

func isWhole(lanes []lane) bool { return len(lanes) == batch }

//go:noinline
func setWhole(values *column, rows *[batch]row, changes []machine.Change) {
	_, _ = values[0], rows[0]
	for i := 0; i < batch-3; i += 4 {
		values[i] = changes[rows[i]].Add
		values[i+1] = changes[rows[i+1]].Add
		values[i+2] = changes[rows[i+2]].Add
		values[i+3] = changes[rows[i+3]].Add
	}
}

// addWhole is update for changes that all add. It is given sim.Absent so that this stays in a register.
//
//go:noinline
func addWhole(values *column, rows *[batch]row, changes []machine.Change, absent int) {
	_, _ = values[0], rows[0]
	add := func(i int) {
		if old := values[i]; old != absent {
			values[i] = old + changes[rows[i]].Add
		}
	}
	for i := 0; i < batch-3; i += 4 {
		add(i)
		add(i + 1)
		add(i + 2)
		add(i + 3)
	}
}

//go:noinline
func lookUpOneWhole(root *[cells]row, rows *[batch]row, values *column) (allCodes uint64) {
	_, _, _ = root[0], rows[0], values[0]
	look := func(i int) {
		code := codeOf(values[i], 1)
		allCodes |= code
		rows[i] = root[code%cells]
	}
	for i := 0; i < batch-3; i += 4 {
		look(i)
		look(i + 1)
		look(i + 2)
		look(i + 3)
	}
	return allCodes
}

//go:noinline
func lookUpTwoWhole(table []row, root *[cells]row, rows *[batch]row, a, b *column) (allCodes uint64) {
	_, _, _, _ = root[0], rows[0], a[0], b[0]
	for i := range rows {
		first, second := codeOf(a[i], 1), codeOf(b[i], 1)
		allCodes |= first | second
		rows[i] = table[uint64(root[first%cells])*half+second%cells]
	}
	return allCodes
}

//go:noinline
func chooseWhole(chosen *[batch]lane, values *column, low int, count uint) int {
	_, _ = chosen[0], values[0]
	var n uint
	take := func(i int) {
		chosen[n%batch] = lane(i)
		n = plusIfUnder(n, uint(values[i]-low), count)
	}
	for i := 0; i < batch-3; i += 4 {
		take(i)
		take(i + 1)
		take(i + 2)
		take(i + 3)
	}
	return int(n)
}

//go:noinline
func countValuesWhole(counters []counter, low int, values *column) (done int) {
	_ = values[0]
	size := uint(len(counters))
	for i := 0; i < batch-3; i += 4 {
		a, b, c, d := uint(values[i]-low), uint(values[i+1]-low), uint(values[i+2]-low), uint(values[i+3]-low)
		if a >= size || b >= size || c >= size || d >= size {
			return i
		}
		counters[a][0]++
		counters[b][1]++
		counters[c][2]++
		counters[d][3]++
	}
	return batch
}

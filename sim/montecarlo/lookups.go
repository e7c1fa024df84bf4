package montecarlo

import "math/bits"

// These are the inner loops of the entry trie, written like those in loops.go. They return all
// their values' codes ORed together: the rows mean nothing unless that fits the input's width.

// lookUpByte moves each row on by one byte of its lane's code, counting from the lowest.
//
//go:noinline
func lookUpByte(table, rows []row, values *column, lanes []lane, offset, place int) (allCodes uint64) {
	rows = rows[:len(lanes)]
	_ = values[0]
	turn := 1 - 8*place
	for i, l := range lanes {
		turned := bits.RotateLeft64(uint64(values[l%batch]+offset), turn)
		allCodes |= turned
		rows[i] = table[uint64(rows[i])*half+turned%cells]
	}
	return bits.RotateLeft64(allCodes, 8*place)
}

// lookUpShort is lookUpByte for a width of one.
//
//go:noinline
func lookUpShort(table, rows []row, values *column, lanes []lane) (allCodes uint64) {
	rows = rows[:len(lanes)]
	_ = values[0]
	for i, l := range lanes {
		code := codeOf(values[l%batch], 1)
		allCodes |= code
		rows[i] = table[uint64(rows[i])*half+code%cells]
	}
	return allCodes
}

// lookUpOne is lookUpShort from the root.
//
//go:noinline
func lookUpOne(root *[cells]row, rows []row, values *column, lanes []lane) (allCodes uint64) {
	rows = rows[:len(lanes)]
	_, _ = root[0], values[0]
	for i, l := range lanes {
		code := codeOf(values[l%batch], 1)
		allCodes |= code
		rows[i] = root[code%cells]
	}
	return allCodes
}

// lookUpTwo is lookUpOne of a, and then lookUpShort of b.
//
//go:noinline
func lookUpTwo(table []row, root *[cells]row, rows []row, a, b *column, lanes []lane) (allCodes uint64) {
	rows = rows[:len(lanes)]
	_, _, _ = root[0], a[0], b[0]
	for i, l := range lanes {
		first := codeOf(a[l%batch], 1)
		allCodes |= first
		r := root[first%cells]
		second := codeOf(b[l%batch], 1)
		allCodes |= second
		rows[i] = table[uint64(r)*half+second%cells]
	}
	return allCodes
}

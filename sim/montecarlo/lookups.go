package montecarlo

// These are the inner loops of the entry trie, written like those in loops.go. Those for short values
// return all their cells ORed together: the rows mean nothing unless that is under longCells.

// lookUp moves each row on by its lane's value.
//
//go:noinline
func lookUp(table, rows []row, values *column, lanes []lane) {
	rows = rows[:len(lanes)]
	_ = values[0]
	for i, l := range lanes {
		r := rows[i]
		value := values[l%batch]
		last := shortCell(value)
		if last >= longCells {
			digits, shift := longDigits(value)
			for ; shift > 0; shift -= 7 {
				r = table[uint(r)*half+uint(byte(digits>>(shift%64))|longCells)]
			}
			last = digits % longCells
		}
		rows[i] = table[uint64(r)*half+last]
	}
}

// lookUpShort is lookUp for short values.
//
//go:noinline
func lookUpShort(table, rows []row, values *column, lanes []lane) (allCells uint64) {
	rows = rows[:len(lanes)]
	_ = values[0]
	for i, l := range lanes {
		cell := shortCell(values[l%batch])
		allCells |= cell
		rows[i] = table[uint64(rows[i])*half+cell%longCells]
	}
	return allCells
}

// lookUpOne is lookUpShort from the root.
//
//go:noinline
func lookUpOne(root *[longCells]row, rows []row, values *column, lanes []lane) (allCells uint64) {
	rows = rows[:len(lanes)]
	_, _ = root[0], values[0]
	for i, l := range lanes {
		cell := shortCell(values[l%batch])
		allCells |= cell
		rows[i] = root[cell%longCells]
	}
	return allCells
}

// lookUpTwo is lookUpOne of a, and then lookUpShort of b.
//
//go:noinline
func lookUpTwo(table []row, root *[longCells]row, rows []row, a, b *column, lanes []lane) (allCells uint64) {
	rows = rows[:len(lanes)]
	_, _, _ = root[0], a[0], b[0]
	for i, l := range lanes {
		first := shortCell(a[l%batch])
		allCells |= first
		r := root[first%longCells]
		second := shortCell(b[l%batch])
		allCells |= second
		rows[i] = table[uint64(r)*half+second%longCells]
	}
	return allCells
}

package montecarlo

// These are the inner loops of the entry trie, written like those in loops.go. Each reports whether all
// its rows are known. Those for short values also return all their cells ORed together: the rows mean
// nothing unless that is under longCells.

// lookUp moves each row on by its lane's value.
//
//go:noinline
func lookUp(table, rows []row, values *column, lanes []lane) (allKnown bool) {
	rows = rows[:len(lanes)]
	_ = values[0]
	missed := 0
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
		r = table[uint64(r)*half+last]
		rows[i] = r
		missed |= int(r) - 1 // negative only for unknown
	}
	return missed >= 0
}

// lookUpShort is lookUp for short values.
//
//go:noinline
func lookUpShort(table, rows []row, values *column, lanes []lane) (allCells uint64, allKnown bool) {
	rows = rows[:len(lanes)]
	_ = values[0]
	missed := 0
	for i, l := range lanes {
		cell := shortCell(values[l%batch])
		allCells |= cell
		r := table[uint64(rows[i])*half+cell%longCells]
		rows[i] = r
		missed |= int(r) - 1
	}
	return allCells, missed >= 0
}

// lookUpOne is lookUpShort from the root.
//
//go:noinline
func lookUpOne(root *[longCells]row, rows []row, values *column, lanes []lane) (allCells uint64, allKnown bool) {
	rows = rows[:len(lanes)]
	_, _ = root[0], values[0]
	missed := 0
	for i, l := range lanes {
		cell := shortCell(values[l%batch])
		allCells |= cell
		r := root[cell%longCells]
		rows[i] = r
		missed |= int(r) - 1
	}
	return allCells, missed >= 0
}

// lookUpTwo is lookUpOne of a, and then lookUpShort of b.
//
//go:noinline
func lookUpTwo(table []row, root *[longCells]row, rows []row, a, b *column, lanes []lane) (uint64, bool) {
	rows = rows[:len(lanes)]
	_, _, _ = root[0], a[0], b[0]
	var allCells uint64
	missed := 0
	for i, l := range lanes {
		first := shortCell(a[l%batch])
		allCells |= first
		r := root[first%longCells]
		second := shortCell(b[l%batch])
		allCells |= second
		r = table[uint64(r)*half+second%longCells]
		rows[i] = r
		missed |= int(r) - 1
	}
	return allCells, missed >= 0
}

package sim

import "math/bits"

// These are the simulator's inner loops. None branches on the dice, so the
// processor overlaps the work of many trials. They are kept out of line, where
// each has the registers to itself, and several go four trials at a time.

//go:noinline
func stepTwice(table [][cells]row, rows []row, random []byte) {
	i := 0
	for ; i+4 <= len(rows); i += 4 {
		r, b := (*[4]row)(rows[i:i+4]), (*[8]byte)(random[2*i:2*i+8])
		r[0] = table[table[r[0]>>1][b[0]]>>1][b[1]]
		r[1] = table[table[r[1]>>1][b[2]]>>1][b[3]]
		r[2] = table[table[r[2]>>1][b[4]]>>1][b[5]]
		r[3] = table[table[r[3]>>1][b[6]]>>1][b[7]]
	}
	for ; i < len(rows); i++ {
		rows[i] = table[table[rows[i]>>1][random[2*i]]>>1][random[2*i+1]]
	}
}

//go:noinline
func stepOnce(table [][cells]row, rows []row, random []byte) {
	random = random[:len(rows)]
	for i, r := range rows {
		rows[i] = table[r>>1][random[i]]
	}
}

// stillRolling gathers the ending bits of 64 rows into a word, and lists the
// places of the bits that are clear.
//
//go:noinline
func stillRolling(places *[batch]lane, rows []row) []lane {
	n := 0
	for first := 0; first < len(rows); first += 64 {
		var rolling uint64
		if rest := rows[first:]; len(rest) >= 64 {
			r := (*[64]row)(rest)
			rolling = ^(endingBits((*[16]row)(r[:16])) | endingBits((*[16]row)(r[16:32]))<<16 |
				endingBits((*[16]row)(r[32:48]))<<32 | endingBits((*[16]row)(r[48:]))<<48)
		} else {
			for i, r := range rest {
				rolling |= uint64(^r&1) << (i % 64)
			}
		}
		for ; rolling != 0; rolling &= rolling - 1 {
			places[uint(n)%batch] = lane(first + bits.TrailingZeros64(rolling))
			n++
		}
	}
	return places[:n]
}

// endingBits packs the low bits of 16 rows. Row 4j+k has its bit put at 16k+4j,
// and the product then adds a copy of it, with no carry, at 48+4j+k.
func endingBits(r *[16]row) uint64 {
	four := func(i int) uint64 {
		return (uint64(r[i]) | uint64(r[i+1])<<16 | uint64(r[i+2])<<32 | uint64(r[i+3])<<48) & 0x0001_0001_0001_0001
	}
	return (four(0) | four(4)<<4 | four(8)<<8 | four(12)<<12) * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48
}

//go:noinline
func count(arrivals []int64, rows []row) {
	i := 0
	for ; i+4 <= len(rows); i += 4 {
		r := *(*[4]row)(rows[i : i+4])
		arrivals[r[0]>>1]++
		arrivals[r[1]>>1]++
		arrivals[r[2]>>1]++
		arrivals[r[3]>>1]++
	}
	for _, r := range rows[i:] {
		arrivals[r>>1]++
	}
}

// gather packs the items at some places, which rise, and so into may be from.
//
//go:noinline
func gather(into *[batch]uint16, from []uint16, places []lane) []uint16 {
	packed := into[:len(places)]
	for i, place := range places {
		packed[i] = from[place]
	}
	return packed
}

//go:noinline
func scatter(into *[batch]row, places []lane, rows []row) {
	rows = rows[:len(places)]
	for i, place := range places {
		into[place%batch] = rows[i]
	}
}

// relay moves endings on to their rows in the next rule, up to the first that is unknown.
//
//go:noinline
func relay(onward, rows []row) (done int) {
	for i, r := range rows {
		next := onward[r>>1]
		if next == unknown {
			return i
		}
		rows[i] = next
	}
	return len(rows)
}

// lookUp moves each row on by its lane's value, and reports whether all were known.
//
//go:noinline
func lookUp(table [][cells]row, rows []row, values *column, lanes []lane) bool {
	rows, _ = rows[:len(lanes)], values[0]
	missed := 0
	for i, l := range lanes {
		r, d := rows[i], digits(values[l%batch])
		if d >= moreDigits {
			for shift := topDigit(d); shift > 0; shift -= 7 {
				r = table[r>>1][byte(d>>shift)|moreDigits]
			}
		}
		r = table[r>>1][d%moreDigits]
		rows[i] = r
		missed |= int(r) - 1 // negative only for unknown
	}
	return missed >= 0
}

//go:noinline
func store(values *column, lanes []lane, rows []row, changes []change) {
	rows, _ = rows[:len(lanes)], values[0]
	for i, l := range lanes {
		values[l%batch] = changes[rows[i]>>1].apply(values[l%batch])
	}
}

//go:noinline
func choose(chosen *[batch]lane, lanes []lane, values *column, want int) []lane {
	n, _, _ := 0, values[0], chosen[0]
	for _, l := range lanes {
		chosen[uint(n)%batch] = l
		n += Bit(values[l%batch] == want)
	}
	return chosen[:n]
}

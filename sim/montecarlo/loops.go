package montecarlo

import (
	"math"
	"math/bits"

	"github.com/teamodds/teamodds/sim/internal/machine"
)

// These are the simulator's inner loops. None branches on the dice, so the
// processor overlaps the work of many trials. They are kept out of line, where
// each has the registers to itself. The reslicing and the blank reads at the top
// of each let the compiler check bounds and nil once, and not in the loop.

// stepTwice moves each row on by its byte of first, and then by its byte of second.
//
//go:noinline
func stepTwice(table, rows []row, first, second []byte) {
	first, second = first[:len(rows)], second[:len(rows)]
	for i, r := range rows {
		r = table[uint(r)*half+uint(first[i])]
		rows[i] = table[uint(r)*half+uint(second[i])]
	}
}

// stepOnce moves each row on by its byte.
//
//go:noinline
func stepOnce(table, rows []row, random []byte) {
	random = random[:len(rows)]
	for i, r := range rows {
		rows[i] = table[uint(r)*half+uint(random[i])]
	}
}

// stillRolling gathers the terminal bits of 64 rows into a word, and lists the
// places of the bits that are clear.
//
//go:noinline
func stillRolling(places *[batch]lane, rows []row) []lane {
	n := 0
	for first := 0; first < len(rows); first += 64 {
		var rolling uint64
		if rest := rows[first:]; len(rest) >= 64 {
			r := (*[64]row)(rest)
			rolling = ^(terminalBits((*[16]row)(r[:16])) | terminalBits((*[16]row)(r[16:32]))<<16 |
				terminalBits((*[16]row)(r[32:48]))<<32 | terminalBits((*[16]row)(r[48:]))<<48)
		} else {
			for i, r := range rest {
				rolling |= uint64(^r&1) << (i % 64)
			}
		}
		if rolling == math.MaxUint64 {
			n += copy(places[n:], everyLane[first:first+64])
			continue
		}
		for ; rolling != 0; rolling &= rolling - 1 {
			places[uint(n)%batch] = lane(first + bits.TrailingZeros64(rolling))
			n++
		}
	}
	return places[:n]
}

// terminalBits packs the low bits of 16 rows. Row 4j+k has its bit put at 16k+4j,
// and the product then adds a copy of it, with no carry, at 48+4j+k.
func terminalBits(r *[16]row) uint64 {
	four := func(i int) uint64 {
		const lowBits = 0x0001_0001_0001_0001
		return (uint64(r[i]) | uint64(r[i+1])<<16 | uint64(r[i+2])<<32 | uint64(r[i+3])<<48) & lowBits
	}
	return (four(0) | four(4)<<4 | four(8)<<8 | four(12)<<12) * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48
}

// count adds one to the counter of each row.
//
//go:noinline
func count(arrivals []counter, rows []row) {
	i := 0
	for ; i < len(rows)-3; i += 4 {
		a, b, c, d := rows[i], rows[i+1], rows[i+2], rows[i+3]
		arrivals[a][0]++
		arrivals[b][1]++
		arrivals[c][2]++
		arrivals[d][3]++
	}
	for _, r := range rows[i:] {
		arrivals[r][0]++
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

// scatter puts packed rows back in their places.
//
//go:noinline
func scatter(into *[batch]row, places []lane, rows []row) {
	rows = rows[:len(places)]
	for i, place := range places {
		into[place%batch] = rows[i]
	}
}

// relay moves terminal rows on to their rows in the next rule, up to the first that is unknown.
//
//go:noinline
func relay(onward, rows []row) (done int) {
	for i, r := range rows {
		next := onward[r]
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
func lookUp(table, rows []row, values *column, lanes []lane) bool {
	rows = rows[:len(lanes)]
	_ = values[0]
	missed := 0
	for i, l := range lanes {
		r := rows[i]
		d := digits(values[l%batch])
		if d >= moreDigits {
			for shift := topDigit(d); shift > 0; shift -= 7 {
				r = table[uint(r)*half+uint(byte(d>>shift)|moreDigits)]
			}
		}
		r = table[uint(r)*half+uint(d%moreDigits)]
		rows[i] = r
		missed |= int(r) - 1 // negative only for unknown
	}
	return missed >= 0
}

// lookUpTwo is lookUp of a and then b, from one row. It also returns all their digits ORed together:
// the rows mean nothing unless that is one digit.
//
//go:noinline
func lookUpTwo(table, rows []row, from row, a, b *column, lanes []lane) (allDigits uint64, allKnown bool) {
	rows = rows[:len(lanes)]
	first := (*[moreDigits]row)(table[uint(from)*half:])
	_, _ = a[0], b[0]
	missed := 0
	for i, l := range lanes {
		x, y := digits(a[l%batch]), digits(b[l%batch])
		allDigits |= x | y
		r := table[uint(first[x%moreDigits])*half+uint(y%moreDigits)]
		rows[i] = r
		missed |= int(r) - 1
	}
	return allDigits, missed >= 0
}

// lookUpThree is lookUpTwo with c after them.
//
//go:noinline
func lookUpThree(table, rows []row, from row, a, b, c *column, lanes []lane) (allDigits uint64, allKnown bool) {
	rows = rows[:len(lanes)]
	first := (*[moreDigits]row)(table[uint(from)*half:])
	_, _, _ = a[0], b[0], c[0]
	missed := 0
	for i, l := range lanes {
		x, y, z := digits(a[l%batch]), digits(b[l%batch]), digits(c[l%batch])
		allDigits |= x | y | z
		r := table[uint(first[x%moreDigits])*half+uint(y%moreDigits)]
		r = table[uint(r)*half+uint(z%moreDigits)]
		rows[i] = r
		missed |= int(r) - 1
	}
	return allDigits, missed >= 0
}

// set gives each lane the value that its row's change sets.
//
//go:noinline
func set(values *column, lanes []lane, rows []row, changes []machine.Change) {
	rows = rows[:len(lanes)]
	_ = values[0]
	for i, l := range lanes {
		values[l%batch] = changes[rows[i]].Add
	}
}

// setEvery is set for when no lane is skipped, which spares it looking each one up.
//
//go:noinline
func setEvery(values []int, rows []row, changes []machine.Change) {
	values = values[:len(rows)]
	for i, r := range rows {
		values[i] = changes[r].Add
	}
}

// update applies each row's change to its lane.
//
//go:noinline
func update(values *column, lanes []lane, rows []row, changes []machine.Change) {
	rows = rows[:len(lanes)]
	_ = values[0]
	for i, l := range lanes {
		values[l%batch] = changes[rows[i]].Apply(values[l%batch])
	}
}

// choose lists the lanes whose value is at most span over low, and returns their number.
//
//go:noinline
func choose(chosen *[batch]lane, lanes []lane, values *column, low int, span uint) int {
	_, _ = values[0], chosen[0]
	var n uint
	take := func(l lane) {
		chosen[n%batch] = l
		n = plusIfUnder(n, uint(values[l%batch]-low), span+1)
	}
	for ; len(lanes) >= 4; lanes = lanes[4:] {
		take(lanes[0])
		take(lanes[1])
		take(lanes[2])
		take(lanes[3])
	}
	for _, l := range lanes {
		take(l)
	}
	return int(n)
}

func plusIfUnder(n, x, limit uint) uint {
	_, borrow := bits.Sub(x, limit, 0)
	n, _ = bits.Add(n, 0, borrow)
	return n
}

// split is choose, and lists the other lanes too.
//
//go:noinline
func split(yes, no *[batch]lane, lanes []lane, values *column, low int, span uint) int {
	_, _, _ = values[0], yes[0], no[0]
	var n uint
	for i, l := range lanes {
		yes[n%batch] = l
		no[(uint(i)-n)%batch] = l
		n = plusIfUnder(n, uint(values[l%batch]-low), span+1)
	}
	return int(n)
}

// deal puts each lane on the pile for its value, counting from first, or else on the last.
//
//go:noinline
func deal(piles *dealt, lanes []lane, values *column, first int, last uint) {
	_, _ = values[0], piles.sizes[0]
	for _, l := range lanes {
		i := min(uint(values[l%batch]-first), last) % uint(len(piles.sizes))
		piles.lanes[i][piles.sizes[i]%batch] = l
		piles.sizes[i]++
	}
}

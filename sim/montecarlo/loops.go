package montecarlo

import (
	"math"
	"math/bits"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

// These are the simulator's inner loops. None branches on the dice, so the
// processor overlaps the work of many trials. They are kept out of line, where
// each has the registers to itself. The reslicing and the blank reads at the top
// of each let the compiler check bounds and nil once, and not in the loop.

// stepFourTimes moves each row on by its byte in each quarter of random.
//
//go:noinline
func stepFourTimes(table, rows []row, random []byte) {
	n := len(rows)
	first, second, third, fourth := random[:n], random[n:][:n], random[2*n:][:n], random[3*n:][:n]
	for i, r := range rows {
		r = table[uint(r)*half+uint(first[i])]
		r = table[uint(r)*half+uint(second[i])]
		r = table[uint(r)*half+uint(third[i])]
		rows[i] = table[uint(r)*half+uint(fourth[i])]
	}
}

// stepThrice is like stepFourTimes.
//
//go:noinline
func stepThrice(table, rows []row, random []byte) {
	n := len(rows)
	first, second, third := random[:n], random[n:][:n], random[2*n:][:n]
	for i, r := range rows {
		r = table[uint(r)*half+uint(first[i])]
		r = table[uint(r)*half+uint(second[i])]
		rows[i] = table[uint(r)*half+uint(third[i])]
	}
}

// stepTwice is like stepFourTimes.
//
//go:noinline
func stepTwice(table, rows []row, random []byte) {
	n := len(rows)
	first, second := random[:n], random[n:][:n]
	for i, r := range rows {
		r = table[uint(r)*half+uint(first[i])]
		rows[i] = table[uint(r)*half+uint(second[i])]
	}
}

// stepOnce is like stepFourTimes.
//
//go:noinline
func stepOnce(table, rows []row, random []byte) {
	random = random[:len(rows)]
	for i, r := range rows {
		rows[i] = table[uint(r)*half+uint(random[i])]
	}
}

// stepFromOneRow is stepOnce for trials that are all in the row with these cells.
//
//go:noinline
func stepFromOneRow(from *[cells]row, rows []row, random []byte) {
	random = random[:len(rows)]
	_ = from[0]
	for i, b := range random {
		rows[i] = from[b]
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

// countValues adds one to the counter of each lane's value, counting from low, up to
// the first that has none. It also counts those that are absent, which need none.
//
//go:noinline
func countValues(counters []counter, low int, values *column, lanes []lane) (done int, absent int64) {
	_ = values[0]
	for i, l := range lanes {
		value := values[l%batch]
		isAbsent := sim.Bit(value == sim.Absent)
		// An absent value adds nothing to the first counter, which takes no branch.
		place := uint((value - low) & (isAbsent - 1))
		if place >= uint(len(counters)) {
			return i, absent
		}
		counters[place][i&3] += int64(1 - isAbsent)
		absent += int64(isAbsent)
	}
	return len(lanes), absent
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
	i := 0
	for ; i < len(rows)-3; i += 4 {
		a, b, c, d := onward[rows[i]], onward[rows[i+1]], onward[rows[i+2]], onward[rows[i+3]]
		if a == unknown || b == unknown || c == unknown || d == unknown {
			break
		}
		rows[i], rows[i+1], rows[i+2], rows[i+3] = a, b, c, d
	}
	for ; i < len(rows) && onward[rows[i]] != unknown; i++ {
		rows[i] = onward[rows[i]]
	}
	return i
}

// set gives each lane the value that its row's change sets.
//
//go:noinline
func set(values *column, lanes []lane, rows []row, changes []machine.Change) {
	rows = rows[:len(lanes)]
	_ = values[0]
	i := 0
	for ; i < len(lanes)-3; i += 4 {
		values[lanes[i]%batch] = changes[rows[i]].Add
		values[lanes[i+1]%batch] = changes[rows[i+1]].Add
		values[lanes[i+2]%batch] = changes[rows[i+2]].Add
		values[lanes[i+3]%batch] = changes[rows[i+3]].Add
	}
	for ; i < len(lanes); i++ {
		values[lanes[i]%batch] = changes[rows[i]].Add
	}
}

// addTo is update for changes that all add, like addWhole.
//
//go:noinline
func addTo(values *column, lanes []lane, rows []row, changes []machine.Change, absent int) {
	rows = rows[:len(lanes)]
	_ = values[0]
	add := func(i int) {
		if value := &values[lanes[i]%batch]; *value != absent {
			*value += changes[rows[i]].Add
		}
	}
	i := 0
	for ; i < len(lanes)-3; i += 4 {
		add(i)
		add(i + 1)
		add(i + 2)
		add(i + 3)
	}
	for ; i < len(lanes); i++ {
		add(i)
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

// choose lists the lanes that hold one of so many values, counting from low, and returns their number.
//
//go:noinline
func choose(chosen *[batch]lane, lanes []lane, values *column, low int, count uint) int {
	if isWhole(lanes) {
		return chooseWhole(chosen, values, low, count)
	}
	_, _ = values[0], chosen[0]
	var n uint
	take := func(l lane) {
		l %= batch
		chosen[n%batch] = l
		n = plusIfUnder(n, uint(values[l]-low), count)
	}
	i := 0
	for ; i < len(lanes)-3; i += 4 {
		take(lanes[i])
		take(lanes[i+1])
		take(lanes[i+2])
		take(lanes[i+3])
	}
	for _, l := range lanes[i:] {
		take(l)
	}
	return int(n)
}

// plusIfUnder adds one to n if x is under limit, in two instructions.
func plusIfUnder(n, x, limit uint) uint {
	_, borrow := bits.Sub(x, limit, 0)
	n, _ = bits.Add(n, 0, borrow)
	return n
}

// split is choose, and lists the other lanes too.
//
//go:noinline
func split(yes, no *[batch]lane, lanes []lane, values *column, low int, count uint) int {
	_, _, _ = values[0], yes[0], no[0]
	var n uint
	take := func(i int) {
		l := lanes[i] % batch
		yes[n%batch] = l
		no[(uint(i)-n)%batch] = l
		n = plusIfUnder(n, uint(values[l]-low), count)
	}
	i := 0
	for ; i < len(lanes)-3; i += 4 {
		take(i)
		take(i + 1)
		take(i + 2)
		take(i + 3)
	}
	for ; i < len(lanes); i++ {
		take(i)
	}
	return int(n)
}

// deal puts each lane on the pile for its value, counting from first, or else on the last.
//
//go:noinline
func deal(piles *dealt, lanes []lane, values *column, first int, last uint) {
	_, _ = values[0], piles.sizes[0]
	for _, l := range lanes {
		i := lesser(uint(values[l%batch]-first), last) % uint(len(piles.sizes))
		size := piles.sizes[i]
		piles.lanes[i][size%batch] = l
		piles.sizes[i] = size + 1
	}
}

// lesser is min with no branch. The compiler gives min one where its result is an index.
func lesser(x, y uint) uint {
	difference, borrow := bits.Sub(x, y, 0)
	return y + difference&-borrow
}

// sortFew puts lanes in rising order, in a time that goes with their number.
//
//go:noinline
func sortFew(lanes *[batch]lane, size int) {
	var marks [batch / 64]uint64
	for _, l := range lanes[:size] {
		marks[l%batch/64] |= 1 << (l % 64)
	}
	n := 0
	for i, word := range marks {
		for ; word != 0; word &= word - 1 {
			lanes[uint(n)%batch] = lane(i*64 + bits.TrailingZeros64(word))
			n++
		}
	}
}

// sortMany is sortFew for more than a fifth of a batch. It may overwrite the place after the last lane.
//
//go:noinline
func sortMany(lanes *[batch]lane, size int) {
	var marks [batch]byte
	for _, l := range lanes[:size] {
		marks[l%batch] = 1
	}
	var n uint
	take := func(i int) {
		lanes[n%batch] = lane(i)
		n += uint(marks[i])
	}
	for i := 0; i < batch-3; i += 4 {
		take(i)
		take(i + 1)
		take(i + 2)
		take(i + 3)
	}
}

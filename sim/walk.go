package sim

import (
	"encoding/binary"
	"math/bits"
)

// batch is the number of trials that a worker walks side by side.
const batch = 1024

// A lane is a trial's place in its batch. Indexing with l%batch lets the
// compiler drop the bounds check.
type lane = uint16

// maxStride is the most steps that a trial takes before it is looked at.
const maxStride = 8

// walk takes the first n rows of w.at to the end of their rule.
//
// It goes in rounds. All trials take the round's steps together, each step on a
// fresh byte, and an ending leads to itself; then those still rolling are packed
// for the next round. No loop here branches on the dice, so the processor
// overlaps the lookups of many trials.
func (w *worker) walk(stage int32, n int) {
	t, pace := w.table, &w.paces[stage]
	rows, places := w.at[:n], w.everyone[:n]
	for round, steps := 0, 0; ; round++ {
		stride := pace.stride(round, len(rows))
		if steps += stride; steps > maxRolls {
			t.err = ErrEndless
			return
		}
		rolling := w.round(rows, stride)
		if round > 0 {
			for i, place := range places {
				w.at[place%batch] = rows[i]
			}
		}
		if len(rolling) == 0 {
			return
		}
		if t.full() {
			w.harvest()
			t.renew(stage, w.at[:n])
		}
		for i, from := range rolling {
			place := places[from] % batch
			w.places[i%batch], w.packed[i%batch] = place, w.at[place]
		}
		rows, places = w.packed[:len(rolling)], w.places[:len(rolling)]
	}
}

// round moves each row on by stride steps, and returns the places of those that
// are still rolling.
func (w *worker) round(rows []row, stride int) []lane {
	t, n := w.table, len(rows)
	copy(w.before[:], rows)
	// The bytes of a pair of steps lie side by side, and an odd step's come last.
	random := w.draw(n * stride)
	for pair := range stride / 2 {
		stepTwice(t.rows, rows, random[2*n*pair:])
	}
	if stride%2 == 1 {
		stepOnce(t.rows, rows, random[n*(stride-1):])
	}
	rolling, learnt := stillRolling(&w.rolling, rows, t.rolling), false
	for _, i := range rolling {
		if rows[i] != unknown {
			continue
		}
		r := w.before[i]
		for step := range stride &^ 1 {
			r = t.follow(r, random[n*(step&^1)+2*int(i)+step%2])
		}
		if stride%2 == 1 {
			r = t.follow(r, random[n*(stride-1)+int(i)])
		}
		rows[i] = r
		learnt = true
	}
	// Looking again makes the next round the same as if the table had been full.
	if learnt {
		return stillRolling(&w.rolling, rows, t.rolling)
	}
	return rolling
}

func (w *worker) draw(n int) []byte {
	random, words := w.random, w.bytes[:(n+15)&^15]
	for i := 0; i+16 <= len(words); i += 16 {
		pair := (*[16]byte)(words[i:])
		binary.LittleEndian.PutUint64(pair[:8], random.Uint64())
		binary.LittleEndian.PutUint64(pair[8:], random.Uint64())
	}
	w.random = random
	return w.bytes[:]
}

// stepTwice is the inner loop. Four trials at a time spare it most bounds checks.
//
//go:noinline
func stepTwice(table [][cells]row, rows []row, random []byte) {
	for len(rows) >= 4 && len(random) >= 8 {
		r, b := (*[4]row)(rows), (*[8]byte)(random)
		r[0] = table[table[r[0]][b[0]]][b[1]]
		r[1] = table[table[r[1]][b[2]]][b[3]]
		r[2] = table[table[r[2]][b[4]]][b[5]]
		r[3] = table[table[r[3]][b[6]]][b[7]]
		rows, random = rows[4:], random[8:]
	}
	for i, r := range rows {
		rows[i] = table[table[r][random[2*i]]][random[2*i+1]]
	}
}

//go:noinline
func stepOnce(table [][cells]row, rows []row, random []byte) {
	random = random[:len(rows)]
	for i, r := range rows {
		rows[i] = table[r][random[i]]
	}
}

// stillRolling gathers a bit for each of 64 rows and then visits the bits that
// are set, which is cheapest when few are.
//
//go:noinline
func stillRolling(places *[batch]lane, rows []row, rolling *[allRows]uint8) []lane {
	n := 0
	for first := 0; first < len(rows); first += 64 {
		var set uint64
		if rest := rows[first:]; len(rest) >= 64 {
			for i := 56; i >= 0; i -= 8 {
				r := (*[8]row)(rest[i:])
				bit := func(k int) uint64 { return uint64(rolling[r[k]]) }
				set = set<<8 + (bit(0) + 2*bit(1) + 4*(bit(2)+2*bit(3))) + 16*(bit(4)+2*bit(5)+4*(bit(6)+2*bit(7)))
			}
		} else {
			for i, r := range rest {
				set |= uint64(rolling[r]) << (i % 64)
			}
		}
		for ; set != 0; set &= set - 1 {
			places[uint(n)%batch] = lane(first + bits.TrailingZeros64(set))
			n++
		}
	}
	return places[:n]
}

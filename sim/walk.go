package sim

import "encoding/binary"

// batch is the number of trials that a worker walks side by side.
const batch = 1024

// A lane is a trial's place in its batch. Indexing with l%batch lets the
// compiler drop the bounds check.
type lane = uint16

// maxStride is the most steps that a trial takes before it is looked at.
const maxStride = 8

// walk takes the lanes from their first rows to the end of the rule.
func (w *worker) walk(stage int32, lanes, rolling []lane) {
	t, pace := w.table, &w.paces[stage]
	pace.trials += len(rolling)
	for steps := 0; len(rolling) > 0; steps += pace.stride {
		if steps > maxRolls {
			t.err = ErrEndless
			return
		}
		if t.full() {
			w.harvest()
			t.renew(stage, &w.at, lanes)
		}
		pace.steps += len(rolling)
		rolling = w.round(rolling, pace.stride)
	}
}

// round moves each lane on by stride fresh bytes and returns those still rolling.
func (w *worker) round(lanes []lane, stride int) []lane {
	w.draw(len(lanes) * stride)
	t, left := w.table, 0
	for done := 0; ; {
		done, left = w.sprint(lanes, done, left, stride)
		if done == len(lanes) {
			return w.rolling[:left]
		}
		r := w.at[lanes[done]]
		for _, cell := range w.bytes[done*stride:][:stride] {
			r = t.follow(r, cell)
		}
	}
}

func (w *worker) draw(n int) {
	random := w.random
	for rest := w.bytes[:(n+7)&^7]; len(rest) >= 8; rest = rest[8:] {
		binary.LittleEndian.PutUint64(rest, random.Uint64())
	}
	w.random = random
}

// sprint is the inner loop. It stops at the first lane that meets an unknown
// cell. It has no branch that depends on the dice, and so the processor
// overlaps the lookups of many trials.
func (w *worker) sprint(lanes []lane, done, left, stride int) (int, int) {
	rows, marks := w.table.rows, w.table.marks
	// The window ends at the lane's last byte, so each case has a fixed place.
	window := done*stride + stride
	for ; done < len(lanes); done++ {
		l := lanes[done] % batch
		b := (*[maxStride]byte)(w.padded[window:])
		window += stride
		r := w.at[l]
		switch stride {
		case 8:
			r = rows[r][b[0]]
			fallthrough
		case 7:
			r = rows[r][b[1]]
			fallthrough
		case 6:
			r = rows[r][b[2]]
			fallthrough
		case 5:
			r = rows[r][b[3]]
			fallthrough
		case 4:
			r = rows[r][b[4]]
			fallthrough
		case 3:
			r = rows[r][b[5]]
			fallthrough
		case 2:
			r = rows[r][b[6]]
			fallthrough
		default:
			r = rows[r][b[7]]
		}
		if r == unknown {
			break
		}
		m := &marks[r]
		m.arrivals++
		w.at[l] = r
		w.rolling[uint(left)%batch] = l
		left += int(m.rolling)
	}
	return done, left
}

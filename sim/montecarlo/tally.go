package montecarlo

import "github.com/teamodds/teamodds/sim"

// maxDense is the widest range of values that a tally keeps in a slice.
const maxDense = 1 << 14

// A counter is split, so that trials side by side need not wait for each other.
type counter [4]int64

func (c counter) total() int64 { return c[0] + c[1] + c[2] + c[3] }

// A tally counts how often each value came.
type tally struct {
	// dense counts the values from low upwards, and sparse those too far from them.
	low    int
	dense  []counter
	sparse map[int]int64
	absent int64
}

func (t *tally) addColumn(values *column, lanes []lane) {
	// The first value that is there says where the counters lie.
	for t.dense == nil && len(lanes) > 0 {
		t.add(values[lanes[0]], 1)
		lanes = lanes[1:]
	}
	if isWhole(lanes) {
		lanes = lanes[countValuesWhole(t.dense, t.low, values):]
	}
	for {
		done, absent := countValues(t.dense, t.low, values, lanes)
		t.absent += absent
		if done == len(lanes) {
			return
		}
		t.add(values[lanes[done]], 1)
		lanes = lanes[done+1:]
	}
}

func (t *tally) add(value int, n int64) {
	if value == sim.Absent {
		t.absent += n
		return
	}
	if t.dense == nil {
		t.low = value
		t.dense = make([]counter, 1)
	}
	low := min(value, t.low)
	high := max(value, t.low+len(t.dense)-1)
	if uint(high-low) >= maxDense {
		if t.sparse == nil {
			t.sparse = map[int]int64{}
		}
		t.sparse[value] += n
		return
	}
	if high-low >= len(t.dense) {
		wider := make([]counter, high-low+1)
		copy(wider[t.low-low:], t.dense)
		t.low = low
		t.dense = wider
	}
	t.dense[value-t.low][0] += n
}

// addTo adds the counts to weights, and returns their total.
func (t *tally) addTo(weights map[int]float64) (total int64) {
	add := func(value int, n int64) {
		if n > 0 {
			weights[value] += float64(n)
			total += n
		}
	}
	add(sim.Absent, t.absent)
	for i, n := range t.dense {
		add(t.low+i, n.total())
	}
	for value, n := range t.sparse {
		add(value, n)
	}
	return total
}

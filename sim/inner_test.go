package sim

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/sim/dice"
)

// spreadFork adds up the chance of each outcome over every path of bytes.
func spreadFork(f *fork, p float64, into map[int]float64) {
	for cell := 0; cell < cells && p > 1e-18; {
		b := f.pick(byte(cell))
		if share := p * float64(b.to-b.from) / cells; b.finer != nil {
			spreadFork(b.finer, share, into)
		} else {
			into[b.outcome] += share
		}
		cell = b.to
	}
}

func TestForkHasNoBias(t *testing.T) {
	tenAgain := dice.Exploding(10, 10, func(face int) int { return Bit(face >= 8) }).Times(9)
	for name, odds := range map[string]dice.Odds{
		"d20": dice.Uniform(1, 20), "3d6": dice.Uniform(1, 6).Times(3), "d1000": dice.Uniform(1, 1000), "100d6": dice.Uniform(1, 6).Times(100),
		"nine dice, 10-again": tenAgain, "one in a billion": {P: []float64{1 - 1e-9, 1e-9}}, "certain": dice.Certain(4), "with a gap": {P: []float64{0.3, 0, 0.7}},
	} {
		got := map[int]float64{}
		spreadFork(newFork(odds.Low, odds.P), 1, got)
		for i, p := range odds.P {
			if found := got[odds.Low+i]; math.Abs(found-p) > 1e-14 || p == 0 && found != 0 {
				t.Errorf("%s: the bytes give %d a chance of %g, want %g", name, odds.Low+i, found, p)
			}
		}
	}
}

func TestStillRollingListsTheEvenRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		rows, density := make([]row, random.IntN(batch+1)), random.Float64()*1.2
		var want []lane
		for i := range rows {
			if rows[i] = row(random.Uint32()) | 1; random.Float64() < density {
				rows[i], want = rows[i]-1, append(want, lane(i))
			}
		}
		if got := stillRolling(new([batch]lane), rows); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

// A worker with no room empties every table before every use.
func TestNoRoomChangesNothing(t *testing.T) {
	plan := &Plan{}
	total := plan.Var(0)
	plan.Reported = []Var{total}
	type state struct {
		total int
		done  bool
	}
	for range 3 {
		d6 := dice.Plain(1, 6)
		plan.Parts = append(plan.Parts, &Rule[state]{
			Reads: []Var{total}, Writes: []Var{total},
			Start: func(in Values) state { return state{total: in.Get(total)} },
			Roll:  func(s state) Roll { return map[bool]Roll{false: {Dice: d6}}[s.done] },
			Next:  func(s state, face int) state { return state{2*s.total + face, true} },
			End:   func(s state, out *Out) { out.Set(total, s.total) },
		})
	}
	counts := func(room int) map[int]float64 {
		w, seen := newWorker(layOut(compile(plan)), room), map[int]float64{}
		for range 40 {
			w.runBatch(batch)
		}
		w.harvestAll()
		w.tallies[total].addTo(seen)
		return seen
	}
	// Four times a d6, twice another and a third can come to anything from 7 to 42.
	if cramped, roomy := counts(0), counts(roomFor(1)); len(roomy) != 36 || !maps.Equal(cramped, roomy) {
		t.Errorf("without room %v, and with it %v", cramped, roomy)
	}
}

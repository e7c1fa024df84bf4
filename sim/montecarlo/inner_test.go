package montecarlo

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/internal/plantest"
)

// addChances adds up the chance of each outcome over every path of bytes.
func addChances(s *sampler, p float64, into map[int]float64) {
	for cell := 0; cell < cells && p > 1e-18; {
		b := s.pick(byte(cell))
		share := p * float64(b.to-b.from) / cells
		if b.finer != nil {
			addChances(b.finer(), share, into)
		} else {
			into[b.outcome] += share
		}
		cell = b.to
	}
}

func TestSamplerHasNoBias(t *testing.T) {
	for name, odds := range map[string]dice.Odds{
		"d20":                 dice.Uniform(1, 20),
		"3d6":                 dice.Uniform(1, 6).Times(3),
		"d1000":               dice.Uniform(1, 1000),
		"100d6":               dice.Uniform(1, 6).Times(100),
		"nine dice, 10-again": dice.Exploding(10, 10, func(face int) int { return sim.Bit(face >= 8) }).Times(9),
		"one in a billion":    {P: []float64{1 - 1e-9, 1e-9}},
		"certain":             dice.Certain(4),
		"with a gap":          {P: []float64{0.3, 0, 0.7}},
	} {
		got := map[int]float64{}
		addChances(newSampler(odds.Low, odds.P), 1, got)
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
		rows := make([]row, random.IntN(batch+1))
		density := random.Float64() * 1.2
		var want []lane
		for i := range rows {
			rows[i] = row(random.Uint32()) | 1
			if random.Float64() < density {
				rows[i]--
				want = append(want, lane(i))
			}
		}
		if got := stillRolling(new([batch]lane), rows); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestTallyTakesAnyValue(t *testing.T) {
	for _, values := range [][]int{{5, -math.MaxInt, math.MaxInt, 4, sim.Absent}, {math.MaxInt, -math.MaxInt, 0}} {
		var counts tally
		want := map[int]float64{}
		for _, value := range values {
			counts.add(value, 2)
			want[value] = 2
		}
		got := map[int]float64{}
		counts.addTo(got)
		if !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// runAdjusted runs a plan on one worker, which adjust may tamper with after its warm-up.
func runAdjusted(t *testing.T, plan *sim.Plan, trials int64, adjust func(*worker)) (*sim.Results, *worker) {
	t.Helper()
	r, err := newRun(plan, Options{Trials: trials, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	r.workers[0] = newWorker(t.Context(), r.layout, r.room, nil)
	adjust(r.workers[0])
	results, err := r.finish(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results, r.workers[0]
}

func asItIs(*worker) {}

// relayPlan returns rules that each hand a result straight to the next, and that are all equal but the first.
func relayPlan() *sim.Plan {
	plan, last := plantest.Total(dice.Plain(1, 6), 3)
	for range 3 {
		from := last
		to := plan.Var(0)
		plan.Parts = append(plan.Parts, sim.Pool{To: to, Size: from, Die: dice.Event(0.9)})
		plan.Reported = append(plan.Reported, to)
		last = to
	}
	return plan
}

// equalRulesPlan returns many equal rules, each wired its own way: to the rule before,
// an earlier one or a constant, and to a variable with its own start that may be reported.
func equalRulesPlan(seed uint64) *sim.Plan {
	random := rand.New(rand.NewPCG(seed, 3))
	plan := &sim.Plan{}
	vars := []sim.Var{plan.Var(0), plan.Var(1)}
	for range 12 {
		from := vars[len(vars)-1]
		if random.IntN(2) == 0 {
			from = vars[random.IntN(len(vars))]
		}
		to := plan.Var(random.IntN(2))
		vars = append(vars, to)
		if random.IntN(4) > 0 {
			plan.Reported = append(plan.Reported, to)
		}
		plan.Parts = append(plan.Parts, sim.Keyed{Key: "equal", Parts: []sim.Part{&sim.Single{
			Reads:  []sim.Var{from},
			Writes: []sim.Var{to},
			Roll:   sim.Always(sim.Roll{Dice: dice.Plain(1, 2)}),
			End:    func(in sim.Values, face int, out *sim.Out) { out.Add(to, (in.Get(from)+face)%3) },
		}}})
	}
	return plan
}

func TestHowRulesRunChangesNothing(t *testing.T) {
	directly := func(every, from int) func(*worker) {
		return func(w *worker) {
			for i := from; i < len(w.sites); i += every {
				w.tableOf(&w.sites[i]).thrashed = true
			}
		}
	}
	ways := map[string]func(*worker){
		"as it is":      asItIs,
		"all directly":  directly(1, 0),
		"even directly": directly(2, 0),
		"odd directly":  directly(2, 1),
		"with no room":  func(w *worker) { w.room = 0 },
	}
	plans := []*sim.Plan{relayPlan()}
	for seed := range uint64(150) {
		plan, _ := plantest.Draw(seed)
		plans = append(plans, plan, equalRulesPlan(seed))
	}
	for _, plan := range plans {
		want, _ := runAdjusted(t, plantest.Unkeyed(plan), 3500, asItIs)
		for name, adjust := range ways {
			if got, _ := runAdjusted(t, plan, 3500, adjust); !reflect.DeepEqual(got, want) {
				t.Fatalf("%s gives %v, want %v, in\n%v", name, got, want, plan)
			}
		}
	}
}

// Sixty d100 in one rule have far more states than a table holds.
func TestOnlyRuleThatDoesNotFitRunsDirectly(t *testing.T) {
	plan, _ := plantest.Total(dice.Plain(1, 100), 60)
	plan.Parts = append(plan.Parts, plantest.TotalRule(dice.Plain(1, 6), 10, plan.Var(0)))
	_, w := runAdjusted(t, plan, 5*batch, asItIs)
	if large, small := w.tables[0], w.tables[1]; !large.direct || small.direct {
		t.Errorf("running directly is %v for 60d100, and %v for 10d6", large.direct, small.direct)
	}
}

func TestTableThatPaidForItselfIsKept(t *testing.T) {
	plan, _ := plantest.Total(dice.Plain(1, 6), 3)
	_, w := runAdjusted(t, plan, 50*batch, asItIs)
	generation := w.tables[0].generation
	w.room = 0
	w.runBatch(batch)
	if table := w.tables[0]; table.generation != generation+1 || table.direct {
		t.Errorf("it was emptied %d times, and direct is %v", table.generation-generation, table.direct)
	}
}

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/teamodds/teamodds/benchmarks/internal/mechanics"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// A race sets the simulator against plain Go that plays the same trials.
type race struct {
	name, yaml string
	// result is the chance that the baselines estimate.
	result   string
	baseline func(*rand.Rand) bool
	// careful, if set, is a second baseline that draws once for each pool. It returns how many trials were won.
	careful func(seed uint64, trials int) int
	// trials is about a tenth of a second's worth for the simulator.
	trials int
	// solvable is set if the exact solver is timed on it too.
	solvable bool
}

// dieByDie returns how many trials the baseline wins.
func (r race) dieByDie(seed uint64, trials int) int {
	random := rand.New(rand.NewPCG(seed, 2))
	won := 0
	for range trials {
		won += sim.Bit(r.baseline(random))
	}
	return won
}

func teamworkRace(name string, c contest, trials int) race {
	return race{
		name:     "teamwork/" + name,
		yaml:     c.yaml("type: hunter.teamwork", ""),
		result:   "success",
		baseline: c.won,
		careful:  c.wonByTables,
		trials:   trials,
		solvable: true,
	}
}

// teamworkMechanic restates Teamwork, for pools that need no chance die.
const teamworkMechanic = `mechanics:
  restated:
    inputs: {opponent: 8}
    member: {pool: 5}
    play: |
      bonus = 0
      for h in helpers {
        bonus += count((h.pool)d10! >= 8)
      }
      successes = count((leader.pool + bonus)d10! >= 8)
      success = successes > 0 && successes >= count((opponent)d10! >= 8)
    results: {success: the hunters win, successes: successes}
`

// restatedRace is a teamworkRace that is played by a mechanic.
func restatedRace(name string, c contest, trials int) race {
	r := teamworkRace(name, c, trials)
	r.name = "mechanic/teamwork/" + name
	r.yaml = teamworkMechanic + c.groupYAML() + fmt.Sprintf("action: {type: restated, opponent: %d}\n", c.opponent)
	return r
}

// tactic is a built-in Tactic or, for more helpers than its roles hold, a home-made one with the same effect.
func (c contest) tactic(builtIn, effect string) string {
	if len(c.helpers) <= 4 {
		return "type: hunter.tactic, tactic: " + builtIn
	}
	const rolls = "primary: wits + brawl, opposed_by: wits + brawl, roles: {help: {roll: wits + brawl}}"
	return "type: hunter.tactic, tactic: {sustained: yes, effect: " + effect + ", " + rolls + "}"
}

func immolationRace(name string, c contest, health, trials int) race {
	return race{
		name:     "immolation/" + name,
		yaml:     c.yaml(c.tactic("controlled_immolation", "immolation"), fmt.Sprint("health: ", health)),
		result:   "downed",
		baseline: func(r *rand.Rand) bool { return c.burnt(r, health) },
		trials:   trials,
		solvable: true,
	}
}

func corralRace(name string, c contest, trials int) race {
	return race{
		name:     "corral/" + name,
		yaml:     c.yaml(c.tactic("corral", "corral")+", distance: 30", "speed: 10"),
		result:   "arrives",
		baseline: func(r *rand.Rand) bool { return c.kept(r, 3) },
		trials:   trials,
		solvable: true,
	}
}

// mechanicRaces lists rules of every kind that users might write.
func mechanicRaces() []race {
	const trials = 2_000_000 // the default
	var all []race
	for _, m := range mechanics.All() {
		name := "mechanic/" + strings.NewReplacer(",", "", " ", "-").Replace(m.Name)
		all = append(all, race{name: name, yaml: m.Scenario, result: m.Result, baseline: m.Loop, trials: trials})
	}
	return all
}

func races(seed uint64) []race {
	r := rand.New(rand.NewPCG(seed, 1))
	all := []race{
		teamworkRace("reference", reference, 30_000_000),
		restatedRace("reference", reference, 30_000_000),
		immolationRace("reference", reference, 10, 8_000_000),
	}
	for _, helpers := range []int{2, 4, 10, 40} {
		name := fmt.Sprint(helpers, "-helpers")
		trials := 180_000_000 / (helpers + 2)
		all = append(all,
			teamworkRace(name, drawContest(r, helpers), trials),
			immolationRace(name, drawContest(r, helpers), 7+r.IntN(9), trials/4),
			corralRace(name, drawContest(r, helpers), trials/4),
		)
	}
	return append(all,
		race{
			name:     "mission/10-steps",
			yaml:     missionYAML(10),
			result:   "enough",
			baseline: func(r *rand.Rand) bool { return longNight(r, 10) },
			trials:   1_000_000,
		},
		race{
			name:     "chronicle/5x20",
			yaml:     chronicleYAML(5, 20, ""),
			result:   "anyone_lost",
			baseline: func(r *rand.Rand) bool { return chronicle(r, 5, 20) },
			trials:   300_000,
		},
		fightRace("duel", duel, 2_000_000),
		fightRace("five-against-one", fiveAgainstOne, 600_000),
		fightRace("five-against-four", fiveAgainstFour, 600_000),
	)
}

// sink keeps the compiler from dropping work whose result is not used.
var sink int

// A stopwatch adds up one side's turns in a race.
type stopwatch struct {
	spent  time.Duration
	trials int
}

func (s *stopwatch) time(trials int, play func(seed uint64, trials int) int) {
	start := time.Now()
	sink += play(*seed+uint64(s.trials), trials) // fresh dice, which the branch predictor cannot have learnt
	s.spent += time.Since(start)
	s.trials += trials
}

// each is the nanoseconds that a trial took.
func (s *stopwatch) each() float64 { return float64(s.spent) / float64(s.trials) }

// BenchmarkRace gives each side a turn in every iteration, so that all meet the same machine.
// Its ns/op is for one trial on one worker.
func BenchmarkRace(b *testing.B) {
	begin(b)
	for _, r := range append(races(*seed), mechanicRaces()...) {
		run(b, r.name, r.measure)
	}
	run(b, "random-bits", randomBits)
}

func (r race) measure(b *testing.B) {
	plan := &build(b, r.yaml).Plan
	simulator := func(workers int) func(uint64, int) int {
		return func(seed uint64, trials int) int {
			opts := montecarlo.Options{Trials: int64(trials), Seed: seed, Workers: workers}
			_, err := montecarlo.Run(b.Context(), plan, opts)
			must(b, err)
			return 0
		}
	}
	trials := r.trials
	if testing.Short() {
		trials /= 5
	}
	var plain, careful, one, two stopwatch
	for b.Loop() {
		for start := time.Now(); time.Since(start) < 40*time.Millisecond; {
			plain.time(5_000, r.dieByDie)
		}
		if r.careful != nil {
			careful.time(trials/4, r.careful)
		}
		one.time(trials, simulator(1))
		two.time(trials, simulator(2))
	}
	b.ReportMetric(one.each(), "ns/op")
	b.ReportMetric(plain.each(), "loop-ns")
	b.ReportMetric(plain.each()/one.each(), "x-loop")
	b.ReportMetric(one.each()/two.each(), "x-second-worker")
	if r.careful != nil {
		b.ReportMetric(careful.each(), "tables-ns")
		b.ReportMetric(careful.each()/one.each(), "x-tables")
	}
}

// randomBits times the random bytes of the reference workload, one for each of its six rolls.
func randomBits(b *testing.B) {
	const trials = 1_000_000
	for b.Loop() {
		sink += int(xorOfWords(trials * 6 / 8))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*trials), "ns/op")
}

// xorOfWords is a function of its own because calls in the body of a b.Loop may not be inlined.
func xorOfWords(words int) uint64 {
	random := *prng.NewSplitMix64(*seed)
	var total uint64
	for range words {
		total ^= random.Uint64()
	}
	return total
}

func BenchmarkExact(b *testing.B) {
	begin(b)
	for _, r := range races(*seed) {
		if !r.solvable {
			continue
		}
		run(b, r.name, func(b *testing.B) {
			plan := &build(b, r.yaml).Plan
			for b.Loop() {
				_, err := exact.Solve(b.Context(), plan, exact.Options{})
				must(b, err)
			}
		})
	}
}

// A ratio means nothing unless both sides play the same game. This also holds
// the simulator to rules written out a second time, die by die.
func TestBaselinesPlayTheSameGame(t *testing.T) {
	const trials = 60_000
	for _, r := range races(1) {
		sheet := build(t, r.yaml)
		results, err := montecarlo.Run(t.Context(), &sheet.Plan, montecarlo.Options{Trials: trials, Seed: 1})
		must(t, err)
		p := results.Of(resultNamed(t, sheet, r.result).Var).Chance(0).Value
		check := func(how string, won int) {
			if got := float64(won) / trials; math.Abs(p-got) > 5*math.Sqrt(2*p*(1-p)/trials)+2.0/trials {
				t.Errorf("%s: the chance is %v simulated, and %v %s", r.name, p, got, how)
			}
		}
		check("die by die", r.dieByDie(1, trials))
		if r.careful != nil {
			check("from tables", r.careful(1, trials))
		}
	}
}

package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// A race sets the simulator against a baseline that plays the same trials.
type race struct {
	name, yaml string
	// result is the chance that baseline estimates.
	result   string
	baseline func(*rand.Rand) bool
	// trials is about a fifth of a second's worth for the simulator.
	trials int
}

func races(seed uint64) []race {
	r := rand.New(rand.NewPCG(seed, 1))
	teamwork := func(name string, c contest, trials int) race {
		return race{name, c.yaml("type: hunter.teamwork", ""), "success", c.won, trials}
	}
	burning := func(name string, c contest, health int) race {
		return race{name, c.yaml("type: hunter.tactic, tactic: controlled_immolation", fmt.Sprint("health: ", health)), "downed",
			func(r *rand.Rand) bool { return c.burnt(r, health) }, 8_000_000}
	}
	driven := drawContest(r, 4)
	return []race{
		teamwork("teamwork/reference", reference, 30_000_000),
		teamwork("teamwork/drawn", drawContest(r, 4), 30_000_000),
		teamwork("teamwork/drawn-two-helpers", drawContest(r, 2), 30_000_000),
		teamwork("teamwork/drawn-forty-helpers", drawContest(r, 40), 5_000_000),
		burning("immolation/reference", reference, 10),
		burning("immolation/drawn", drawContest(r, 4), 7+r.IntN(9)),
		{"corral/drawn", driven.yaml("type: hunter.tactic, tactic: corral, distance: 30", "speed: 10"), "arrives",
			func(r *rand.Rand) bool { return driven.kept(r, 3) }, 8_000_000},
		{"mission/10-steps", missionYAML(10), "enough", func(r *rand.Rand) bool { return longNight(r, 10) }, 1_000_000},
		{"chronicle/5x20", chronicleYAML(5, 20, ""), "anyone_lost", func(r *rand.Rand) bool { return chronicle(r, 5, 20) }, 300_000},
	}
}

func build(yaml string) (*scenarios.Setup, error) {
	s, err := scenarios.Parse("benchmark", []byte(yaml), "")
	if err != nil {
		return nil, err
	}
	return s.Build()
}

// sink keeps the compiler from dropping work whose result is not used.
var sink uint64 //nolint:unused // being written is its whole use

// runRaces times each pair by turns, so that both meet the same machine.
func (b *bench) runRaces() error {
	t := b.table("The simulator against a plain die-by-die loop, in ns a trial", "Workload", "Die by die", "1 worker", "Ratio", "2 workers", "Gain")
	for _, r := range races(b.seed) {
		if !b.wants("race/" + r.name) {
			continue
		}
		setup, err := build(r.yaml)
		if err != nil {
			return err
		}
		trials := b.scaled(r.trials)
		simulate := func(workers int) func() error {
			return func() error {
				_, err := montecarlo.Run(context.Background(), &setup.Sheet.Plan, montecarlo.Options{Trials: int64(trials), Seed: b.seed, Workers: workers})
				return err
			}
		}
		const fewer = 30
		times, err := b.timeByTurns(func() error {
			random := rand.New(rand.NewPCG(b.seed, 2))
			for range trials / fewer {
				sink += uint64(sim.Bit(r.baseline(random)))
			}
			return nil
		}, simulate(1), simulate(2))
		if err != nil {
			return err
		}
		plain, one, two := b.record("race/"+r.name+"/die-by-die", trials/fewer, times[0]), b.record("race/"+r.name+"/workers=1", trials, times[1]),
			b.record("race/"+r.name+"/workers=2", trials, times[2])
		t.add(r.name, nanoseconds(plain), nanoseconds(one), fmt.Sprintf("%.1f×", plain/one), nanoseconds(two), fmt.Sprintf("%.2f×", one/two))
	}
	return b.runFloor(t)
}

// runFloor times the random bytes of the reference workload, one for each of its six rolls.
func (b *bench) runFloor(t *table) error {
	if !b.wants("race/random-bits") {
		return nil
	}
	trials := b.scaled(100_000_000)
	times, err := b.timeByTurns(func() error {
		random, total := *prng.NewSplitMix64(b.seed), uint64(0)
		for range trials * 6 / 8 {
			total ^= random.Uint64()
		}
		sink += total
		return nil
	})
	t.add("random bits alone", "", nanoseconds(b.record("race/random-bits", trials, times[0])), "", "", "")
	return err
}

func (b *bench) runExact() error {
	t := b.table("The exact solver, in process", "Workload", "Time")
	for _, r := range races(b.seed)[:7] {
		if !b.wants("exact/" + r.name) {
			continue
		}
		setup, err := build(r.yaml)
		if err != nil {
			return err
		}
		runs := b.scaled(50)
		times, err := b.timeByTurns(func() (err error) {
			for i := 0; i < runs && err == nil; i++ {
				_, err = exact.Solve(context.Background(), &setup.Sheet.Plan, exact.Options{})
			}
			return err
		})
		if err != nil {
			return err
		}
		t.add(r.name, milliseconds(b.record("exact/"+r.name, runs, times[0])))
	}
	return nil
}

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mathext/prng"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// A race sets the simulator against a baseline that plays the same trials.
type race struct {
	name     string
	plan     planner
	baseline func(*rand.Rand) bool
	// trials is about a fifth of a second's worth for the simulator.
	trials int
	// solvable is set if the exact solver is timed on it too.
	solvable bool
}

// A planner returns a plan, and the chance in it that the baseline estimates.
type planner func() (*sim.Plan, sim.Var, error)

func fromYAML(yaml, result string) planner {
	return func() (*sim.Plan, sim.Var, error) {
		setup, err := build(yaml)
		if err != nil {
			return nil, sim.None, err
		}
		sheet := setup.Sheet
		i := slices.IndexFunc(sheet.Results, func(r model.Result) bool { return r.Name == result })
		if i < 0 {
			return nil, sim.None, fmt.Errorf("there is no result called %s", result)
		}
		return &sheet.Plan, sheet.Results[i].Var, nil
	}
}

func build(yaml string) (*scenarios.Setup, error) {
	s, err := scenarios.Parse("benchmark", []byte(yaml), "")
	if err != nil {
		return nil, err
	}
	return s.Build()
}

func teamworkRace(name string, c contest, trials int) race {
	return race{
		name:     "teamwork/" + name,
		plan:     fromYAML(c.yaml("type: hunter.teamwork", ""), "success"),
		baseline: c.won,
		trials:   trials,
		solvable: true,
	}
}

func immolationRace(name string, c contest, health int) race {
	yaml := c.yaml("type: hunter.tactic, tactic: controlled_immolation", fmt.Sprint("health: ", health))
	return race{
		name:     "immolation/" + name,
		plan:     fromYAML(yaml, "downed"),
		baseline: func(r *rand.Rand) bool { return c.burnt(r, health) },
		trials:   8_000_000,
		solvable: true,
	}
}

func races(seed uint64) []race {
	r := rand.New(rand.NewPCG(seed, 1))
	driven := drawContest(r, 4)
	corral := driven.yaml("type: hunter.tactic, tactic: corral, distance: 30", "speed: 10")
	return []race{
		teamworkRace("reference", reference, 30_000_000),
		teamworkRace("drawn", drawContest(r, 4), 30_000_000),
		teamworkRace("drawn-two-helpers", drawContest(r, 2), 30_000_000),
		teamworkRace("drawn-forty-helpers", drawContest(r, 40), 5_000_000),
		mechanicRace("reference", reference, 30_000_000),
		mechanicRace("drawn", drawContest(rand.New(rand.NewPCG(seed, 6)), 4), 30_000_000),
		immolationRace("reference", reference, 10),
		immolationRace("drawn", drawContest(r, 4), 7+r.IntN(9)),
		{
			name:     "corral/drawn",
			plan:     fromYAML(corral, "arrives"),
			baseline: func(r *rand.Rand) bool { return driven.kept(r, 3) },
			trials:   8_000_000,
			solvable: true,
		},
		{
			name:     "mission/10-steps",
			plan:     fromYAML(missionYAML(10), "enough"),
			baseline: func(r *rand.Rand) bool { return longNight(r, 10) },
			trials:   1_000_000,
		},
		{
			name:     "chronicle/5x20",
			plan:     fromYAML(chronicleYAML(5, 20, ""), "anyone_lost"),
			baseline: func(r *rand.Rand) bool { return chronicle(r, 5, 20) },
			trials:   300_000,
		},
		fightRace("duel", duel, 2_000_000),
		fightRace("five-against-one", fiveAgainstOne, 600_000),
		fightRace("five-against-four", fiveAgainstFour, 600_000),
		{name: "brawl/one-rule", plan: brawlAsRule, baseline: brawl, trials: 150_000},
		{name: "brawl/parts", plan: brawlAsParts, baseline: brawl, trials: 150_000},
	}
}

// sink keeps the compiler from dropping work whose result is not used.
var sink uint64 //nolint:unused // being written is its whole use

// runRaces times each pair by turns, so that both meet the same machine.
func (b *bench) runRaces() error {
	t := b.table("The simulator against a plain die-by-die loop, in ns a trial",
		"Workload", "Die by die", "1 worker", "Ratio", "2 workers", "Gain")
	for _, r := range races(b.seed) {
		if !b.wants("race/" + r.name) {
			continue
		}
		if err := b.runRace(t, r); err != nil {
			return err
		}
	}
	return b.runFloor(t)
}

func (b *bench) runRace(t *table, r race) error {
	plan, _, err := r.plan()
	if err != nil {
		return err
	}
	trials := b.scaled(r.trials)
	simulate := func(workers int) func() error {
		return func() error {
			opts := montecarlo.Options{Trials: int64(trials), Seed: b.seed, Workers: workers}
			_, err := montecarlo.Run(context.Background(), plan, opts)
			return err
		}
	}
	plainTrials := trials / 30
	dieByDie := func() error {
		random := rand.New(rand.NewPCG(b.seed, 2))
		for range plainTrials {
			sink += uint64(sim.Bit(r.baseline(random)))
		}
		return nil
	}
	times, err := b.timeByTurns(dieByDie, simulate(1), simulate(2))
	if err != nil {
		return err
	}
	plain := b.record("race/"+r.name+"/die-by-die", plainTrials, times[0])
	one := b.record("race/"+r.name+"/workers=1", trials, times[1])
	two := b.record("race/"+r.name+"/workers=2", trials, times[2])
	ratio := fmt.Sprintf("%.1f×", plain/one)
	gain := fmt.Sprintf("%.2f×", one/two)
	t.add(r.name, nanoseconds(plain), nanoseconds(one), ratio, nanoseconds(two), gain)
	return nil
}

// runFloor times the random bytes of the reference workload, one for each of its six rolls.
func (b *bench) runFloor(t *table) error {
	if !b.wants("race/random-bits") {
		return nil
	}
	trials := b.scaled(100_000_000)
	times, err := b.timeByTurns(func() error {
		random := *prng.NewSplitMix64(b.seed)
		var total uint64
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
	for _, r := range races(b.seed) {
		if !r.solvable || !b.wants("exact/"+r.name) {
			continue
		}
		plan, _, err := r.plan()
		if err != nil {
			return err
		}
		runs := b.scaled(50)
		times, err := b.timeByTurns(func() error {
			for range runs {
				if _, err := exact.Solve(context.Background(), plan, exact.Options{}); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		t.add(r.name, milliseconds(b.record("exact/"+r.name, runs, times[0])))
	}
	return nil
}

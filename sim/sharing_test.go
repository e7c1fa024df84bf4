package sim_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/internal/plantest"
	"github.com/teamodds/teamodds/sim/montecarlo"
)

// caches checks the keys that real games give their rules. One of each serves a
// whole test, so that a key which is wrongly equal between plans shows too.
type caches struct {
	solutions *exact.Cache
	tables    *montecarlo.Cache
}

func newCaches() caches { return caches{exact.NewCache(1 << 28), montecarlo.NewCache(1 << 28)} }

// check compares a plan's results, to the last digit, with those of the same plan
// without keys. The third run is the first to find its own rules in the cache.
func (c caches) check(t *testing.T, name string, plan *sim.Plan) {
	t.Helper()
	plain := plantest.Unkeyed(plan)
	simulate := func(plan *sim.Plan, cache *montecarlo.Cache) *sim.Results {
		results, err := montecarlo.Run(t.Context(), plan, montecarlo.Options{Trials: 2000, Cache: cache})
		if err != nil {
			t.Fatal(name, err)
		}
		return results
	}
	simulated := simulate(plain, nil)
	solved, err := exact.Solve(t.Context(), plain, exact.Options{Sooner: 5})
	if err != nil && !errors.Is(err, exact.ErrTooLarge) {
		t.Fatal(name, err)
	}
	for run := 1; run <= 3; run++ {
		if !reflect.DeepEqual(simulate(plan, c.tables), simulated) {
			t.Errorf("%s: sharing changes the simulation, in run %d", name, run)
		}
		if solved == nil {
			continue
		}
		shared, err := exact.Solve(t.Context(), plan, exact.Options{Sooner: 5, Cache: c.solutions})
		if !reflect.DeepEqual(shared, solved) {
			t.Errorf("%s: sharing changes the solution, in run %d (error: %v)", name, run, err)
		}
	}
}

func TestSharingChangesNoExample(t *testing.T) {
	c := newCaches()
	for _, example := range scenarios.Catalog() {
		text, _ := scenarios.Example(example.Name)
		s, err := scenarios.Parse(example.Name, text, "")
		if err != nil {
			t.Fatal(err)
		}
		sweep, err := s.Sweep()
		if err != nil {
			t.Fatal(err)
		}
		checked := 0
		for cell := sweep.Cells() - 1; cell >= 0 && checked < 3; cell-- {
			variant, err := sweep.Cell(cell)
			if err != nil {
				t.Fatal(err)
			}
			// Some cells are against the rules.
			if setup, err := variant.Build(); err == nil {
				c.check(t, example.Name, &setup.Sheet.Plan)
				checked++
			}
		}
		if checked == 0 {
			t.Errorf("%s has no cell to play", example.Name)
		}
	}
}

func missionOf(t *testing.T, steps ...string) *sim.Plan {
	t.Helper()
	var text strings.Builder
	text.WriteString("group: [{name: Ann, pool: 5}, {name: Bob, pool: 3}]\nsteps:\n")
	for i, step := range steps {
		fmt.Fprintf(&text, "  - {name: s%d, %s}\n", i, step)
	}
	return &modeltest.Sheet(t, text.String()).Plan
}

const teamwork = "action: {type: hunter.teamwork, opponent: {pool: 6}}"

func TestSharingChangesNoMission(t *testing.T) {
	c := newCaches()
	for _, step := range []string{
		teamwork,
		"action: {type: hunter.teamwork, opponent: {pool: 7}}",
		"action: {type: hunter.teamwork, opponent: {pool: 6}, modifier: 1}",
		teamwork + ", group: [Bob, Ann]",
		teamwork + ", group: [Ann, {name: Bob, pool: 4}]",
		teamwork + ", group: [Ann, {name: Bob, effort: risk}], begin: scene",
		teamwork + ", group: [{name: Ann, effort: spend}, Bob]",
		teamwork + ", if: s0.success",
		teamwork + ", repeat: 2",
		teamwork + ", repeat: 3, until: success",
		teamwork + ", adjust: [{if: s0.failure, modifier: -1}]",
	} {
		c.check(t, step, missionOf(t, teamwork, step, step, teamwork))
	}
}

// An opponent whose Willpower is not given goes on from what an earlier step gave
// it. So the last step here is written the same in both missions, but is not equal.
func TestSharingHeedsEarlierSteps(t *testing.T) {
	const format = "begin: scene, action: {type: hunter.teamwork, opponent: {pool: 6, effort: risk%s}}"
	c := newCaches()
	for _, willpower := range []string{", willpower: 9", ", willpower: 7", ", willpower: 1"} {
		c.check(t, willpower, missionOf(t, fmt.Sprintf(format, willpower), fmt.Sprintf(format, "")))
	}
}

func TestEqualStepsAddNoRules(t *testing.T) {
	different := func(steps ...string) int {
		identities := map[string]bool{}
		unshared := 0
		for _, m := range analyze(t, missionOf(t, steps...)).Machines {
			identities[m.Identity] = true
			if m.Identity == "" {
				unshared++
			}
		}
		return len(identities) + unshared
	}
	two := different(teamwork, teamwork)
	if five := different(teamwork, teamwork, teamwork, teamwork, teamwork); five != two {
		t.Errorf("two equal steps have %d different rules, and five have %d", two, five)
	}
	if unequal := different(teamwork, teamwork+", group: [Bob, Ann]"); unequal <= two {
		t.Errorf("two equal steps have %d different rules, and two unequal ones %d", two, unequal)
	}
}

package lang_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/montecarlo"
	"github.com/teamodds/teamodds/sim/narrate"
)

var programs = flag.Int("programs", 300, "how many programs to draw")

// playing returns a scenario that plays a rule with two members, and reports r.
func playing(play string) string {
	return "mechanics:\n  m:\n    member: {hp: 2}\n    play: |\n      " + strings.ReplaceAll(play, "\n", "\n      ") +
		"\n    results: {r: the result}\ngroup: [{name: A}, {name: B, hp: 3}]\naction: m\n"
}

// drawProgram returns a whole program. Its result only compares most names, which leaves the
// compiler free to hold them.
func drawProgram(seed uint64) numberPiece {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 13)), numbers: []string{"x", "y"}, settable: []string{"x", "y"}}
	body, last := a.block(2), a.number(2)
	text := "x = d2\nx += 0\ny = 1\np = 2d3\nq = [2]\n" + body.text + "\nr = 16 * " + last.text +
		" + 8 * (x > 0) + 4 * (y <= 1) + 2 * any(group.hp > 1) + any([p, q] == 2)"
	return numberPiece{text, func(w *world) int {
		w.numbers = map[string]int{"x": 1 + w.roll(2), "y": 1, "a.hp": 2, "b.hp": 3}
		w.pools = map[string][]int{"p": {1 + w.roll(3), 1 + w.roll(3)}, "q": {2}}
		body.play(w)
		twos := countOf(w.pools["p"], func(die int) bool { return die == 2 }) +
			countOf(w.pools["q"], func(die int) bool { return die == 2 })
		return 16*last.play(w) + 8*sim.Bit(w.numbers["x"] > 0) + 4*sim.Bit(w.numbers["y"] <= 1) +
			2*sim.Bit(max(w.numbers["a.hp"], w.numbers["b.hp"]) > 1) + sim.Bit(twos > 0)
	}}
}

// bruteForce plays a program once for every way that its dice can fall. It gives up if those are too many.
func bruteForce(program numberPiece) (map[int]float64, bool) {
	type die struct{ face, sides int }
	chances := map[int]float64{}
	var dice []die
	for range 20_000 {
		rolled := 0
		chance := 1.0
		result := program.play(&world{roll: func(sides int) int {
			if rolled == len(dice) {
				dice = append(dice, die{0, sides})
			}
			rolled++
			chance /= float64(sides)
			return dice[rolled-1].face
		}})
		chances[result] += chance
		for len(dice) > 0 && dice[len(dice)-1].face == dice[len(dice)-1].sides-1 {
			dice = dice[:len(dice)-1]
		}
		if len(dice) == 0 {
			return chances, true
		}
		dice[len(dice)-1].face++
	}
	return nil, false
}

func TestDrawnProgramsAgainstBruteForce(t *testing.T) {
	tried := 0
	for seed := range uint64(*programs) {
		program := drawProgram(seed)
		want, ok := bruteForce(program)
		if !ok {
			continue
		}
		tried++
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(program.text)
			sheet := modeltest.Sheet(t, playing(program.text))
			solved, err := exact.Solve(t.Context(), &sheet.Plan, exact.Options{})
			if err != nil {
				t.Fatal(err)
			}
			got := modeltest.Weights(solved.Of(sheet.Results[0].Var))
			for result, chance := range want {
				if math.Abs(got[result]-chance) > 1e-11 {
					t.Fatalf("the odds are %v, want %v", got, want)
				}
			}
			modeltest.Agree(t, sheet, 2000, 200)
		})
	}
	if tried < *programs/2 {
		t.Errorf("only %d of %d programs were small enough to try", tried, *programs)
	}
}

// FuzzMechanic holds any rule to being refused with a position, or else run by each engine without a panic.
func FuzzMechanic(f *testing.F) {
	for seed := range uint64(8) {
		f.Add(drawProgram(seed).text)
	}
	f.Add("r = 0\nwhile d6! < 5 { r += max(sets(roll(3, 2d4kh1))) } # a comment")
	f.Add("r = [d8ro1, 2dF, {d66, 3}kl1][d3] ?? 1 / 0 in 1..3 ? 2 ** 3 : leader.hp")
	f.Fuzz(func(t *testing.T, play string) {
		s, err := scenarios.Parse("fuzz.yaml", []byte(playing(play)), "")
		if err != nil {
			return
		}
		setup, err := s.Build()
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzz.yaml:") {
				t.Errorf("the error has no position: %v", err)
			}
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		plan := &setup.Sheet.Plan
		narrator, err := narrate.New(plan)
		if err != nil {
			t.Fatal(err)
		}
		_, told := narrator.Tell(1)
		_, solved := exact.Solve(ctx, plan, exact.Options{Sooner: 50})
		_, simulated := montecarlo.Run(ctx, plan, montecarlo.Options{Trials: 10, Workers: 1})
		if err := errors.Join(told, solved, simulated); errors.Is(err, sim.ErrUndeclared) {
			t.Error(err)
		}
	})
}

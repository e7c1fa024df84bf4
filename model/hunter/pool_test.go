package hunter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim/exact"
)

// plainRoll rolls as a player does: the whole handful, then the misses if it is
// rote, then everything that explodes.
func plainRoll(r *rand.Rand, dice, again int, rote bool) (successes int) {
	for first := true; dice > 0; first = false {
		more := 0
		for range dice {
			face := 1 + r.IntN(10)
			if first && rote && face < 8 {
				face = 1 + r.IntN(10)
			}
			if face >= 8 {
				successes++
			}
			if face >= again {
				more++
			}
		}
		dice = more
	}
	return successes
}

func TestPoolsAgainstAPlainRoller(t *testing.T) {
	const roll = "group: [{name: A, pool: %d, again: %s, rote: %v}]\naction: {type: hunter.roll}"
	random := rand.New(rand.NewPCG(3, 4))
	for _, dice := range []int{1, 4, 13} {
		for again, word := range map[int]string{8: "8", 9: "9-again", 10: "10", 11: "none"} {
			for _, rote := range []bool{false, true} {
				yaml := fmt.Sprintf(roll, dice, word, rote)
				sheet := Sheet(t, yaml)
				counts := map[int]float64{}
				for range 100_000 {
					counts[plainRoll(random, dice, again, rote)]++
				}
				solved, err := exact.Solve(t.Context(), &sheet.Plan, exact.Options{})
				if err != nil {
					t.Fatal(err)
				}
				Fits(t, yaml, counts, solved.Of(sheet.Only("successes").Results[0].Var))
				Agree(t, sheet, 100_000, 2000)
			}
		}
	}
}

func TestChanceDie(t *testing.T) {
	const roll = "\naction: {type: hunter.roll}"
	Check(t, "group: [{name: A, pool: 0}]"+roll, Values{"success": 0.1, "dramatic_failure": 0.1, "successes": 0.1})
	// A 2 to 9 is rolled again, and that roll counts in full: 0.1 + 0.8 × 0.1.
	Check(t, "group: [{name: A, pool: 0, rote: yes}]"+roll, Values{"success": 0.18, "dramatic_failure": 0.18})
	// Only further 10s count: 0.1 + 0.01 + …, and five in a row for exceptional.
	Check(t, "group: [{name: A, pool: 0}]\nrules: {chance_die_again: yes}"+roll,
		Values{"successes": 1.0 / 9, "exceptional": 1e-5})
}

func TestRareIsNotImpossible(t *testing.T) {
	got := Exact(t, "group: [{name: A, pool: 100}]\naction: {type: hunter.roll, modifier: 100}")["failure"]
	want := miss(200)
	if math.Abs(got/want-1) > 1e-9 {
		t.Errorf("200 dice fail with chance %g, want %g", got, want)
	}
}

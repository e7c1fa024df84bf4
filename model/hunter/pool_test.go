package hunter_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim"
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
			successes, more = successes+sim.Bit(face >= 8), more+sim.Bit(face >= again)
		}
		dice = more
	}
	return successes
}

func TestPoolsAgainstAPlainRoller(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, dice := range []int{1, 4, 13} {
		for again, word := range map[int]string{8: "8", 9: "9-again", 10: "10", 11: "none"} {
			for _, rote := range []bool{false, true} {
				yaml := fmt.Sprintf("group: [{name: A, pool: %d, again: %s, rote: %v}]\naction: {type: hunter.roll}", dice, word, rote)
				sheet, counts := Sheet(t, yaml), map[int]float64{}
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
	Check(t, "group: [{name: A, pool: 0}]\nrules: {chance_die_again: yes}"+roll, Values{"successes": 1.0 / 9, "exceptional": 1e-5})
}

func TestRareIsNotImpossible(t *testing.T) {
	if got, want := Exact(t, "group: [{name: A, pool: 100}]\naction: {type: hunter.roll, modifier: 100}")["failure"], math.Pow(0.7, 200); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("200 dice fail with chance %g, want %g", got, want)
	}
}

func TestOneMoreDieNeverHurts(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		pools := rapid.SliceOfN(rapid.IntRange(0, 8), 3, 5).Draw(r, "pools")
		efforts := rapid.SliceOfN(rapid.SampledFrom([]string{"none", "spend", "risk"}), 5, 5).Draw(r, "efforts")
		action := rapid.SampledFrom([]string{"hunter.teamwork", "hunter.tactic, tactic: corral"}).Draw(r, "action")
		rest := fmt.Sprintf("action: {type: %s, opponent: {pool: %d}}\nrules: {ties: %s, max_bonus_dice: %d}", action, rapid.IntRange(0, 10).Draw(r, "opponent"),
			rapid.SampledFrom([]string{"hunters", "opponent", "reroll"}).Draw(r, "ties"), rapid.IntRange(0, 12).Draw(r, "cap"))
		efforts[0] = "none"
		odds := func() Values {
			yaml := "group:\n"
			for i, pool := range pools {
				yaml += fmt.Sprintf("- {name: H%d, pool: %d, effort: %s}\n", i, pool, efforts[i])
			}
			return Exact(t, yaml+rest)
		}
		before := odds()
		pools[rapid.IntRange(0, len(pools)-1).Draw(r, "who")]++
		after := odds()
		if math.Abs(before["success"]+before["failure"]-1) > 1e-12 {
			r.Errorf("success and failure add up to %v", before["success"]+before["failure"])
		}
		if after["success"] < before["success"]-1e-12 || after["exceptional"] < before["exceptional"]-1e-12 || after["dramatic_failure"] > before["dramatic_failure"]+1e-12 {
			r.Errorf("from %v to %v", before, after)
		}
	})
}

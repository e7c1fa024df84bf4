package dice_test

import (
	"errors"
	"math"
	"testing"

	"github.com/teamodds/teamodds/sim/dice"
)

// faces is a hand that shows these faces in turn.
type faces []int

func (f *faces) Roll(int) int {
	face := (*f)[0]
	*f = (*f)[1:]
	return face
}

func (f *faces) Again(sides int) int  { return f.Roll(sides) }
func (f *faces) Happens(float64) bool { return f.Roll(2) == 1 }
func (f *faces) Shows(value int) int  { return value }

// checkWays checks that outcomes from low upwards come in so many ways out of all.
func checkWays(t *testing.T, d *dice.Dice, low int, all float64, ways ...float64) {
	t.Helper()
	if d.Low() != low || d.High() != low+len(ways)-1 || d.Chance(low-1) != 0 || d.Chance(d.High()+1) != 0 {
		t.Errorf("%s gives %d to %d", d.Name(), d.Low(), d.High())
	}
	for i, n := range ways {
		if got := d.Chance(low + i); math.Abs(got-n/all) > 1e-15 {
			t.Errorf("%s gives %d with chance %v, want %v in %v", d.Name(), low+i, got, n, all)
		}
	}
}

func TestPublishedTables(t *testing.T) {
	checkWays(t, dice.Plain(2, 6), 2, 36, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
	checkWays(t, dice.Plain(3, 6), 3, 216, 1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1)
}

func TestBetweenHoldsTheOutcomeButTellsTheRoll(t *testing.T) {
	narrow := dice.Plain(2, 6).Between(6, 8)
	checkWays(t, narrow, 6, 36, 15, 6, 15)
	if outcome, words := narrow.Play(&faces{6, 5}); outcome != 8 || words != "11" {
		t.Errorf("a 6 and a 5 came to %d, told as %q", outcome, words)
	}
}

func TestTimes(t *testing.T) {
	coins, err := dice.Event(0.5).Times(4)
	if err != nil {
		t.Fatal(err)
	}
	checkWays(t, coins, 0, 16, 1, 4, 6, 4, 1)
	if heads, _ := coins.Play(&faces{1, 2, 1, 1}); heads != 3 {
		t.Errorf("got %d heads", heads)
	}
	for n, sides := range map[int]int{-1: 6, 1001: 2, 21: 1000} {
		if _, err := dice.Plain(1, sides).Times(n); !errors.Is(err, dice.ErrTooMany) {
			t.Errorf("%dd%d gave %v", n, sides, err)
		}
	}
}

// A d10 that succeeds on 8 and explodes on 10 fails 7 times in 10, and gives k
// successes with chance 0.27 × 0.1^(k−1).
func TestExploding(t *testing.T) {
	odds := dice.Exploding(10, 10, func(face int) int { return face / 8 })
	if !odds.Endless || math.Abs(odds.P[0]-0.7) > 1e-15 {
		t.Errorf("got %v", odds)
	}
	for k := 1; k < 15; k++ {
		if want := 0.27 * math.Pow(0.1, float64(k-1)); math.Abs(odds.P[k]/want-1) > 1e-12 {
			t.Errorf("%d successes have the chance %v, want %v", k, odds.P[k], want)
		}
	}
}

func TestChangingTheOddsLeavesTheDice(t *testing.T) {
	coin := dice.Plain(1, 2)
	coin.Odds().P[0] = 0
	checkWays(t, coin, 1, 2, 1, 1)
}

package lang_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang"
	. "github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

func rolling(text string) string { return "action: {type: dice, roll: '" + text + "'}" }

func oddsOf(text string) (dice.Odds, error) {
	var n lang.Notation
	if err := n.UnmarshalText([]byte(text)); err != nil {
		return dice.Odds{}, err
	}
	return n.Dice(new(model.Sheet).Table(model.Place{})).Odds(), nil
}

// drawTerm returns a term, and every equally likely total of it.
func drawTerm(r *rapid.T) (text string, totals []int) {
	count := rapid.IntRange(1, 4).Draw(r, "dice")
	sides := rapid.IntRange(2, 5).Draw(r, "sides")
	text = fmt.Sprintf("%dd%d", count, sides)
	keep := rapid.SampledFrom([]string{"", "kh", "kl"}).Draw(r, "keep")
	kept := count
	if keep != "" {
		kept = rapid.IntRange(1, count).Draw(r, "kept")
		text += fmt.Sprint(keep, kept)
	}
	edge := rapid.IntRange(2, sides).Draw(r, "edge")
	worth := func(face int) int { return face }
	switch rapid.IntRange(0, 2).Draw(r, "test") {
	case 1:
		text += fmt.Sprint(">=", edge)
		worth = func(face int) int { return sim.Bit(face >= edge) }
	case 2:
		text += fmt.Sprint("<=", edge-1)
		worth = func(face int) int { return sim.Bit(face < edge) }
	}
	for code := range int(math.Pow(float64(sides), float64(count))) {
		faces := make([]int, count)
		for i := range faces {
			faces[i] = 1 + code%sides
			code /= sides
		}
		slices.Sort(faces)
		if keep == "kh" {
			slices.Reverse(faces)
		}
		total := 0
		for _, face := range faces[:kept] {
			total += worth(face)
		}
		totals = append(totals, total)
	}
	return text, totals
}

func TestNotationAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		a, aTotals := drawTerm(r)
		b, bTotals := drawTerm(r)
		constant := rapid.IntRange(-5, 5).Draw(r, "constant")
		text := fmt.Sprintf("%s - (%s) %+d", a, b, constant)
		got, err := oddsOf(text)
		if err != nil {
			r.Fatal(text, err)
		}
		for _, x := range aTotals {
			for _, y := range bTotals {
				got.P[x-y+constant-got.Low] -= 1 / float64(len(aTotals)*len(bTotals))
			}
		}
		if slices.ContainsFunc(got.P, func(gap float64) bool { return math.Abs(gap) > 1e-10 }) {
			r.Errorf("%s is out by %v", text, got.P)
		}
	})
}

func TestKnownMeans(t *testing.T) {
	const threeOfFour = 15869.0 / 1296
	for roll, mean := range map[string]float64{
		"4D6 kh3 + 2": threeOfFour + 2, "2d20kl": 7.175, "d% − 1": 49.5,
		"4d6dl1": threeOfFour, "4d6dl": threeOfFour, "4d6-L": threeOfFour, "2d20dh1": 7.175,
		"3d6!":     3 * 3.5 * 6 / 5, // each die is rolled 6/5 times on average
		"6d10!>=8": 2,               // 0.3 for each of 10/9 rolls
		"6d10>=8!": 2, "5d10>=8": 1.5, "4d6<=3": 2, "5d10>=8+2": 3.5, "2+5d10>=8": 3.5, "3d6>=5+2d8>=5": 2,
		"5d10x>=9cs>=8": 1.875, "5d10!>=9>=8": 1.875, "5d6!!>=8": 5.0 / 6 * 5 / 6,
		// An exploding d2 is 1, 3, 5… with chance ½, ¼, ⅛…, so the lower of two is 1 + 2 × (¼ + 1/16 + …).
		"2d2!kl1": 1 + 2.0/3, "{d2!,d2!}kl1": 1 + 2.0/3, "max(d2!,d2!)": 6 - (1 + 2.0/3),
		"2d6ro<=2": 2 * (3.5/3 + 4.5*2/3), "2d6rr1": 8, "3d10>=6f1": 1.2, "3d10!>=6f1": 1.2 * 10 / 9,
		"4dF": 0, "3d+2": 12.5, "d66": 38.5, "d666": 388.5, "d(66)": 33.5, "2d6min3": 8, "0d6": 0,
		"(2d6+6)*5": 65, "/r 2d6": 7, "[[2d6]]": 7, "1d8[fire]+2": 6.5,
		"(d4)d6": 8.75, "d(d6)": 2.25, "4d[1, 1, 4]": 8, "d20>=11 ? 2d6 : 0": 3.5,
		"sum(map(3d6, # == 1 ? d6 : #))": 3 * 23.5 / 6, "count(4d6, count([1, 2, 3] >= #) > 1)": 4.0 / 3,
	} {
		Check(t, "action: {type: dice, modifier: 1, roll: '"+roll+"'}", Values{"total": mean + 1})
	}
}

func TestComparisonsOfTheTotal(t *testing.T) {
	for roll, chance := range map[string]float64{
		"3d6<=12": 160.0 / 216, "2d6>=7": 21.0 / 36, "1d20+5>=15": 0.55, "5+1d20>=15": 0.55, "15<=1d20+5": 0.55,
		"1d20+1d4>=15": 0.425, "1d6+1d4>=3": 23.0 / 24, "sum(3d6)<=5": 10.0 / 216, "3d6>12": 56.0 / 216,
		"(3d10>=6f1)>=1": 0.74, "d20>=11 && d20>=11": 0.25, "any(2d6==6)": 11.0 / 36,
	} {
		Check(t, rolling(roll), Values{"success": chance})
	}
	Check(t, "action: {type: dice, roll: 1d20+5>=15, modifier: -2}", Values{"success": 0.45})
}

func TestRollsAreReadInWords(t *testing.T) {
	for roll, words := range map[string]string{
		"3d6<=12":     "whether the total of 3d6 is at most 12",
		"4d6<=3":      "4d6, counting each die that shows 3 or less",
		"/r 4d6-L":    "the total of 4d6, dropping the lowest",
		"2d6ro<=2":    "rolling 2 or less again once",
		"d66":         "with a d6 for each digit",
		"3d+2":        "the total of 3d6 plus 2",
		"5d10!>=9>=8": "each 9 or more adding another die, counting each die that shows 8 or more",
	} {
		Says(t, rolling(roll), words)
	}
}

func TestRollReadsEarlierResults(t *testing.T) {
	const first = "steps:\n- {name: the door, action: {type: dice, roll: d4}, outcomes: {d2: total - 1}}\n"
	Check(t, first+"- {name: b, action: {type: dice, roll: (the door.total)d6 + the_door.d2}}",
		Values{"b.total": 10.25})
	Check(t, first+"- {name: b, action: {type: dice, roll: d4 <= the door.total}}", Values{"b.failed": 0.375})
	// So many dice as an absent measure says are absent too.
	Check(t, first+"- {name: b, if: false, action: {type: dice, roll: d4}}\n"+
		"- {name: c, action: {type: dice, roll: (b.total)d6}}", Values{"c.total": math.NaN()})
	Refuses(t, first+"- {name: b, action: {type: dice, roll: 2 + b.total}}",
		"3:44: in the step b: nothing is called b.total")
}

func TestRollRefusals(t *testing.T) {
	for roll, words := range map[string]string{
		"d1!": "for ever", "2d6rr<=6": "for ever", "2.5d6": "whole number", "3d6kh4": "keep from 1 to all 3",
		"1d0": "sides", "2d6 3": "side by side", "2d6+": "1:33: this ends too soon", "fireball": "cannot read",
		"99999999999999999999d6": "at most 1000 dice", "1000d1000": "different totals",
		"100d100kh99": "keeps too many", "4d6!kh3>=5": "unclear", "3d6x10": "to multiply",
		"5d10>8":               "5d10>=8 to include the 8, or 5d10>=9",
		"3d6!>4":               "3d6x>=4 to include the 4, or 3d6x>=5",
		"2d6ro<3":              "2d6ro<=3 to include the 3, or 2d6ro<=2",
		"2d6r1":                "write ro to roll again once, or rr",
		"max(sets(1000d1000))": "too large to sort", "d1000x>=2": "explodes too often",
	} {
		Refuses(t, rolling(roll), words)
	}
}

func FuzzNotation(f *testing.F) {
	for _, seed := range []string{"4d6kh3+2", "3d6!", "5d10!>=8", "d%-2d4kl1<=3", "-1", "2d2!kh1", "3d10ro1>=6f1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := oddsOf(text)
		total := 0.0
		for _, p := range got.P {
			total += p
		}
		if err == nil && !(math.Abs(total-1) < 1e-9) {
			t.Errorf("the odds of %q add up to %v", text, total)
		}
	})
}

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

func odds(text string) (dice.Odds, error) {
	var n lang.Notation
	if err := n.UnmarshalText([]byte(text)); err != nil {
		return dice.Odds{}, err
	}
	return n.Dice(new(model.Sheet).Table(model.Place{})).Odds(), nil
}

// drawTerm returns a term, and every equally likely total of it.
func drawTerm(r *rapid.T) (text string, totals []int) {
	count, sides := rapid.IntRange(1, 4).Draw(r, "dice"), rapid.IntRange(1, 5).Draw(r, "sides")
	keep, kept := rapid.SampledFrom([]string{"", "kh", "kl"}).Draw(r, "keep"), count
	if text = fmt.Sprintf("%dd%d", count, sides); keep != "" {
		kept = rapid.IntRange(1, count).Draw(r, "kept")
		text += fmt.Sprint(keep, kept)
	}
	test, edge := rapid.SampledFrom([]string{"", ">=", "<=", ">", "<"}).Draw(r, "test"), rapid.IntRange(0, 6).Draw(r, "edge")
	if test != "" {
		text += fmt.Sprint(test, edge)
	}
	for code := range int(math.Pow(float64(sides), float64(count))) {
		faces := make([]int, count)
		for i := range faces {
			faces[i], code = 1+code%sides, code/sides
		}
		if slices.Sort(faces); keep == "kh" {
			slices.Reverse(faces)
		}
		total := 0
		for _, f := range faces[:kept] {
			total += map[string]int{"": f, ">=": sim.Bit(f >= edge), "<=": sim.Bit(f <= edge), ">": sim.Bit(f > edge), "<": sim.Bit(f < edge)}[test]
		}
		totals = append(totals, total)
	}
	return text, totals
}

func TestNotationAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		a, as := drawTerm(r)
		b, bs := drawTerm(r)
		constant := rapid.IntRange(-5, 5).Draw(r, "constant")
		text := fmt.Sprintf("%s - %s %+d", a, b, constant)
		got, err := odds(text)
		if err != nil {
			r.Fatal(err)
		}
		for _, x := range as {
			for _, y := range bs {
				got.P[x-y+constant-got.Low] -= 1 / float64(len(as)*len(bs))
			}
		}
		if slices.ContainsFunc(got.P, func(gap float64) bool { return math.Abs(gap) > 1e-10 }) {
			r.Errorf("%s is out by %v", text, got.P)
		}
	})
}

func TestKnownMeans(t *testing.T) {
	for roll, mean := range map[string]float64{
		"4D6 kh3 + 2": 15869.0/1296 + 2, "2d20kl": 7.175, "d% − 1": 49.5,
		"3d6!":     3 * 3.5 * 6 / 5, // each die is rolled 6/5 times on average
		"6d10!>=8": 2,               // 0.3 for each of 10/9 rolls
		// An exploding d2 is 1, 3, 5… with chance ½, ¼, ⅛…, so the lower of two is 1 + 2 × (¼ + 1/16 + …).
		"2d2!kl1": 1 + 2.0/3,
	} {
		Check(t, "action: {type: dice, modifier: 1, roll: '"+roll+"'}", Values{"total": mean + 1})
	}
}

func TestRefusals(t *testing.T) {
	for roll, words := range map[string]string{
		"d1!": "for ever", "2.5d6": "cannot read", "3d6kh4": "keep from 1 to all 3", "0d6": "from 1 to 1000 dice", "1d0": "sides", "2d6 3": "side by side",
		"99999999999999999999d6": "from 1 to 1000 dice", "1000d1000": "different totals", "100d100kh99": "keeps too many", "2d6+": "cannot read", "4d6!kh3>=5": "unclear",
	} {
		Refuses(t, "action: {type: dice, roll: '"+roll+"'}", words)
	}
}

func FuzzNotation(f *testing.F) {
	for _, seed := range []string{"4d6kh3+2", "3d6!", "5d10!>=8", "d%-2d4kl1<3", "-1", "2d2!kh1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := odds(text)
		total := 0.0
		for _, p := range got.P {
			total += p
		}
		if err == nil && !(math.Abs(total-1) < 1e-9) {
			t.Errorf("the odds of %q add up to %v", text, total)
		}
	})
}

package lang

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// Limits on one roll. They keep working out its odds to a fraction of a second.
const (
	maxLength   = 200
	maxDice     = 1000
	maxSides    = 1000
	maxConstant = 1_000_000
	maxSpread   = 20_000
	maxKeepWork = 200_000_000
)

// Notation is a roll written like "4d6kh3 + 2".
type Notation string

// A parsedRoll is a [Notation] that has been read.
type parsedRoll struct {
	text  string
	terms []term
	// work is about how many operations its odds take.
	work int
}

// A term is a number, or a handful of like dice.
type term struct {
	sign, constant int
	dice, sides    int
	explodes       bool
	// keep is how many dice count, from the highest unless lowest is set.
	keep   int
	lowest bool
	// If counts is set, a face from least to most is worth 1 and any other 0.
	counts      bool
	least, most int
}

var (
	termPattern = regexp.MustCompile(`^([+-]?)(?:(\d*)d(\d+|%)(!?)(?:(k[hl]?)(\d*))?(!?)(?:([<>]=?)(\d+))?|(\d+))`)
	splitNumber = regexp.MustCompile(`\d\s+\d`)
	comparisons = strings.NewReplacer("≥", ">=", "≤", "<=")
)

// UnmarshalText checks a roll.
func (n *Notation) UnmarshalText(text []byte) error {
	*n = Notation(text)
	return new(parsedRoll).parse(text)
}

func (n *parsedRoll) parse(text []byte) error {
	if len(text) > maxLength {
		return fmt.Errorf("a roll is at most %d characters", maxLength)
	}
	if splitNumber.Match(text) {
		return errors.New("two numbers stand side by side; put + or - between them")
	}
	source := strings.Join(strings.Fields(strings.ToLower(comparisons.Replace(model.Signs.Replace(string(text))))), "")
	n.text = source
	spread, work := 0, 0
	for rest := source; rest != "" || len(n.terms) == 0; {
		m := termPattern.FindStringSubmatch(rest)
		if m == nil || m[1] == "" && len(n.terms) > 0 {
			return fmt.Errorf("cannot read %q as dice; write a roll like 2d6+1, 4d6kh3, 3d6! or 5d10>=8", rest)
		}
		t, err := readTerm(m)
		if err != nil {
			return fmt.Errorf("%s: %w", m[0], err)
		}
		n.terms, rest = append(n.terms, t), rest[len(m[0]):]
		spread, work = spread+t.spread(), work+t.keepWork()
	}
	if spread > maxSpread {
		return fmt.Errorf("this roll has over %d different totals, which is the limit", maxSpread)
	}
	if n.work = work + spread*spread; work > maxKeepWork {
		return errors.New("this roll keeps too many dice of too many sides; 50d100kh25 is within the limit")
	}
	return nil
}

func readTerm(m []string) (term, error) {
	number := func(digits string, otherwise int) int {
		if digits == "" {
			return otherwise
		}
		n, _ := strconv.ParseInt(digits, 10, 32) // too many digits give the largest value, which fails a limit
		return int(n)
	}
	t := term{
		sign: 1 - 2*sim.Bit(m[1] == "-"), constant: number(m[10], 0),
		explodes: m[4]+m[7] != "", lowest: m[5] == "kl", counts: m[8] != "",
	}
	if t.constant > maxConstant {
		return t, fmt.Errorf("a number in a roll is at most %d", maxConstant)
	} else if m[10] != "" {
		return t, nil
	}
	t.dice, t.sides = number(m[2], 1), number(strings.Replace(m[3], "%", "100", 1), 0)
	if t.keep = t.dice; m[5] != "" {
		t.keep = number(m[6], 1)
	}
	if edge, strict := number(m[9], 0), sim.Bit(len(m[8]) == 1); strings.HasPrefix(m[8], ">") {
		t.least, t.most = edge+strict, t.sides
	} else {
		t.most = edge - strict
	}
	switch {
	case t.dice < 1 || t.dice > maxDice:
		return t, fmt.Errorf("roll from 1 to %d dice", maxDice)
	case t.sides < 1 || t.sides > maxSides:
		return t, fmt.Errorf("a die has from 1 to %d sides", maxSides)
	case t.keep < 1 || t.keep > t.dice:
		return t, fmt.Errorf("keep from 1 to all %d of the dice", t.dice)
	case t.explodes && t.sides == 1:
		return t, errors.New("a d1 would explode for ever")
	case t.explodes && t.counts && t.keep < t.dice:
		return t, errors.New("it is unclear which dice to keep when they explode and successes are counted; drop one of the three")
	}
	return t, nil
}

// Dice returns the whole roll as one draw.
func (n Notation) Dice(t *model.Table) *dice.Dice {
	var roll parsedRoll
	if err := roll.parse([]byte(n)); err != nil || !t.Afford(roll.work) {
		return dice.Plain(1, 1) // never rolled: the scenario is refused
	}
	odds := dice.Certain(0)
	for _, t := range roll.terms {
		odds = odds.Plus(t.odds().Map(func(total int) int { return t.sign * total }))
	}
	return dice.New(roll.text, odds, func(h dice.Hand) int {
		total := 0
		for _, t := range roll.terms {
			total += t.sign * t.play(h)
		}
		return total
	})
}

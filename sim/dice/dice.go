// Package dice gives the odds of rolls, and makes them die by die.
package dice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
)

// Dice is one roll: the chance of each whole-number outcome, and the way to
// make the roll with real dice. It is immutable and safe for concurrent use.
// Build dice once, outside a rule's functions: tables are cached by pointer.
type Dice struct {
	name string
	odds Odds
	play func(Hand) int
	say  func(outcome int) string

	// whole is the roll that Between narrowed, or nil.
	whole *Dice

	mu       sync.Mutex
	narrowed map[[2]int]*Dice
	repeated map[int]*Dice
	showing  map[showingKey]*Dice
}

// A Hand rolls real dice for [Dice].
type Hand interface {
	// Roll rolls a die and returns its face, 1 to sides.
	Roll(sides int) int
	// Again rolls the latest die once more.
	Again(sides int) int
	// Shows says what is written on the face that the latest die rolled, and returns that.
	Shows(value int) int
	// Happens is true with probability p.
	Happens(p float64) bool
}

// New returns the roll that play makes, whose outcomes have the given odds.
func New(name string, odds Odds, play func(Hand) int) *Dice {
	return &Dice{name: name, odds: odds, play: play}
}

// Plain returns the total of n dice of the given sides.
func Plain(n, sides int) *Dice {
	name := "d" + strconv.Itoa(sides)
	if n != 1 {
		name = strconv.Itoa(n) + name
	}
	return New(name, Uniform(1, sides).Times(n), func(h Hand) int {
		total := 0
		for range n {
			total += h.Roll(sides)
		}
		return total
	})
}

// Event returns a roll that gives 1 with probability p, and otherwise 0.
func Event(p float64) *Dice {
	name := strconv.FormatFloat(100*p, 'g', 4, 64) + "% chance"
	play := func(h Hand) int {
		if h.Happens(p) {
			return 1
		}
		return 0
	}
	return New(name, Odds{P: []float64{1 - p, p}}, play).Saying(func(outcome int) string {
		if outcome == 1 {
			return "yes"
		}
		return "no"
	})
}

// Saying returns the same roll, with say putting its outcomes into words.
func (d *Dice) Saying(say func(outcome int) string) *Dice {
	return &Dice{name: d.name, odds: d.odds, play: d.play, say: say}
}

// Between returns the same roll with its outcome held to low..high. A rule
// that only asks "under, equal or over?" gets a far smaller table this way.
func (d *Dice) Between(low, high int) *Dice {
	d.mu.Lock()
	defer d.mu.Unlock()
	key := [2]int{low, high}
	if narrow, ok := d.narrowed[key]; ok {
		return narrow
	}
	hold := func(outcome int) int { return min(max(outcome, low), high) }
	narrow := &Dice{name: d.name, odds: d.odds.Map(hold), whole: d}
	narrow.odds.Endless = false
	if d.narrowed == nil {
		d.narrowed = map[[2]int]*Dice{}
	}
	d.narrowed[key] = narrow
	return narrow
}

// Limits on [Dice.Times], which keep the odds quick to work out.
const (
	maxTimes  = 1000
	maxTotals = 20_000
)

// ErrTooMany is the error for a roll past the limits of [Dice.Times].
var ErrTooMany = errors.New("too many dice")

// Times returns the total of n such rolls. It allows 0 to 1,000 of them, with
// about 20,000 different totals.
func (d *Dice) Times(n int) (*Dice, error) {
	if n == 1 {
		return d, nil
	}
	if n < 0 || n > maxTimes || n*(d.High()-d.Low()) > maxTotals {
		return nil, fmt.Errorf("%w: a roll of %s can have 0 to %d of them, and %d different totals",
			ErrTooMany, d.name, maxTimes, maxTotals)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if all, ok := d.repeated[n]; ok {
		return all, nil
	}
	all := New(fmt.Sprintf("%d × %s", n, d.name), d.odds.Times(n), func(h Hand) int {
		total := 0
		for range n {
			outcome, _ := d.Play(h)
			total += outcome
		}
		return total
	})
	if d.repeated == nil {
		d.repeated = map[int]*Dice{}
	}
	d.repeated[n] = all
	return all, nil
}

// Name is how a player would write the roll, such as "3d6".
func (d *Dice) Name() string { return d.name }

// Odds returns a copy of the chances of the roll's outcomes.
func (d *Dice) Odds() Odds {
	odds := d.odds
	odds.P = slices.Clone(odds.P)
	return odds
}

// Low is the smallest outcome.
func (d *Dice) Low() int { return d.odds.Low }

// High is the largest outcome.
func (d *Dice) High() int { return d.odds.High() }

// Chance is the probability of an outcome. Unlike [Dice.Odds], it copies nothing.
func (d *Dice) Chance(outcome int) float64 {
	i := outcome - d.odds.Low
	if i < 0 || i >= len(d.odds.P) {
		return 0
	}
	return d.odds.P[i]
}

// Endless reports whether the dice explode, so that High stands for all higher outcomes too.
func (d *Dice) Endless() bool { return d.odds.Endless }

// Outcome is [Dice.Play] without the words.
func (d *Dice) Outcome(h Hand) int {
	if d.whole != nil {
		return d.narrow(d.whole.Outcome(h))
	}
	return d.play(h)
}

// narrow returns what an outcome of the whole roll counts as.
func (d *Dice) narrow(outcome int) int { return min(max(outcome, d.odds.Low), d.odds.High()) }

// Play makes the roll die by die and returns its outcome, also in words.
func (d *Dice) Play(h Hand) (outcome int, words string) {
	if d.whole != nil {
		outcome, words = d.whole.Play(h)
		return d.narrow(outcome), words
	}
	outcome = d.play(h)
	if d.say == nil {
		return outcome, strconv.Itoa(outcome)
	}
	return outcome, d.say(outcome)
}

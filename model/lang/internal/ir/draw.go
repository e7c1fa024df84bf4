package ir

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim/dice"
)

// Limits on one draw. They keep working out its odds to a fraction of a second. A draw
// whose size is rolled has lower ones, since its odds are worked out for each size.
const (
	maxSpread        = 20_000
	maxKeepWork      = 200_000_000
	maxRolledSpread  = 5000
	maxRolledKeeping = 5_000_000
)

// A draw is a question that one roll of [dice.Dice] answers: the total or the number of
// one source's dice, or of its highest or lowest, after any tests and functions of each die.
type draw struct {
	*question
	source *source
	// each holds those tests and functions, the first to apply first.
	each []*Pool
	// keep is how many dice count, or nil for all.
	keep   *Expr
	lowest bool

	// fixed is its roll if it reads nothing, and otherwise cache has its rolls.
	fixed *dice.Dice
	cache drawCache
}

// drawFor returns the draw that answers a question, if there is one.
func drawFor(q *question) (*draw, bool) {
	d := &draw{question: q}
	p := q.of[0]
	// widest bounds what one die is worth.
	widest := max(p.High, 0) - min(p.Low, 0)
	if q.kind == Size {
		widest = 1
	}
	isNegative := q.kind == Sum && p.Low < 0
	for p.kind == filtered || p.kind == mapped {
		d.each = slices.Insert(d.each, 0, p)
		p = p.of[0]
	}
	switch isExtreme := q.kind == Highest || q.kind == Lowest; {
	case isExtreme && len(d.each) == 0:
		d.keep = Number(1)
		d.lowest = q.kind == Lowest
	case q.kind != Sum && q.kind != Size:
		return nil, false
	case p.kind == kept && p.take != nil && (p.lowest || Same(p.skip, Number(0))):
		d.keep = p.take
		d.lowest = p.lowest
		p = p.of[0]
	}
	if p.kind != rolled || p.source.die == nil || widest > maxSpread && len(d.each) > 0 {
		return nil, false
	}
	d.source = p.source
	if d.source.explodes && (d.keep != nil || isNegative || widest > MaxSides) {
		return nil, false
	}
	if d.keep != nil && len(q.reads) > 0 {
		keep := max(min(d.keep.High, p.Most), 0)
		return d, keepWork(p.High-p.Low+1, p.Most, keep, keep*widest) <= maxRolledKeeping
	}
	return d, true
}

// keepWork is about how many operations the odds of some kept dice take.
func keepWork(faces, count, keep, spread float64) float64 {
	return faces * keep * (keep*spread/2 + 10*count)
}

// worth returns what a face adds to the answer.
func (d *draw) worth(ev evaluator, face int) int {
	for _, p := range d.each {
		// drawFor has bounded the last value, so an error is in one that is absent for all that matters.
		value, err := ev.forItem(p.each, face)
		if err != nil || isAbsent(value) || p.kind == filtered && value != 1 {
			return 0
		}
		if p.kind == mapped {
			face = value
		}
	}
	if d.kind == Size {
		return 1
	}
	return face
}

// dice returns the roll for some values of what the question reads, or nil if there is no die to roll.
// It calls afford before any long work.
func (d *draw) dice(get func(*Var) int, afford func(work int) error) (*dice.Dice, error) {
	q := &query{ev: evaluator{get: get}}
	pool := q.poolOf(d.source)
	keep := pool.Count
	if d.keep != nil {
		keep = min(q.count(d.keep), keep)
	}
	if q.err != nil || keep == 0 {
		return nil, q.err
	}
	worths := map[int]int{}
	for _, face := range pool.Faces() {
		worths[face] = d.worth(q.ev, face)
	}
	// A face that cannot show is given the worth of one that can, so that it widens nothing.
	usual := worths[pool.Faces()[0]]
	score := func(face int) int {
		if worth, ok := worths[face]; ok {
			return worth
		}
		return usual
	}
	odds, err := d.odds(pool, keep, score, afford)
	if err != nil {
		return nil, err
	}
	roll := dice.New(pool.Name, odds, func(h dice.Hand) int {
		faces := pool.Play(h)
		slices.Sort(faces)
		if !d.lowest {
			slices.Reverse(faces)
		}
		if keep < pool.Count {
			faces = faces[:keep]
		}
		total := 0
		for _, face := range faces {
			total += score(face)
		}
		return total
	})
	if d.kind == Size {
		roll = roll.Saying(func(n int) string { return model.Plural(n, "die counts", "dice count") })
	}
	return roll, nil
}

func (d *draw) odds(pool dice.Pool, keep int, score func(int) int, afford func(int) error) (dice.Odds, error) {
	faces := pool.Die.Odds()
	one := faces.Map(score)
	width := len(one.P)
	spread := keep * width
	switch {
	case pool.Explodes:
		spread = 2*keep*one.High() + Reach(pool, one.High())
	case faces.Endless && keep == pool.Count:
		// Few of the dice go far at once.
		spread = min(spread, width+keep*width/4)
	}
	limit := maxSpread
	if len(d.reads) > 0 && keep > 1 {
		limit = maxRolledSpread
	}
	if spread > limit {
		return dice.Odds{}, fmt.Errorf("%s has over %d different totals, which is the limit", pool.Name, limit)
	}
	work := 0.0
	if keep < pool.Count {
		work = keepWork(float64(len(faces.P)), float64(pool.Count), float64(keep), float64(spread))
	}
	if work > maxKeepWork {
		return dice.Odds{}, errors.New("this roll keeps too many dice of too many sides; " +
			"50d100kh25 is within the limit")
	}
	if err := afford(int(work) + spread*spread); err != nil {
		return dice.Odds{}, err
	}
	switch {
	case keep < pool.Count:
		return faces.Kept(dice.Keep{Count: keep, Of: pool.Count, Lowest: d.lowest, Score: score}), nil
	case pool.Explodes:
		return faces.Exploding(pool.Again, score).Times(keep), nil
	}
	return one.Times(keep), nil
}

// Reach is about the highest total that the odds of one exploding die list, if no roll of it is worth over high.
func Reach(die dice.Pool, high int) int {
	again := 0.0
	for face := die.Again; face <= die.Die.High(); face++ {
		again += die.Die.Chance(face)
	}
	return high * int(min(math.Ceil(-18/math.Log10(again)), maxSpread))
}

// ErrUnaffordable is the error for dice that the table has refused, and has reported already.
var ErrUnaffordable = errors.New("the scenario has too many very large rolls")

func (b *Builder) afford(work int) error {
	if !b.table.Afford(work) {
		return ErrUnaffordable
	}
	return nil
}

// fixedDice returns the roll of a draw that reads nothing.
func (b *Builder) fixedDice(d *draw) *dice.Dice {
	if d.source.whole != nil {
		return d.source.whole
	}
	key, isPlain := d.totalKey()
	if roll, isMade := b.totals[key]; isPlain && isMade {
		return roll
	}
	roll, err := d.dice(nil, b.afford)
	if err != nil {
		syntax.Fail(d.source.at, "%v", err)
	}
	if isPlain {
		b.totals[key] = roll
	}
	return roll
}

// A totalKey is all that the total of some like dice depends on. Each die that a text writes is a different one.
type totalKey struct {
	die   *dice.Dice
	name  string
	again int
}

// totalKey reports whether a draw that reads nothing is a plain total.
func (d *draw) totalKey() (key totalKey, isPlain bool) {
	if d.kind != Sum || d.keep != nil || len(d.each) > 0 {
		return key, false
	}
	var q query
	pool := q.poolOf(d.source)
	return totalKey{pool.Die, pool.Name, pool.Again}, q.err == nil
}

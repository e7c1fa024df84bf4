package ir

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/teamodds/teamodds/model/lang/internal/syntax"
	"github.com/teamodds/teamodds/sim/dice"
)

// Limits on a pool.
const (
	// MaxDice bounds the dice or cards that are rolled at once, and MaxSides a die's sides.
	MaxDice  = 1000
	MaxSides = 1000
	// maxPoolTerms bounds the functions and lists that describe one pool.
	maxPoolTerms = 300
)

// A Pool describes some dice, cards or numbers, whose order does not matter.
type Pool struct {
	Extent

	kind poolKind
	of   []*Pool
	// source is for a rolled pool.
	source *source
	// values holds a listed pool's items, of which absent ones are left out, or a stored pool's words.
	values []*Expr
	format format
	// each is the test of a filtered pool, or the function of a mapped one.
	each *Expr
	// A kept pool passes over its skip highest items, and takes so many, or all if take is nil.
	skip, take *Expr
	// lowest is set if a kept pool takes all up to the lowest.
	lowest bool
	// total is the sum of a stored pool, where that is known without looking into it.
	total *Expr

	// sorted is set if a fold meets its items face by face, from the highest.
	sorted bool
	terms  int
}

type poolKind int

const (
	rolled poolKind = iota
	listed
	stored
	joined
	filtered
	mapped
	kept
	matched // the sizes of the sets of another pool
	without
)

// A Die gives the pool of one die with some number of sides. Count and Name are left for its caller.
type Die func(sides int) (dice.Pool, error)

// A source is dice that are rolled, or cards that are dealt, at one place in a program.
type source struct {
	place
	// name is the die as written, such as "d10!".
	name     string
	who, why string
	count    *Expr
	// Dice have sides and a die, and cards a deck. A source with neither arrives item by item.
	sides *Expr
	die   Die
	deck  *Pool
	// explodes is set if the dice may come to more than count.
	explodes bool

	// whole is the one roll that the source is, if it was made as that.
	whole *dice.Dice

	roll *roll

	mu      sync.Mutex
	bySides map[int]dice.Pool
}

func (b *Builder) newPool(p *Pool) *Pool {
	p.terms = 1 + len(readsOf(p.values...))/maxWords
	for _, inner := range p.of {
		p.terms += inner.terms
	}
	b.Spend(p.terms + len(p.values)/maxWords)
	if p.terms > maxPoolTerms {
		syntax.Fail(b.At, "this pool is made of over %d parts, which is the limit", maxPoolTerms)
	}
	return p
}

// derived returns a pool of some of another's items.
func (b *Builder) derived(kind poolKind, from ...*Pool) *Pool {
	p := from[0]
	return b.newPool(&Pool{Extent: p.Extent, kind: kind, of: from, sorted: p.sorted})
}

func (b *Builder) rolledPool(s *source, low, high float64) *Pool {
	if s.count.Low > MaxDice {
		syntax.Fail(b.At, "%v", tooManyDice(int(min(s.count.Low, MaxValue))))
	}
	s.place = b.here()
	s.who = b.Who
	s.why = b.For
	if s.who == "" {
		s.who, s.why = b.For, ""
	}
	b.newRoll().adopt(s)
	extent := Extent{Low: low, High: high, Most: max(min(s.count.High, MaxDice), 0)}
	p := &Pool{Extent: extent, kind: rolled, source: s, sorted: true}
	if s.explodes {
		p.Most = math.Inf(1)
	}
	return b.newPool(p)
}

func tooManyDice(count int) error {
	return fmt.Errorf("%w: a pool has at most %d dice, and this has %d", dice.ErrTooMany, MaxDice, count)
}

// Dice returns so many dice, which are rolled here.
func (b *Builder) Dice(name string, count, sides *Expr, die Die) *Pool {
	s := &source{name: name, count: b.Settle(count), sides: b.Settle(sides), die: die}
	// A die with more sides has no lower face, and none that explodes less far.
	_, isKnown := sides.Constant()
	widest := sides.High
	if !isKnown {
		widest = min(max(widest, 2), MaxSides)
	}
	one, err := s.dieOf(int(min(max(widest, 0), MaxValue)))
	if err != nil {
		syntax.Fail(b.At, "%v", err)
	}
	s.explodes = one.Explodes
	faces := one.Faces()
	if !isKnown {
		return b.rolledPool(s, 1, float64(MaxReach))
	}
	return b.rolledPool(s, float64(faces[len(faces)-1]), float64(faces[0]))
}

// MaxReach bounds the different totals of one die with its further rolls.
const MaxReach = 8000

func (s *source) dieOf(sides int) (dice.Pool, error) {
	if _, isKnown := s.sides.Constant(); isKnown {
		return s.die(sides) // which has made it already
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if one, ok := s.bySides[sides]; ok {
		return one, nil
	}
	one, err := s.die(sides)
	if err == nil {
		if s.bySides == nil {
			s.bySides = map[int]dice.Pool{}
		}
		s.bySides[sides] = one
	}
	return one, err
}

// Deal returns so many cards, or all that there are, which are dealt here.
func (b *Builder) Deal(count *Expr, deck *Pool) *Pool {
	if deck.kind != listed && deck.kind != stored {
		deck = b.Store(deck, nil, false)
	}
	return b.rolledPool(&source{name: "cards", count: b.Settle(count), deck: deck}, deck.Low, deck.High)
}

// List returns a pool of whole numbers. Any that is absent is left out.
func (b *Builder) List(items ...*Expr) *Pool {
	p := &Pool{Extent: Extent{Most: float64(len(items))}, kind: listed, sorted: true}
	for i, item := range items {
		if i == 0 {
			p.Low, p.High = item.Low, item.High
		}
		p.values = append(p.values, b.Settle(item))
		p.Low = min(p.Low, item.Low)
		p.High = max(p.High, item.High)
	}
	return b.newPool(p)
}

// Join returns the items of one or more pools as one.
func (b *Builder) Join(pools ...*Pool) *Pool {
	if len(pools) == 1 {
		return pools[0]
	}
	pools = slices.Clone(pools)
	for i, p := range pools {
		// Items that arrive one by one cannot be met together with any others.
		if p.hasSource((*source).arrives) {
			pools[i] = b.InOrder(p)
		}
	}
	p := b.derived(joined, pools...)
	for _, other := range pools[1:] {
		p.Low = min(p.Low, other.Low)
		p.High = max(p.High, other.High)
		p.Most += other.Most
		p.sorted = p.sorted && other.sorted
	}
	return p
}

// Item returns what stands for each item of the pool, in [Builder.Filter] and [Builder.Map].
func (p *Pool) Item() *Expr { return &Expr{Low: p.Low, High: p.High, Whole: true, usesItem: true} }

// Filter returns the items that pass a test.
func (b *Builder) Filter(p *Pool, test *Expr) *Pool {
	passed := b.derived(filtered, p)
	passed.each = test
	return passed
}

// Map returns a whole number for each item. Any that is absent is left out.
func (b *Builder) Map(p *Pool, f *Expr) *Pool {
	m := b.derived(mapped, p)
	m.each = f
	m.Low = max(f.Low, -MaxValue)
	m.High = min(f.High, MaxValue)
	m.sorted = false
	return m
}

// Keep returns so many of the highest items, or of the lowest.
func (b *Builder) Keep(p *Pool, count *Expr, lowest bool) *Pool {
	count = b.Settle(count)
	size := b.knownSize(p)
	if !p.sorted || lowest && size == nil {
		return b.Store(p, count, lowest)
	}
	k := b.derived(kept, p)
	k.take = count
	k.Most = max(min(p.Most, count.High), 0)
	k.skip = Number(0)
	if lowest {
		k.lowest = true
		k.skip = b.Settle(b.Apply("-", size, count))
	}
	return k
}

// Skip returns the items after so many of the highest: all of them, or take if that is not nil.
func (b *Builder) Skip(p *Pool, skip, take *Expr) *Pool {
	skip = b.Settle(skip)
	if !p.sorted {
		var enough *Expr
		if take != nil {
			enough = b.Apply("+", skip, take)
		}
		p = b.Store(p, enough, false)
	}
	k := b.derived(kept, p)
	k.skip = skip
	k.take = take
	if take != nil {
		k.Most = max(min(p.Most, take.High), 0)
	}
	return k
}

// knownSize returns the size of a pool if that can be told before it is rolled, and otherwise nil.
func (b *Builder) knownSize(p *Pool) *Expr {
	switch p.kind {
	case rolled:
		if p.source.die != nil && !p.source.explodes {
			return b.Apply("max", p.source.count, Number(0))
		}
	case listed:
		if !slices.ContainsFunc(p.values, func(e *Expr) bool { return e.variable != nil || e.Optional }) {
			return Number(p.Most)
		}
	case joined:
		size := Number(0)
		for _, inner := range p.of {
			more := b.knownSize(inner)
			if more == nil {
				return nil
			}
			size = b.Apply("+", size, more)
		}
		return size
	case kept:
		if size := b.knownSize(p.of[0]); size != nil && p.take != nil {
			left := b.Apply("-", size, b.Apply("max", p.skip, Number(0)))
			return b.Apply("max", b.Apply("min", left, p.take), Number(0))
		}
	}
	return nil
}

// Sets returns how many items show each face.
func (b *Builder) Sets(p *Pool) *Pool {
	sets := b.derived(matched, b.InOrder(p))
	sets.Low = 1
	sets.High = min(max(p.Most, 1), MaxValue)
	sets.Most = min(p.Most, p.High-p.Low+1)
	sets.sorted = false
	return sets
}

// Without returns one pool, less one equal item for each in another.
func (b *Builder) Without(p, other *Pool) *Pool {
	return b.derived(without, b.InOrder(p), b.InOrder(other))
}

// InOrder returns the same items as a sorted pool.
func (b *Builder) InOrder(p *Pool) *Pool {
	if p.sorted {
		return p
	}
	return b.Store(p, nil, false)
}

// walk visits a pool and all that it is made of.
func (p *Pool) walk(visit func(*Pool)) {
	visit(p)
	for _, inner := range p.of {
		inner.walk(visit)
	}
}

// hasSource reports whether any of the pool's sources passes a test.
func (p *Pool) hasSource(test func(*source) bool) bool {
	if p.source != nil {
		return test(p.source)
	}
	return slices.ContainsFunc(p.of, func(inner *Pool) bool { return inner.hasSource(test) })
}

// equals reports whether two pools are known to hold the same items.
func (p *Pool) equals(other *Pool) bool {
	return p == other || p.kind == other.kind && p.source == other.source && p.Extent == other.Extent &&
		p.lowest == other.lowest && slices.EqualFunc(p.own(), other.own(), (*Expr).equals) &&
		slices.EqualFunc(p.of, other.of, (*Pool).equals)
}

// survey returns the sources of some pools, and the variables that they and one more number read. That may be nil.
func survey(number *Expr, pools ...*Pool) (sources []*source, reads []*Var) {
	numbers := []*Expr{number}
	for _, p := range pools {
		p.walk(func(inner *Pool) {
			numbers = append(numbers, inner.own()...)
			if inner.kind == rolled && !slices.Contains(sources, inner.source) {
				sources = append(sources, inner.source)
			}
		})
	}
	return sources, readsOf(numbers...)
}

// own lists the numbers that describe the pool, apart from what it is made of.
func (p *Pool) own() []*Expr {
	own := append([]*Expr{p.each, p.skip, p.take}, p.values...)
	if s := p.source; s != nil {
		own = append(own, s.count, s.sides)
		if s.deck != nil {
			own = append(own, s.deck.values...)
		}
	}
	return own
}

package ir

import "slices"

// Store returns a pool that is read from variables. With a count, only so many of the highest or lowest are in it.
func (b *Builder) Store(p *Pool, count *Expr, lowest bool) *Pool {
	if p.kind == stored && count == nil {
		return p
	}
	extent := p.Extent
	if count != nil {
		extent.Most = max(min(p.Most, count.High), 0)
	}
	q := &question{kind: contents, of: []*Pool{p}, keep: count, lowest: lowest, format: formatOf(extent)}
	return b.Stored(b.answer(q), extent, nil)
}

// WordsOf returns what [Builder.Stored] makes the same pool of, given an extent that holds it.
func (b *Builder) WordsOf(p *Pool, extent Extent) []*Expr {
	f := formatOf(extent)
	if p.kind == stored && f.extends(p.format) {
		return slices.Concat(p.values, slices.Repeat([]*Expr{Number(0)}, f.words-len(p.values)))
	}
	return b.answer(&question{kind: contents, of: []*Pool{p}, format: f})
}

// Stored returns the pool in some words. Its total may be nil.
func (b *Builder) Stored(words []*Expr, extent Extent, total *Expr) *Pool {
	p := &Pool{Extent: extent, kind: stored, values: words, format: formatOf(extent), total: total, sorted: true}
	return b.newPool(p)
}

// isSmall reports whether the pool is cheap to store, and sure to fit.
func (p *Pool) isSmall() bool { return p.Words() <= 3 }

// remade returns the same pool, made of what change gives for each pool that it is made of.
func (p *Pool) remade(change func(*Pool) *Pool) *Pool {
	if len(p.of) == 0 {
		return p
	}
	same := *p
	same.of = nil
	for _, inner := range p.of {
		same.of = append(same.of, change(inner))
	}
	return &same
}

// withStored returns the same pool, but with the dice of one roll read from where they are stored.
// What can be done to them at that roll is done first, so that only the dice that matter are kept.
func (b *Builder) withStored(p *Pool, r *roll) *Pool {
	isHere := func(s *source) bool { return s.roll == r }
	if p.hasSource(isHere) && !p.hasSource(func(s *source) bool { return !isHere(s) }) {
		if _, reads := survey(nil, p); p.kind == rolled || p.isSmall() && r.comesAfter(reads) {
			return b.Store(p, nil, false)
		}
	}
	return p.remade(func(inner *Pool) *Pool { return b.withStored(inner, r) })
}

// inStages returns the same pool, but with each pick from a stored pool within it stored in its turn.
// A rule that reads the few dice picked has far fewer cases than one that reads all that they were picked from.
// The pool is to be looked at by a roll, or else here if that is nil.
func (b *Builder) inStages(p *Pool, by *roll) *Pool {
	return p.remade(func(inner *Pool) *Pool {
		picks := inner.kind == filtered || inner.kind == kept || inner.kind == without
		if !picks || !inner.isSmall() || inner.hasSource(func(*source) bool { return true }) {
			return b.inStages(inner, by)
		}
		if picked := b.Store(inner, nil, false); by == nil || by.comesAfter(readsOf(picked.values...)) {
			return picked
		}
		return inner
	})
}

package ir

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A hand is a [Pool] that is played die by die. It holds the pool's items in the trial being played.
type hand struct {
	*Pool
	// low and high are the bounds of its items.
	low, high int
	// of has the hands that it is made of, or the deck that it is dealt from.
	of []*hand
	// numbers are by trial: a rolled pool's count and sides, a kept pool's skip and take, or else its values.
	numbers []*column
	// runs are in any order, and may repeat a face, unless isInOrder is set.
	runs      []dice.Run
	isInOrder bool

	// A dealt hand has a dealer, or else a hand for its deck, of which undealt is a copy to deal from.
	dealer  *dealer
	undealt []dice.Run
	// rollers is by sides.
	rollers []*dice.Roller
	// worths has what a test or a function that reads only the item gives, by the way up from the lowest.
	worths []int
}

// inOrder returns a run for each face of a hand, from the highest.
func (p *player) inOrder(h *hand) []dice.Run {
	if !h.isInOrder {
		h.runs = p.sorter.Sort(h.runs, h.low, h.high)
		h.isInOrder = true
	}
	return h.runs
}

// fill gives a hand its items, once those that it is made of have theirs.
func (p *player) fill(h *hand) {
	runs := h.runs[:0]
	h.isInOrder = false
	switch h.kind {
	case rolled:
		runs = p.roll(runs, h)
	case listed:
		for _, number := range h.numbers {
			if item := number.values[p.trial]; !isAbsent(item) {
				runs = append(runs, dice.Run{Face: item, Count: 1})
			}
		}
	case stored:
		words := p.words[:len(h.numbers)]
		for i, number := range h.numbers {
			words[i] = number.values[p.trial]
		}
		runs = h.format.unpack(runs, words)
		h.isInOrder = true
	case joined:
		for _, inner := range h.of {
			runs = append(runs, inner.runs...)
		}
	case filtered, mapped:
		runs = p.applyToEach(runs, h)
		h.isInOrder = h.kind == filtered && h.of[0].isInOrder
	case kept:
		runs = appendKept(runs, p.inOrder(h.of[0]), p.count(h.numbers[0]), p.count(h.numbers[1]))
		h.isInOrder = true
	case matched:
		for _, run := range p.inOrder(h.of[0]) {
			runs = append(runs, dice.Run{Face: run.Count, Count: 1})
		}
	case without:
		runs = appendWithout(runs, p.inOrder(h.of[0]), p.inOrder(h.of[1]))
		h.isInOrder = true
	}
	h.runs = runs
}

func (p *player) roll(runs []dice.Run, h *hand) []dice.Run {
	count := p.count(h.numbers[0])
	var err error
	switch {
	case h.dealer != nil:
		runs, err = h.dealer.deal(runs, p.trial, count, p.Random)
		p.fail(err)
	case h.source.deck != nil:
		// In order, so that how an earlier trial left the deck does not matter.
		h.undealt = append(h.undealt[:0], p.inOrder(h.of[0])...)
		runs, err = h.source.deal(runs, h.undealt, count, p.Random)
		p.fail(err)
	case count > MaxDice:
		p.fail(h.source.blame(tooManyDice(count)))
	case count > 0:
		if roller := p.rollerOf(h, p.count(h.numbers[1])); roller != nil {
			return roller.Roll(runs, count, p.Random)
		}
	}
	return runs
}

// rollerOf returns the roller of a hand's dice, or nil if no die has so many sides.
func (p *player) rollerOf(h *hand, sides int) *dice.Roller {
	if sides < len(h.rollers) && h.rollers[sides] != nil {
		return h.rollers[sides]
	}
	die, err := h.source.dieOf(sides)
	if err != nil {
		p.fail(h.source.blame(err))
		return nil
	}
	h.rollers = append(h.rollers, make([]*dice.Roller, max(sides+1-len(h.rollers), 0))...)
	h.rollers[sides] = dice.NewRoller(die)
	return h.rollers[sides]
}

func (p *player) applyToEach(runs []dice.Run, h *hand) []dice.Run {
	from := h.of[0]
	runs = slices.Grow(runs, len(from.runs))[:len(from.runs)]
	n := 0
	for _, run := range from.runs {
		var worth int
		if up := uint(run.Face - from.low); up < uint(len(h.worths)) {
			worth = h.worths[up]
		} else {
			worth = p.ev.worthOf(h.each, run.Face)
		}
		// Each item is written and then kept or not, which takes no guess at the dice.
		passes := worth == 1
		if h.kind == mapped {
			run.Face = worth
			passes = !isAbsent(worth)
		}
		runs[n] = run
		n += sim.Bit(passes)
	}
	return runs[:n]
}

// appendKept appends the items of some runs that come after skip, up to take of them.
func appendKept(runs, from []dice.Run, skip, take int) []dice.Run {
	for i := 0; i < len(from) && take > 0; i++ {
		run := from[i]
		if skip >= run.Count {
			skip -= run.Count
			continue
		}
		run.Count = min(run.Count-skip, take)
		skip = 0
		take -= run.Count
		runs = append(runs, run)
	}
	return runs
}

// appendWithout appends the items of some runs, less one for each equal item of others. Both are in order.
func appendWithout(runs, from, others []dice.Run) []dice.Run {
	for _, run := range from {
		for len(others) > 0 && others[0].Face >= run.Face {
			if others[0].Face == run.Face {
				run.Count -= others[0].Count
			}
			others = others[1:]
		}
		if run.Count > 0 {
			runs = append(runs, run)
		}
	}
	return runs
}

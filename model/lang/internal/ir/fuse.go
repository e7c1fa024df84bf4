package ir

import (
	"math"
	"slices"
)

// A run is some draws and the arithmetic and branches between them, written out flat.
// It becomes one rule, whose table takes a trial through all of it with no columns between.
// That pays only while its states are few, so a block is cut into runs by an estimate of those.
type run struct {
	steps []runStep
}

// A runStep is an assignment, a draw, or else a jump that is made unless a test is a yes.
type runStep struct {
	assign *assign
	draw   *draw
	// test is nil for a jump that is always made. It passes over so many steps.
	test *Var
	over int
}

func (s runStep) reads() []*Var {
	switch {
	case s.assign != nil:
		return s.assign.value.reads
	case s.draw != nil:
		return s.draw.reads
	case s.test != nil:
		return []*Var{s.test}
	}
	return nil
}

// write returns the variable that the step writes, or nil.
func (s runStep) write() *Var {
	switch {
	case s.assign != nil:
		return s.assign.to
	case s.draw != nil:
		return s.draw.answers[0]
	}
	return nil
}

// stepsOf writes out the instructions that must run, and reports whether a run can hold them.
func (l *lowering) stepsOf(instructions ...instruction) (steps []runStep, ok bool) {
	for _, instruction := range instructions {
		switch in := instruction.(type) {
		case *assign:
			if in.to.need.any {
				steps = append(steps, runStep{assign: in})
			}
		case *roll:
			for _, questions := range connected(in.asked()) {
				d := l.drawOf(questions)
				if d == nil {
					return nil, false
				}
				steps = append(steps, runStep{draw: d})
			}
		case *branch:
			yes, yesFits := l.stepsOf(schedule(in.yes)...)
			no, noFits := l.stepsOf(schedule(in.no)...)
			if !yesFits || !noFits {
				return nil, false
			}
			if len(yes)+len(no) > 0 {
				enter := runStep{test: in.test, over: len(yes) + 1}
				steps = slices.Concat(steps, []runStep{enter}, yes, []runStep{{over: len(no)}}, no)
			}
		case *loop:
			return nil, false
		}
		if len(steps) > maxRunSteps {
			return nil, false
		}
	}
	return steps, true
}

// Limits on a run.
const (
	maxRunSteps = 64
	// maxRunVars bounds the variables in one state, and maxRunStates the likely states at one place.
	maxRunVars   = 8
	maxRunStates = 600
)

// A layout says which variables a run takes in, keeps at each draw, and gives out.
type layout struct {
	inputs, outputs []*Var
	// kept is by step, and is set for a draw.
	kept [][]*Var
}

func (l *lowering) layoutOf(r run) layout {
	var out layout
	// These are by each variable's place in known.
	known := make([]*Var, 0, 2*maxRunSteps)
	reads := make([]int, 0, 2*maxRunSteps)
	lastRead := make([]int, 0, 2*maxRunSteps)
	placeOf := func(v *Var) (place int, isNew bool) {
		if place := slices.Index(known, v); place >= 0 {
			return place, false
		}
		known = append(known, v)
		reads = append(reads, 0)
		lastRead = append(lastRead, 0)
		return len(known) - 1, true
	}
	for i, s := range r.steps {
		for _, v := range s.reads() {
			place, isNew := placeOf(v)
			reads[place]++
			lastRead[place] = i
			if isNew {
				out.inputs = append(out.inputs, v)
			}
		}
		if v := s.write(); v != nil {
			placeOf(v)
		}
	}
	for _, s := range r.steps {
		v := s.write()
		if v == nil || slices.Contains(out.outputs, v) {
			continue
		}
		if v.carried || l.readers[v] > reads[slices.Index(known, v)] {
			out.outputs = append(out.outputs, v)
		}
	}
	out.kept = make([][]*Var, len(r.steps))
	set := slices.Clone(out.inputs)
	for i, s := range r.steps {
		if s.draw != nil {
			// What is spent at one draw is spent at all the later ones.
			set = slices.DeleteFunc(set, func(v *Var) bool {
				return lastRead[slices.Index(known, v)] <= i && !slices.Contains(out.outputs, v)
			})
			out.kept[i] = slices.Clone(set)
		}
		if v := s.write(); v != nil && !slices.Contains(set, v) {
			set = append(set, v)
		}
	}
	return out
}

// areFew reports whether some variables together are likely to take few values.
func (l *lowering) areFew(vars []*Var) bool {
	states := 1.0
	for _, v := range vars {
		states *= l.variety(v)
	}
	return len(vars) <= maxRunVars && states <= maxRunStates
}

// variety is about how many values a variable takes in all but the rarest trials.
func (l *lowering) variety(v *Var) float64 {
	needed := v.need.high - v.need.low + 1
	if guess, ok := l.varieties[v]; ok && !v.carried {
		return min(guess, needed)
	}
	return needed
}

// noteVariety estimates the variety of what a step writes.
func (l *lowering) noteVariety(s runStep) {
	// usualCount is a guess for the successes of a pool whose size is rolled.
	const usualCount, rare = 16, 1e-4
	if l.noted[s] {
		return
	}
	guess := math.Inf(1)
	switch {
	case s.assign != nil:
		guess = l.varietyOf(s.assign.value)
	case s.draw == nil:
		return
	case len(s.draw.reads) > 0 && s.draw.kind == Size:
		guess = usualCount
	case len(s.draw.reads) == 0:
		guess = 1
		if roll := s.draw.fixed; roll != nil {
			guess = float64(roll.High() - roll.Low() + 1)
			if roll.Endless() {
				guess = float64(len(slices.DeleteFunc(roll.Odds().P, func(p float64) bool { return p < rare })))
			}
		}
	}
	l.noted[s] = true
	l.varieties[s.write()] += guess
}

func (l *lowering) varietyOf(e *Expr) float64 {
	guess := 1.0
	for _, v := range e.reads {
		if e.op == "+" || e.op == "-" {
			// Totals of many rolls bunch together, much as their deviations add up.
			guess = math.Hypot(guess, l.variety(v))
		} else {
			guess *= l.variety(v)
		}
	}
	return min(guess, e.High-e.Low+1)
}

// longestRun returns the run that is worth making of the first of some instructions, and how many it takes.
func (l *lowering) longestRun(instructions []instruction) (best run, taken int) {
	var r run
	for i, in := range instructions {
		steps, ok := l.stepsOf(in)
		if !ok || len(r.steps)+len(steps) > maxRunSteps {
			break
		}
		if len(steps) == 0 && i > 0 {
			continue
		}
		for _, s := range steps {
			l.noteVariety(s)
		}
		r.steps = append(r.steps, steps...)
		l.charge(2 * len(r.steps))
		shape := l.layoutOf(r)
		isMany := func(vars []*Var) bool { return !l.areFew(vars) }
		// A state holds its roll, so there are at least as many states as rolls.
		hasManyRolls := func(s runStep) bool { return s.draw != nil && isMany(s.draw.reads) }
		if slices.ContainsFunc(steps, hasManyRolls) {
			break
		}
		// A run begins with a roll, since arithmetic alone needs no table.
		hasDraw := slices.ContainsFunc(r.steps, func(s runStep) bool { return s.draw != nil })
		if !hasDraw || isMany(shape.inputs) || slices.ContainsFunc(shape.kept, isMany) {
			break
		}
		if l.areFew(shape.outputs) {
			best = r
			taken = i + 1
		}
	}
	return best, taken
}

// countReaders notes how many instructions read each variable.
func (l *lowering) countReaders(block *Block) {
	count := func(vars ...*Var) {
		for _, v := range vars {
			l.readers[v]++
		}
	}
	for _, instruction := range block.instructions {
		switch in := instruction.(type) {
		case *assign:
			if in.to.need.any {
				count(in.value.reads...)
			}
		case *roll:
			for _, q := range in.asked() {
				count(q.reads...)
			}
		case *branch:
			count(in.test)
		case *loop:
			count(in.test)
		}
		for _, inner := range blocksOf(instruction) {
			l.countReaders(inner)
		}
	}
}

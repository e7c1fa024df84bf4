package ir

import (
	"slices"
)

// A Question is what can be asked of a pool.
type Question int

// The questions. Highest and Lowest are absent for an empty pool.
const (
	Sum Question = iota
	Size
	Highest
	Lowest
	Straight
	Wins // of two pools
	// contents writes a pool into words.
	contents
)

// A question is asked of some pools, and answered in variables.
type question struct {
	kind    Question
	of      []*Pool
	answers []*Var
	// For contents, keep is how many of the highest or lowest items matter, or nil for all.
	keep   *Expr
	lowest bool
	format format

	sources []*source
	reads   []*Var
}

// A roll is the place where some sources are rolled, and all questions about them are answered.
// A question that comes later in the program is moved up to here, if all that it reads is known by then.
type roll struct {
	block     *Block
	born      int
	sources   []*source
	questions []*question
}

func (b *Builder) newRoll() *roll {
	b.clock++
	r := &roll{block: b.block, born: b.clock}
	b.emit(r)
	return r
}

func (r *roll) adopt(s *source) {
	s.roll = r
	r.sources = append(r.sources, s)
}

// takeOver moves another roll's sources and questions to r.
func (r *roll) takeOver(other *roll) {
	for _, s := range other.sources {
		r.adopt(s)
	}
	r.questions = append(r.questions, other.questions...)
	other.sources = nil
	other.questions = nil
}

// comesAfter reports whether all the variables have their values by the time of the roll.
func (r *roll) comesAfter(vars []*Var) bool {
	return !slices.ContainsFunc(vars, func(v *Var) bool { return v.born > r.born })
}

// canTakeOver reports whether another roll would come out the same at r.
func (r *roll) canTakeOver(other *roll) bool {
	isTooLate := func(q *question) bool { return !r.comesAfter(q.reads) }
	return other.block == r.block && !slices.ContainsFunc(other.questions, isTooLate)
}

// asked lists the questions whose answers matter.
func (r *roll) asked() []*question {
	return slices.DeleteFunc(slices.Clone(r.questions), func(q *question) bool {
		return !slices.ContainsFunc(q.answers, func(v *Var) bool { return v.need.any })
	})
}

// Ask returns the answer to a question about a pool, or for [Wins] about two.
func (b *Builder) Ask(kind Question, pools ...*Pool) *Expr {
	if short := b.shortAnswer(kind, pools[0]); short != nil {
		return short
	}
	q := &question{kind: kind, of: slices.Clone(pools)}
	if kind == Straight || kind == Wins {
		for i, p := range pools {
			q.of[i] = b.InOrder(p)
		}
	}
	answer := b.answer(q)[0]
	if kind == Highest || kind == Lowest {
		count, isKnown := pools[0].fixedSize()
		answer.Optional = !isKnown || count == 0
		return answer
	}
	// So many dice as an absent measure says are absent too.
	for _, s := range q.sources {
		if s.count.Optional {
			answer = b.Apply("when", b.Present(s.count), answer)
		}
	}
	return answer
}

// shortAnswer returns an answer that takes no look at any dice, or nil.
func (b *Builder) shortAnswer(kind Question, p *Pool) *Expr {
	isOne := p.kind == listed && len(p.values) == 1
	switch {
	case kind == Sum && p.total != nil:
		return p.total
	case kind == Sum && isOne:
		return b.Apply("??", p.values[0], Number(0))
	case kind == Size && isOne:
		return b.Apply("+", Number(0), b.Present(p.values[0]))
	case kind == Size:
		return b.knownSize(p)
	case (kind == Highest || kind == Lowest) && isOne:
		return p.values[0]
	}
	return nil
}

// bounds returns those of the question's answers.
func (q *question) bounds() (low, high float64) {
	p := q.of[0]
	most := min(p.Most, MaxValue)
	switch q.kind {
	case Sum:
		if count, isKnown := p.fixedSize(); isKnown {
			return count * p.Low, count * p.High
		}
		return most * min(p.Low, 0), most * max(p.High, 0)
	case Highest, Lowest:
		return p.Low, p.High
	case contents:
		return 0, MaxValue
	}
	return 0, most
}

// fixedSize returns the size of plain dice whose number is the same in every trial.
func (p *Pool) fixedSize() (float64, bool) {
	if p.kind != rolled || p.source.die == nil || p.source.explodes || p.source.count.Optional {
		return 0, false
	}
	_, isKnown := p.source.count.Constant()
	return p.Most, isKnown
}

// equals reports whether two questions are known to have the same answer.
func (q *question) equals(other *question) bool {
	return q.kind == other.kind && q.keep.equals(other.keep) && q.lowest == other.lowest &&
		q.format == other.format && slices.EqualFunc(q.of, other.of, (*Pool).equals)
}

// answer has a question answered at some roll.
func (b *Builder) answer(q *question) []*Expr {
	q.sources, _ = survey(nil, q.of...)
	earliest := b.earliestFallen(q.sources)
	for i, p := range q.of {
		q.of[i] = b.inStages(p, earliest)
	}
	q.sources, q.reads = survey(q.keep, q.of...)
	b.Spend(len(q.reads) + len(q.sources))
	if len(q.reads) == 0 && len(q.sources) == 0 {
		return b.answerNow(q)
	}
	r := b.rollFor(q, earliest)
	if r == nil {
		// The earliest of the dice fell before the question can be put. They are kept for it.
		for i, p := range q.of {
			q.of[i] = b.withStored(p, earliest)
		}
		return b.answer(q)
	}
	b.Spend(len(r.questions) / maxWords)
	if i := slices.IndexFunc(r.questions, q.equals); i >= 0 {
		q.answers = r.questions[i].answers
	} else {
		r.questions = append(r.questions, q)
		b.newAnswers(q)
		for _, v := range q.answers {
			v.born = r.born + 1
		}
	}
	answers := make([]*Expr, len(q.answers))
	for i, v := range q.answers {
		answers[i] = read(v)
	}
	return answers
}

func (b *Builder) newAnswers(q *question) {
	for range max(q.format.words, 1) {
		q.answers = append(q.answers, b.newVar(q.bounds()))
	}
}

// earliestFallen returns the earliest roll of any of the sources that cannot be rolled later, or nil.
func (b *Builder) earliestFallen(sources []*source) *roll {
	var earliest *roll
	for _, s := range sources {
		// Dice that nothing has looked at yet may as well be rolled later.
		canWait := s.roll.block == b.block && len(s.roll.questions) == 0 && !s.arrives()
		if !canWait && (earliest == nil || s.roll.born < earliest.born) {
			earliest = s.roll
		}
	}
	return earliest
}

// rollFor brings a question's sources together at the earliest of their rolls that has
// fallen, or at a new one if that is nil. It returns that roll, or nil if it cannot be done.
func (b *Builder) rollFor(q *question, earliest *roll) *roll {
	if len(q.sources) == 0 {
		return b.lookFor(q)
	}
	found := earliest
	if found == nil {
		found = b.newRoll()
	}
	var rolls []*roll
	for _, s := range q.sources {
		if s.roll != found && !slices.Contains(rolls, s.roll) {
			rolls = append(rolls, s.roll)
		}
	}
	if !found.comesAfter(q.reads) || slices.ContainsFunc(rolls, func(r *roll) bool { return !found.canTakeOver(r) }) {
		return nil
	}
	for _, r := range rolls {
		found.takeOver(r)
	}
	return found
}

// lookFor returns the roll for a question about no fresh dice. It joins any earlier ones that
// read the same, so that a stored pool is looked up once for them all.
func (b *Builder) lookFor(q *question) *roll {
	first := q.reads[0]
	b.Spend(len(b.looks[first]) / maxWords)
	for _, r := range b.looks[first] {
		if r.block.open && slices.Equal(r.questions[0].reads, q.reads) {
			return r
		}
	}
	r := b.newRoll()
	b.looks[first] = append(b.looks[first], r)
	return r
}

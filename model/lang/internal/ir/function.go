package ir

import (
	"encoding/binary"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A Function is a program with no dice, run straight from its instructions. It reads one
// pool whose items arrive one by one, and then some numbers. It is safe for concurrent use.
type Function struct {
	top     *Block
	arrival *roll
	numbers []*Var
	result  *Var
}

func (s *source) arrives() bool { return s.die == nil && s.deck == nil }

// Arriving returns a pool whose items come one by one, in any order. It must be the first thing built.
func (b *Builder) Arriving(low, high float64) *Pool {
	p := b.rolledPool(&source{count: Number(MaxDice)}, low, high)
	p.sorted = false
	return p
}

// Later returns a number that is given once all items have arrived.
func (b *Builder) Later(low, high float64) *Expr { return read(b.newVar(low, high)) }

// Function returns the program that gives a value. Its numbers come from [Builder.Later].
func (b *Builder) Function(items *Pool, numbers []*Expr, value *Expr) *Function {
	b.Result(sim.None, value)
	b.findNeeds()
	f := &Function{top: b.top, arrival: items.source.roll, result: b.results[0]}
	for _, e := range numbers {
		f.numbers = append(f.numbers, e.variable)
	}
	return f
}

// Reads reports whether the value depends on the ith number.
func (f *Function) Reads(i int) bool { return f.numbers[i].need.any }

// open returns the query about the items, and a state decoded. The empty string is the first state.
func (f *Function) open(state string) (*query, []int) {
	q, _ := newQuery(f.arrival.asked(), nil) // it reads nothing and rolls nothing, so it cannot fail
	if state == "" {
		return q, slices.Clone(q.first)
	}
	var numbers []int
	for rest := []byte(state); len(rest) > 0; {
		number, size := binary.Varint(rest)
		numbers = append(numbers, int(number))
		rest = rest[size:]
	}
	return q, numbers
}

// Add returns the state after one more item.
func (f *Function) Add(state string, item int) string {
	q, numbers := f.open(state)
	numbers, _, _ = q.take(numbers, item, false, []int{1})
	for _, t := range q.tallies {
		// A total that cannot fall need not be followed past the most that matters.
		if grows := t.kind == Size || t.kind == Sum && t.of[0].Low >= 0; grows && t.isHighEnough(numbers[t.slot]) {
			numbers[t.slot] = t.answers[0].hold(numbers[t.slot])
		}
	}
	if slices.Equal(numbers, q.first) {
		return ""
	}
	var next []byte
	for _, number := range numbers {
		next = binary.AppendVarint(next, int64(number))
	}
	return string(next)
}

// Value returns the function's value, or [sim.Absent].
func (f *Function) Value(state string, numbers []int) (int, error) {
	values := &variables{}
	q, tallies := f.open(state)
	if err := q.report(tallies, 0, values.set); err != nil {
		return 0, err
	}
	for i, v := range f.numbers {
		values.set(v, numbers[i])
	}
	err := f.run(f.top, values)
	return values.get(f.result), err
}

func (f *Function) run(block *Block, values *variables) error {
	for _, instruction := range block.instructions {
		var err error
		switch in := instruction.(type) {
		case *assign:
			if in.to.need.any {
				var value int
				value, err = (&evaluator{get: values.get}).whole(in.value)
				values.set(in.to, value)
			}
		case *roll:
			if in != f.arrival {
				err = answerGiven(in.asked(), values.get, values.set)
			}
		case *branch:
			err = f.run([]*Block{in.no, in.yes}[values.get(in.test)], values)
		case *loop:
			// Such a loop goes through a pool, and so ends.
			for values.get(in.test) == 1 && err == nil {
				err = f.run(in.body, values)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

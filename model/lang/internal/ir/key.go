package ir

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// A keyWriter writes down all that a run does, with its variables numbered as they come.
// Like members' runs then share a table and a solution, and so do those that a change to another member leaves alone.
type keyWriter struct {
	text []byte
	vars []*Var
	// failed is set for a run that cannot be written down.
	failed bool
}

// keyed returns a runner's rule with its key, if it has one.
func (r runner) keyed(rule sim.Part) sim.Part {
	k := &keyWriter{}
	k.variables(r.inputs)
	k.variables(r.outputs)
	for _, s := range r.steps {
		k.step(s)
	}
	if k.failed {
		return rule
	}
	sum := sha256.Sum256(k.text)
	return sim.Keyed{Key: string(sum[:]), Parts: []sim.Part{rule}}
}

func (k *keyWriter) numbers(all ...int) {
	for _, n := range all {
		k.text = binary.AppendVarint(k.text, int64(n))
	}
}

func (k *keyWriter) fraction(x float64) {
	k.text = binary.LittleEndian.AppendUint64(k.text, math.Float64bits(x))
}

func (k *keyWriter) word(word string) {
	k.numbers(len(word))
	k.text = append(k.text, word...)
}

func (k *keyWriter) variable(v *Var) {
	if !slices.Contains(k.vars, v) {
		k.vars = append(k.vars, v)
	}
	k.numbers(slices.Index(k.vars, v))
}

func (k *keyWriter) variables(vars []*Var) {
	k.numbers(len(vars))
	for _, v := range vars {
		k.variable(v)
	}
}

func (k *keyWriter) step(s runStep) {
	if s.mayFail() {
		// Its error says where it is written.
		k.word(s.place().text.Path)
		k.numbers(s.place().text.Step, int(s.place().at))
	}
	switch {
	case s.assign != nil:
		k.word("assign")
		k.expr(s.assign.value)
	case s.draw != nil:
		k.draw(s.draw)
	default:
		k.word("jump")
		k.numbers(s.over)
		k.variables(s.reads())
		return
	}
	k.variable(s.write())
	k.numbers(s.write().held())
}

func (k *keyWriter) expr(e *Expr) {
	switch {
	case e == nil:
		k.word("none")
	case e.size > smallSize:
		// Its terms may be shared many times over.
		k.failed = true
	case e.variable != nil:
		k.word("variable")
		k.variable(e.variable)
	case e.op == "" && e.usesItem:
		k.word("item")
	case e.op == "":
		k.word("number")
		k.fraction(e.number)
	default:
		k.word(e.op)
		for _, arg := range e.args {
			k.expr(arg)
		}
	}
}

func (k *keyWriter) draw(d *draw) {
	if len(d.reads) == 0 {
		k.word("fixed draw")
		k.numbers(d.ofNoDice())
		k.odds(d.fixed)
		return
	}
	sides, isKnown := d.source.sides.Constant()
	if !isKnown {
		k.failed = true
		return
	}
	one, _ := d.source.dieOf(int(sides)) // [Builder.Dice] has made it already
	k.word("draw")
	k.word(d.source.name)
	k.odds(one.Die)
	k.numbers(sim.Bit(one.Explodes), one.Again, int(d.kind), sim.Bit(d.lowest), len(d.each))
	k.expr(d.source.count)
	k.expr(d.keep)
	for _, p := range d.each {
		k.numbers(int(p.kind))
		k.expr(p.each)
	}
}

func (k *keyWriter) odds(roll *dice.Dice) {
	if roll == nil {
		k.word("none")
		return
	}
	k.word("odds")
	k.numbers(roll.Low(), roll.High(), sim.Bit(roll.Endless()))
	for outcome := roll.Low(); outcome <= roll.High(); outcome++ {
		k.fraction(roll.Chance(outcome))
	}
}

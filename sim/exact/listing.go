package exact

import (
	"math/big"
	"slices"

	"github.com/teamodds/teamodds/sim"
)

// A listing is a loop written out flat, with jumps in place of its blocks. It works
// on one case at a time, whose values stand in slots.
type listing struct {
	*pass
	code []instruction
	// vars gives each slot's variable, or None for a slot that counts a block's rounds.
	vars   []sim.Var
	slotOf map[sim.Var]int
}

type opcode int

const (
	opCompute   opcode = iota // run a Set, an Add or a Compute
	opRoll                    // run a rule
	opTest                    // go to target unless slot holds value
	opFirst                   // begin to count rounds in slot
	opNextRound               // go to target if slot has reached value, and otherwise add 1 to it
	opRepeat                  // go back to target
	opExit
)

type instruction struct {
	op                  opcode
	node                *sim.Node
	slot, value, target int
	// reads and writes are slots. kept lists the node's writes that matter, by their index in Writes.
	reads, writes, kept []int
	// formula is set for a Compute.
	formula formula
	// live has a bit for each slot whose value, as the instruction begins, may yet matter.
	live big.Int
}

// newListing writes out a loop that is played in the cases which pass some guards.
// Its first slots are for vars, of which results are still wanted afterwards.
func newListing(p *pass, loop *sim.Node, guards []sim.Guard, vars, results []sim.Var) *listing {
	l := &listing{pass: p, vars: slices.Clone(vars), slotOf: map[sim.Var]int{}}
	for slot, v := range vars {
		l.slotOf[v] = slot
	}
	for _, guard := range guards {
		l.test(guard)
	}
	l.write([]*sim.Node{loop})
	for i := range guards {
		l.code[i].target = len(l.code)
	}
	l.code = append(l.code, instruction{op: opExit, reads: l.slots(results)})
	l.findLive()
	return l
}

func (l *listing) slots(vars []sim.Var) []int {
	slots := make([]int, len(vars))
	for i, v := range vars {
		slots[i] = l.slotOf[v]
	}
	return slots
}

func (l *listing) test(guard sim.Guard) {
	slot := l.slotOf[guard.If]
	l.code = append(l.code, instruction{op: opTest, slot: slot, value: guard.Is, reads: []int{slot}})
}

func (l *listing) write(nodes []*sim.Node) {
	for _, n := range nodes {
		switch {
		case !l.live.Runs(n):
		case n.HasBody():
			l.writeBlock(n)
		default:
			l.writePart(n)
		}
	}
}

func (l *listing) writeBlock(n *sim.Node) {
	counted := n.Kind == sim.KindBlock && n.Repeats()
	counter := []int{len(l.vars)}
	if counted {
		l.vars = append(l.vars, sim.None)
		l.code = append(l.code, instruction{op: opFirst, slot: counter[0], writes: counter})
	}
	head := len(l.code)
	if counted {
		l.code = append(l.code, instruction{op: opNextRound, slot: counter[0], value: n.Rounds, reads: counter})
	}
	if n.Guard.If != sim.None {
		l.test(n.Guard)
	}
	body := len(l.code)
	l.write(n.Body)
	if n.Repeats() {
		l.code = append(l.code, instruction{op: opRepeat, node: n, target: head})
	}
	for i := head; i < body; i++ {
		l.code[i].target = len(l.code)
	}
}

func (l *listing) writePart(n *sim.Node) {
	in := instruction{op: opCompute, node: n, reads: l.slots(n.Reads)}
	if n.Machine != nil {
		in.op = opRoll
	}
	if part, ok := n.Part.(sim.Compute); ok {
		in.formula = newFormula(part.Value, l.slotOf)
	}
	for i, v := range n.Writes {
		if l.keeps(v) {
			in.kept = append(in.kept, i)
			in.writes = append(in.writes, l.slotOf[v])
		}
	}
	l.code = append(l.code, in)
}

// findLive works backwards from the exit, again and again until nothing changes.
func (l *listing) findLive() {
	var live big.Int
	for changed := true; changed && l.err == nil; {
		changed = false
		l.spend(len(l.code) * (caseCost + len(l.vars)))
		for i := len(l.code) - 1; i >= 0 && l.err == nil; i-- {
			in := &l.code[i]
			l.liveAfter(i, &live)
			for k, slot := range in.writes {
				if in.op == opFirst || l.program.Overwrites(in.node, in.node.Writes[in.kept[k]]) {
					live.SetBit(&live, slot, 0)
				}
			}
			for _, slot := range in.reads {
				live.SetBit(&live, slot, 1)
			}
			if in.op == opRoll || in.op == opRepeat {
				l.dropUnborn(in, &live)
			}
			if live.Cmp(&in.live) != 0 {
				in.live.Set(&live)
				changed = true
			}
		}
	}
}

// dropUnborn takes out the temporary variables that the round has yet to write. One that
// each of two blocks writes would otherwise seem to be needed by a trial that runs neither.
func (l *listing) dropUnborn(in *instruction, live *big.Int) {
	for slot, v := range l.vars {
		first := l.live.Vars[v].First
		if l.program.Vars[v].Temp && first != nil && first.Number >= in.node.Number {
			live.SetBit(live, slot, 0)
		}
	}
}

func (l *listing) liveAfter(i int, live *big.Int) {
	switch in := &l.code[i]; in.op {
	case opExit:
		live.SetInt64(0)
	case opRepeat:
		live.Set(&l.code[in.target].live)
	case opTest, opNextRound:
		live.Or(&l.code[i+1].live, &l.code[in.target].live)
	default:
		live.Set(&l.code[i+1].live)
	}
}

// advance runs a case from an instruction up to the next roll, the end of a round
// or the exit, and returns where it stopped.
func (l *listing) advance(at int, values, reads []int) int {
	for {
		in := &l.code[at]
		l.spend(valueCost)
		switch in.op {
		case opRoll, opRepeat, opExit:
			return at
		case opCompute:
			l.spend(2 * valueCost)
			in.compute(values, reads)
		case opFirst:
			values[in.slot] = 0
		case opTest:
			if values[in.slot] != in.value {
				at = in.target
				continue
			}
		case opNextRound:
			if values[in.slot] == in.value {
				at = in.target
				continue
			}
			values[in.slot]++
		}
		at++
	}
}

// compute runs a Set, an Add or a Compute on a case. reads is working space.
func (in *instruction) compute(values, reads []int) {
	for _, slot := range in.writes {
		if in.formula != nil {
			values[slot] = in.formula(values)
		} else {
			pick(reads, values, in.reads)
			values[slot] = in.node.Apply(reads[:len(in.reads)], values[slot])
		}
	}
}

// A formula is an expression whose variables have been looked up, once for all the cases.
type formula func(values []int) int

func newFormula(e sim.Expr, slotOf map[sim.Var]int) formula {
	constant := 0 // which is what None reads as
	switch e := e.(type) {
	case sim.Binary:
		x, y := newFormula(e.X, slotOf), newFormula(e.Y, slotOf)
		return func(values []int) int { return e.Op.Check(x(values), y(values), e.Err) }
	case sim.Var:
		if slot, ok := slotOf[e]; ok {
			return func(values []int) int { return values[slot] }
		}
	case sim.Const:
		constant = int(e)
	}
	return func([]int) int { return constant }
}

package flow

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/sim"
)

// A trial notes all that can be seen of one: each rule's number and inputs, and the results.
type trial struct {
	program *sim.Program
	once    []bool
	random  *rand.Rand
	seen    []int
	results map[sim.Var]int
}

func newTrial(program *sim.Program, seed uint64) *trial {
	return &trial{
		program: program,
		once:    program.WrittenOnce(),
		random:  rand.New(rand.NewPCG(seed, 5)),
		results: map[sim.Var]int{},
	}
}

func (t *trial) wiring(rule *sim.Node) (reads, writes []sim.Var, onlyWrites bool) {
	return rule.Reads, rule.Writes, false
}

// roll stands in for a rule. It returns what becomes of each of its writes: a new value, or else no change.
func (t *trial) roll(rule *sim.Node, get func(sim.Var) int) map[sim.Var]int {
	t.seen = append(t.seen, rule.Number)
	for _, v := range rule.Reads {
		t.seen = append(t.seen, get(v))
	}
	set := map[sim.Var]int{}
	for _, v := range rule.Writes {
		if face := t.random.IntN(5); face < 3 || t.once[v] || t.program.Vars[v].Temp {
			set[v] = face
		}
		// The simulator counts such a result itself.
		if t.once[v] && t.program.Vars[v].Reported {
			t.results[v] = set[v]
		}
	}
	return set
}

// playNodes plays the program just as it is written.
func (t *trial) playNodes(nodes []*sim.Node, values []int) {
	get := func(v sim.Var) int { return values[v] }
	for _, n := range nodes {
		switch {
		case n.HasBody():
			for round := 0; round < n.Rounds && (n.Guard.If == sim.None || get(n.Guard.If) == n.Guard.Is); round++ {
				t.playNodes(n.Body, values)
			}
		case n.Machine != nil:
			for v, value := range t.roll(n, get) {
				values[v] = value
			}
		default:
			var reads []int
			for _, v := range n.Reads {
				reads = append(reads, get(v))
			}
			values[n.Writes[0]] = n.Apply(reads, get(n.Writes[0]))
		}
	}
}

// playGraph plays the graph on columns that start with rubbish. It
// reports whether each block that rejoins was come to just when promised.
func (t *trial) playGraph(g *Graph) bool {
	columns := slices.Repeat([]int{77}, slices.Max(g.Column)+1)
	rounds := make([]int, g.Loops)
	promised := map[*Block]bool{}
	for b := g.Blocks[0]; ; {
		if b.Rejoins != promised[b] {
			return false
		}
		delete(promised, b)
		if b.RejoinAt != nil {
			promised[b.RejoinAt] = true
		}
		for _, s := range b.Steps {
			t.playStep(s, func(v sim.Var) *int { return &columns[g.Column[v]] }, rounds)
		}
		value := columns[g.Column[b.Test.Var]]
		holds := b.Test.Low <= value && value <= b.Test.High
		switch {
		case len(b.Next) == 0:
			return len(promised) == 0
		case b.Jump == Switch && holds:
			b = b.Next[value-b.Test.Low]
		case b.Jump == Branch && holds, b.Jump == Repeat && rounds[b.Loop.Index] < b.Loop.Rounds:
			b = b.Next[0]
		default:
			b = b.Next[len(b.Next)-1]
		}
	}
}

func (t *trial) playStep(s Step, column func(sim.Var) *int, rounds []int) {
	get := func(o Operand) int {
		if o.isConstant() {
			return o.Value
		}
		return *column(o.Var)
	}
	switch s.Kind {
	case Copy:
		*column(s.To) = get(s.X)
	case Compute, Add:
		value := s.Apply(get(s.X), get(s.Y))
		if s.Test.Var != sim.None {
			value = sim.Bit(uint(*column(s.Test.Var)-s.Test.Low) < s.Test.Count())
		}
		*column(s.To) = value
	case Tally:
		t.results[s.To] = get(s.X)
	case Enter:
		rounds[s.Loop.Index] = 0
	case Round:
		rounds[s.Loop.Index]++
	case Roll:
		set := t.roll(s.Node, func(v sim.Var) int {
			if value, isFixed := s.Fixed[v]; isFixed {
				return value
			}
			return *column(v)
		})
		for i, v := range s.Node.Writes {
			if value, isSet := set[v]; isSet && s.Writes[i] != sim.None {
				*column(s.Writes[i]) = value
			}
		}
	}
}

func TestGraphPlaysLikeItsProgram(t *testing.T) {
	for seed := range uint64(4000) {
		plan := drawPlan(seed)
		program, err := plan.Analyze()
		if err != nil {
			t.Fatal(err)
		}
		first := newTrial(program, 0)
		g := Compile(program, first.once, first.wiring)
		for dice := range uint64(12) {
			want := newTrial(program, dice)
			got := newTrial(program, dice)
			var values []int
			for _, v := range program.Vars {
				values = append(values, v.Start)
			}
			for _, v := range program.Reported {
				got.results[v] = values[v]
			}
			want.playNodes(program.Nodes, values)
			for _, v := range program.Reported {
				want.results[v] = values[v]
			}
			if !got.playGraph(g) {
				t.Fatalf("seed %d: a block rejoins other trials than it promises, in\n%v", seed, plan)
			}
			if !slices.Equal(got.seen, want.seen) || !maps.Equal(got.results, want.results) {
				t.Fatalf("seed %d: rules see %v, want %v; results are %v, want %v, in\n%v",
					seed, got.seen, want.seen, got.results, want.results, plan)
			}
		}
	}
}

// firstStanding strikes the first of some foes who stands, the way that the rule language writes it.
func firstStanding(foes int) *sim.Plan {
	plan := &sim.Plan{}
	roll := func() sim.Var {
		v := plan.Temp()
		plan.Parts = append(plan.Parts, &sim.Single{Writes: []sim.Var{v}, End: unused})
		return v
	}
	var hitPoints []sim.Var
	for range foes {
		hitPoints = append(hitPoints, roll())
	}
	ready := plan.Temp()
	plan.Parts = append(plan.Parts, sim.Set{Var: ready, To: 1})
	for i, before := range hitPoints {
		strikes, after, stillReady := plan.Temp(), plan.Temp(), plan.Temp()
		stands := sim.Binary{X: sim.Const(0), Op: sim.Less, Y: before}
		plan.Parts = append(plan.Parts,
			sim.Compute{To: strikes, Value: sim.Binary{X: ready, Op: sim.And, Y: stands}},
			sim.Block{If: strikes, Is: 0, Parts: []sim.Part{
				sim.Compute{To: after, Value: before},
				sim.Compute{To: stillReady, Value: ready},
			}},
			sim.Block{If: strikes, Is: 1, Else: true, Parts: []sim.Part{
				sim.Compute{To: after, Value: sim.Binary{X: before, Op: sim.Minus, Y: sim.Const(1)}},
				sim.Set{Var: stillReady, To: 0},
			}})
		hitPoints[i] = after
		ready = stillReady
	}
	plan.Parts = append(plan.Parts, &sim.Single{Reads: hitPoints, End: unused})
	return plan
}

func TestFlagsAndCopiesAreTakenOut(t *testing.T) {
	const foes = 6
	program, err := firstStanding(foes).Analyze()
	if err != nil {
		t.Fatal(err)
	}
	g := Compile(program, program.WrittenOnce(), new(trial).wiring)
	tests := 0
	steps := map[Kind]int{}
	for _, b := range g.Blocks {
		tests += sim.Bit(b.Jump == Branch)
		for _, s := range b.Steps {
			steps[s.Kind]++
		}
	}
	if want := (map[Kind]int{Roll: foes + 1, Compute: foes}); !maps.Equal(steps, want) || tests != foes {
		t.Errorf("there are %d tests and the steps %v, want one test and one blow for each foe", tests, steps)
	}
	if columns := slices.Max(g.Column); columns != foes {
		t.Errorf("there are %d columns, want one for each foe", columns)
	}
}

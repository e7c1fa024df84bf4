package exact

import (
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
)

const (
	// loopTail is the probability still in a loop at which the solver stops following it.
	loopTail = 1e-14
	// negligible is the probability under which one case of a loop is dropped. The
	// budget allows for under 1e9 cases in all rounds, so together they are under loopTail.
	negligible = 1e-24
	// caseMemoryCost is well over the time of a loop's case, to bound memory too.
	caseMemoryCost = 500
)

// A chain follows a [sim.While] as a Markov chain. Its states are the cases at each
// roll and at the end of each round, with only the values that may yet matter.
// What a state leads to is worked out once, however many rounds pass through it.
type chain struct {
	*listing
	// stops is by instruction, and nil where no case has stopped.
	stops  []*stop
	states []chainState
	// values holds the case being run, and the rest is working space.
	values, start, reads []int
	key                  []byte
}

// A stop is the cases at one instruction.
type stop struct {
	slots []int
	// stateOf finds a case by its values. As a key they take a byte or so each, and a long loop has very many cases.
	stateOf map[string]int32
	// waiting lists the states that hold probability.
	waiting []int32
	effects *effects
}

// A chainState is a case at an instruction.
type chainState struct {
	at   int32
	key  string
	mass float64
	// links is nil until the state has been left.
	links []link
}

// A link leads to a state with some probability.
type link struct {
	to int32
	p  float64
}

func (p *pass) runWhile(n *sim.Node, guards []sim.Guard) {
	all := p.gather(append(guardVars(guards), p.usedIn(n)...))
	if p.err != nil {
		return
	}
	var results []sim.Var
	for _, v := range all.vars {
		p.joints[v] = nil
		if p.pending[v] || !p.endsIn(v, n) {
			results = append(results, v)
		}
	}
	c := &chain{listing: newListing(p, n, guards, all.vars, results)}
	c.stops = make([]*stop, len(c.code))
	c.values = make([]int, len(c.vars))
	c.start = make([]int, len(c.vars))
	c.reads = make([]int, len(c.vars))
	for i := 0; i < len(all.p) && p.err == nil; i++ {
		copy(c.values, all.at(i))
		c.arrive(c.reachFrom(0), all.p[i])
	}
	c.follow(n)
	if p.err != nil {
		return
	}
	p.store(c.exit(), n)
}

// exit returns the joint of the cases that have left the loop.
func (c *chain) exit() *joint {
	at := len(c.code) - 1
	j := &joint{}
	for _, slot := range c.stops[at].slots {
		j.vars = append(j.vars, c.vars[slot])
	}
	for _, s := range c.states {
		if int(s.at) == at {
			j.values = machine.DecodeAll(j.values, s.key)
			j.p = append(j.p, s.mass)
		}
	}
	floats.Scale(1/floats.Sum(j.p), j.p)
	return j
}

// usedIn lists the variables that a loop reads, or writes into a joint.
func (p *pass) usedIn(loop *sim.Node) []sim.Var {
	var vars []sim.Var
	for n := range sim.Walk([]*sim.Node{loop}) {
		p.spend(valueCost)
		if !p.live.Runs(n) {
			continue
		}
		vars = append(vars, n.Reads...)
		for _, v := range n.Writes {
			if p.keeps(v) {
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// follow sweeps through the listing, which plays a round, until next to nothing is left in it.
func (c *chain) follow(loop *sim.Node) {
	rounds := 0
	for sweep := uint(1); c.err == nil; sweep++ {
		c.spend(len(c.stops))
		inside, repeats := c.sweep()
		if inside < loopTail {
			return
		}
		rounds += sim.Bit(repeats)
		if rounds > sim.MaxRounds || bits.OnesCount(sweep) == 1 && c.isTrapped() {
			c.fail(loop.Endless())
		}
	}
}

// sweep moves all waiting probability on, in the order of the listing. It returns how
// much has come to the end of a round, and whether any of those rounds was a While's.
func (c *chain) sweep() (inside float64, repeats bool) {
	for at := range len(c.code) - 1 {
		if c.stops[at] == nil {
			continue
		}
		in := &c.code[at]
		// A round with no roll in it leads straight back to where it ends.
		waiting := c.stops[at].waiting
		c.stops[at].waiting = nil
		for _, state := range waiting {
			mass := c.states[state].mass
			c.states[state].mass = 0
			if mass < negligible || c.err != nil {
				continue
			}
			if in.op == opRepeat {
				inside += mass
				repeats = repeats || in.node.Kind == sim.KindWhile
			}
			links := c.linksOf(state)
			c.spend((len(links) + 2) * edgeCost)
			for _, l := range links {
				c.arrive(l.to, mass*l.p)
			}
		}
	}
	return inside, repeats
}

func (c *chain) arrive(state int32, mass float64) {
	s := &c.states[state]
	if s.mass == 0 && mass > 0 {
		c.stops[s.at].waiting = append(c.stops[s.at].waiting, state)
	}
	s.mass += mass
}

// reachFrom runs c.values from an instruction, and returns the state in which it stops.
func (c *chain) reachFrom(at int) int32 {
	at = c.advance(at, c.values, c.reads)
	if c.stops[at] == nil {
		c.stops[at] = c.newStop(&c.code[at])
	}
	s := c.stops[at]
	c.spend(caseCost + len(s.slots)*valueCost)
	pick(c.reads, c.values, s.slots)
	c.key = machine.AppendKey(c.key[:0], c.reads[:len(s.slots)]...)
	state, ok := s.stateOf[string(c.key)]
	if !ok {
		c.spend(caseMemoryCost + 4*len(s.slots)*valueCost)
		key := string(c.key)
		state = int32(len(c.states))
		s.stateOf[key] = state
		c.states = append(c.states, chainState{at: int32(at), key: key})
	}
	return state
}

func (c *chain) newStop(in *instruction) *stop {
	c.spend(partCost + len(c.vars)*valueCost)
	s := &stop{stateOf: map[string]int32{}}
	for slot := range c.vars {
		if in.live.Bit(slot) == 1 {
			s.slots = append(s.slots, slot)
		}
	}
	if in.op == opRoll {
		s.effects = newEffects(c.solver, c.graphOf(in.node), in.kept)
	}
	return s
}

// linksOf returns what a state leads to.
func (c *chain) linksOf(state int32) []link {
	s := c.states[state]
	if s.links != nil {
		return s.links
	}
	in := &c.code[s.at]
	from := c.stops[s.at]
	machine.DecodeKey(c.start[:len(from.slots)], s.key)
	load := func() {
		for i, slot := range from.slots {
			c.values[slot] = c.start[i]
		}
	}
	load()
	if in.op == opRepeat {
		s.links = []link{{to: c.reachFrom(in.target), p: 1}}
	} else {
		pick(c.reads, c.values, in.reads)
		first := from.effects.graph.states.Start(c.reads[:len(in.reads)])
		entry := from.effects.entryFrom(first)
		chances := from.effects.entries[entry].chances
		s.links = slices.Grow(s.links, len(chances))
		for _, chance := range chances {
			if c.err != nil {
				break
			}
			load()
			for k, slot := range in.writes {
				c.values[slot] = from.effects.change(chance.effect, k).Apply(c.values[slot])
			}
			s.links = append(s.links, link{to: c.reachFrom(int(s.at) + 1), p: chance.p})
		}
	}
	c.states[state].links = s.links
	return s.links
}

// isTrapped reports whether some state leads neither to the exit nor to a state yet to be left.
func (c *chain) isTrapped() bool {
	// before lists the states that lead to each, and hopeful those known to have a way out.
	before := make([][]int32, len(c.states))
	hasWayOut := make([]bool, len(c.states))
	var hopeful []int32
	for state, s := range c.states {
		c.spend((len(s.links) + 1) * valueCost)
		for _, l := range s.links {
			before[l.to] = append(before[l.to], int32(state))
		}
		if s.links == nil {
			hasWayOut[state] = true
			hopeful = append(hopeful, int32(state))
		}
	}
	for i := 0; i < len(hopeful); i++ {
		for _, state := range before[hopeful[i]] {
			if !hasWayOut[state] {
				hasWayOut[state] = true
				hopeful = append(hopeful, state)
			}
		}
	}
	return slices.Contains(hasWayOut, false)
}

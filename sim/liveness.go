package sim

import "slices"

// A Variable says how a program uses one variable.
type Variable struct {
	Start    int
	Reported bool
	// Temp is set for a variable from [Plan.Temp].
	Temp bool
	// Writers counts the nodes that write it. One that may repeat counts twice.
	Writers int
	// Varies is set if it is read after it may have been written. Any other read sees Start.
	Varies bool
}

// findUses fills in Writers and Varies.
func (p *Program) findUses(nodes []*Node, inLoop bool) {
	for _, n := range nodes {
		if n.Repeats() && !inLoop {
			// From the second round on, every write in a loop comes before every read.
			for inner := range Walk(n.Body) {
				for _, v := range inner.Writes {
					p.Vars[v].Writers += 2
				}
			}
		}
		for _, v := range n.Reads {
			if p.Vars[v].Writers > 0 {
				p.Vars[v].Varies = true
			}
		}
		if !inLoop {
			for _, v := range n.Writes {
				p.Vars[v].Writers++
			}
		}
		p.findUses(n.Body, inLoop || n.Repeats())
	}
}

// WrittenOnce says, by Var, which variables have a writer but are written at most
// once in any trial. They may have several writers, in blocks that exclude each other.
func (p *Program) WrittenOnce() []bool {
	once := make([]bool, len(p.Vars))
	counts := writeCounts{most: make([]int8, len(p.Vars))}
	counts.add(p.Nodes, 1)
	for v, writes := range counts.most {
		once[v] = writes == 1
	}
	return once
}

// writeCounts finds how often one trial can write each variable, with 2 for any more than once.
type writeCounts struct {
	// most is by Var.
	most []int8
	// raised lists each change to most with the count before it, so that it can be undone.
	raised []writeCount
}

type writeCount struct {
	v     Var
	count int8
}

func (c *writeCounts) raise(v Var, to int8) {
	to = min(to, 2)
	if to > c.most[v] {
		c.raised = append(c.raised, writeCount{v, c.most[v]})
		c.most[v] = to
	}
}

// add counts the writes of some nodes, each so many times.
func (c *writeCounts) add(nodes []*Node, times int8) {
	// reached holds the counts after each block that the latest is an alternative to.
	var reached []writeCount
	for i, n := range nodes {
		for _, v := range n.Writes {
			c.raise(v, c.most[v]+times)
		}
		before := len(c.raised)
		if n.Repeats() {
			c.add(n.Body, 2)
		} else {
			c.add(n.Body, times)
		}
		if i+1 < len(nodes) && nodes[i+1].Else {
			reached = c.undo(before, reached)
			continue
		}
		for _, r := range reached {
			c.raise(r.v, r.count)
		}
		reached = reached[:0]
	}
}

// undo takes back all but the first so many changes, and appends the counts that they had reached.
func (c *writeCounts) undo(kept int, reached []writeCount) []writeCount {
	for _, old := range slices.Backward(c.raised[kept:]) {
		reached = append(reached, writeCount{old.v, c.most[old.v]})
		c.most[old.v] = old.count
	}
	c.raised = c.raised[:kept]
	return reached
}

// Liveness says which nodes must run to find some variables, and for how long
// each variable must be kept on the way.
type Liveness struct {
	// Vars is indexed by Var.
	Vars []Lifetime
	// Work counts the nodes visited in finding all this, for an engine with a budget.
	Work int

	program *Program
	runs    []bool // by Node.Number
}

// A Lifetime is when a variable is in use.
type Lifetime struct {
	// Needed is set if the variable bears on a target.
	Needed bool
	// First is the first node to use the variable. After Last it may be forgotten:
	// that is a loop itself where each round hands the value to the next. Both are
	// nil if no node that runs uses it.
	First, Last *Node
	// Reset is set if each round of some loop begins by setting the variable. Then
	// Last may be inside the loop, and comes in every round.
	Reset bool

	target bool
}

// Runs reports whether a node must run. A block or a loop must if any node in it must.
func (l *Liveness) Runs(n *Node) bool { return l.runs[n.Number] }

// Liveness finds what it takes to know the final values of targets, and to run
// the nodes that required accepts. required may be nil.
func (p *Program) Liveness(targets []Var, required func(*Node) bool) *Liveness {
	l := &Liveness{program: p, Vars: make([]Lifetime, len(p.Vars)), runs: make([]bool, p.size()+1)}
	for _, v := range targets {
		l.Vars[v] = Lifetime{Needed: true, target: true}
	}
	if required != nil {
		for n := range Walk(p.Nodes) {
			l.runs[n.Number] = required(n)
		}
	}
	for grew := true; grew; {
		_, grew = l.markNeeded(p.Nodes)
	}
	l.findLifetimes(p.Nodes, nil)
	return l
}

// markNeeded goes backwards, marking the nodes that write a needed variable and
// the variables that those read. It reports whether any of the nodes runs, and
// whether any variable is newly needed.
func (l *Liveness) markNeeded(nodes []*Node) (anyRuns, grew bool) {
	l.Work += len(nodes)
	isNeeded := func(v Var) bool { return l.Vars[v].Needed }
	for _, n := range slices.Backward(nodes) {
		bodyRuns, bodyGrew := l.markNeeded(n.Body)
		grew = grew || bodyGrew
		if !bodyRuns && !l.Runs(n) && !slices.ContainsFunc(n.Writes, isNeeded) {
			continue
		}
		l.runs[n.Number] = true
		anyRuns = true
		for _, v := range n.Reads {
			if l.program.Vars[v].Varies && !isNeeded(v) {
				l.Vars[v].Needed = true
				grew = true
			}
		}
	}
	return anyRuns, grew
}

// findLifetimes fills in First, Last and Reset. Each node counts as a use of the
// guards that it stands under. It returns the variables that the nodes use, with
// true for those that they set before any other use.
func (l *Liveness) findLifetimes(nodes []*Node, guards []Var) map[Var]bool {
	setFirst := map[Var]bool{}
	note := func(v Var, sets bool) {
		if _, used := setFirst[v]; !used {
			setFirst[v] = sets
		}
	}
	for _, n := range nodes {
		if !l.Runs(n) {
			continue
		}
		if !n.HasBody() {
			use := func(vars []Var, sets bool) {
				for _, v := range vars {
					note(v, sets)
					l.Vars[v].usedBy(n)
				}
			}
			use(guards, false)
			use(n.Reads, false)
			for i, v := range n.Writes {
				use(n.Writes[i:i+1], l.program.Overwrites(n, v))
			}
			continue
		}
		for v, set := range l.findLifetimes(n.Body, append(guards, n.Reads...)) {
			note(v, false) // the body may not run
			switch life := &l.Vars[v]; {
			case !n.Repeats():
			case life.target:
				life.Last = n
			case set && !l.program.Vars[v].Temp, l.program.Vars[v].Temp && n.Holds(life.First):
				life.Reset = true
			default:
				life.Last = n
			}
		}
	}
	return setFirst
}

func (life *Lifetime) usedBy(n *Node) {
	if life.First == nil {
		life.First = n
	}
	life.Last = n
}

// Overwrites reports whether a node that writes v is known to set it, whatever it held.
func (p *Program) Overwrites(n *Node, v Var) bool {
	return n.Kind == KindSet || n.Kind == KindCompute || n.Kind == KindPool || n.Kind == KindRule && p.Vars[v].Temp
}

package montecarlo

import (
	"slices"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/internal/machine"
	"github.com/teamodds/teamodds/sim/montecarlo/internal/flow"
)

// A layout says how workers run a program: its graph, how each result is counted, and which rules share a table.
type layout struct {
	*sim.Program
	graph  *flow.Graph
	sites  []site // by machine
	tables []*tablePlan

	// once is by Var. A result that no trial writes twice is counted
	// as it is written, and any other from its column after its last use.
	once []bool
}

// A site is one rule of the plan, and how it is wired to the variables.
type site struct {
	// node is the first that has the rule.
	node *sim.Node
	// inputs are the reads that vary, and outputs the writes that are read or reported.
	inputs, outputs []sim.Var
	// fixed has the reads that an earlier part has set to a constant.
	fixed map[sim.Var]int
	// relayFrom is the rule just before, if that alone gives all the inputs. Its
	// terminal rows then lead straight to this rule's first rows, with no column between.
	relayFrom *site
	// relayDepth counts the relays in a row that lead here.
	relayDepth int
	// counts is set if it writes a result that is counted as it is written.
	counts bool
	// ordered is set if each trial's own ending is needed, for a column or a relay.
	ordered bool
	table   *tablePlan
}

// A tablePlan lists the sites that share a table.
type tablePlan struct {
	index int
	// key is empty for the table of a rule that has no identity.
	key   string
	sites []*site
	// start holds the first value of each of the rule's reads, and varies says which are inputs.
	start  []int
	varies []bool
	// outputs is parallel to each site's.
	outputs []outputPlan
}

// An outputPlan is one of a rule's writes that is in use.
type outputPlan struct {
	// write is its index in the node's Writes.
	write int
	// once is set if the variable still holds start when the rule runs.
	once  bool
	start int
}

// resolve picks the output's change from a terminal state's. Where the old value
// is known, an addition comes back as a set.
func (o outputPlan) resolve(changes []machine.Change) machine.Change {
	if o.once {
		return machine.Set(changes[o.write].Apply(o.start))
	}
	return changes[o.write]
}

func newLayout(p *sim.Program) *layout {
	l := &layout{Program: p, sites: make([]site, len(p.Machines)), once: p.WrittenOnce()}
	l.connect(p.Nodes)
	for i := range l.sites {
		l.findOutputs(&l.sites[i])
	}
	l.compile()
	byKey := map[string]*tablePlan{}
	for i := range l.sites {
		l.findTable(&l.sites[i], byKey)
	}
	return l
}

func (l *layout) siteOf(n *sim.Node) *site { return &l.sites[n.Machine.Index] }

// isCounted reports whether v is a result that is counted as it is written.
func (l *layout) isCounted(v sim.Var) bool { return l.once[v] && l.Vars[v].Reported }

// connect finds each site's inputs, and the relays.
func (l *layout) connect(nodes []*sim.Node) {
	for i, n := range nodes {
		l.connect(n.Body)
		if n.Machine == nil {
			continue
		}
		s := l.siteOf(n)
		s.node = n
		s.inputs = slices.DeleteFunc(slices.Clone(n.Reads), func(v sim.Var) bool { return !l.Vars[v].Varies })
		if i > 0 && l.canRelay(nodes[i-1], s) {
			s.relayFrom = l.siteOf(nodes[i-1])
			s.relayDepth = s.relayFrom.relayDepth + 1
			s.relayFrom.ordered = true
		}
	}
}

func (l *layout) canRelay(from *sim.Node, to *site) bool {
	if from.Machine == nil || from.Machine.Uses > 1 || to.node.Machine.Uses > 1 {
		return false
	}
	for _, v := range to.inputs {
		if !l.once[v] || !slices.Contains(from.Writes, v) {
			return false
		}
	}
	return len(to.inputs) > 0
}

func (l *layout) findOutputs(s *site) {
	for _, v := range s.node.Writes {
		if l.Vars[v].Varies || l.Vars[v].Reported {
			s.outputs = append(s.outputs, v)
		}
		s.counts = s.counts || l.isCounted(v)
	}
}

// findTable gives a site the table of an equal rule that is wired alike, or else a new one.
func (l *layout) findTable(s *site, byKey map[string]*tablePlan) {
	plan := &tablePlan{index: len(l.tables)}
	// A relay must not lead into its own table, which might be emptied on the way in.
	wiring := machine.AppendKey(nil, s.relayDepth, len(s.node.Reads), len(s.outputs))
	for _, v := range s.node.Reads {
		varies := slices.Contains(s.inputs, v)
		start, isFixed := s.fixed[v]
		if !isFixed && !varies {
			start = l.Vars[v].Start
		}
		plan.start = append(plan.start, start)
		plan.varies = append(plan.varies, varies)
		wiring = machine.AppendKey(wiring, sim.Bit(varies), start)
	}
	for _, v := range s.outputs {
		o := outputPlan{write: slices.Index(s.node.Writes, v), once: l.once[v]}
		if o.once {
			o.start = l.Vars[v].Start
		}
		plan.outputs = append(plan.outputs, o)
		wiring = machine.AppendKey(wiring, o.write, sim.Bit(o.once), o.start)
	}
	if identity := s.node.Machine.Identity; identity != "" {
		plan.key = string(wiring) + identity
	}
	s.table = byKey[plan.key]
	if s.table == nil || plan.key == "" {
		s.table = plan
		byKey[plan.key] = plan
		l.tables = append(l.tables, plan)
	}
	s.table.sites = append(s.table.sites, s)
}

// compile makes the graph. A rule that rolls runs whether it is needed or not,
// so that leaving out a result changes no other's rolls.
func (l *layout) compile() {
	l.graph = flow.Compile(l.Program, l.once, func(rule *sim.Node) (reads, writes []sim.Var, onlyWrites bool) {
		s := l.siteOf(rule)
		// A rule that declares no writes is there to fail, and one that is ordered already feeds a relay.
		onlyWrites = rule.Machine.NeverRolls && len(rule.Writes) > 0 && !s.counts && !s.ordered
		if s.relayFrom != nil {
			return nil, s.outputs, onlyWrites
		}
		return s.inputs, s.outputs, onlyWrites
	})
	for _, b := range l.graph.Blocks {
		for _, step := range b.Steps {
			if step.Kind == flow.Roll {
				l.siteOf(step.Node).fitTo(step)
			}
		}
	}
}

// fitTo takes in what the graph has found out about a place where the rule runs.
func (s *site) fitTo(step flow.Step) {
	s.ordered = s.ordered || slices.ContainsFunc(step.Writes, func(v sim.Var) bool { return v != sim.None })
	s.fixed = step.Fixed
	s.inputs = slices.DeleteFunc(s.inputs, func(v sim.Var) bool {
		_, isFixed := s.fixed[v]
		return isFixed
	})
}
